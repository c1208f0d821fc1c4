package rules

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "dropped", Level: replay.Note, Rank: 110,
	When:   "An unfinished task was deleted",
	Repeat: "%s tasks were deleted before they were finished",
	Find: ofMoves(func(s *evidence.Span, m evidence.Move) string {
		if !m.Seen || m.Removed != replay.Deleted || m.To.Settled() || isReworded(s, m) {
			return ""
		}
		return "was deleted before it was finished"
	}),
})

// isReworded reports whether an item left a list that is written whole only to come back in other words.
func isReworded(s *evidence.Span, m evidence.Move) bool {
	const most = 200 // keeps the cost of one write fixed
	old, together := m.Story.Final, s.MovesAt(m.Step)
	return old.Order > 0 && slices.ContainsFunc(together[max(0, len(together)-most):], func(other evidence.Move) bool {
		if other.From != "" || other.Story.List != m.Story.List {
			return false
		}
		fresh, _ := other.Story.At(m.Step)
		shared, shorter := sharedWords(old.Subject, fresh.Subject)
		return shared > 0 && (shared > 1 && 2*shared >= shorter || shared == shorter || fresh.Order == old.Order)
	})
}

// sharedWords counts the words of three letters or more that two subjects share, and all those of the shorter one.
func sharedWords(a, b string) (shared, shorter int) {
	words, others := strings.Fields(strings.ToLower(a)), strings.Fields(strings.ToLower(b))
	for _, word := range words {
		if len(word) >= 3 && slices.Contains(others, word) {
			shared++
		}
	}
	return shared, min(len(words), len(others))
}
