package review

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

// attribute gives each task the steps that were made while it was in progress.
//
// A span runs from call to call, not from result to result. Other calls have
// their step where they were made, so this puts the edit in a turn like
// "complete 1, start 2, edit" under task 2, whenever the results arrive.
func attribute(known *evidence.Facts, r *replay.Replay, time *clock) {
	ledgers := newLedgers(known.Run)
	// active counts, as differences, the main list's tasks at each step.
	active := make([]int32, len(r.Steps)+2)
	for i := range known.Stories {
		s := &known.Stories[i]
		work := workOn(known, s, time, ledgers.lastStep(s.List))
		if r.Tasks[i].Work = work; work == nil {
			continue
		}
		if work.Tests = testsAtCompletion(known, s); s.List == "" && !s.Final.Internal() {
			for _, span := range work.Spans {
				active[span[0]]++
				active[span[1]+1]--
			}
		}
	}
	for step := 1; step < len(active); step++ {
		active[step] += active[step-1]
	}
	for _, t := range r.Tasks {
		if t.Work != nil {
			ledgers.of(t.List, active).total(t.Work)
		}
	}
	main := ledgers.of("", active)
	r.Outcome.Changes = main.changes()
	r.Outcome.Changes.Incomplete = known.Incomplete
	if slices.ContainsFunc(r.Tasks, func(t replay.Task) bool { return t.List == "" }) {
		r.Unassigned = &replay.Work{Spans: gaps(active[:len(r.Steps)+1])}
		main.total(r.Unassigned)
	}
	r.Chapters = chaptersOf(known, main, time)
}

// workOn returns a task's spans and their duration, or nil if it was never worked on.
func workOn(known *evidence.Facts, s *evidence.Story, time *clock, lastStep int) *replay.Work {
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
		work.DurationMS += time.between(from.Step, step)
	}
	var started *facts.Move
	for _, m := range s.Moves {
		working := m.To == replay.InProgress && m.Removed == ""
		switch {
		case working && started == nil:
			started = m
		case !working && started != nil:
			add(started, m.CalledAt, m.Step)
			started = nil
		case work == nil && m.To == replay.Completed && m.Seen && m.Removed == "" && m != s.Moves[0]:
			// Of tasks that are completed together, nothing says whose the work was.
			if others := known.CompletedWith(s, m); others > 0 {
				work = &replay.Work{Together: others}
			} else {
				add(known.InferredStart(s, m), m.CalledAt, m.Step)
			}
			work.Inferred = true
		}
	}
	if started != nil {
		add(started, lastStep, lastStep)
	}
	return work
}

// testsAtCompletion returns how the tests stood when a task was completed, if it is and that says anything.
func testsAtCompletion(known *evidence.Facts, s *evidence.Story) *replay.Verdict {
	if s.Final.Status != replay.Completed {
		return nil
	}
	for _, m := range slices.Backward(s.Moves) {
		if m.To == replay.Completed && m.From != replay.Completed {
			if v := known.VerdictAt(replay.TestCheck, m.CalledAt); v.Step > 0 || v.EditsSince > 0 {
				return v
			}
			break
		}
	}
	return nil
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
