package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var _ = register(Rule{
	Kind: "check-failing", Level: replay.Warning, Rank: 25, Unlisted: true,
	When: "The run ended with a build, a type check or a lint failing",
	Find: func(s *evidence.Span) (found []replay.Finding) {
		for _, kind := range []replay.CheckKind{replay.BuildCheck, replay.TypesCheck, replay.LintCheck} {
			v := s.Verdict(kind)
			if v.Result != replay.CheckFailed || !s.Ended() {
				continue
			}
			message := "the run ended with the " + kind.Name() + " failing"
			if s.Deciding(kind, s.Last).CI {
				message += " in CI"
			} else if v.EditsSince > 0 {
				edits := text.Count(v.EditsSince, "edit")
				message = "the " + kind.Name() + " failed, and is not known to have passed on the " + edits + " since"
			}
			found = append(found, replay.Finding{
				Step: v.Step, Message: despiteClaim(s, kind, message), Quote: v.Command, Cause: v.Step,
			})
		}
		return found
	},
})
