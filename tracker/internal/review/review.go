// Package review ties a run's work to its tasks, and finds what a reviewer
// should doubt. docs/review.md states the rules.
package review

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/replay"
)

// History is what the analysis needs beyond the Replay.
type History struct {
	Moves    []Move
	Refusals []Refusal
	Turns    []int32 // each step's model turn, counting from 1, or 0
	TurnEnds []int   // each turn's last step
	Launches []Launch
	Final    []replay.State
	EndStep  int
	Error    string // that ended the run
}

// A Move is a change of a task's status, or its removal.
type Move struct {
	Task     string // key
	Step     int
	CalledAt int // the number of steps before the call; its result comes later
	Turn     int32
	Agent    int32
	From, To replay.Status // From is empty for a new task
	Removed  replay.Removal
	Seen     bool // made by a call in the transcript, not learnt from a snapshot
	Late     bool // its result came after that of the move that followed it
}

// A Launch is a command that was sent to the background.
type Launch struct {
	Step int
	Job  string // id
}

// A Refusal is a task call that did not go through.
type Refusal struct {
	Step       int
	Tool       string
	ID         string // as the call gave it
	Task       string // key, if the task is known
	Reason     string
	Completion bool
}

// A story is one task with its moves in the order that they were made.
type story struct {
	*replay.Task
	final *replay.State
	moves []*Move
}

type analysis struct {
	*replay.Replay
	history     *History
	stories     []story
	byKey       map[string]*story
	completions map[string][]*Move // by list
	prompts     []int              // steps
	shorten     func(string) string
}

// Analyse fills in the Replay's work, chapters and findings, and the counts and
// summary of its outcome. Sentences that can be long go through shorten last.
func Analyse(r *replay.Replay, h *History, shorten func(string) string) {
	a := &analysis{Replay: r, history: h, shorten: shorten}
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
	r.Outcome.Summary = shorten(a.summary())
	a.completions = a.completionsByList()
	for i := range r.Steps {
		if r.Steps[i].Kind == replay.PromptStep {
			a.prompts = append(a.prompts, i+1)
		}
	}
	a.attribute()
	a.find()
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
	if t := a.stoppedIn(); t != nil && (stoppedEarly(ending) || ending == replay.Interrupted) {
		return endings[ending] + " in " + t.final.Label()
	}
	return endings[ending]
}

func stoppedEarly(e replay.Ending) bool {
	return e == replay.TurnLimit || e == replay.BudgetLimit || e == replay.Errored || e == replay.CutOff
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

func (s *story) lastMove() *Move { return s.moves[len(s.moves)-1] }

// turnEnd returns the last step of the turn that made a move.
func (a *analysis) turnEnd(m *Move) int {
	if m.Turn == 0 {
		return m.Step
	}
	return max(m.Step, a.history.TurnEnds[m.Turn-1])
}

// after returns the index of the first of some sorted steps that comes after step.
func after[T cmp.Ordered](steps []T, step T) int {
	i, _ := slices.BinarySearchFunc(steps, step, func(s, target T) int {
		if s <= target {
			return -1
		}
		return 1
	})
	return i
}
