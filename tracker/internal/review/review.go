// Package review is a pure function from a run's facts to its Replay. It ties
// the work to the tasks, and finds what a reviewer should doubt.
// docs/review.md states the rules.
package review

import (
	"cmp"
	"slices"
	"sort"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A story is one task with its moves in the order that they were made.
type story struct {
	*replay.Task
	final *replay.State
	moves []*facts.Move
}

type analysis struct {
	*replay.Replay
	facts       *facts.Run
	stories     []story
	byKey       map[string]*story
	completions map[string][]*facts.Move // by list
	batches     map[batch]int            // how many tasks each completed
	blamed      map[int]bool             // the failures that have a finding
	prompts     []int                    // steps
	checks      *checks
	whole       bool
}

// Of returns the Replay of a run: its facts with each task's work, the findings,
// and the counts and summary of the outcome. It changes nothing that it is given.
// With whole set, it shortens no text.
func Of(h *facts.Run, whole bool) *replay.Replay {
	r := &replay.Replay{
		Format: replay.Format, Version: replay.Version, Outcome: h.Outcome,
		Steps: h.Steps, Agents: h.Agents, Tasks: slices.Clone(h.Tasks), Jobs: h.Jobs,
	}
	a := &analysis{Replay: r, facts: h, checks: newChecks(h), whole: whole, batches: map[batch]int{}, blamed: map[int]bool{}}
	a.stories, a.byKey = make([]story, len(r.Tasks)), make(map[string]*story, len(r.Tasks))
	for i := range r.Tasks {
		a.stories[i].Task = &r.Tasks[i]
		a.byKey[r.Tasks[i].Key] = &a.stories[i]
	}
	for i := range h.Final {
		a.byKey[h.Final[i].Key].final = &h.Final[i]
	}
	for i := range h.Moves {
		m := &h.Moves[i]
		s := a.byKey[m.Task]
		if m.Late {
			s.moves = slices.Insert(s.moves, len(s.moves)-1, m)
		} else {
			s.moves = append(s.moves, m)
		}
	}
	r.Outcome.Done, _, r.Outcome.Total = replay.Progress(h.Final)
	r.Outcome.Summary = a.shorten(a.summary())
	a.completions = a.completionsByList()
	for i := range r.Steps {
		if r.Steps[i].Kind == replay.PromptStep {
			a.prompts = append(a.prompts, i+1)
		}
	}
	a.attribute()
	a.describe()
	a.judgeChecks()
	a.judgeClaims()
	a.find()
	return r
}

func (a *analysis) shorten(s string) string {
	if a.whole {
		return text.Line(s)
	}
	return text.Title(s)
}

var endings = map[replay.Ending]string{
	replay.Running:     "running",
	replay.Finished:    "finished",
	replay.TurnLimit:   "stopped at the turn limit",
	replay.BudgetLimit: "stopped at the budget limit",
	replay.Errored:     "stopped by an error",
	replay.Interrupted: "interrupted",
	replay.CutOff:      "cut off with no ending",
	replay.Unrecorded:  "saved session",
}

func (a *analysis) summary() string {
	ending := a.Outcome.Ending
	if t := a.stoppedIn(); t != nil && earlyStops[ending] != "" {
		return endings[ending] + " in " + t.final.Label()
	}
	return endings[ending]
}

// stoppedIn returns the task that was started last of those still in progress.
func (a *analysis) stoppedIn() (latest *story) {
	for i := range a.stories {
		s := &a.stories[i]
		if s.final.Counts() && s.final.Open() && s.final.Status == replay.InProgress &&
			(latest == nil || s.lastMove().Step > latest.lastMove().Step) {
			latest = s
		}
	}
	return latest
}

func (s *story) lastMove() *facts.Move { return s.moves[len(s.moves)-1] }

// turnEnd returns the last step of the turn that made a move.
func (a *analysis) turnEnd(m *facts.Move) int {
	if m.Turn == 0 {
		return m.Step
	}
	return max(m.Step, a.facts.TurnEnds[m.Turn-1])
}

// after returns the index of the first of some sorted steps that comes after step.
func after[T cmp.Ordered](steps []T, step T) int {
	return sort.Search(len(steps), func(i int) bool { return steps[i] > step })
}
