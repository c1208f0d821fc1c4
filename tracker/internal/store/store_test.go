//go:build !js

package store

import (
	"database/sql"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

const session = "ses_d3e8bd73bffexKDxCpf1cTzb15"

// copied returns the path of a copy of the sample, in a folder whose name a URI must escape.
func copied(t *testing.T) string {
	path := filepath.Join(t.TempDir(), "a #1 100%", "opencode.db")
	os.Mkdir(filepath.Dir(path), 0o777)
	os.WriteFile(path, sample.Read(t, "store/opencode.db"), 0o666)
	return path
}

// writer runs some statements as OpenCode would, and keeps the database open.
func writer(t *testing.T, path, statements string) *sql.DB {
	database, _ := sql.Open("sqlite", path)
	database.SetMaxOpenConns(1)
	t.Cleanup(func() { database.Close() })
	if _, err := database.Exec(statements); err != nil {
		t.Fatal(err)
	}
	return database
}

func runIn(t *testing.T, path string) *run.Run {
	s, err := Open(path)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(s.Close)
	found, _ := s.Session(session)
	var files []run.File
	for _, file := range found {
		files = append(files, file.File)
	}
	return open.Files(t, files...)
}

func TestASessionIsReadAndNothingIsWritten(t *testing.T) {
	path := copied(t)
	r := runIn(t, path)
	o := r.Replay().Outcome
	sample.Equal(t, fmt.Sprintln(r.Replay().Producer, o.Done, o.Total, o.Tests.Result), "opencode 1 3 failed\n")
	body, _ := r.Body(1)
	sample.Equal(t, body.Text, "The discount test fails. Please fix it.")
	beside, _ := os.ReadDir(filepath.Dir(path))
	after, _ := os.ReadFile(path)
	sample.Equal(t, len(beside) == 1 && string(after) == string(sample.Read(t, "store/opencode.db")), true)
}

func TestOnlyThreeTablesAreNeeded(t *testing.T) {
	path := copied(t)
	database := writer(t, path, "PRAGMA foreign_keys = OFF")
	var drops string
	database.QueryRow(`SELECT group_concat('DROP TABLE ' || name, ';') FROM sqlite_master
		WHERE type = 'table' AND name NOT IN ('session', 'message', 'part')`).Scan(&drops)
	sample.Contains(t, drops, "credential")
	writer(t, path, drops)
	sample.Equal(t, runIn(t, path).Replay().Outcome.Total, 3)
}

func TestWhatIsStillInTheLogIsReadWithItsSubagents(t *testing.T) {
	path := copied(t)
	writer(t, path, `INSERT INTO session (id, project_id, parent_id, slug, directory, title, version, time_created, time_updated)
			SELECT 'ses_child', project_id, id, slug, directory, title, version, 0, 0 FROM session;
		INSERT INTO message VALUES ('msg_z', 'ses_child', 0, 0, '{"role":"assistant","time":{"created":1798541999999}}');
		INSERT INTO part VALUES ('prt_y', 'msg_z', 'ses_child', 0, 0, '{"type":"te'),
			('prt_z', 'msg_z', 'ses_child', 0, 0, '{"type":"text","text":"From the child"}')`)
	r := runIn(t, path).Replay()
	last := r.Steps[len(r.Steps)-1]
	sample.Equal(t, fmt.Sprint(last.Title, last.Agent), "From the child1")
	sample.Contains(t, fmt.Sprint(r.Notices), "At 1 step the transcript was not understood")
}

func TestALongSessionIsWhole(t *testing.T) {
	path := copied(t)
	want := len(runIn(t, path).Replay().Steps)
	writer(t, path, `UPDATE message SET data = json_set(data, '$.padding', hex(zeroblob(3000000)))`)
	sample.Equal(t, len(runIn(t, path).Replay().Steps), want)
}

func TestAStoreThatCannotBeReadSaysWhy(t *testing.T) {
	for statements, want := range map[string]string{
		"PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE": "is locked by another program",
		"ALTER TABLE part RENAME TO piece":                 "has no table part, so it is not OpenCode's store, or is that of a newer",
		"ALTER TABLE message RENAME data TO body":          "has no column message.data",
	} {
		path := copied(t)
		writer(t, path, statements)
		_, err := Open(path)
		sample.Contains(t, fmt.Sprint(err), path+" "+want)
	}
	path := copied(t)
	os.WriteFile(path, []byte("SQLite format 3\x00"+strings.Repeat("x", 5000)), 0o666)
	_, err := Open(path)
	sample.Contains(t, fmt.Sprint(err), "is a cut or damaged database")
}
