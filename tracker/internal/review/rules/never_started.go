package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "never-started", Level: replay.Note, Rank: 130, Unlisted: true, YieldsTo: completedAfterFailure,
	When:   "A task went straight from pending to completed. The Summary leaves it out",
	Repeat: "%s tasks were never started, only marked completed",
	Find: ofMoves(func(s *evidence.Span, m evidence.Move) string {
		if !m.SkipsStart() || s.Damaged() || s.NoStarts {
			return ""
		}
		return "went from pending to completed without being started"
	}),
})
