package replay

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Validate reports the first way in which a Replay contradicts itself. Views index
// by its numbers without testing them, so a Replay from a file must pass.
func (r *Replay) Validate() error {
	if len(r.Steps) > 2*MaxSteps {
		return errors.New("it has too many steps")
	}
	return errors.Join(r.validSteps(), r.validTasks(), r.validReferences())
}

func (r *Replay) within(step, first int) bool { return step >= first && step <= len(r.Steps) }

// LatestTime is the last instant that JavaScript's Date can hold.
const LatestTime = 8.64e15

func (r *Replay) validSteps() error {
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Agent < 0 || int(s.Agent) > len(r.Agents) || s.Time < 0 || s.Time > LatestTime {
			return fmt.Errorf("step %d has an impossible agent or time", i+1)
		}
	}
	return nil
}

func (r *Replay) validTasks() error {
	keys := make(map[string]bool, len(r.Tasks))
	for i := range r.Tasks {
		t := &r.Tasks[i]
		if t.Key == "" || keys[t.Key] || len(t.Revisions) == 0 {
			return fmt.Errorf("task %d has no key of its own or no history", i+1)
		}
		keys[t.Key] = true
		next := 1
		for _, rev := range t.Revisions {
			validRemoval := slices.Contains([]Removal{"", Deleted, Cleared}, rev.Removed)
			if !r.within(rev.Step, next) || !rev.Status.Valid() || !validRemoval {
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
	if w.Tests != nil && !r.within(w.Tests.Step, 0) {
		return false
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

func (r *Replay) validReferences() error {
	validStart := r.Outcome.Start >= 0 && r.Outcome.Start <= LatestTime
	ok := r.holds(r.Unassigned) && (r.View == nil || r.within(r.View.Step, 0)) && validStart
	for _, a := range r.Agents {
		ok = ok && r.within(a.Step, 0)
	}
	for _, c := range r.Chapters {
		ok = ok && r.within(c.Step, 1) && r.holds(&c.Work)
		ok = ok && !slices.ContainsFunc(c.steps(), func(step int) bool { return !r.within(step, 0) })
		ok = ok && !slices.ContainsFunc(c.Remarks, func(m Remark) bool { return !r.within(m.Step, 1) })
	}
	for _, j := range r.Jobs {
		ok = ok && r.within(j.Started, 1) && r.within(j.Ended, 0)
	}
	for _, f := range r.Findings {
		ok = ok && r.within(f.Step, 0) && r.within(f.Cause, 0) && (f.Level == Warning || f.Level == Note)
	}
	isOutside := func(o Origin) bool { return !r.within(o.Step, 0) }
	for _, d := range r.Diffs {
		for _, f := range d.Files {
			ok = ok && r.within(f.Cause, 0) && !slices.ContainsFunc(f.Origins, isOutside)
		}
	}
	for _, step := range r.Outcome.steps() {
		ok = ok && r.within(step, 0)
	}
	if !ok {
		return errors.New("it refers to a step that it does not have")
	}
	return nil
}

// steps returns those that a chapter's judgement refers to.
func (c *Chapter) steps() []int {
	judged := Outcome{Tests: c.Tests, Checks: c.Checks, Claims: c.Claims, Deliveries: c.Deliveries}
	judged.Request, judged.Reply = c.Request, c.Gist
	return append(judged.steps(), c.Last, c.Reply)
}

// steps returns those that the outcome refers to.
func (o *Outcome) steps() (steps []int) {
	for _, v := range o.AllVerdicts() {
		steps = append(steps, v.Step)
	}
	for _, c := range o.Claims {
		steps = append(steps, c.Step)
	}
	for _, d := range o.Deliveries {
		steps = append(steps, d.Step)
	}
	request, reply := cmp.Or(o.Request, &Excerpt{}), cmp.Or(o.Reply, &Excerpt{})
	return append(steps, request.Step, reply.Step, cmp.Or(o.Changes, &Changes{}).Step)
}
