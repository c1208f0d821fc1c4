package rules

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var completedAfterFailure = register(Rule{
	Kind: "completed-after-failure", Level: replay.Warning, Rank: 40,
	When:   "A task was completed though a check in its work stood failed, or its last command had",
	Repeat: "%s tasks were completed after a failure",
	Find: func(s *evidence.Span) (found []replay.Finding) {
		blamed := map[int]bool{} // the failures that have a finding
		// Where a subagent's own item and a task of the main list were both completed over it, the task gets that.
		mainFirst := func(a, b evidence.Move) int { return strings.Compare(a.Story.List, b.Story.List) }
		for _, m := range slices.SortedStableFunc(s.TaskMoves, mainFirst) {
			w, isCompletion := workBefore(s, m)
			if !isCompletion {
				continue
			}
			cause, predicate, quote := w.failure()
			if cause > 0 && !blamed[cause] && !s.UnseenIn(cause, w.stop.CalledAt) {
				f := about(s, m, "was completed though "+predicate)
				f.Quote, f.Cause, blamed[cause] = quote, cause, true
				found = append(found, f)
			}
		}
		return found
	},
})

// taskWork is the time in which a task was worked on, up to its completion.
type taskWork struct {
	*evidence.Span
	task *evidence.Story
	// stop is the completion, or the move that put the task back just before that.
	start, stop *facts.Move
}

func workBefore(s *evidence.Span, m evidence.Move) (w taskWork, isCompletion bool) {
	if !m.Seen || m.Removed != "" || m.To != replay.Completed || m.From == replay.Completed {
		return w, false
	}
	if m.SkipsStart() {
		return taskWork{s, m.Story, s.InferredStart(m.Story, m.Move), m.Move}, true
	}
	moves, start := m.Story.Moves, m.Index-1
	if start > 0 && moves[start].To == replay.Pending {
		start--
	}
	if start < 0 || moves[start].To != replay.InProgress {
		return w, false
	}
	return taskWork{s, m.Story, moves[start], moves[start+1]}, true
}

// failure returns the step of what stood failed in the work, with words for it and its command, or 0.
func (w taskWork) failure() (step int, predicate, quote string) {
	for _, kind := range replay.CheckKinds {
		if r := w.Deciding(kind, w.stop.CalledAt); w.leftFailing(r) {
			if r.Failed > 0 {
				return r.Step, text.Count(int(r.Failed), "test") + " had failed", r.Command
			}
			return r.Step, "the " + kind.Name() + " had failed", r.Command
		}
	}
	if step = w.lastCommandIfFailed(); step == 0 {
		return 0, "", ""
	}
	if predicate = "its last command had failed"; w.Steps[step-1].Exit != 0 {
		predicate += fmt.Sprintf(" with exit code %d", w.Steps[step-1].Exit)
	}
	return step, predicate, w.Steps[step-1].Title
}

// leftFailing reports whether a check failed during the work, and nothing excuses that.
func (w taskWork) leftFailing(r evidence.Checked) bool {
	// A failure in CI is of earlier work, and a task is often only to look at it.
	if r.Result != replay.CheckFailed || r.CI || r.Step <= w.start.CalledAt || !w.isDoneBy(w.Steps[r.Step-1].Agent) {
		return false
	}
	// A pass in the turn that completes the task clears it.
	return w.Deciding(r.Kind, w.TurnEnd(w.stop)).Result != replay.CheckPassed && !w.expectsFailure(r.Kind)
}

var (
	asksForFailure = text.Pattern(`(?i)\bred\b|failing test|(?:test|tests|it|they) (?:to )?fails?\b|reproduc`)
	asksForFix     = text.Pattern(`(?i)^\W*(?:fix|repair|make|get|resolve)\b|\bgreen\b`)
)

// expectsFailure reports whether a task only wrote tests, or only looked at a failure that was mended later.
func (w taskWork) expectsFailure(kind replay.CheckKind) bool {
	subject, edits := w.task.Final.Subject, w.Edits(kind, w.start.CalledAt, w.stop.CalledAt)
	switch {
	case asksForFix().MatchString(subject):
		return false
	case asksForFailure().MatchString(subject):
		return true
	case len(edits) == 0:
		return w.Deciding(kind, w.Last).Result == replay.CheckPassed
	}
	return kind != replay.LintCheck && !slices.ContainsFunc(edits, func(step int) bool {
		return !w.EditsOnlyTests(step)
	})
}

// lastCommandIfFailed returns the step of the work's last command if that failed, and otherwise 0.
func (w taskWork) lastCommandIfFailed() int {
	last := evidence.LastAt(w.Commands, w.TurnEnd(w.stop), evidence.StepOfCommand)
	for i := last; i >= 0 && w.Commands[i].Step > w.start.CalledAt; i-- {
		switch c := w.Commands[i]; {
		case c.Ended > w.stop.CalledAt:
		case c.Step > w.stop.CalledAt:
			// Called after the completion: in the same turn it can clear the
			// task, but its failure may be the next task's.
			if w.Details[c.Step-1].Turn == w.stop.Turn && !c.Failed {
				return 0
			}
		case !w.isDoneBy(w.Steps[c.Step-1].Agent):
		case c.Failed:
			return c.Step
		default:
			return 0
		}
	}
	return 0
}

// isDoneBy reports whether an agent's commands bear on the task. Those of the
// completing agent do, and those of its subagents, except one that is still
// busy with what it was sent to do before an earlier completion.
func (w taskWork) isDoneBy(agent int32) bool {
	for range len(w.Agents) {
		if agent == w.stop.Agent || agent == 0 || w.Agents[agent-1].Step == 0 {
			break
		}
		call := w.Agents[agent-1].Step
		if agent != w.start.Agent && call <= w.start.CalledAt && call <= w.LastCompletion(w.task.List, w.start) {
			return false
		}
		agent = w.Steps[call-1].Agent
	}
	return agent == w.stop.Agent || w.stop.Agent == 0
}
