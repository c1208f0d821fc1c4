package changes

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// context is the number of unchanged lines around a change.
const context = 3

// A row is a line of a diff, or a gap in it.
type row struct {
	sign byte
	*item
}

// signOf says what a window did to a line, or returns 0 if it is no part of its diff.
// The diff is against the file as it was when the window began, and leaves out other work
// in between. Only where it builds on that work is it against the file with that in it.
func (s *share) signOf(it *item) byte {
	wrote, removed := s.holds(it.born), s.holds(it.died)
	there := it.born < s.first && (it.died == 0 || it.died >= s.first)
	if s.entangled {
		there = it.born <= s.last && (it.died == 0 || it.died > s.last || removed)
	}
	switch {
	case it.died == never, wrote && (removed || s.entangled && !there):
		return 0
	case wrote:
		return '+'
	case !there:
		return 0
	case removed:
		return '-'
	}
	return ' '
}

// rows returns all of a file, with what a window's steps added and removed.
func (f *file) rows(s share) (rows []row) {
	var removed, added, kept []*item // kept are those since the last change
	flush := func() {
		// Lines that went and came again in other steps are no change.
		done := 0
		for _, d := range differences(f.compared(removed, "-"), f.compared(added, "+")) {
			rows = appendRows(rows, ' ', removed[done:d.from])
			rows = appendRows(appendRows(rows, '-', removed[d.from:d.to]), '+', added[d.newFrom:d.newTo])
			done = d.to
		}
		rows, removed, added = appendRows(rows, ' ', removed[done:]), nil, nil
	}
	for it := f.head.next; it != nil; it = it.next {
		switch sign := s.signOf(it); {
		case sign == 0:
		case sign == ' ' && it.gap != 0:
			flush()
			rows, kept = append(appendRows(rows, ' ', kept), row{' ', it}), nil
		case sign == ' ':
			kept = append(kept, it)
		default:
			// Changes that are near each other are compared together, with the lines between.
			if len(removed)+len(added) > 0 && len(kept) <= 2*context {
				removed, added = append(removed, kept...), append(added, kept...)
			} else {
				flush()
				rows = appendRows(rows, ' ', kept)
			}
			if kept = nil; sign == '+' {
				added = append(added, it)
			} else {
				removed = append(removed, it)
			}
		}
	}
	flush()
	return appendRows(rows, ' ', kept)
}

// compared returns the texts of one side of a change. A gap equals nothing on the other side.
func (f *file) compared(items []*item, side string) []string {
	all := make([]string, len(items))
	for i, it := range items {
		if all[i] = f.spelled(it); it.gap != 0 {
			all[i] = gapText + side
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

// nearChanges says of each row whether a hunk shows it.
func nearChanges(rows []row) []bool {
	shown := make([]bool, len(rows))
	for i, r := range rows {
		if r.sign == ' ' {
			continue
		}
		for j := i; j >= max(0, i-context) && rows[j].gap == 0; j-- {
			shown[j] = true
		}
		for j := i; j < min(len(rows), i+context+1) && rows[j].gap == 0; j++ {
			shown[j] = true
		}
	}
	return shown
}

// writeHunks gives a diff the changed rows with their context, their counts and their origins.
func (f *file) writeHunks(d *replay.FileDiff, rows []row) {
	shown := nearChanges(rows)
	oldLine, newLine, placed := 1, 1, true // the numbers of the next lines, and whether those are known
	writer := 0
	for i, r := range rows {
		if shown[i] && (i == 0 || !shown[i-1]) {
			if d.Hunks = append(d.Hunks, replay.Hunk{OldStart: oldLine, NewStart: newLine}); !placed {
				d.Hunks[len(d.Hunks)-1], d.Applies = replay.Hunk{}, false
			}
		}
		if shown[i] {
			f.addLine(d, r)
		}
		if shown[i] && r.sign == '+' {
			// A line from before the run is "added" only where the comparison is paired otherwise than the edits were.
			writer = cmp.Or(r.writer, writer)
			if writer == 0 {
				writer = nextWriter(rows[i:])
			}
			d.Origins = withOrigin(d.Origins, replay.Origin{Line: newLine, Count: 1, Step: writer}, placed)
		}
		size := max(1, r.gap)
		if placed = placed && r.gap != anyLength; r.sign != '+' {
			oldLine += size
		}
		if r.sign != '-' {
			newLine += size
		}
	}
	for i := range d.Hunks {
		h := &d.Hunks[i]
		kept, added, removed := h.Count(' '), h.Count('+'), h.Count('-')
		d.Added, d.Removed = d.Added+added, d.Removed+removed
		// A side with no lines is known by the line before it.
		if h.OldStart > 0 && kept+removed == 0 {
			h.OldStart--
		} else if h.NewStart > 0 && kept+added == 0 {
			h.NewStart--
		}
	}
}

func (f *file) addLine(d *replay.FileDiff, r row) {
	h := &d.Hunks[len(d.Hunks)-1]
	line, ends := strings.CutSuffix(f.spelled(r.item), "\n")
	if h.Lines = append(h.Lines, string(r.sign)+line); !ends {
		h.Lines = append(h.Lines, replay.NoFinalLineFeed)
	}
	d.MayBeCRLF = d.MayBeCRLF || r.sign != '+' && r.born == 0 && r.ending == unknownEnding && !f.crlf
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
	n := len(all) - 1
	if n >= 0 && all[n].Step == o.Step && (all[n].Line+all[n].Count == o.Line || all[n].Line+o.Line == 0) {
		all[n].Count++
		return all
	}
	return append(all, o)
}
