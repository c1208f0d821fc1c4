package review

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// attribute gives each task the steps that were made while it was in progress.
//
// A span runs from call to call, not from result to result. Other calls have
// their step where they were made, so this puts the edit in a turn like
// "complete 1, start 2, edit" under task 2, whenever the results arrive.
func (a *analysis) attribute() {
	times := a.times()
	// active counts, as differences, the main list's tasks at each step.
	active := make([]int32, len(a.Steps)+2)
	ledgers := newLedgers(a.facts)
	for i := range a.stories {
		s := &a.stories[i]
		if s.Work = a.spans(s, times, ledgers.lastStep(s.List)); s.Work == nil {
			continue
		}
		if s.List == "" && !s.final.Internal() {
			for _, span := range s.Work.Spans {
				active[span[0]]++
				active[span[1]+1]--
			}
		}
	}
	for step := 1; step < len(active); step++ {
		active[step] += active[step-1]
	}
	for i := range a.stories {
		if s := &a.stories[i]; s.Work != nil {
			ledgers.of(s.List, active).total(s.Work)
		}
	}
	main := ledgers.of("", active)
	a.Outcome.Changes = main.changes()
	if slices.ContainsFunc(a.stories, func(s story) bool { return s.List == "" }) {
		a.Unassigned = &replay.Work{Spans: gaps(active[:len(a.Steps)+1])}
		main.total(a.Unassigned)
	} else {
		a.chapters(main, times)
	}
}

// times returns the latest known time at each position.
func (a *analysis) times() []int64 {
	times := make([]int64, len(a.Steps)+1)
	times[0] = a.Outcome.Start
	for i := range a.Steps {
		if times[i+1] = a.Steps[i].Time; times[i+1] == 0 {
			times[i+1] = times[i]
		}
	}
	return times
}

// completionsByList returns, for each list, the moves that completed a task.
func (a *analysis) completionsByList() map[string][]*facts.Move {
	lists := map[string][]*facts.Move{}
	for i := range a.facts.Moves {
		if m := &a.facts.Moves[i]; m.To == replay.Completed && m.Removed == "" && m.Seen {
			list := a.byKey[m.Task].List
			lists[list] = append(lists[list], m)
			a.batches[batchOf(list, m)]++
		}
	}
	return lists
}

// spans returns a task's spans and their duration, or nil if it was never worked on.
func (a *analysis) spans(s *story, times []int64, lastStep int) *replay.Work {
	var work *replay.Work
	add := func(from *facts.Move, calledAt, step int) {
		if work == nil {
			work = &replay.Work{}
		}
		first := from.CalledAt + 1
		if n := len(work.Spans); n > 0 {
			first = max(first, work.Spans[n-1][1]+1)
		}
		if first <= calledAt {
			work.Spans = append(work.Spans, replay.Span{first, calledAt})
		}
		work.DurationMS += max(0, times[step]-times[from.Step])
	}
	var started *facts.Move
	for _, m := range s.moves {
		working := m.To == replay.InProgress && m.Removed == ""
		switch {
		case working && started == nil:
			started = m
		case !working && started != nil:
			add(started, m.CalledAt, m.Step)
			started = nil
		case work == nil && m.To == replay.Completed && m.Seen && m.Removed == "" && m != s.moves[0]:
			// Of tasks that are completed together, nothing says whose the work was.
			if others := a.completedWith(s, m); others > 0 {
				work = &replay.Work{Together: others}
			} else {
				add(a.inferredStart(s, m), m.CalledAt, m.Step)
			}
			work.Inferred = true
		}
	}
	if started != nil {
		add(started, lastStep, lastStep)
	}
	return work
}

// completedWith counts the other tasks that a move's turn completed.
func (a *analysis) completedWith(s *story, m *facts.Move) int {
	return a.batches[batchOf(s.List, m)] - 1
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

// inferredStart returns where the work began for a completion that had no start: at the
// last completion in an earlier turn, but not before the prompt that the task was made under.
func (a *analysis) inferredStart(s *story, m *facts.Move) *facts.Move {
	completions, creation := a.completions[s.List], s.moves[0]
	i := lastAt(completions, m.Step-1, func(c *facts.Move) int { return c.Step })
	for i >= 0 && batchOf("", completions[i]) == batchOf("", m) {
		i--
	}
	if i < 0 {
		return creation
	}
	if p := after(a.prompts, creation.Step) - 1; p >= 0 && a.prompts[p] > completions[i].Step {
		return &facts.Move{Step: a.prompts[p], CalledAt: a.prompts[p] - 1}
	}
	return completions[i]
}

// gaps returns the spans of steps at which no task was active.
func gaps(active []int32) (spans []replay.Span) {
	for step := 1; step < len(active); step++ {
		if n := len(spans); active[step] == 0 && n > 0 && spans[n-1][1] == step-1 {
			spans[n-1][1] = step
		} else if active[step] == 0 {
			spans = append(spans, replay.Span{step, step})
		}
	}
	return spans
}

// chapters cuts a run that has no tasks at each of the user's prompts.
func (a *analysis) chapters(main *ledger, times []int64) {
	for i := range a.Steps {
		// Work before any prompt, which is all of most streams, is a chapter too.
		s := &a.Steps[i]
		if s.Kind == replay.PromptStep || a.Chapters == nil && (s.Kind != replay.MessageStep || s.Agent > 0) {
			a.Chapters = append(a.Chapters, replay.Chapter{Step: i + 1})
		}
	}
	for i := range a.Chapters {
		c, last := &a.Chapters[i], len(a.Steps)
		if i+1 < len(a.Chapters) {
			last = a.Chapters[i+1].Step - 1
		}
		// What comes after the last reply, such as /model or /compact, can come hours later.
		worked := last
		for worked > c.Step && isAside(&a.Steps[worked-1]) {
			worked--
		}
		c.Work = replay.Work{Spans: []replay.Span{{c.Step, last}}, DurationMS: max(0, times[worked]-times[c.Step])}
		main.total(&c.Work)
	}
}

func isAside(s *replay.Step) bool {
	return s.Kind == replay.MessageStep || s.Kind == replay.CompactionStep || s.Kind == replay.JobStep
}
