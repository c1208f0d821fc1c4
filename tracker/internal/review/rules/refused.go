package rules

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

var _ = register(Rule{
	Kind: "refused", Level: replay.Note, Rank: 90,
	When:   "A task call was refused. It is a warning for a completion that never went through",
	Repeat: "%s task calls were refused",
	Find:   findRefusals,
})

func findRefusals(s *evidence.Span) (found []replay.Finding) {
	warned := map[string]bool{}
	for _, r := range slices.Backward(evidence.Within(s, s.Refusals, func(r facts.Refusal) int { return r.Step })) {
		// A task that vanished has its own finding, a new list is no task, and nobody objected to a cancelled call.
		if r.Missed || r.NewList || r.Cancelled {
			continue
		}
		f := replay.Finding{Task: r.Task, Step: r.Step, Quote: r.Reason}
		switch task := s.Story(r.Task); {
		case task == nil && r.ID != "":
			f.Message = "A call of " + r.Tool + " for #" + s.Shorten(r.ID) + " was refused."
		case task == nil:
			f.Message = "A call of " + r.Tool + " was refused."
		case r.Completion && !warned[r.Task] && !isCompletedIn(task, r.Step, s.Last):
			f.Level, warned[r.Task] = replay.Warning, true
			f.Message = s.Name(task) + " was never completed, because its completion was refused."
		case r.Completion:
			f.Message = s.Name(task) + " had a completion refused."
		default:
			f.Message = s.Name(task) + " had a call of " + r.Tool + " refused."
		}
		found = append(found, f)
	}
	return found
}

// isCompletedIn reports whether a task stood completed at any time from one step to another.
func isCompletedIn(task *evidence.Story, first, last int) bool {
	since := task.Moves[max(0, evidence.LastAt(task.Moves, first, evidence.StepOfMove)):]
	return slices.ContainsFunc(since, func(m *facts.Move) bool { return m.To == replay.Completed && m.Step <= last })
}
