package replay

import (
	"errors"
	"fmt"
	"slices"
)

// Check reports the first way in which a Replay contradicts itself. Views index
// by its numbers without testing them, so a Replay from a file must pass.
func (r *Replay) Check() error {
	if len(r.Steps) > 2*MaxSteps {
		return errors.New("it has too many steps")
	}
	return errors.Join(r.checkSteps(), r.checkTasks(), r.checkReferences())
}

func (r *Replay) within(step, first int) bool { return step >= first && step <= len(r.Steps) }

// latestTime is the last instant that JavaScript's Date can hold.
const latestTime = 8.64e15

func (r *Replay) checkSteps() error {
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Agent < 0 || int(s.Agent) > len(r.Agents) || s.Time < 0 || s.Time > latestTime {
			return fmt.Errorf("step %d has an impossible agent or time", i+1)
		}
	}
	return nil
}

func (r *Replay) checkTasks() error {
	keys := make(map[string]bool, len(r.Tasks))
	for i := range r.Tasks {
		t := &r.Tasks[i]
		if t.Key == "" || keys[t.Key] || len(t.Revisions) == 0 {
			return fmt.Errorf("task %d has no key of its own or no history", i+1)
		}
		keys[t.Key] = true
		next := 1
		for _, rev := range t.Revisions {
			if !r.within(rev.Step, next) || !rev.Status.Valid() || !slices.Contains([]Removal{"", Deleted, Cleared}, rev.Removed) {
				return fmt.Errorf("task %d has an impossible revision", i+1)
			}
			next = rev.Step + 1
		}
		if !r.holds(t.Work) {
			return fmt.Errorf("task %d has work outside the run", i+1)
		}
	}
	return nil
}

func (r *Replay) holds(w *Work) bool {
	if w == nil {
		return true
	}
	next := 1
	for _, span := range w.Spans {
		if !r.within(span[0], next) || !r.within(span[1], span[0]) {
			return false
		}
		next = span[1] + 1
	}
	return true
}

func (r *Replay) checkReferences() error {
	ok := r.holds(r.Unassigned) && (r.View == nil || r.within(r.View.Step, 0)) && r.Outcome.Start >= 0 && r.Outcome.Start <= latestTime
	for _, a := range r.Agents {
		ok = ok && r.within(a.Step, 0)
	}
	for _, c := range r.Chapters {
		ok = ok && r.within(c.Step, 1) && r.holds(&c.Work)
	}
	for _, j := range r.Jobs {
		ok = ok && r.within(j.Started, 1) && r.within(j.Ended, 0)
	}
	for _, f := range r.Findings {
		ok = ok && r.within(f.Step, 0) && r.within(f.Cause, 0) && (f.Level == Warning || f.Level == Note)
	}
	if !ok {
		return errors.New("it refers to a step that it does not have")
	}
	return nil
}
