package rules

import (
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "risky-command", Level: replay.Note, Rank: 80,
	When:   "A force push, a hard reset, `--no-verify`, a wide `rm -rf`, a download piped to a shell, or the like",
	Repeat: "%s commands were risky",
	Find: func(s *evidence.Span) (found []replay.Finding) {
		for step := s.First; step <= s.Last; step++ {
			if c := s.Details[step-1].Command; c != nil && c.Risks != nil {
				found = append(found, replay.Finding{Step: step, Message: describeRisks(c), Quote: c.Line, Cause: step})
			}
		}
		return found
	},
})

func describeRisks(c *facts.Command) string {
	opening, certain := "A command ", true
	if c.Failed {
		opening, certain = "A command that failed may have ", false
	} else if c.State == facts.Unanswered {
		opening, certain = "A command with no result may have ", false
	}
	var deeds []string
	for _, risk := range c.Risks {
		if certain {
			deeds = append(deeds, string(risk))
		} else {
			deeds = append(deeds, risk.Participle())
		}
	}
	return opening + strings.Join(deeds, ", and ") + "."
}
