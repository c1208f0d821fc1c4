package evidence

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/claims"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// Whether what a claim names, such as a tool or some tests, is what ran.

// recentRuns returns the latest runs of a kind, up to the span's end. It bounds the cost of a claim.
func (s *Span) recentRuns(kind replay.CheckKind) (runs []Checked) {
	const most = 50
	all := s.standings[kind]
	last := LastAt(all, s.Last, func(s standing) int { return s.from })
	for i := last; i >= 0 && i > last-most; i-- {
		runs = append(runs, all[i].Checked, all[i].lastPass)
	}
	return slices.DeleteFunc(runs, func(r Checked) bool { return r.Step == 0 })
}

// ruleOnSubject takes a claim that its kind's verdict backs, and returns that ruling if it fits what is named.
func (s *Span) ruleOnSubject(c claims.Claim, kind replay.CheckKind, backed ruling) ruling {
	runs := s.recentRuns(kind)
	// A script can have run anything.
	noneIs := func(is func(Checked) bool) bool {
		return !slices.ContainsFunc(runs, func(r Checked) bool { return !r.Selection.Spelled || is(r) })
	}
	for _, word := range c.Words {
		tool := runners.CheckerCalled(word, kind)
		if tool != nil && noneIs(func(r Checked) bool { return r.Runner == tool || coversTool(r.Runner, tool) != no }) {
			return ruling{replay.Unbacked, "no run of " + word + " is in the transcript"}
		}
		if word == "-race" && noneIs(func(r Checked) bool { return r.Selection.Race }) {
			return ruling{replay.Unbacked, "no run with -race is in the transcript"}
		}
	}
	mayBeOfPicks := func(r Checked) bool {
		names := slices.Concat([]string{r.Command}, r.Passing, r.PassingFiles)
		shown := strings.ToLower(strings.Join(names, " "))
		isShown := func(pick string) bool { return strings.Contains(shown, pick) }
		return !r.Selection.Narrow() || slices.ContainsFunc(c.Picks, isShown)
	}
	if len(c.Picks) > 0 && !slices.ContainsFunc(runs, mayBeOfPicks) {
		return ruling{} // people call tests by other names than their files have, so it can still be true
	}
	return backed
}
