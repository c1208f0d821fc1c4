package changes

import (
	"cmp"
	"math"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// A window is the steps that a diff is of.
type window struct {
	first, last int
	holds       func(step int) bool
}

func windowOf(r *replay.Replay, scope replay.Scope) window {
	return window{
		scope.Spans[0][0], scope.Spans[len(scope.Spans)-1][1], func(step int) bool { return scope.Holds(r, step) },
	}
}

// Diff returns the net change that the steps of a scope made, by path. With texts, each file has its whole text too.
func (h *History) Diff(r *replay.Replay, scope replay.Scope, texts bool) []replay.FileDiff {
	diffs := []replay.FileDiff{}
	if len(scope.Spans) == 0 {
		return diffs
	}
	w := windowOf(r, scope)
	for _, f := range h.changedIn(w) {
		if d, changed := h.diff(f, w, texts); changed {
			diffs = append(diffs, d)
		}
	}
	slices.SortFunc(diffs, func(a, b replay.FileDiff) int {
		if a.Outside == b.Outside {
			return strings.Compare(a.Path, b.Path)
		} else if a.Outside {
			return 1
		}
		return -1
	})
	return diffs
}

func (h *History) changedIn(w window) (files []*file) {
	listed := map[*file]bool{}
	at, _ := slices.BinarySearchFunc(h.byStep, w.first, func(c change, step int) int { return c.step - step })
	for ; at < len(h.byStep) && h.byStep[at].step <= w.last; at++ {
		if c := h.byStep[at]; !listed[c.file] && w.holds(c.step) {
			listed[c.file], files = true, append(files, c.file)
		}
		h.work++
	}
	return files
}

// A share is the part that a window had in the history of one file.
type share struct {
	window
	// before and after say whether the file was there, at the window's start and after its last change.
	before, after bool
	// between is the first step of other work that changed the file within the window, or 0.
	between int
	// entangled is set if the window's changes build on that work, so that they fit no earlier version.
	entangled bool
}

func (f *file) shareOf(w window) share {
	s := share{window: w, before: f.existed}
	// What a switch of branch brought is no one's work.
	s.holds = func(step int) bool { return w.holds(step) && !slices.Contains(f.switches, step) }
	there, lastOwn := f.existed, 0
	for _, e := range f.events {
		switch {
		case e.step < w.first:
			s.before = e.exists
		case e.step > w.last:
		case s.holds(e.step):
			s.entangled = s.entangled || lastOwn == 0 && there != s.before || lastOwn > 0 && there != s.after
			s.after, lastOwn = e.exists, e.step
		default:
			s.between = cmp.Or(s.between, e.step)
		}
		there = e.exists
	}
	if lastOwn == 0 {
		s.after = s.before
	}
	for it := f.head.next; it != nil && s.between > 0; it = it.next {
		s.entangled = s.entangled || it.born >= w.first && !s.holds(it.born) && s.holds(it.died)
	}
	if s.entangled {
		s.last = lastOwn
	}
	return s
}

// costOfFile is what making a file's diff takes beside its lines, in lines.
const costOfFile = 20

func (h *History) diff(f *file, w window, withText bool) (d replay.FileDiff, changed bool) {
	s := f.shareOf(w)
	rows := f.rows(s)
	h.work += costOfFile + f.size
	d = replay.FileDiff{
		Path: f.path, Change: replay.FileModified, Applies: !s.entangled,
		Test: project.IsTest(f.path), Generated: project.IsGenerated(f.path), Outside: project.IsOutside(f.path),
	}
	switch {
	case !s.before && !slices.ContainsFunc(rows, func(r row) bool { return r.sign != '+' }):
		if d.Change = replay.FileAdded; f.assumedNew && w.first <= f.events[0].step {
			d.Note, d.Cause = takenAsNew, f.events[0].step
		}
	case !s.after:
		d.Change = replay.FileDeleted
	case !s.before:
		d.Applies = false
	}
	if s.entangled {
		d.Note, d.Cause = buildsOnOthers, s.between
		if slices.Contains(f.switches, s.between) {
			d.Partial, d.Note = true, bySwitch
		}
	}
	f.markDoubts(&d, s, w.last, rows)
	f.writeHunks(&d, rows)
	if withText && s.after && d.Change == replay.FileModified {
		d.Text = textAfter(rows)
	}
	return d, (s.before || s.after || s.entangled) && (d.Hunks != nil || d.Partial || s.before != s.after)
}

// markDoubts says what is not known of the file at either end of a window.
func (f *file) markDoubts(d *replay.FileDiff, s share, last int, rows []row) {
	for _, r := range rows {
		if r.gap != 0 && r.sign == '-' {
			d.Partial, d.Applies, d.Note, d.Cause = true, false, unknownPast, r.died
		} else if r.gap != 0 && r.sign == '+' {
			d.Partial, d.Applies, d.Note, d.Cause = true, false, unknownNow, r.born
		}
	}
	for _, doubt := range f.doubts {
		lasts := func(step int) bool { return doubt.cause <= step && (doubt.until == 0 || step < doubt.until) }
		forEver := doubt.until == math.MaxInt
		if lasts(last) && (!forEver || s.holds(doubt.cause)) || s.before && lasts(s.first-1) && !forEver {
			d.Partial, d.Note, d.Cause = true, doubt.why, doubt.cause
			d.Applies = d.Applies && !(doubt.unfit && s.before)
		}
	}
}

// textAfter returns the file as a diff leaves it, or "" if that is not all known.
func textAfter(rows []row) string {
	var text strings.Builder
	for _, r := range rows {
		if r.gap != 0 {
			return ""
		} else if r.sign != '-' {
			text.WriteString(r.text)
		}
	}
	return text.String()
}
