// Package library sorts files into runs.
package library

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/run"
)

// A File is one that was named, or found in a folder.
type File struct {
	run.File
	InFolder bool
	// Shown marks one of the run that is open now. It is kept only if the others belong to it.
	Shown    bool
	Modified int64 // Unix milliseconds, if known
}

// An Entry is the files of one session.
type Entry struct {
	Title string
	Start int64 // Unix milliseconds
	Files []int // indexes among those given, the main one first

	session   string // empty if unknown
	main      run.About
	hasMain   bool
	freshMain bool // in a file that is not Shown
	named     bool // one of its files was named by itself
}

// BeganIn reports whether the run's main agent began in a folder.
func (e *Entry) BeganIn(folder string) bool {
	hash := sha256.Sum256([]byte(folder))
	return e.main.Cwd == folder || e.main.CwdHash == hex.EncodeToString(hash[:])
}

// A Stray is a file that belongs to no run.
type Stray struct {
	File  int
	Why   string // the end of a sentence about it
	Blank bool   // see run.About
}

// Sort returns the runs that some files hold, the latest first. It reads only
// the start of each, and passes over a pipe, which can be read only once.
func Sort(files []File) (entries []*Entry, strays []Stray) {
	var sidecars, attachments []int
	bySession, byStem := map[string]*Entry{}, map[string]*Entry{}
	for i, file := range files {
		role := known.RoleOf(file.Name)
		if role == format.Attachment {
			attachments = append(attachments, i)
		}
		if file.At == nil || role != format.Candidate {
			continue
		}
		switch about, why := run.Survey(file.File); {
		case why != "":
			strays = append(strays, Stray{i, why, about.Blank})
		case !about.HasRun:
			sidecars = append(sidecars, i)
		default:
			session := cmp.Or(about.Session, file.Name)
			if bySession[session] == nil {
				bySession[session] = &Entry{session: about.Session}
				entries = append(entries, bySession[session])
			}
			bySession[session].add(i, file, &about)
			byStem[stem(file.Name)] = bySession[session]
		}
	}
	for _, i := range sidecars {
		if e := byStem[stem(files[i].Name)]; e != nil {
			e.Files = append(e.Files, i)
		}
	}
	for _, i := range attachments {
		if e := ownerOf(files[i].Name, entries, bySession, byStem); e != nil {
			e.Files = append(e.Files, i)
		}
	}
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(b.Start, a.Start) })
	return entries, strays
}

// ownerOf returns the run whose folder an attachment is in.
func ownerOf(name string, all []*Entry, bySession, byStem map[string]*Entry) *Entry {
	for end := len(name); end > 0; {
		start := strings.LastIndexAny(name[:end], `/\`)
		if e := cmp.Or(byStem[name[:end]], bySession[name[start+1:end]]); e != nil {
			return e
		}
		end = start
	}
	if len(all) == 1 {
		return all[0]
	}
	return nil
}

// stem returns a file's name without its extensions.
func stem(name string) string {
	base := strings.LastIndexAny(name, `/\`) + 1
	first, _, _ := strings.Cut(name[base:], ".")
	return name[:base] + first
}

func (e *Entry) add(index int, file File, about *run.About) {
	e.named, e.freshMain = e.named || !file.InFolder && !file.Shown, e.freshMain || about.HasMain && !file.Shown
	if e.Files = append(e.Files, index); about.HasMain && !e.hasMain {
		last := len(e.Files) - 1
		e.Files[0], e.Files[last] = e.Files[last], e.Files[0]
		e.hasMain, e.main, e.Title, e.Start = true, *about, about.Title, about.Start
	}
	e.Title, e.Start = cmp.Or(e.Title, about.Title), cmp.Or(e.Start, about.Start)
}
