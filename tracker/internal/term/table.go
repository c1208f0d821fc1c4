package term

import (
	"cmp"
	"fmt"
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
	widths := make([]int, len(rows[0]))
	for _, row := range rows {
		for i := range row {
			row[i] = fitted(text.Line(row[i]), widest)
			widths[i] = max(widths[i], uniseg.StringWidth(row[i]))
		}
	}
	for _, row := range rows {
		var line strings.Builder
		for i, cell := range row {
			line.WriteString(cell + strings.Repeat(" ", widths[i]-uniseg.StringWidth(cell)+2))
		}
		lines = append(lines, strings.TrimRight(line.String(), " "))
	}
	lines[0] = s.Paint(Bold, lines[0])
	return lines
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

// Runs returns a table of runs, with their totals.
func (s Screen) Runs(runs []*library.Row) []string {
	if len(runs) == 0 {
		return []string{"No runs."}
	}
	rows, looks := [][]string{{"", "When", "Project", "Title", "Agent", "Tasks", "Tests", "Files", "Warnings", "Active", "Cost"}}, 0
	for _, r := range runs {
		if r.NeedsLook {
			looks++
		}
		project := path.Base(strings.ReplaceAll(r.Project, `\`, "/"))
		rows = append(rows, []string{
			only(r.NeedsLook, "▲"), time.UnixMilli(r.Last).Format("2006-01-02 15:04"), only(r.Project != "", fitted(text.Line(project), 20)), cmp.Or(r.Title, path.Base(r.Path)), r.Producer,
			only(r.Total > 0, fmt.Sprint(r.Done, "/", r.Total)), only(r.Tests != replay.CheckNone, string(r.Tests)) + only(r.TestMark == replay.WarningMark && r.Tests != replay.CheckNone, ", stale"),
			only(r.Files > 0, text.Number(r.Files)), only(r.Warnings > 0, text.Number(r.Warnings)), only(r.ActiveMS > 0, text.Duration(r.ActiveMS)), only(r.CostUSD > 0, text.Dollars(r.CostUSD)),
		})
	}
	return append(s.table(rows, max(24, cmp.Or(s.Width, 160)-110)), "", fmt.Sprintf("%s; ▲ marks the %s to look at.", text.Count(len(runs), "run"), text.Number(looks)))
}

var checkSigns = map[replay.CheckResult]string{replay.CheckPassed: "✓", replay.CheckFailed: "✕"}

// Comparison returns two runs side by side.
func (s Screen) Comparison(c *compare.Comparison) []string {
	width := max(24, (cmp.Or(s.Width, 140)-16)/2)
	rows := [][]string{{"", "A: " + c.Runs[0].Name, "B: " + c.Runs[1].Name}, {"Agent", "", ""}, {"Checks", "", ""}}
	for side, run := range c.Runs {
		rows[1][side+1] = strings.TrimSpace(run.Producer + " " + run.Outcome.Model)
		for _, check := range run.Checks[max(0, len(run.Checks)-width):] {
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
