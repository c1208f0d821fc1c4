// Package library sorts files into runs.
package library

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/run"
)

// A File is one that was named, or found in a folder.
type File struct {
	run.File
	InFolder bool
}

// An Entry is the files of one session.
type Entry struct {
	Title string `json:"title,omitempty"`
	Start int64  `json:"start,omitempty"` // Unix milliseconds
	Size  int64  `json:"size"`
	Files []int  `json:"files"` // indexes among those given, the main one first

	hasMain bool
	named   bool // one of its files was named by itself
}

// A Stray is a file that belongs to no run.
type Stray struct {
	File int
	Why  string // the end of a sentence about it
}

// Sort returns the runs that some files hold, the latest first. It reads only
// the start of each, and passes over a pipe, which can be read only once.
func Sort(files []File) (entries []*Entry, strays []Stray) {
	var sidecars []int
	bySession, byStem := map[string]*Entry{}, map[string]*Entry{}
	for i, file := range files {
		if file.At == nil {
			continue
		}
		switch about, why := run.Survey(file.File); {
		case why != "":
			strays = append(strays, Stray{i, why})
		case !about.HasRun:
			sidecars = append(sidecars, i)
		default:
			session := cmp.Or(about.Session, file.Name)
			if bySession[session] == nil {
				bySession[session] = &Entry{}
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
	slices.SortStableFunc(entries, func(a, b *Entry) int { return cmp.Compare(b.Start, a.Start) })
	return entries, strays
}

// stem returns a file's name without its extensions.
func stem(name string) string {
	base := strings.LastIndexAny(name, `/\`) + 1
	first, _, _ := strings.Cut(name[base:], ".")
	return name[:base] + first
}

func (e *Entry) add(index int, file File, about *run.About) {
	e.Size += file.Size
	e.named = e.named || !file.InFolder
	if e.Files = append(e.Files, index); about.HasMain && !e.hasMain {
		last := len(e.Files) - 1
		e.Files[0], e.Files[last] = e.Files[last], e.Files[0]
		e.hasMain, e.Title, e.Start = true, about.Title, about.Start
	}
	e.Title, e.Start = cmp.Or(e.Title, about.Title), cmp.Or(e.Start, about.Start)
}
