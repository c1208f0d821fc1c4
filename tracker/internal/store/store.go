//go:build !js

// Package store reads the SQLite database in which an agent keeps its sessions: in place, and without writing to it.
// A database is like a folder, and a session has the path DATABASE/ID. The page has no SQLite, so it lacks this.
package store

import (
	"bytes"
	"database/sql"
	"errors"
	"fmt"
	"io"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"weak"

	"modernc.org/sqlite"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
)

// Is reports whether the file at a path is an SQLite database.
func Is(path string) bool {
	const magic = "SQLite format 3\x00"
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer file.Close()
	head := make([]byte, len(magic))
	io.ReadFull(file, head)
	return string(head) == magic
}

// A Store is an open database, as it stood when it was opened. It is safe for concurrent use.
type Store struct {
	path     string
	format   format.Storer
	sessions []format.StoredSession
	database *sql.DB
	lock     sync.Mutex
	snapshot *sql.Tx
}

// Open opens a database, and lists its sessions. The error is a sentence that names the file and the cause.
func Open(path string) (*Store, error) {
	s := &Store{path: path, format: known.Storer}
	address, err := addressOf(path)
	if err != nil {
		return nil, err
	}
	if s.database, err = sql.Open("sqlite", address); err != nil {
		return nil, err
	}
	if s.snapshot, err = s.database.Begin(); err == nil {
		s.sessions, err = s.format.Sessions(s.query)
	}
	if err != nil {
		s.Close()
		return nil, fmt.Errorf("%s %s", path, s.explain(err))
	}
	return s, nil
}

// addressOf returns the URI that opens a database for reading.
func addressOf(path string) (string, error) {
	real, err := filepath.EvalSymlinks(path)
	if err == nil {
		real, err = filepath.Abs(real)
	}
	options := "mode=ro&_pragma=busy_timeout(2000)"
	// Even to read, SQLite would leave two new files beside a database that keeps a log. Where there is no log, no
	// program has it open, and the file alone is all of it.
	if _, noLog := os.Stat(real + "-wal"); noLog != nil {
		if _, noJournal := os.Stat(real + "-journal"); noJournal != nil {
			options += "&immutable=1"
		}
	}
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(real), "/"), RawQuery: options}
	return address.String(), err
}

// explain says why the database cannot be read, as the end of a sentence about it.
func (s *Store) explain(err error) string {
	const busy, locked, corrupt, notDatabase = 5, 6, 11, 26 // SQLite's result codes
	agent, code := s.format.Describe().Name, 0
	if fault, isSQLites := errors.AsType[*sqlite.Error](err); isSQLites {
		code = fault.Code() & 0xff
	}
	switch _, missing, lacks := strings.Cut(err.Error(), "no such "); {
	case code == busy || code == locked:
		return "is locked by another program. Try again when " + agent + " is idle, or close it"
	case code == corrupt || code == notDatabase:
		return "is a cut or damaged database"
	case lacks:
		missing, _, _ = strings.Cut(strings.Replace(missing, ":", "", 1), " (")
		return "has no " + missing + ", so it is not " + agent + "'s store, or is that of a newer version than " +
			"taskreplay knows. Export the session from " + agent + ", and open that file"
	}
	return "could not be read: " + err.Error()
}

// Close ends the reading of the store, and of all its files.
func (s *Store) Close() {
	if s.snapshot != nil {
		s.snapshot.Rollback()
	}
	s.database.Close()
}

func (s *Store) query(statement string, arguments ...any) (all [][]string, err error) {
	s.lock.Lock()
	defer s.lock.Unlock()
	rows, err := s.snapshot.Query(statement, arguments...)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	columns, _ := rows.Columns()
	values, targets := make([]sql.NullString, len(columns)), make([]any, len(columns))
	for i := range values {
		targets[i] = &values[i]
	}
	for rows.Next() {
		if err := rows.Scan(targets...); err != nil {
			return nil, err
		}
		row := make([]string, len(values))
		for i := range values {
			row[i] = values[i].String
		}
		all = append(all, row)
	}
	return all, rows.Err()
}

// Files returns every session as a file in a folder.
func (s *Store) Files() (files []library.File) {
	for _, session := range s.sessions {
		files = append(files, s.file(session))
	}
	return files
}

// Session returns the file of one session, and after it those of all its subagents.
func (s *Store) Session(id string) ([]library.File, error) {
	at := slices.IndexFunc(s.sessions, func(session format.StoredSession) bool { return session.ID == id })
	if at < 0 {
		return nil, fmt.Errorf("%s has no session %s; `taskreplay runs` lists those that it has", s.path, id)
	}
	files, ids := []library.File{s.file(s.sessions[at])}, []string{id}
	for i := 0; i < len(ids); i++ {
		for _, session := range s.sessions {
			if session.Parent == ids[i] && !slices.Contains(ids, session.ID) {
				files, ids = append(files, s.file(session)), append(ids, session.ID)
			}
		}
	}
	files[0].InFolder = false
	return files, nil
}

func (s *Store) file(session format.StoredSession) library.File {
	e := &export{store: s, id: session.ID}
	file := run.File{Name: s.path + string(filepath.Separator) + session.ID, Open: e.open, At: e}
	return library.File{File: file, InFolder: true, Modified: session.Written}
}

// An export is the transcript of one session. It is made when it is read, and made again once it has been collected.
type export struct {
	store *Store
	id    string
	lock  sync.Mutex
	made  weak.Pointer[bytes.Reader]
}

func (e *export) content() (*bytes.Reader, error) {
	e.lock.Lock()
	defer e.lock.Unlock()
	if content := e.made.Value(); content != nil {
		return content, nil
	}
	transcript, err := e.store.format.Export(e.store.query, e.id)
	if err != nil {
		return nil, fmt.Errorf("%s %s", e.store.path, e.store.explain(err))
	}
	content := bytes.NewReader(transcript)
	e.made = weak.Make(content)
	return content, nil
}

func (e *export) open() (io.ReadCloser, error) {
	content, err := e.content()
	if err != nil {
		return nil, err
	}
	return io.NopCloser(io.NewSectionReader(content, 0, content.Size())), nil
}

func (e *export) ReadAt(p []byte, offset int64) (int, error) {
	content, err := e.content()
	if err != nil {
		return 0, err
	}
	return content.ReadAt(p, offset)
}
