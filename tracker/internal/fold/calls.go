package fold

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/text"
)

// maxEarlyBytes bounds the results that are held for calls yet to come.
const maxEarlyBytes = 128 << 20

// calls pairs calls with results, in either order.
type calls struct {
	waiting    map[string]*call
	early      map[string]*earlyAnswer
	earlyBytes int
	unshown    []*call // task calls that may have no step yet
}

type call struct {
	*event.Call
	origin
	clock    int // when it was made
	calledAt int // steps before it
	step     int // 0 while it has none
}

type earlyAnswer struct {
	answer event.Answer
	origin
	clock, size int
}

func (f *Folder) called(e *event.Event) {
	if e.Call.ID != "" && !f.seen.add(maphash.String(seed, e.Call.ID)) {
		return
	}
	c := &call{Call: e.Call, origin: f.originOf(e), clock: f.clock, calledAt: len(f.steps)}
	c.Tool = text.Title(c.Tool)
	if c.Step == replay.EditStep || c.Step == replay.ToolStep {
		c.Title = f.run.relative(c.Title)
	}
	if c.Step == replay.TaskStep {
		f.calls.unshown = append(f.calls.unshown, c)
	} else {
		c.step = f.addStep(c.origin, replay.Step{Kind: c.Step, Tool: c.Tool, Title: c.Title, Fault: replay.Unanswered})
	}
	if c.Step == replay.AgentStep {
		f.agents.spawned(c, f.steps[c.step-1].Title, e.Stream)
	}
	if early := f.calls.early[c.ID]; early != nil {
		delete(f.calls.early, c.ID)
		f.calls.earlyBytes -= early.size
		c.clock = early.clock
		f.resolve(c, early.answer, early.at, early.time)
	} else if c.ID != "" {
		f.calls.waiting[c.ID] = c
	}
}

func (f *Folder) answered(e *event.Event) {
	if c := f.calls.waiting[e.CallID]; c != nil {
		delete(f.calls.waiting, e.CallID)
		f.resolve(c, e.Answer, e.At, e.Time)
		return
	}
	repeated := f.seen.has(maphash.String(seed, e.CallID))
	if !repeated && f.calls.early[e.CallID] == nil && f.calls.earlyBytes < maxEarlyBytes {
		early := &earlyAnswer{e.Answer, f.originOf(e), f.clock, e.Answer.Keep()}
		f.calls.early[e.CallID] = early
		f.calls.earlyBytes += early.size
	}
}

func (f *Folder) resolve(c *call, answer event.Answer, at event.Place, time int64) {
	res := answer.Read(c.Call)
	if c.Step == replay.TaskStep {
		if c.step > 0 {
			f.steps[c.step-1].Fault, f.steps[c.step-1].Title = "", "Answered later"
		}
		c.time = cmp.Or(time, c.time)
		c.step = f.taskCall(c, &res)
		for len(f.calls.unshown) > 0 && f.calls.unshown[0].step > 0 {
			f.calls.unshown = f.calls.unshown[1:]
		}
	} else {
		s := &f.steps[c.step-1]
		s.Fault, s.Exit, s.Added, s.Removed = res.Fault, int32(res.Exit), int32(res.Added), int32(res.Removed)
	}
	f.sources[c.step-1].Result = at
	if c.Step == replay.AgentStep {
		f.agents.returned(c.ID, &res)
	}
	if res.Job != nil {
		if c.Step == replay.CommandStep {
			f.steps[c.step-1].Background = true
			f.history.Launches = append(f.history.Launches, review.Launch{Step: c.step, Job: res.Job.ID})
		}
		f.jobChanged(res.Job, &event.Event{At: at, Time: time})
	}
}

// updating returns the ids of the tasks that a call's own turn is still updating.
func (cs *calls) updating(c *call) (ids []string) {
	const most = 64 // keeps the cost of a snapshot fixed
	for _, other := range cs.unshown[max(0, len(cs.unshown)-most):] {
		if other.step == 0 && other.turn == c.turn && other.Updates != nil {
			ids = append(ids, other.Updates(other.Call))
		}
	}
	return ids
}

// showUnanswered gives a step to task calls whose result is no longer expected.
func (f *Folder) showUnanswered(overdue func(*call) bool) {
	f.calls.unshown = slices.DeleteFunc(f.calls.unshown, func(c *call) bool {
		if c.step == 0 && overdue(c) {
			c.step = f.addStep(c.origin, replay.Step{
				Kind: replay.TaskStep, Tool: c.Tool, Fault: replay.Unanswered,
				Title: "Unanswered: " + c.Tool + " has no result, so it changed nothing",
			})
		}
		return c.step > 0
	})
}

// showUnclaimed gives a step to results whose call never came, so that they can be read.
func (f *Folder) showUnclaimed() {
	for _, a := range slices.SortedFunc(maps.Values(f.calls.early), func(a, b *earlyAnswer) int { return a.clock - b.clock }) {
		step := f.addStep(a.origin, replay.Step{Kind: replay.ToolStep, Title: "Result of a call that is not in the transcript"})
		f.sources[step-1] = Source{Result: a.at}
	}
	clear(f.calls.early)
}
