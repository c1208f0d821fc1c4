package evidence

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// A doubt is something that may have run a check or changed code, and was not understood. No pass stands across one.
type doubt struct {
	step  int // the first step whose verdict it bears on
	cause doubtCause
}

type doubtCause uint8

const (
	unseenSubagent doubtCause = iota
	damagedRecord
	unreadLine
	lostEdit
	puzzle
	rewind
)

// mayHaveTested is false where the output is there and shows no pass, so that a failure still stands.
func (d doubt) mayHaveTested() bool { return d.cause != unreadLine && d.cause != lostEdit }

func (d doubt) why() string {
	switch d.cause {
	case damagedRecord:
		return fmt.Sprintf("A record before step %d is damaged, and may have run a check or changed code.", d.step)
	case unreadLine:
		return fmt.Sprintf("The line at step %d was not understood, and may have run a check or changed code.", d.step)
	case lostEdit:
		return fmt.Sprintf("The call at step %d has no result, and may have changed code.", d.step)
	case puzzle:
		return fmt.Sprintf("Step %d was not understood, and may have run a check or changed code.", d.step)
	case rewind:
		return fmt.Sprintf("The rewind at step %d may or may not have restored the files.", d.step)
	}
	return ""
}

func doubtsOf(run *facts.Run) (all []doubt) {
	for _, p := range run.Puzzles {
		all = append(all, doubt{p.Step, puzzle})
	}
	for _, w := range run.Rewinds {
		if !w.Restored {
			all = append(all, doubt{w.Step, rewind})
		}
	}
	for _, before := range run.Losses {
		all = append(all, doubt{before + 1, damagedRecord})
	}
	// While a run goes on, the result of a call is yet to come.
	over := run.Outcome.Ending != replay.Running
	for i := range run.Steps {
		s, c := &run.Steps[i], run.Details[i].Command
		if c != nil && c.Unread {
			all = append(all, doubt{i + 1, unreadLine})
		} else if over && s.Fault == replay.Unanswered && asksForEdit(s, c) {
			all = append(all, doubt{i + 1, lostEdit})
		}
	}
	slices.SortStableFunc(all, func(a, b doubt) int { return a.step - b.step })
	return all
}

func asksForEdit(s *replay.Step, c *facts.Command) bool {
	return s.Kind == replay.EditStep && project.IsCode(s.Title) || c != nil && changesCode(c.Writes)
}

// doubtOn returns the latest doubt, up to a step, that a run's result does not stand across.
func (f *Facts) doubtOn(r Checked, upTo int) (doubt, bool) {
	if f.UnseenIn(r.Step, upTo) {
		return doubt{cause: unseenSubagent}, true
	}
	const most = 64 // keeps the cost of a verdict fixed
	last := LastAt(f.doubts, upTo, func(d doubt) int { return d.step })
	for i := last; i >= 0 && i > last-most; i-- {
		// What was not understood of a check's own line may have come after it.
		d := f.doubts[i]
		if d.step < r.Step || d.step == r.Step && d.cause != unreadLine && d.cause != puzzle {
			break
		}
		if (r.Result != replay.CheckFailed || d.mayHaveTested()) && !f.IsUndone(min(d.step, upTo), upTo) {
			return d, true
		}
	}
	return doubt{}, false
}

// lastUnseen returns, for each time that an unseen subagent worked, the last step of it and of all that began before.
func lastUnseen(run *facts.Run) (steps []int) {
	last := 0
	for _, span := range run.Unseen {
		last = max(last, span[1])
		steps = append(steps, last)
	}
	return steps
}

// UnseenIn reports whether a subagent whose steps are missing may have been at work between two steps.
func (f *Facts) UnseenIn(from, upTo int) bool {
	i := LastAt(f.Unseen, upTo, func(span replay.Span) int { return span[0] })
	return i >= 0 && f.lastUnseen[i] >= from
}
