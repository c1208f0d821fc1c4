package review

import (
	"math"
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// judgeClaims sets what the final reply says has passed against the checks.
func (a *analysis) judgeClaims() {
	if a.Outcome.Reply == nil {
		return
	}
	for _, c := range check.Claims(a.facts.Reply.Text) {
		v := a.verdict(c.Kind, len(a.Steps))
		// "It compiles" is said of a type check too.
		if types := a.Outcome.Verdict(replay.TypesCheck); c.Kind == replay.BuildCheck && v.Step == 0 && types != nil && strings.Contains(c.Quote, "ompil") {
			c.Kind, v = replay.TypesCheck, types
		}
		if slices.ContainsFunc(a.Outcome.Claims, func(other replay.Claim) bool { return other.Kind == c.Kind }) {
			continue
		}
		claim := replay.Claim{Kind: c.Kind, Step: a.facts.Reply.Step, Verdict: replay.Unbacked, Quote: text.Line(c.Quote)}
		switch {
		case v.Result == replay.CheckFailed && (c.Scoped || !c.OfAll && c.Count > 0 && c.Count == v.Passed):
			continue // it can be true, and the failure has its own finding
		case v.Result == replay.CheckPassed && v.Narrow && v.Passed > 0 && c.Count > a.checks.testsRun():
		case v.Result == replay.CheckFailed:
			claim.Verdict = replay.Contradicted
		case v.Result == replay.CheckPassed && v.EditsSince > 0:
			claim.Verdict = replay.Stale
		case v.Result == replay.CheckPassed:
			claim.Verdict = replay.Backed
		}
		a.Outcome.Claims = append(a.Outcome.Claims, claim)
	}
}

// testsRun returns the tests of all runs together, which no true claim exceeds. It is boundless if a run has no count.
func (c *checks) testsRun() (sum int32) {
	for _, s := range c.standings[replay.TestCheck] {
		if s.step > 0 && s.Total() == 0 || sum > 1e6 {
			return math.MaxInt32
		} else if s.step > 0 {
			sum += int32(s.Total())
		}
	}
	return sum
}
