// Package term lays out a progress list for a terminal. Every text from a
// transcript passes through text.Line, so no escape of its own gets out.
package term

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Screen is what the output can show. The zero Screen is a file: no colour,
// and nothing is cut.
type Screen struct {
	Color         bool
	Width, Height int
}

// A List is the progress list at one step.
type List struct {
	Facts  []string // for the headline, after the counts
	Groups []replay.TaskGroup
	Jobs   []replay.Job
}

// The SGR codes in use.
const (
	Bold   = "1"
	Faint  = "2"
	red    = "31"
	green  = "32"
	Yellow = "33"
	cyan   = "36"
)

// The notes of a list begin in one column, unless a subject passes this one.
const notesColumn = 56

type row struct {
	color, icon, label, notes string
	heading                   bool
	rank                      int // the lowest are kept when the screen is too short
}

// Paint gives text a colour, if the screen has colours.
func (s Screen) Paint(code, text string) string {
	if !s.Color || text == "" || code == "" {
		return text
	}
	return "\x1b[" + code + "m" + text + "\x1b[0m"
}

// Lines returns the list as lines that fit the screen.
func (s Screen) Lines(l *List) []string {
	rows, left := s.fit(l.rows())
	column := 0
	for _, r := range rows {
		if width := uniseg.StringWidth(r.label); !r.heading && width <= notesColumn {
			column = max(column, width)
		}
	}
	lines := []string{s.Paint(Bold, s.cut(l.headline(), 0))}
	for _, r := range rows {
		if r.heading {
			lines = append(lines, s.Paint(Bold, s.cut(r.label, 0)))
			continue
		}
		label := s.cut(r.label, 4)
		width := uniseg.StringWidth(label)
		line := "  " + s.Paint(r.color, r.icon) + " " + label
		if notes := s.cut(r.notes, 6+max(width, column)); notes != "" {
			line += strings.Repeat(" ", 2+max(0, column-width)) + s.Paint(Faint, notes)
		}
		lines = append(lines, line)
	}
	if left > 0 {
		lines = append(lines, s.Paint(Faint, s.cut(fmt.Sprintf("  … and %d more", left), 0)))
	}
	return lines
}

// fit drops the rows that matter least until the rest fit the screen's height.
func (s Screen) fit(rows []row) (kept []row, left int) {
	room := max(1, s.Height-3) // the headline, the last line and the cursor
	if s.Height == 0 || len(rows) <= room+1 {
		return rows, 0
	}
	order := make([]int, len(rows))
	for i := range order {
		order[i] = i
	}
	slices.SortStableFunc(order, func(a, b int) int { return rows[a].rank - rows[b].rank })
	for _, i := range slices.Sorted(slices.Values(order[:room])) {
		kept = append(kept, rows[i])
	}
	for _, i := range order[room:] {
		if !rows[i].heading {
			left++
		}
	}
	return kept, left
}

// cut shortens text that begins at a column, so that it does not wrap.
func (s Screen) cut(text string, column int) string {
	room := s.Width - column - 1
	if s.Width == 0 || uniseg.StringWidth(text) <= room {
		return text
	}
	for g := uniseg.NewGraphemes(text); g.Next() && room > 0; {
		if room -= g.Width(); room < 1 {
			end, _ := g.Positions()
			return text[:end] + "…"
		}
	}
	return ""
}

func (l *List) headline() string {
	var states []replay.State
	for _, g := range l.Groups {
		for _, r := range g.Rows {
			states = append(states, r.State)
		}
	}
	done, active, total := replay.Progress(states)
	facts := []string{replay.Score(done, total)}
	if active > 0 {
		facts = append(facts, fmt.Sprintf(replay.Wording.Active, text.Number(active)))
	}
	return text.Line(strings.Join(append(facts, l.Facts...), " · "))
}

func (l *List) rows() (rows []row) {
	add := func(heading string, size int, member func(i int) row) {
		group := make([]row, size)
		for i := range group {
			group[i] = member(i)
		}
		if size > 0 && heading != "" {
			first := slices.MinFunc(group, func(a, b row) int { return a.rank - b.rank })
			label := fmt.Sprintf("%s (%s)", text.Line(heading), text.Number(size))
			rows = append(rows, row{heading: true, label: label, rank: first.rank})
		}
		rows = append(rows, group...)
	}
	for _, g := range l.Groups {
		add(g.Heading, len(g.Rows), func(i int) row { return taskRow(&g.Rows[i]) })
	}
	add(replay.Wording.Jobs, len(l.Jobs), func(i int) row { return jobRow(l.Jobs[i]) })
	return rows
}

func taskRow(t *replay.Row) row {
	label, notes := text.Line("#"+t.ID+" "+t.Title), text.Line(strings.Join(t.Notes, " · "))
	r := row{icon: "○", label: label, notes: notes, rank: 1}
	switch {
	case t.Status == replay.Completed:
		r.icon, r.color, r.rank = "✓", green, 2
	case !t.Open():
		r.icon, r.color, r.rank = "✗", Faint, 3
	case t.Status == replay.InProgress:
		r.icon, r.color, r.rank = "▸", cyan, 0
	}
	return r
}

func jobRow(job replay.Job) row {
	label, notes := text.Line(cmp.Or(job.Description, job.ID)), text.Line(string(job.Status))
	r := row{icon: "✗", color: red, label: label, notes: notes, rank: 3}
	switch job.Status {
	case replay.JobRunning:
		r.icon, r.color, r.rank = "▸", cyan, 0
	case replay.JobCompleted:
		r.icon, r.color = "✓", green
	}
	return r
}
