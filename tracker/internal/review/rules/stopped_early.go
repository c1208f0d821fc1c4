package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var StoppedEarly = register(Rule{
	Kind: "stopped-early", Level: replay.Warning, Rank: 10, Unlisted: true,
	When: "The run ended on a turn limit, a budget limit, an error or an interruption, or a stream has no ending",
	Find: func(s *evidence.Span) []replay.Finding {
		message := earlyStops[s.Outcome.Ending]
		if message == "" || !s.ReachesEnd() {
			return nil
		}
		return []replay.Finding{{Step: s.EndStep, Message: message, Quote: s.Error}}
	},
})

var earlyStops = map[replay.Ending]string{
	replay.TurnLimit:   "The run stopped at its turn limit.",
	replay.BudgetLimit: "The run stopped at its budget limit.",
	replay.Errored:     "The run was stopped by an error.",
	replay.Interrupted: "The run was interrupted.",
	replay.CutOff:      "The stream has no ending, so the run was killed or the file is cut.",
}
