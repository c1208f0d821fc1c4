package term

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
	"time"

	"github.com/rivo/uniseg"
)

// table lays out rows in columns, each no wider than a limit. The first row is the heading.
func (s Screen) table(rows [][]string, widest int) (lines []string) {
	for _, row := range rows {
		for i := range row {
			row[i] = fitted(text.Line(row[i]), widest)
		}
	}
	widths := widthsOf(rows)
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+gap))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	lines[0] = s.Paint(Bold, lines[0])
	return lines
}

// gap is the spaces between columns.
const gap = 2

func widthsOf(rows [][]string) []int {
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], uniseg.StringWidth(cell))
		}
	}
	return widths
}

func fitted(cell string, width int) string {
	for n := width; uniseg.StringWidth(cell) > width; n-- {
		cell = text.Clip(cell, n)
	}
	return cell
}

func only(wanted bool, words string) string {
	if wanted {
		return words
	}
	return ""
}

var (
	runColumns = []string{"", "When", "Project", "Title", "Agent", "Tasks", "Tests", "Files", "Warnings", "Active", "Cost"}
	// spareColumns give way on a narrow terminal, in this order.
	spareColumns = []string{"Cost", "Agent", "Active", "Files", "Tasks", "Project"}
)

// Runs returns a table of runs, with their totals. Filters have left some others out.
func (s Screen) Runs(runs []*library.Row, others int) []string {
	if len(runs) == 0 && others > 0 {
		return []string{"No run passes the filters, of " + text.Number(others) + "."}
	} else if len(runs) == 0 {
		return []string{"No runs."}
	}
	rows, looks := [][]string{slices.Clone(runColumns)}, 0
	for _, r := range runs {
		if r.NeedsLook {
			looks++
		}
		project := path.Base(strings.ReplaceAll(r.Project, `\`, "/"))
		warnings := cmp.Or(only(r.Warnings > 0, text.Number(r.Warnings)), cmp.Or(r.Reasons...))
		rows = append(rows, []string{
			only(r.NeedsLook, "▲"), time.UnixMilli(r.Last).Format("2006-01-02 15:04"), only(r.Project != "", fitted(text.Line(project), 20)), cmp.Or(r.Title, path.Base(r.Path)), r.Producer,
			only(r.Total > 0, fmt.Sprint(r.Done, "/", r.Total)), only(r.Tests != replay.CheckNone, string(r.Tests)) + only(r.TestMark == replay.WarningMark && r.Tests != replay.CheckNone, ", stale"),
			only(r.Files > 0, text.Number(r.Files)), warnings, only(r.ActiveMS > 0, text.Duration(r.ActiveMS)), only(r.CostUSD > 0, text.Dollars(r.CostUSD)),
		})
	}
	total := text.Count(len(runs), "run") + only(looks > 0, "; ▲ marks "+text.Number(looks)+" to look at")
	return append(s.fittedTable(rows), "", total+". --json has their paths.")
}

// fittedTable leaves out columns of the table of runs until its titles have some room, and cuts those to fit.
func (s Screen) fittedTable(rows [][]string) []string {
	const longest, shortest = 50, 20 // title
	room := func() int {
		left := cmp.Or(s.Width, math.MaxInt32)
		for column, width := range widthsOf(rows) {
			if rows[0][column] != "Title" {
				left -= width + gap
			}
		}
		return left
	}
	for _, spare := range spareColumns {
		if column := slices.Index(rows[0], spare); room() < shortest {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	title, width := slices.Index(rows[0], "Title"), min(max(room(), 10), longest)
	for _, row := range rows {
		row[title] = fitted(text.Line(row[title]), width)
	}
	return s.table(rows, longest)
}

var checkSigns = map[replay.CheckResult]string{replay.CheckPassed: "✓", replay.CheckFailed: "✕"}

// Comparison returns two runs side by side, under the paths of their files.
func (s Screen) Comparison(c *compare.Comparison, paths [2]string) []string {
	width := max(24, (cmp.Or(s.Width, 140)-16)/2)
	rows := [][]string{{"", "", ""}, {"Agent", "", ""}, {"Checks", "", ""}}
	for side, run := range c.Runs {
		rows[1][side+1] = strings.TrimSpace(run.Producer + " " + run.Outcome.Model)
		// Paths differ most at their ends.
		name := []rune(text.Line(paths[side]))
		kept := max(0, len(name)-width+len("A: ")+1)
		rows[0][side+1] = "AB"[side:side+1] + ": " + only(kept > 0, "…") + string(name[kept:])
		shown := run.Checks
		if len(shown) > width {
			rows[2][side+1] = text.Number(len(shown)) + " …"
			shown = shown[len(shown)-width+uniseg.StringWidth(rows[2][side+1]):]
		}
		for _, check := range shown {
			rows[2][side+1] += cmp.Or(checkSigns[check.Result], "?")
		}
		for _, l := range run.Summary {
			// A line goes beside the other run's with the same label, or else after its own kind.
			at := slices.IndexFunc(rows, func(row []string) bool { return row[0] == l.Label && row[side+1] == "" })
			if at < 0 {
				at = 1 + max(2, lastWith(rows, side+1))
				rows = slices.Insert(rows, at, []string{l.Label, "", ""})
			}
			rows[at][side+1] = strings.TrimSpace(marks[l.Mark].sign + " " + l.Text)
		}
	}
	lines := s.table(rows, width)
	tasks, files := [][]string{{"Task", "A", "B"}}, [][]string{{"File", "A", "B"}}
	for _, pair := range c.Tasks {
		tasks = append(tasks, []string{pair.Subject, cmp.Or(replay.Status(pair.Statuses[0]).Words(), "—"), cmp.Or(replay.Status(pair.Statuses[1]).Words(), "—")})
	}
	for _, pair := range c.Files {
		files = append(files, []string{pair.Path, cmp.Or(pair.Changes[0], "—"), cmp.Or(pair.Changes[1], "—")})
	}
	for _, table := range [][][]string{tasks, files} {
		if len(table) > 1 {
			lines = append(append(lines, ""), s.table(table, width)...)
		}
	}
	return append(lines, "", text.Count(c.Alike, "file")+" ended alike.")
}

// lastWith returns the last row that has a cell in a column.
func lastWith(rows [][]string, column int) int {
	for i, row := range slices.Backward(rows) {
		if row[column] != "" {
			return i
		}
	}
	return 0
}
