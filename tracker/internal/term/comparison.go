package term

import (
	"cmp"
	"slices"
	"strings"

	"github.com/rivo/uniseg"

	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

var checkSigns = map[replay.CheckResult]string{replay.CheckPassed: "✓", replay.CheckFailed: "✕"}

// Comparison returns two runs side by side, under the paths of their files.
func (s Screen) Comparison(c *compare.Comparison, paths [2]string) []string {
	width := max(24, (cmp.Or(s.Width, 140)-16)/2)
	rows := [][]string{{"", "", ""}, {"Agent", "", ""}, {"Checks", "", ""}}
	for side, run := range c.Runs {
		rows[1][side+1] = strings.TrimSpace(cmp.Or(run.AgentName, run.Producer) + " " + run.Outcome.Model)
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
	for side, run := range c.Runs {
		for _, lack := range run.Lacks {
			lines = append(lines, "AB"[side:side+1]+" is not whole: "+lack)
		}
	}
	tasks, files := [][]string{{"Task", "A", "B"}}, [][]string{{"File", "A", "B"}}
	for _, pair := range c.Tasks {
		a, b := replay.Status(pair.Statuses[0]).Words(), replay.Status(pair.Statuses[1]).Words()
		tasks = append(tasks, []string{pair.Subject, cmp.Or(a, "—"), cmp.Or(b, "—")})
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
