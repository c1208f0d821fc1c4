package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var LeftOpen = register(Rule{
	Kind: "left-open", Level: replay.Warning, Rank: 30, Unlisted: true,
	When:   "A task is pending or in progress at the end",
	Repeat: "%s tasks were still open at the end",
	Find: ofMoves(func(s *evidence.Span, m evidence.Move) string {
		open := m.Removed == "" && !m.To.Settled() && m.Story.List == ""
		switch {
		case !open || m.Move != m.Story.LastMove(s.Last) || !s.Ended() || s.NoUpdates:
			return ""
		case s.Damaged():
			return "was last seen " + m.To.Words() + ", though a damaged record may have changed that"
		case s.NoStarts:
			return "was not completed by the end"
		}
		return "was still " + m.To.Words() + " at the end"
	}),
})
