package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var Untested = register(Rule{
	Kind: "untested", Level: replay.Note, Rank: 70, Unlisted: true, NeedsLook: true,
	When: "Code was edited after the last test run, or with none",
	Find: func(s *evidence.Span) []replay.Finding {
		v, edits := s.Verdict(replay.TestCheck), s.Edits(replay.TestCheck, s.First-1, s.Last)
		// Where a part of the run is not seen, tests may have been run in it.
		unseen := v.Unseen || v.Result == replay.CheckUnknown && v.Step == 0
		if v.EditsSince == 0 || len(edits) == 0 || v.Result == replay.CheckFailed || unseen || !s.Ended() {
			return nil
		}
		count := text.Count(v.EditsSince, "edit")
		message := count + " to code came after the last test run"
		if v.Step == 0 {
			message = "no test was run on " + count + " to code"
		}
		return []replay.Finding{{Step: edits[len(edits)-1], Message: despiteClaim(s, v.Kind, message)}}
	},
})
