package share

import (
	"slices"

	"taskreplay/tracker/internal/replay"
)

// The tasks of a part. One list can run through all of a session's chapters.

// addTasks adds those that a kept step made or started, with the changes that kept steps made to them.
func (p *part) addTasks() {
	for i := range p.whole.Tasks {
		if t := &p.whole.Tasks[i]; p.madeOrStarted(t) {
			own := replay.Task{Key: t.Key, ID: t.ID, List: t.List, Revisions: p.revisionsOf(t), Work: p.workOf(t.Work)}
			p.own.Tasks = append(p.own.Tasks, own)
		}
	}
	if p.whole.Unassigned != nil && p.own.Tasks != nil {
		p.own.Unassigned = p.workOf(p.whole.Unassigned)
	}
	travels := p.taskKeys()
	for _, t := range p.own.Tasks {
		for i := range t.Revisions {
			r := &t.Revisions[i]
			r.Blocks, r.BlockedBy = keysAmong(r.Blocks, travels), keysAmong(r.BlockedBy, travels)
		}
	}
	p.narrowTaskSteps(travels)
}

func (p *part) taskKeys() map[string]bool {
	keys := map[string]bool{}
	for _, t := range p.own.Tasks {
		keys[t.Key] = true
	}
	return keys
}

func (p *part) madeOrStarted(t *replay.Task) bool {
	for i, r := range t.Revisions {
		if p.kept[r.Step] && (i == 0 || r.Status == replay.InProgress && t.Revisions[i-1].Status != replay.InProgress) {
			return true
		}
	}
	return false
}

// revisionsOf returns the kept ones. Of a task that was planned in another chapter, the first has its name and no more.
func (p *part) revisionsOf(t *replay.Task) (kept []replay.Revision) {
	afterGap := false
	for _, r := range t.Revisions {
		if !p.kept[r.Step] {
			afterGap = true
			continue
		}
		if afterGap {
			r.Metadata, r.MetadataPatch = nil, nil // it is written whole, with the keys that were set elsewhere
		}
		if afterGap && kept == nil {
			state, _ := t.At(r.Step)
			r.Subject, r.ActiveForm, r.Order = &state.Subject, &state.ActiveForm, state.Order
		}
		kept = append(kept, r)
	}
	return kept
}

// workOf returns a copy of some work. If it reaches into other chapters, only its kept steps are left to be measured.
func (p *part) workOf(w *replay.Work) *replay.Work {
	if w == nil {
		return nil
	}
	own := *w
	if spans := p.clip(w.Spans); !slices.Equal(spans, w.Spans) {
		own = replay.Work{Spans: spans, Inferred: w.Inferred, Uncounted: w.Uncounted}
	}
	if own.Tests != nil && p.isElsewhere(own.Tests.Step) {
		own.Tests = nil
	}
	return &own
}

func keysAmong(keys *[]string, travels map[string]bool) *[]string {
	if keys == nil {
		return nil
	}
	return new(slices.DeleteFunc(slices.Clone(*keys), func(key string) bool { return !travels[key] }))
}

// narrowTaskSteps takes the words out of the calls that can show what other chapters did with the list. Any call's
// body can, since it may write or read the list whole.
func (p *part) narrowTaskSteps(travels map[string]bool) {
	changesOthers := map[int]bool{}
	for _, t := range p.whole.Tasks {
		for _, r := range t.Revisions {
			changesOthers[r.Step] = changesOthers[r.Step] || !travels[t.Key]
		}
	}
	for i := range p.own.Steps {
		if s := &p.own.Steps[i]; s.Kind == replay.TaskStep && p.followsOtherChapter(i+1) {
			if p.bare[i+1] = true; changesOthers[i+1] || !travels[s.Task] {
				s.Title, s.Task = "Task list", ""
			}
		}
	}
}
