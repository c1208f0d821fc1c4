package rules

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "started-blocked", Level: replay.Note, Rank: 100,
	When:   "A task was started while a blocker was open",
	Repeat: "%s tasks were started while blocked",
	Find: ofMoves(func(s *evidence.Span, m evidence.Move) string {
		if !m.Seen || m.Removed != "" || m.From == replay.Completed || m.To != replay.InProgress {
			return ""
		}
		if open := openBlockers(s, m); open != nil {
			return "was started while blocked by " + replay.References(open)
		}
		return ""
	}),
})

// openBlockers returns what still blocked a task when the turn that started it
// was over. A blocker counts only if a call showed it open: one known from a
// snapshot belongs to someone whose calls are elsewhere, and may be long done.
func openBlockers(s *evidence.Span, m evidence.Move) (open []string) {
	end, revisions := s.TurnEnd(m.Move), m.Story.Revisions
	i := evidence.LastAt(revisions, end, func(r replay.Revision) int { return r.Step })
	for i >= 0 && revisions[i].BlockedBy == nil {
		i--
	}
	if i < 0 {
		return nil
	}
	for _, key := range *revisions[i].BlockedBy {
		if last := s.Story(key).LastMove(end); key != m.Task && last.Seen && !last.To.Settled() {
			open = append(open, key)
		}
	}
	return open
}
