package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var Vanished = register(Rule{
	Kind: "vanished", Level: replay.Warning, Rank: 50,
	When:   "A task was cleared while still open",
	Repeat: "%s tasks were cleared from the list while open",
	Find: ofMoves(func(_ *evidence.Span, m evidence.Move) string {
		if m.Removed != replay.Cleared || m.To.Settled() {
			return ""
		}
		return "was last seen " + m.To.Words() + " when it was cleared from the list"
	}),
})
