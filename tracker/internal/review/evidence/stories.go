package evidence

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// A Story is one task with its moves in the order that they were made.
type Story struct {
	*replay.Task
	Final *replay.State
	Moves []*facts.Move
}

// A Move is one of a Story's.
type Move struct {
	*facts.Move
	Story *Story
	Index int // among the story's moves
}

type stories struct {
	// Stories are in the order of the run's tasks.
	Stories []Story
	byKey   map[string]*Story
	moves   []Move // in the order of their steps
	// completions has, for each list, the moves that completed a task, and batches how many were made together.
	completions map[string][]*facts.Move
	batches     map[batch]int
}

// A batch is the completions of one list that were made together.
type batch struct {
	list       string
	turn, step int
}

func batchOf(list string, m *facts.Move) batch {
	if m.Turn == 0 {
		return batch{list: list, step: m.Step}
	}
	return batch{list: list, turn: int(m.Turn)}
}

func storiesOf(run *facts.Run) stories {
	all := stories{
		Stories: make([]Story, len(run.Tasks)), byKey: make(map[string]*Story, len(run.Tasks)),
		moves: make([]Move, len(run.Moves)), completions: map[string][]*facts.Move{}, batches: map[batch]int{},
	}
	for i := range run.Tasks {
		all.Stories[i].Task, all.byKey[run.Tasks[i].Key] = &run.Tasks[i], &all.Stories[i]
	}
	for i := range run.Final {
		all.byKey[run.Final[i].Key].Final = &run.Final[i]
	}
	for i := range run.Moves {
		m := &run.Moves[i]
		s := all.byKey[m.Task]
		all.moves[i] = Move{m, s, len(s.Moves)}
		if s.Moves = append(s.Moves, m); m.Late {
			all.swapWithPrevious(i)
		}
		if m.To == replay.Completed && m.Removed == "" && m.Seen {
			all.completions[s.List] = append(all.completions[s.List], m)
			all.batches[batchOf(s.List, m)]++
		}
	}
	return all
}

// swapWithPrevious puts a move whose result came late before the one that it preceded.
func (all *stories) swapWithPrevious(at int) {
	late := &all.moves[at]
	for i := range slices.Backward(all.moves[:at]) {
		if previous := &all.moves[i]; previous.Story == late.Story && previous.Index == late.Index-1 {
			previous.Index, late.Index = late.Index, previous.Index
			late.Story.Moves[late.Index], late.Story.Moves[previous.Index] = late.Move, previous.Move
			return
		}
	}
}

// Story returns that of a task, or nil.
func (all *stories) Story(key string) *Story { return all.byKey[key] }

// LastMove returns the story's last move at or before a step, or else its first.
func (s *Story) LastMove(step int) *facts.Move {
	if last := s.Moves[len(s.Moves)-1]; last.Step <= step {
		return last
	}
	return s.Moves[max(0, LastAt(s.Moves, step, StepOfMove))]
}

// StepOfMove is for LastAt.
func StepOfMove(m *facts.Move) int { return m.Step }

// MovesAt returns the moves that one step made.
func (all *stories) MovesAt(step int) []Move {
	return Within(&Span{First: step, Last: step}, all.moves, func(m Move) int { return m.Step })
}

// TaskMoves returns the moves in the span, but for those of an agent's own bookkeeping.
func (s *Span) TaskMoves(yield func(Move) bool) {
	for _, m := range Within(s, s.moves, func(m Move) int { return m.Step }) {
		if !m.Story.Final.Internal() && !yield(m) {
			return
		}
	}
}

// Name names a task at the start of a sentence.
func (f *Facts) Name(s *Story) string {
	name := "#" + s.ID
	if s.List != "" {
		name = "A subagent's " + name
	}
	if s.Final.Subject != "" {
		name += " “" + f.Shorten(s.Final.Subject) + "”"
	}
	return name
}

// TurnEnd returns the last step of the turn that made a move.
func (f *Facts) TurnEnd(m *facts.Move) int {
	if m.Turn == 0 {
		return m.Step
	}
	return max(m.Step, f.TurnEnds[m.Turn-1])
}

// SkipsStart reports whether the move completed a task that had not been in progress, also not in the same turn.
func (m Move) SkipsStart() bool {
	if !m.Seen || m.Removed != "" || m.From != replay.Pending || m.To != replay.Completed {
		return false
	}
	moves := m.Story.Moves
	for i := m.Index + 1; i < len(moves) && moves[i].Turn == m.Turn; i++ {
		if moves[i].To == replay.InProgress {
			return false
		}
	}
	for i := m.Index - 1; i >= 0 && moves[i].To != replay.Completed; i-- {
		if moves[i].To == replay.InProgress {
			return false
		}
	}
	return true
}

// CompletedWith counts the other tasks that a move's turn completed.
func (all *stories) CompletedWith(s *Story, m *facts.Move) int {
	return all.batches[batchOf(s.List, m)] - 1
}

// LastCompletion returns the number of steps before the latest call that had completed a task by the end of
// a move's turn.
func (f *Facts) LastCompletion(list string, m *facts.Move) int {
	completions := f.completions[list]
	if i := LastAt(completions, f.TurnEnd(m), StepOfMove); i >= 0 {
		return completions[i].CalledAt
	}
	return 0
}

// InferredStart returns where the work began for a completion that had no start: at the
// last completion in an earlier turn, but not before the prompt that the task was made under.
func (f *Facts) InferredStart(s *Story, m *facts.Move) *facts.Move {
	completions, creation := f.completions[s.List], s.Moves[0]
	i := LastAt(completions, m.Step-1, StepOfMove)
	for i >= 0 && batchOf("", completions[i]) == batchOf("", m) {
		i--
	}
	if i < 0 {
		return creation
	}
	if p := After(f.Prompts, creation.Step) - 1; p >= 0 && f.Prompts[p] > completions[i].Step {
		return &facts.Move{Step: f.Prompts[p], CalledAt: f.Prompts[p] - 1}
	}
	return completions[i]
}
