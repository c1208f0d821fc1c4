package changes

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/replay"
)

// context is the number of unchanged lines around a change.
const context = 3

// A window is the steps that a diff is of.
type window struct {
	first, last int
	holds       func(step int) bool
}

// Diff returns the net change that the steps of a scope made, by path. With texts, each file has its whole text too.
func (h *History) Diff(r *replay.Replay, scope replay.Scope, texts bool) []replay.FileDiff {
	diffs := []replay.FileDiff{}
	if len(scope.Spans) == 0 {
		return diffs
	}
	w := window{scope.Spans[0][0], scope.Spans[len(scope.Spans)-1][1], func(step int) bool { return scope.Holds(r, step) }}
	for _, f := range h.changedIn(w) {
		if d, changed := h.diff(f, w, texts); changed {
			diffs = append(diffs, d)
		}
	}
	slices.SortFunc(diffs, func(a, b replay.FileDiff) int {
		rank := map[bool]int{true: 1}
		return cmp.Or(rank[a.Outside]-rank[b.Outside], strings.Compare(a.Path, b.Path))
	})
	return diffs
}

func (h *History) changedIn(w window) (files []*file) {
	if h.byStep == nil {
		for _, f := range h.order {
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
	listed := map[*file]bool{}
	at, _ := slices.BinarySearchFunc(h.byStep, w.first, func(c change, step int) int { return c.step - step })
	for ; at < len(h.byStep) && h.byStep[at].step <= w.last; at++ {
		if c := h.byStep[at]; w.holds(c.step) && !listed[c.file] {
			listed[c.file], files = true, append(files, c.file)
		}
	}
	return files
}

// A row is a line of a diff, or a gap in it.
type row struct {
	sign byte
	*item
}

func (h *History) diff(f *file, w window, withText bool) (d replay.FileDiff, changed bool) {
	before, after := f.existed, f.existed
	for _, e := range f.events {
		if e.step < w.first {
			before = e.exists
		}
		if e.step <= w.last {
			after = e.exists
		}
	}
	d = replay.FileDiff{
		Path: f.path, Change: replay.FileModified, Applies: true,
		Test: check.IsTest(f.path), Generated: check.IsGenerated(f.path), Outside: isOutside(f.path),
	}
	if !before {
		if d.Change = replay.FileAdded; f.assumedNew && w.first <= f.events[0].step {
			d.Note, d.Cause = takenAsNew, f.events[0].step
		}
	} else if !after {
		d.Change = replay.FileDeleted
	}
	rows := h.rows(f, w)
	for _, r := range rows {
		if r.gap != 0 && r.sign == '-' {
			d.Partial, d.Applies, d.Note, d.Cause = true, false, unknownPast, r.died
		} else if r.gap != 0 && r.sign == '+' {
			d.Partial, d.Applies, d.Note, d.Cause = true, false, unknownNow, r.born
		}
	}
	for _, doubt := range f.doubts {
		lasts := func(step int) bool { return doubt.cause <= step && (doubt.until == 0 || step < doubt.until) }
		if lasts(w.last) && (doubt.until != math.MaxInt || w.holds(doubt.cause)) || before && lasts(w.first-1) && doubt.until != math.MaxInt {
			d.Partial, d.Applies, d.Note, d.Cause = true, d.Applies && !(doubt.unfit && before), doubt.why, doubt.cause
		}
	}
	writeHunks(&d, rows)
	if withText && after && before && !slices.ContainsFunc(rows, func(r row) bool { return r.gap != 0 }) {
		var text strings.Builder
		for _, r := range rows {
			if r.sign != '-' {
				text.WriteString(r.text)
			}
		}
		d.Text = text.String()
	}
	return d, (before || after) && (d.Hunks != "" || d.Partial || before != after)
}

// rows returns all of a file as it was at the end of a window, with what the window's steps added and removed.
func (h *History) rows(f *file, w window) (rows []row) {
	var removed, added []*item
	flush := func() {
		// Lines that went and came again in other steps are no change.
		done := 0
		for _, d := range differences(texts(removed), newTexts(added)) {
			rows = appendRows(appendRows(appendRows(rows, ' ', removed[done:d.from]), '-', removed[d.from:d.to]), '+', added[d.newFrom:d.newTo])
			done = d.to
		}
		rows, removed, added = appendRows(rows, ' ', removed[done:]), nil, nil
	}
	var kept []*item // since the last change
	for it := f.head.next; it != nil; it = it.next {
		h.Work++
		there := it.died != never && it.born <= w.last && (it.died == 0 || it.died > w.last)
		switch wrote := w.holds(it.born); {
		case there && !wrote && it.gap != 0:
			flush()
			rows, kept = append(appendRows(rows, ' ', kept), row{' ', it}), nil
		case there && !wrote:
			kept = append(kept, it)
		case there || !wrote && w.holds(it.died):
			// Changes that are near each other are compared together, with the lines between.
			if len(removed)+len(added) > 0 && len(kept) <= 2*context {
				removed, added = append(removed, kept...), append(added, kept...)
			} else {
				flush()
				rows = appendRows(rows, ' ', kept)
			}
			if kept = nil; there {
				added = append(added, it)
			} else {
				removed = append(removed, it)
			}
		}
	}
	flush()
	return appendRows(rows, ' ', kept)
}

// newTexts is texts, but a gap in it differs from one that texts gives.
func newTexts(items []*item) []string {
	all := texts(items)
	for i, it := range items {
		if it.gap != 0 {
			all[i] += "+"
		}
	}
	return all
}

func appendRows(rows []row, sign byte, items []*item) []row {
	for _, it := range items {
		rows = append(rows, row{sign, it})
	}
	return rows
}

// writeHunks gives a diff the changed rows with their context, their counts and their origins.
func writeHunks(d *replay.FileDiff, rows []row) {
	shown := make([]bool, len(rows))
	for i, r := range rows {
		for _, direction := range []int{-1, 1} {
			for j := i; r.sign != ' ' && j >= 0 && j < len(rows) && rows[j].gap == 0 && (j-i)*direction <= context; j += direction {
				shown[j] = true
			}
		}
	}
	var out, hunk strings.Builder
	old, fresh, placed := 1, 1, true // the numbers of the next lines
	oldCount, newCount, writer := 0, 0, 0
	for i, r := range rows {
		if shown[i] {
			hunk.WriteString(string(r.sign) + r.text)
			if !strings.HasSuffix(r.text, "\n") {
				hunk.WriteString("\n\\ No newline at end of file\n")
			}
		}
		if r.sign == '+' && shown[i] {
			// A line from before the run is "added" only where the comparison is paired otherwise than the edits were.
			writer = cmp.Or(r.writer, writer, nextWriter(rows[i:]))
			d.Added, d.Origins = d.Added+1, withOrigin(d.Origins, replay.Origin{Line: fresh, Count: 1, Step: writer}, placed)
		} else if r.sign == '-' && shown[i] {
			d.Removed++
		}
		size := max(1, r.gap)
		if placed = placed && r.gap != anyLength; r.sign != '+' {
			old, oldCount = old+size, oldCount+size
		}
		if r.sign != '-' {
			fresh, newCount = fresh+size, newCount+size
		}
		if shown[i] && i+1 < len(rows) && shown[i+1] {
			continue
		}
		if shown[i] && placed {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n%s", old-max(1, oldCount), oldCount, fresh-max(1, newCount), newCount, hunk.String())
		} else if shown[i] {
			out.WriteString("@@\n" + hunk.String())
			d.Applies = false
		}
		hunk.Reset()
		oldCount, newCount = 0, 0
	}
	d.Hunks = out.String()
}

func nextWriter(rows []row) int {
	for _, r := range rows {
		if step := cmp.Or(r.writer, r.died); step > 0 {
			return step
		}
	}
	return 0
}

func withOrigin(all []replay.Origin, o replay.Origin, placed bool) []replay.Origin {
	if !placed {
		o.Line = 0
	}
	if n := len(all) - 1; n >= 0 && all[n].Step == o.Step && (all[n].Line+all[n].Count == o.Line || all[n].Line+o.Line == 0) {
		all[n].Count++
		return all
	}
	return append(all, o)
}
