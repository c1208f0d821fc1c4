package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var TestsFailing = register(Rule{
	Kind: "tests-failing", Level: replay.Warning, Rank: 20, Unlisted: true,
	When: "The run ended with tests failing",
	Find: func(s *evidence.Span) []replay.Finding {
		v := s.Verdict(replay.TestCheck)
		if v.Result != replay.CheckFailed || !s.Ended() {
			return nil
		}
		failing := "tests"
		if v.Failed > 0 {
			failing = text.Count(int(v.Failed), "test")
		}
		message := "the run ended with " + failing + " failing"
		if s.Deciding(v.Kind, s.Last).CI {
			message += " in CI"
		} else if v.EditsSince > 0 && v.Why == "" {
			edits := text.Count(v.EditsSince, "edit")
			message = failing + " failed when last run, and no test was run on the " + edits + " since"
		}
		return []replay.Finding{{
			Step: v.Step, Message: despiteClaim(s, v.Kind, message), Quote: v.Command, Cause: v.Step,
		}}
	},
})
