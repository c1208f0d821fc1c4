package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var TestChanged = register(Rule{
	Kind: "test-changed", Level: replay.Note, Rank: 60, NeedsLook: true,
	When: "After tests failed, one was skipped, deleted, made to check less or given another expected value, " +
		"as by `jest -u`, and then they passed",
	Repeat: "%s edits made failing tests easier to pass",
	Find: func(s *evidence.Span) (found []replay.Finding) {
		for _, w := range evidence.Within(s, s.Weakenings, func(w evidence.Weakening) int { return w.Pass }) {
			message := "After tests failed, a test was " + string(w.How) + ", and then they passed."
			found = append(found, replay.Finding{Step: w.Step, Message: message, Quote: w.File, Cause: w.Failure})
		}
		return found
	},
})
