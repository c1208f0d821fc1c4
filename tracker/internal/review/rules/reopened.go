package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "reopened", Level: replay.Note, Rank: 120,
	When:   "A completed task was opened again",
	Repeat: "%s tasks were opened again after they were completed",
	Find: ofMoves(func(_ *evidence.Span, m evidence.Move) string {
		if !m.Seen || m.Removed != "" || m.From != replay.Completed || m.To.Settled() {
			return ""
		}
		return "was opened again after it was completed"
	}),
})
