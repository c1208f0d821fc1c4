package evidence

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/claims"
	"taskreplay/tracker/internal/replay"
)

// Remarks returns what the user said in a chapter besides its prompt, and what the chapter leaves hanging.
// Their texts are whole.
func (s *Span) Remarks() []replay.Remark {
	all := slices.Clone(Within(s, s.Facts.Remarks, func(r replay.Remark) int { return r.Step }))
	if isLast := After(s.Prompts, s.Last) == len(s.Prompts); isLast {
		// With no prompt after it, a refused plan cannot be told from one that went on in a fresh session.
		all = slices.DeleteFunc(all, func(r replay.Remark) bool {
			return r.Plan && r.Kind == replay.Refusal && r.Step == s.lastAct()
		})
		all = append(all, s.leftHanging()...)
	}
	return all
}

// lastAct returns the last step at which the main agent replied or made a call, or else the span's first.
func (s *Span) lastAct() int {
	for step := s.Last; step > s.First; step-- {
		if at := &s.Steps[step-1]; at.Agent == 0 && (at.Kind == replay.ReplyStep || at.Tool != "") {
			return step
		}
	}
	return s.First
}

// Caveats returns what the agent admits in the span's replies, each once.
func (s *Span) Caveats() (all []replay.Remark) {
	closing, seen := s.Reply().Step, map[string]bool{}
	for _, reply := range s.replies() {
		for _, quote := range claims.Caveats(reply.Text, reply.Step == closing) {
			if !seen[quote] {
				all = append(all, replay.Remark{Kind: replay.Caveat, Step: reply.Step, Quote: quote})
			}
			seen[quote] = true
		}
	}
	return all
}

// leftHanging returns the questions that the last chapter ends with, or else its prompt if that got no reply.
func (s *Span) leftHanging() (all []replay.Remark) {
	reply, first, last := s.Reply(), &s.Steps[s.First-1], s.lastAct()
	if !s.Ended() || first.Rewound {
		return nil
	}
	if call := &s.Steps[last-1]; s.Details[last-1].Asks && call.Fault != "" {
		return []replay.Remark{{Kind: replay.OpenQuestion, Step: last, Quote: call.Title}}
	}
	for _, quote := range claims.Questions(reply.Text) {
		// The agent can ask in a reply, and then again with its tool.
		if reply.Step == last || !s.Details[last-1].Asks {
			all = append(all, replay.Remark{Kind: replay.OpenQuestion, Step: reply.Step, Quote: quote})
		}
	}
	// The user's own shell command expects no reply, a plan is one, and a job can finish with a result that is no text.
	asked := first.Kind == replay.PromptStep && !strings.HasPrefix(first.Title, "! ")
	finished := s.Outcome.Ending == replay.Finished && s.EndStep > s.First
	if reply.Step == 0 && asked && !finished && !s.Details[last-1].ShowsPlan {
		all = append(all, replay.Remark{Kind: replay.UnansweredPrompt, Step: s.First, Quote: first.Title})
	}
	return all
}
