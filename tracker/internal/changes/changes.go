// Package changes composes a run's edits into one diff a file, and knows the step
// that wrote each line. Every count of files and lines comes from here. docs/changes.md states the rules.
package changes

import (
	"math"
	"path"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/project"
)

// A History holds every version of the files that a run touched.
type History struct {
	files map[string]*file
	order []*file
	// inFolder has the files that lie anywhere below each folder.
	inFolder map[string][]*file
	sweeps   sweeps
	// byStep lists, in the order of their steps, the files that changed or may have.
	byStep []change
	// work counts the lines and files that diffs have gone over, for a caller that wants very many.
	work int
}

type change struct {
	step int
	file *file
}

func newHistory() *History {
	return &History{files: map[string]*file{}, inFolder: map[string][]*file{}}
}

// foldersOf yields the folders that a path lies in, the nearest first, and last "." for the project.
func foldersOf(name string) func(func(string) bool) {
	return func(yield func(string) bool) {
		for dir := path.Dir(name); yield(dir) && dir != path.Dir(dir); {
			dir = path.Dir(dir)
		}
	}
}

// file returns a path's history. One that is new to the run is taken to have been there, or not.
func (h *History) file(name string, exists bool) *file {
	f := h.files[name]
	if f == nil {
		f = newFile(name, exists)
		h.files[name], h.order = f, append(h.order, f)
		for dir := range foldersOf(name) {
			h.inFolder[dir] = append(h.inFolder[dir], f)
		}
		f.firstSweep = h.sweeps.count
	}
	h.sweeps.applyTo(f)
	return f
}

// under returns the files that exist at a path, in it, or where it matches.
func (h *History) under(name string) (found []*file) {
	if f := h.files[name]; f != nil && f.exists {
		return []*file{h.file(name, true)}
	}
	candidates, matches := h.inFolder[name], func(string) bool { return true }
	if project.IsPattern(name) {
		candidates, matches = h.inFolder[fixedFolderOf(name)], project.Matcher(name)
	}
	for _, f := range candidates {
		if f.exists && matches(f.path) {
			found = append(found, h.file(f.path, true))
		}
	}
	return found
}

// edit takes what a step shows of a file, whose paths must be as seen from the project.
func (h *History) edit(step int, e event.Edit) {
	isNew := h.files[e.Path] == nil
	f := h.file(e.Path, e.Op != event.Created && e.Op != event.Written)
	f.assumedNew = f.assumedNew || isNew && e.Op == event.Written
	f.crlf = f.crlf || showsCRLF(&e)
	if e.Op == event.Created && f.exists { // so something unseen had removed it
		f.remove(step)
	}
	switch e.Op {
	case event.Seen:
		if e.After != nil {
			f.see(step, *e.After, e.Spaced)
		}
		for _, part := range e.Hunks {
			if f.exists {
				f.glimpse(step, sighting{first: part.OldStart, lines: linesOf(part.Before()), looseEnd: e.Spaced})
			}
		}
	case event.Deleted:
		if e.Before != nil {
			f.see(step, *e.Before, false)
		} else if e.Hunks != nil {
			before, _ := e.Sides()
			f.see(step, before, e.Spaced)
		}
		f.remove(step)
	default:
		if !f.exists && e.After == nil && e.Op == event.Created && e.Hunks != nil {
			_, after := e.Sides()
			e.After = &after
		} else if !f.exists && e.Op == event.Changed {
			f.writeUnknown(step, byUnseen)
		}
		if e.MovedTo != "" && e.Hunks == nil && e.After == nil {
			break
		}
		f.edit(step, &e)
		if isNew && e.Op == event.Written && e.MayReplace {
			f.doubts = append(f.doubts, doubt{cause: step, until: math.MaxInt, why: mayReplace})
		}
	}
	if e.MovedTo != "" && e.MovedTo != e.Path {
		h.file(e.MovedTo, false).copyFrom(step, f)
		f.remove(step)
	}
	if e.Unconfirmed {
		f.doubts = append(f.doubts, doubt{cause: step, until: math.MaxInt, why: unconfirmed, unfit: true})
	}
}

// skip takes the place of a step that read or edited a file, where only the number of changed files is
// wanted. It reports whether it can: a file that the run added counts as one, whatever it holds.
func (h *History) skip(name string) bool {
	f := h.files[name]
	if f == nil || f.existed || !f.exists {
		return false
	}
	f.skipped = true
	return true
}

// skippedTooMuch reports whether text that skip left out went on into an older file, which it may have left as it was.
func (h *History) skippedTooMuch() bool {
	return slices.ContainsFunc(h.order, func(f *file) bool { return f.skipped && f.existed })
}

// finish takes it that no more steps will come.
func (h *History) finish() {
	for _, f := range h.order {
		h.sweeps.applyTo(f)
		for _, e := range f.events {
			h.byStep = append(h.byStep, change{e.step, f})
		}
		// A file that was only read is not listed for a command that merely could have changed it.
		for _, d := range f.doubts {
			if len(f.events) > 0 && d.until != d.cause {
				h.byStep = append(h.byStep, change{d.cause, f})
			}
		}
	}
	slices.SortStableFunc(h.byStep, func(a, b change) int { return a.step - b.step })
}
