// Package changes composes a run's edits into one diff a file, and knows the
// step that wrote each line. docs/changes.md states the rules.
package changes

import (
	"math"
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A History holds every version of the files that a run touched. Give it the steps in order.
type History struct {
	files map[string]*file
	order []*file
	// sweeps are the commands that may have changed files which were not known yet.
	sweeps []sweep
	// byStep lists, in the order of their steps, the files that changed or may have.
	byStep []change
	// Work counts the lines that diffs have gone over, for a caller that wants very many.
	Work int
}

type sweep struct {
	step    int
	matches func(string) bool
	why     string
}

type change struct {
	step int
	file *file
}

// mostSweeps bounds what each new file is tested against.
const mostSweeps = 64

// New returns an empty History.
func New() *History { return &History{files: map[string]*file{}} }

// file returns a path's history. One that is new to the run is taken to have been there, or not.
func (h *History) file(name string, exists bool) *file {
	f := h.files[name]
	if f != nil {
		return f
	}
	f = newFile(name, exists)
	h.files[name], h.order = f, append(h.order, f)
	for _, s := range h.sweeps {
		if exists && s.matches(name) {
			f.doubt(s.step, s.why)
		}
	}
	return f
}

// Edit takes what a step shows of a file, whose paths must be as seen from the project.
func (h *History) Edit(step int, e event.Edit) {
	h.byStep = nil
	isNew := h.files[e.Path] == nil
	f := h.file(e.Path, e.Op != event.Created && e.Op != event.Written)
	f.assumedNew = f.assumedNew || isNew && e.Op == event.Written
	if e.Op == event.Created && f.exists { // so something unseen had removed it
		f.remove(step)
	}
	switch e.Op {
	case event.Seen:
		if e.After != nil {
			f.see(step, linesOf(*e.After), e.Spaced)
		}
		for _, part := range e.Hunks {
			if f.exists {
				f.glimpse(step, sighting{first: part.OldStart, lines: linesOf(part.Before()), looseEnd: e.Spaced})
			}
		}
	case event.Deleted:
		if before, _ := e.Sides(); e.Before != nil {
			f.see(step, linesOf(*e.Before), false)
		} else if e.Hunks != nil {
			f.see(step, linesOf(before), e.Spaced)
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
}

// Skip takes the place of a step that read or edited a file, where only the number of changed files is
// wanted. It reports whether it can: a file that the run added counts as one, whatever it holds.
func (h *History) Skip(name string) bool {
	f := h.files[name]
	if f == nil || f.existed || !f.exists {
		return false
	}
	f.skipped = true
	return true
}

// SkippedTooMuch reports whether text that Skip left out went on into an older file, which it may have left as it was.
func (h *History) SkippedTooMuch() bool {
	return slices.ContainsFunc(h.order, func(f *file) bool { return f.skipped && f.existed })
}

// Sweep takes a step that may have changed any file.
func (h *History) Sweep(step int) { h.sweep(step, "**", bySubagent, true) }

func (h *History) sweep(step int, pattern, why string, others bool) {
	matches := shell.Matcher(pattern)
	for _, f := range h.order {
		if f.exists && matches(f.path) && (!isOutside(f.path) || isOutside(pattern)) {
			f.doubt(step, why)
		}
	}
	if others && len(h.sweeps) < mostSweeps {
		h.sweeps = append(h.sweeps, sweep{step, matches, why})
	}
}

func isOutside(name string) bool {
	return shell.IsAbsolute(name) || strings.HasPrefix(name, "../") || strings.HasPrefix(name, shell.Unknown)
}

// Effect takes something that a command did, or if it is not certain may have done. Its paths must be as seen from the project.
func (h *History) Effect(step int, e shell.Effect, certain bool) {
	h.byStep = nil
	switch known := h.files[e.Path]; {
	case e.Op == shell.Move || e.Op == shell.Copy:
		h.transfer(step, e, certain)
	case e.Op == shell.Remove && certain && !strings.Contains(e.Path, shell.Unknown):
		h.remove(step, e.Path)
	case e.Op == shell.Remove || e.Op == shell.Restore || e.Op == shell.Format:
		h.sweep(step, e.Path, byCommand, e.Op == shell.Format)
	case shell.IsPattern(e.Path) && known == nil:
		// A file whose whole name is unknown is most often a temporary one.
		if e.Op == shell.Alter || !strings.HasPrefix(e.Path, shell.Unknown) {
			h.sweep(step, e.Path, byCommand, e.Op == shell.Alter && e.Path != "**")
		}
	case e.Op == shell.Write && certain && e.Content != nil:
		h.Edit(step, event.Edit{Path: e.Path, Op: event.Written, After: e.Content})
	case e.Op == shell.Append && certain && e.Content != nil:
		h.append(step, h.file(e.Path, true), *e.Content)
	case e.Op == shell.Alter && known == nil && e.By != nil && !e.By.NamesItsTargets():
		h.sweep(step, e.Path, byCommand, true)
	case known != nil || !check.IsGenerated(e.Path):
		h.file(e.Path, e.Op != shell.Write).writeUnknown(step, byCommand)
	}
}

func (h *History) append(step int, f *file, text string) {
	end := len(f.live)
	if end > 0 && f.live[end-1].gap != 0 {
		f.float(step, nil, linesOf(text))
	} else {
		f.rewrite(max(0, end-1), end, step, linesOf(joined(f.live[max(0, end-1):])+text))
	}
	f.touch(step, true)
}

// under returns the files that exist at a path, in it, or where it matches.
func (h *History) under(name string) (found []*file) {
	if f := h.files[name]; f != nil && f.exists {
		return []*file{f}
	}
	matches := shell.Matcher(name)
	for _, f := range h.order {
		if f.exists && matches(f.path) {
			found = append(found, f)
		}
	}
	return found
}

// isUnseenFile reports whether a path that the run has not touched is worth a line in its diff.
func (h *History) isUnseenFile(name string) bool {
	return h.files[name] == nil && !shell.IsPattern(name) && !check.IsGenerated(name+"/") && !check.IsGenerated(name) && name != "."
}

func (h *History) remove(step int, name string) {
	found := h.under(name)
	if found == nil && h.isUnseenFile(name) {
		found = append(found, h.file(name, true))
	}
	for _, f := range found {
		f.remove(step)
	}
}

func (h *History) transfer(step int, e shell.Effect, certain bool) {
	if !certain || shell.IsPattern(e.From) || shell.IsPattern(e.Path) {
		if h.sweep(step, e.Path, byCommand, false); e.Op == shell.Move {
			h.sweep(step, e.From, byCommand, false)
		}
		return
	}
	sources := h.under(e.From)
	if sources == nil && (h.isUnseenFile(e.Path) || h.files[e.Path] != nil) {
		sources = append(sources, h.file(e.From, true))
	}
	for _, from := range sources {
		to := e.Path + strings.TrimPrefix(from.path, e.From)
		if from.path == e.From && h.files[to] == nil && h.under(to) != nil { // it is a folder
			to = path.Join(to, path.Base(from.path))
		}
		if to == from.path {
			continue
		}
		if h.file(to, false).copyFrom(step, from); e.Op == shell.Move {
			from.remove(step)
		}
	}
}

var complaint = text.Pattern(`(?m)^(?:\S*sh|rm|mv|cp|cat|tee|mkdir): .*(?:No such file|Permission denied|Is a directory|Not a directory|Read-only)`)

// Happened reports whether a command of a line is known to have run and succeeded.
func Happened(c *shell.Command, line *shell.Line, succeeded bool, output string) bool {
	if succeeded && slices.Contains(line.Succeeded, c) {
		return true
	}
	// A plain operation on files says so when it fails.
	plain := func(c *shell.Command) bool {
		return !c.CanFail() || slices.Contains([]string{"cat", "rm", "mv", "cp", "chmod"}, c.Program())
	}
	return plain(c) && !c.Maybe && !c.Background && !slices.ContainsFunc(c.Needs, func(need *shell.Command) bool { return !plain(need) }) && !complaint().MatchString(output)
}
