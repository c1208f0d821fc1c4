package evidence

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// replies returns the main agent's in the span.
func (s *Span) replies() []facts.Said {
	return Within(s, s.Replies, func(reply facts.Said) int { return reply.Step })
}

// Reply returns the span's closing reply: its last, if the agent did no work after that. It is zero if there is none.
func (s *Span) Reply() facts.Said {
	for _, reply := range slices.Backward(s.replies()) {
		if s.IsUndone(reply.Step, s.Last) {
			continue
		}
		for step := reply.Step + 1; step <= s.Last; step++ {
			if s.isWork(step) && !s.IsUndone(step, s.Last) {
				return facts.Said{}
			}
		}
		return reply
	}
	return facts.Said{}
}

// closingReplies returns that of each of the span's chapters, but for those that were undone.
func (s *Span) closingReplies() (closing []facts.Said) {
	first := s.First
	for _, next := range append(slices.Clone(Within(s, s.Prompts, func(step int) int { return step })), s.Last+1) {
		if reply := s.Span(replay.Span{first, next - 1}).Reply(); reply.Step > 0 && !s.IsUndone(reply.Step, s.Last) {
			closing = append(closing, reply)
		}
		first = next
	}
	return closing
}

// isWork reports whether a step is an edit, a command or a subagent of the main agent's.
func (f *Facts) isWork(step int) bool {
	s := &f.Steps[step-1]
	acts := s.Kind == replay.EditStep || s.Kind == replay.CommandStep || s.Kind == replay.AgentStep
	return acts && s.Agent == 0 && !f.Details[step-1].Aside
}
