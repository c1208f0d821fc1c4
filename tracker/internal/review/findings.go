package review

import (
	"cmp"
	"slices"
	"sort"
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

var earlyStops = map[replay.Ending]string{
	replay.TurnLimit:   "The run stopped at its turn limit.",
	replay.BudgetLimit: "The run stopped at its budget limit.",
	replay.Errored:     "The run was stopped by an error.",
	replay.Interrupted: "The run was interrupted.",
	replay.CutOff:      "The stream has no ending, so the run was killed or the file is cut.",
}

func (a *analysis) find() {
	if message := earlyStops[a.Outcome.Ending]; message != "" {
		a.Findings = append(a.Findings, replay.Finding{
			Kind: replay.StoppedEarly, Level: replay.Warning, Step: a.facts.EndStep, Message: message, Quote: a.facts.Error,
		})
	}
	commands := a.commands()
	for i := range a.stories {
		s := &a.stories[i]
		if s.final.Internal() {
			continue
		}
		for i := range s.moves {
			a.judge(s, i, commands)
		}
		if s.final.Open() && s.List == "" && a.Outcome.Ending != replay.Running && !a.facts.NoUpdates {
			a.report(replay.LeftOpen, replay.Warning, s, s.lastMove().Step, a.leftOpen(s), "")
		}
	}
	a.refusals()
	a.doubtWork()
	slices.SortStableFunc(a.Findings, func(x, y replay.Finding) int {
		if x.Level != y.Level {
			return cmp.Compare(y.Level, x.Level) // "warning" sorts after "note"
		}
		return cmp.Or(slices.Index(replay.FindingKinds, x.Kind)-slices.Index(replay.FindingKinds, y.Kind), x.Step-y.Step)
	})
}

func (a *analysis) leftOpen(s *story) string {
	if a.facts.Damaged {
		return "was last seen " + s.final.Status.Words() + ", though a damaged record may have changed that"
	}
	if a.facts.NoStarts {
		return "was not completed by the end"
	}
	return "was still " + s.final.Status.Words() + " at the end"
}

func (a *analysis) name(s *story) string {
	name := "#" + s.ID
	if s.List != "" {
		name = "A subagent's " + name
	}
	if s.final.Subject != "" {
		name += " “" + a.shorten(s.final.Subject) + "”"
	}
	return name
}

func (a *analysis) report(kind string, level replay.Level, s *story, step int, predicate, quote string) {
	a.Findings = append(a.Findings, replay.Finding{
		Kind: kind, Level: level, Task: s.Key, Step: step, Message: a.name(s) + " " + predicate + ".", Quote: quote,
	})
}

// judge gives a task's i-th move its finding, if it has one. No move has two.
func (a *analysis) judge(s *story, i int, commands []command) {
	m := s.moves[i]
	switch {
	case m.Removed == replay.Cleared && !m.To.Settled():
		a.report(replay.Vanished, replay.Warning, s, m.Step, "was last seen "+m.To.Words()+" when it was cleared from the list", "")
	case !m.Seen:
	case m.Removed == replay.Deleted && !m.To.Settled():
		if !a.reworded(s, m) {
			a.report(replay.Dropped, replay.Note, s, m.Step, "was deleted before it was finished", "")
		}
	case m.Removed != "" || m.To == replay.Cancelled:
	case m.From == replay.Completed:
		a.report(replay.Reopened, replay.Note, s, m.Step, "was opened again after it was completed", "")
	case m.To == replay.InProgress:
		if open := a.openBlockers(s, m); open != nil {
			a.report(replay.StartedBlocked, replay.Note, s, m.Step, "was started while blocked by "+replay.References(open), "")
		}
	case m.To == replay.Completed && m.From == replay.Pending && !s.everStarted(i):
		if !a.afterFailure(s, a.inferredStart(s, m), m, commands) && !a.facts.Damaged && !a.facts.NoStarts {
			a.report(replay.NeverStarted, replay.Note, s, m.Step, "went from pending to completed without being started", "")
		}
	case m.To == replay.Completed:
		start := i - 1
		if start > 0 && s.moves[start].To == replay.Pending { // it was put back first
			start--
		}
		if start >= 0 && s.moves[start].To == replay.InProgress {
			a.afterFailure(s, s.moves[start], s.moves[start+1], commands)
		}
	}
}

// reworded reports whether an item left a list that is written whole only to come back in other words.
func (a *analysis) reworded(s *story, m *facts.Move) bool {
	moves := a.facts.Moves
	words := strings.Fields(strings.ToLower(s.final.Subject))
	const most = 200 // keeps the cost of one write fixed
	last := lastAt(moves, m.Step, func(m facts.Move) int { return m.Step })
	for i := last; i >= 0 && i > last-most && moves[i].Step == m.Step && s.final.Order > 0; i-- {
		fresh := a.byKey[moves[i].Task]
		if moves[i].From != "" || fresh.List != s.List {
			continue
		}
		born, _ := fresh.At(m.Step)
		others := strings.Fields(strings.ToLower(born.Subject))
		shared := len(slices.DeleteFunc(slices.Clone(words), func(word string) bool { return len(word) < 3 || !slices.Contains(others, word) }))
		if shorter := min(len(words), len(others)); shared > 0 && (2*shared >= shorter && shared > 1 || shared == shorter || born.Order == s.final.Order) {
			return true
		}
	}
	return false
}

// everStarted reports whether the task was in progress before its i-th move or
// in the same turn.
func (s *story) everStarted(i int) bool {
	for j := i + 1; j < len(s.moves) && s.moves[j].Turn == s.moves[i].Turn; j++ {
		if s.moves[j].To == replay.InProgress {
			return true
		}
	}
	for j := i - 1; j >= 0 && s.moves[j].To != replay.Completed; j-- {
		if s.moves[j].To == replay.InProgress {
			return true
		}
	}
	return false
}

// openBlockers returns what still blocked a task when the turn that started it
// was over. A blocker counts only if a call showed it open: one known from a
// snapshot belongs to someone whose calls are elsewhere, and may be long done.
func (a *analysis) openBlockers(s *story, m *facts.Move) (open []string) {
	end := a.turnEnd(m)
	for i := lastAt(s.Revisions, end, func(r replay.Revision) int { return r.Step }); i >= 0; i-- {
		if keys := s.Revisions[i].BlockedBy; keys != nil {
			for _, key := range *keys {
				moves := a.byKey[key].moves
				last := moves[max(0, lastAt(moves, end, func(m *facts.Move) int { return m.Step }))]
				if key != s.Key && last.Seen && !last.To.Settled() {
					open = append(open, key)
				}
			}
			break
		}
	}
	return open
}

// lastAt returns the index of the last item at or before a step, or -1.
func lastAt[T any](items []T, step int, stepOf func(T) int) int {
	return sort.Search(len(items), func(i int) bool { return stepOf(items[i]) > step }) - 1
}

func (a *analysis) refusals() {
	warned := map[string]bool{}
	for _, r := range slices.Backward(a.facts.Refusals) {
		f := replay.Finding{Kind: replay.RefusedCall, Level: replay.Note, Task: r.Task, Step: r.Step, Quote: r.Reason}
		switch s := a.byKey[r.Task]; {
		case s == nil && r.ID != "":
			f.Message = "A call of " + r.Tool + " for #" + a.shorten(r.ID) + " was refused."
		case s == nil:
			f.Message = "A call of " + r.Tool + " was refused."
		case r.Completion && !s.completedSince(r.Step) && !warned[r.Task]:
			f.Level, warned[r.Task] = replay.Warning, true
			f.Message = a.name(s) + " was never completed, because its completion was refused."
		case r.Completion:
			f.Message = a.name(s) + " had a completion refused."
		default:
			f.Message = a.name(s) + " had a call of " + r.Tool + " refused."
		}
		a.Findings = append(a.Findings, f)
	}
}

// completedSince reports whether the task was completed at a step or later.
func (s *story) completedSince(step int) bool {
	from := max(0, lastAt(s.moves, step, func(m *facts.Move) int { return m.Step }))
	return slices.ContainsFunc(s.moves[from:], func(m *facts.Move) bool { return m.To == replay.Completed })
}
