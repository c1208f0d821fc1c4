// Package library finds the files of runs, and sorts files into runs.
package library

import (
	"cmp"
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// A File is one that was named, or found in a folder.
type File struct {
	run.File
	InFolder bool
	// Shown marks one of the run that is open now. It is kept only if the others belong to it.
	Shown    bool
	Modified int64 // Unix milliseconds, if known
}

// An Entry is the files of one run.
type Entry struct {
	Title string
	Start int64 // Unix milliseconds
	// Files are indexes among those given, the main one first. A fork shares some with its base.
	Files []int

	own       int    // how many of Files, from the first, are of its own session
	session   string // empty if unknown
	name      string // that an index of names has for it
	main      *run.About
	path      string // of the main file
	hasMain   bool
	freshMain bool // in a file that is not Shown
	shownMain bool // in one that is
	named     bool // one of its files was named by itself
}

// BeganIn reports whether the run's main agent began in a folder.
func (e *Entry) BeganIn(folder string) bool {
	if byPath := e.main.Format.Layout.BeganIn; byPath != nil && e.main.Cwd == "" {
		return e.hasMain && byPath(project.Slashed(e.path), folder)
	}
	hash := sha256.Sum256([]byte(folder))
	return e.hasMain && (e.main.Cwd == folder || e.main.CwdHash == hex.EncodeToString(hash[:]))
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
	entries, _, strays = sortWithCards(files)
	return entries, strays
}

func sortWithCards(files []File) (entries []*Entry, cards []*Card, strays []Stray) {
	cards, abouts := make([]*Card, len(files)), make([]*run.About, len(files))
	for i, file := range files {
		var why string
		if cards[i], abouts[i], why = survey(file.File); why != "" {
			strays = append(strays, Stray{i, why, abouts[i].Blank})
		}
	}
	entries = join(cards)
	for _, e := range entries {
		e.main, e.path, e.Title = abouts[e.Files[0]], files[e.Files[0]].Name, text.Title(e.name)
		for _, i := range e.Files[:e.own] {
			if file, about := files[i], abouts[i]; about.HasRun {
				e.Title, e.named = cmp.Or(e.Title, about.Title), e.named || !file.InFolder && !file.Shown
				e.freshMain = e.freshMain || about.HasMain && !file.Shown
				e.shownMain = e.shownMain || about.HasMain && file.Shown
			}
		}
	}
	return entries, cards, strays
}

// survey returns a file's card, which is nil if the file is of no use. The string then says why, unless that goes
// without saying.
func survey(file run.File) (*Card, *run.About, string) {
	switch role := known.RoleOf(file.Name); {
	case file.At == nil || role == format.Clutter:
		return nil, &run.About{}, ""
	case role == format.Attachment:
		return &Card{Name: file.Name}, &run.About{}, ""
	case role == format.NameIndex:
		return &Card{Name: file.Name, Names: run.NamesIn(file)}, &run.About{}, ""
	}
	switch about, why := run.Survey(file); {
	case about.IsOnlooker():
		return nil, &about, ""
	case why != "":
		return nil, &about, why
	case !about.HasRun:
		return &Card{Name: file.Name}, &about, ""
	default:
		return &Card{Name: file.Name, Kin: new(about.Kin)}, &about, ""
	}
}

// isBaseOf reports whether another run was forked from this one.
func (e *Entry) isBaseOf(other *Entry) bool {
	return other != e && slices.ContainsFunc(e.Files[:min(e.own, len(e.Files))], func(file int) bool {
		return slices.Contains(other.Files, file)
	})
}

// baseName returns a file's name without its folders.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\`)+1:] }
