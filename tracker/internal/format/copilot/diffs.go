package copilot

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// The result of an edit, and even of a view, has a diff in git's form. It splits a file at every line feed, so a file
// that ends in one seems to have an empty line more.

// A fileDiff is one file's part of that.
type fileDiff struct {
	path    string // without its first slash
	created bool
	hunks   replay.Hunks
}

func diffsIn(details string) (files []fileDiff) {
	for _, part := range strings.Split(details, "\ndiff --git ")[1:] {
		header, _, _ := strings.Cut(part, "\n@@")
		_, paths, _ := strings.Cut(header, "\n--- a/")
		before, after, _ := strings.Cut(paths, "\n+++ b/")
		f := fileDiff{path: project.Slashed(before), hunks: replay.ParseHunks(strings.TrimRight(part, "\n"))}
		if f.created = before == "dev/null"; f.created {
			f.path = project.Slashed(after)
		}
		files = append(files, f)
	}
	return files
}

// placeEdits adds to some edits what their result shows: the lines around them, their numbers, and which files are new.
func placeEdits(edits []event.Edit, details string) {
	files := diffsIn(details)
	for i := range min(len(edits), len(files)) {
		e, f := &edits[i], files[i]
		if !strings.HasSuffix("/"+f.path, "/"+strings.TrimPrefix(project.Join("", e.Path), "/")) || f.hunks == nil {
			continue
		}
		switch {
		case e.Op == event.Written && f.created:
			e.Op = event.Created
		case e.Op == event.Deleted:
			e.Before = new(strings.TrimSuffix(f.hunks[0].Before(), "\n"))
		case e.Op == event.Changed && e.After == nil && dropLastEmptyLine(f.hunks):
			e.Hunks = f.hunks
		}
	}
}

// dropLastEmptyLine takes off a last line of context that is empty: whether or not the file has it, the hunks are right
// without it. It returns false for one that is added or removed, of which the same cannot be said.
func dropLastEmptyLine(hunks replay.Hunks) bool {
	lines := &hunks[len(hunks)-1].Lines
	if len(*lines) == 0 {
		return false
	}
	last := (*lines)[len(*lines)-1]
	if last == " " {
		*lines = (*lines)[:len(*lines)-1]
	}
	return last != "+" && last != "-"
}

// viewed returns what a view showed of a file. A folder's has no diff.
func viewed(u *format.Use, details string) []event.Edit {
	files := diffsIn(details)
	if len(files) != 1 || len(files[0].hunks) != 1 || inputOf(u.Input).Range != nil {
		return nil
	}
	// A long file is cut, and then the result ends in a note, and not as the file does.
	whole := strings.TrimSuffix(files[0].hunks[0].Before(), "\n")
	if whole != u.Printed || strings.Contains(whole[max(0, len(whole)-500):], "truncated") {
		return nil
	}
	return []event.Edit{{Path: u.Title, Op: event.Seen, After: &whole}}
}
