package term

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// mostGroups is how many days or projects are listed. The JSON has them all.
const mostGroups = 14

// Stats returns the totals of some runs, and a table for each way of dividing them.
func (s Screen) Stats(all *library.Stats) []string {
	facts := []string{
		text.Count(all.Runs, "run"), text.Count(all.Prompts, "prompt"), text.Duration(all.ActiveMS) + " active",
		only(all.Usage.Total() > 0, text.Rounded(all.Usage.Total())+" tokens"),
		only(all.CostUSD > 0, text.Dollars(all.CostUSD)+" recorded"),
		only(all.EstimatedUSD > 0, replay.Cost(0, all.EstimatedUSD)+" at list prices"),
		only(all.Unpriced > 0, "no cost known for "+text.Count(all.Unpriced, "run")),
	}
	facts = slices.DeleteFunc(facts, func(f string) bool { return f == "" })
	lines := []string{s.Paint(Bold, strings.Join(facts, " · "))}
	latestFirst := slices.Clone(all.Days)
	slices.Reverse(latestFirst)
	times := func(c library.CallTotals) []string { return []string{text.Duration(c.MS), text.Number(c.Count)} }
	faults := func(c library.CallTotals) []string {
		return []string{only(c.Failed > 0, text.Number(c.Failed)), only(c.Refused > 0, text.Number(c.Refused))}
	}
	return slices.Concat(lines,
		s.groups("Day", latestFirst, false), s.groups("Project", all.Projects, false),
		s.groups("Agent", all.Agents, true), s.groups("Model", all.Models, true),
		s.calls(all.Commands, []string{"Slowest command", "Time in all", "Times", "Runs"}, times),
		s.calls(all.Failures, []string{"Most failed", "Failed", "Refused", "Runs"}, faults))
}

func (s Screen) groups(heading string, all []library.Group, judged bool) []string {
	rows := [][]string{{heading, "Runs", "Active", "Tokens", "Recorded", "Estimated", "Claims backed", "Ended tested"}}
	share := func(part, whole int) string { return only(judged && whole > 0, fmt.Sprintf("%d of %d", part, whole)) }
	for _, g := range all[:min(len(all), mostGroups)] {
		rows = append(rows, []string{
			cmp.Or(g.Name, "(not recorded)"), text.Number(g.Runs), only(g.ActiveMS > 0, text.Duration(g.ActiveMS)),
			only(g.Usage.Total() > 0, text.Rounded(g.Usage.Total())), replay.Cost(g.CostUSD, 0),
			replay.Cost(0, g.EstimatedUSD), share(g.Backed, g.Claims), share(g.Tested, g.ChangedCode),
		})
	}
	lines := s.section(rows)
	if more := len(all) - mostGroups; more > 0 {
		lines = append(lines, s.Paint(Faint, "And "+text.Number(more)+" more, which --json has."))
	}
	return lines
}

func (s Screen) calls(all []library.CallTotals, headings []string, figures func(library.CallTotals) []string) []string {
	rows := [][]string{headings}
	for _, c := range all {
		name := c.Name + only(c.Tool, " (tool)")
		rows = append(rows, slices.Concat([]string{name}, figures(c), []string{text.Number(c.Runs)}))
	}
	return s.section(rows)
}

// section returns a table after a blank line, without its empty columns, or nothing if it has no rows.
func (s Screen) section(rows [][]string) []string {
	if len(rows) == 1 {
		return nil
	}
	for column := len(rows[0]) - 1; column > 0; column-- {
		if !slices.ContainsFunc(rows[1:], func(row []string) bool { return row[column] != "" }) {
			for i := range rows {
				rows[i] = slices.Delete(rows[i], column, column+1)
			}
		}
	}
	return append([]string{""}, s.table(rows, 48)...)
}
