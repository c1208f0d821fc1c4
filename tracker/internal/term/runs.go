package term

import (
	"cmp"
	"fmt"
	"math"
	"path"
	"slices"
	"time"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

var (
	runColumns = []string{
		"", "When", "Project", "Title", "Agent", "Prompts", "Tasks", "Tests", "Files", "Warnings", "Active", "Cost",
	}
	// spareColumns give way on a narrow terminal, in this order.
	spareColumns = []string{"Cost", "Agent", "Active", "Prompts", "Files", "Tasks", "Project"}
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
		if rows = append(rows, cellsOf(r)); r.NeedsLook {
			looks++
		}
	}
	total := text.Count(len(runs), "run")
	for _, same := range dropIdleColumns(rows) {
		total += ", " + same
	}
	table := s.fittedTable(rows)
	lines := table[:1:1]
	for i, r := range runs {
		if lines = append(lines, table[i+1]); r.Match != nil {
			match := fmt.Sprintf("    %s, step %d: %s", r.Match.Kind, r.Match.Step, r.Match.Line)
			lines = append(lines, fitted(match, cmp.Or(s.Width, len(match))), "    "+s.Paint(Faint, text.Line(r.Path)))
		}
	}
	legend := only(looks > 0, "; ▲ marks "+text.Number(looks)+" to look at")
	return append(lines, "", total+legend+". --json has their paths.")
}

func cellsOf(r *library.Row) []string {
	tests := only(r.Tests != replay.CheckNone, string(r.Tests)+only(r.TestMark == replay.WarningMark, ", stale"))
	return []string{
		only(r.NeedsLook, "▲"), time.UnixMilli(r.Last).Format("2006-01-02 15:04"), fitted(text.Line(r.ProjectName), 24),
		cmp.Or(r.Title, path.Base(r.Path)), r.Agent(), only(r.Prompts > 0, text.Number(r.Prompts)),
		only(r.Total > 0, fmt.Sprint(r.Done, "/", r.Total)), tests, only(r.Files > 0, text.Number(r.Files)),
		cmp.Or(only(r.Warnings > 0, text.Number(r.Warnings)), cmp.Or(r.Reasons...)),
		only(r.ActiveMS > 0, text.Duration(r.ActiveMS)), replay.Cost(r.CostUSD, r.EstimatedUSD),
	}
}

// dropIdleColumns takes out those that are empty, and the project and the agent where several rows all have the same.
// It returns the words for those.
func dropIdleColumns(rows [][]string) (same []string) {
	lead := map[string]string{"Project": "in ", "Agent": "by "}
	for column := len(rows[0]) - 1; column >= 0; column-- {
		first := rows[1][column]
		if slices.ContainsFunc(rows[2:], func(row []string) bool { return row[column] != first }) {
			continue
		}
		if words, isName := lead[rows[0][column]]; first != "" && isName && len(rows) > 2 {
			same = append(same, words+first)
		} else if first != "" || rows[0][column] == "Title" {
			continue
		}
		for i := range rows {
			rows[i] = slices.Delete(rows[i], column, column+1)
		}
	}
	return same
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
		if column := slices.Index(rows[0], spare); column >= 0 && room() < shortest {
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
