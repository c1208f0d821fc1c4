package fold

import (
	"cmp"
	"hash/maphash"
	"maps"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// maxEarlyBytes bounds the results that are held for calls yet to come.
const maxEarlyBytes = 128 << 20

// calls pairs calls with results, in either order.
type calls struct {
	waiting    map[string]*call
	early      map[string]*earlyAnswer
	earlyBytes int
	failed     map[string]int // steps, by call id; a denial can be known later
	lastResult int64          // its time
	memo       any            // see event.Call
	unshown    []*call        // task calls that may have no step yet
}

type call struct {
	*event.Call
	origin
	clock    int   // when it was made
	calledAt int   // steps before it
	step     int   // 0 while it has none
	began    int64 // the time from which it is known to have run, once it has its result
	denied   bool
	// noted is set once a command that has no result yet has been interpreted.
	noted bool
}

type earlyAnswer struct {
	answer event.Answer
	origin
	clock, size int
}

func (b *Builder) called(e *event.Event) {
	if e.Call.ID != "" && !b.seen.add(maphash.String(seed, e.Call.ID)) {
		return
	}
	c := &call{Call: e.Call, origin: b.originOf(e), clock: b.clock, calledAt: len(b.steps)}
	c.Tool = text.Title(c.Tool)
	if c.Step == replay.EditStep || c.Step == replay.ToolStep {
		c.Title = b.outcome.root.Shorten(c.Title)
	}
	if c.Step == replay.TaskStep {
		b.calls.unshown = append(b.calls.unshown, c)
	} else {
		c.step = b.addStep(c.origin, replay.Step{Kind: c.Step, Tool: c.Tool, Title: c.Title, Fault: replay.Unanswered})
		b.steps[c.step-1].Looks = (c.Reads || c.Searches) && !c.Strange
		detail := &b.facts.Details[c.step-1]
		detail.Asks, detail.ShowsPlan = c.Asks == event.AsksQuestion, c.Asks == event.AsksForPlan
		if detail.Aside = c.Aside; c.Strange {
			b.puzzles[c.step] = c.Tool
		}
	}
	switch c.Step {
	case replay.AgentStep:
		b.agents.spawned(c, b.steps[c.step-1].Title)
	case replay.CommandStep:
		b.facts.Details[c.step-1].Command = &facts.Command{Line: b.steps[c.step-1].Title}
	}
	if early := b.calls.early[c.ID]; early != nil {
		delete(b.calls.early, c.ID)
		b.calls.earlyBytes -= early.size
		c.clock = early.clock
		b.resolve(c, early.answer, early.at, early.time)
	} else if c.ID != "" {
		b.calls.waiting[c.ID] = c
	}
}

func (b *Builder) answered(e *event.Event) {
	if c := b.calls.waiting[e.CallID]; c != nil {
		delete(b.calls.waiting, e.CallID)
		b.resolve(c, e.Answer, e.At, e.Time)
		return
	}
	repeated := b.seen.has(maphash.String(seed, e.CallID))
	if !repeated && b.calls.early[e.CallID] == nil && b.calls.earlyBytes < maxEarlyBytes {
		early := &earlyAnswer{e.Answer, b.originOf(e), b.clock, e.Answer.Keep()}
		b.calls.early[e.CallID] = early
		b.calls.earlyBytes += early.size
	}
}

func (b *Builder) resolve(c *call, answer event.Answer, at event.Place, time int64) {
	c.Memo = &b.calls.memo
	res := answer.Read(c.Call)
	// The calls of one turn may be run one after another.
	c.began, b.calls.lastResult = max(c.time, b.calls.lastResult), time
	if res.Fault == replay.Failed && c.denied {
		res = event.Result{Fault: replay.Refused}
	} else if res.Fault == replay.Failed {
		b.calls.failed[c.ID] = c.step
	}
	if c.Step == replay.TaskStep {
		if c.step > 0 {
			b.steps[c.step-1].Fault, b.steps[c.step-1].Title = "", "Answered later"
		}
		c.time = cmp.Or(time, c.time)
		c.step = b.taskCall(c, &res)
		for len(b.calls.unshown) > 0 && b.calls.unshown[0].step > 0 {
			b.calls.unshown = b.calls.unshown[1:]
		}
	} else {
		if b.steps[c.step-1].Fault = res.Fault; res.Fault == replay.Refused && res.Cancelled {
			b.steps[c.step-1].Fault = replay.CalledOff
		}
		b.settlePuzzle(c, &res)
		b.responded(c, res.Response, time)
		b.filesChanged(c.step, res.Files)
		b.readEdits(c, answer)
		if c.Reads && res.Fault == "" {
			b.facts.Details[c.step-1].Read = pathTitle(c.Title)
		} else if res.Shows != "" {
			b.facts.Details[c.step-1].Read = pathTitle(b.outcome.root.Shorten(res.Shows))
		}
	}
	if b.sources[c.step-1].Result = at; res.Whole {
		delete(b.pieces, c.step)
	}
	switch c.Step {
	case replay.AgentStep:
		b.agents.returned(c.ID, &res, len(b.steps))
	case replay.CommandStep:
		b.commandEnded(c, &res, answer, time)
	}
	if res.Job != nil {
		b.jobChanged(res.Job, &event.Event{At: at, Time: time})
	}
}

// denied takes the news that a call was not allowed to run, before or after its result.
func (b *Builder) denied(callID string) {
	if c := b.calls.waiting[callID]; c != nil {
		c.denied = true
	} else if step := b.calls.failed[callID]; step > 0 {
		b.steps[step-1].Fault, b.steps[step-1].Exit, b.steps[step-1].Check = replay.Refused, 0, nil
		delete(b.puzzles, step)
		if command := b.facts.Details[step-1].Command; command != nil {
			*command = facts.Command{Line: command.Line, Name: command.Name, State: facts.Refused}
		}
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
func (b *Builder) showUnanswered(overdue func(*call) bool) {
	b.calls.unshown = slices.DeleteFunc(b.calls.unshown, func(c *call) bool {
		if c.step == 0 && overdue(c) {
			b.mayHaveMissedChange()
			c.step = b.addStep(c.origin, replay.Step{
				Kind: replay.TaskStep, Tool: c.Tool, Fault: replay.Unanswered,
				Title: "Unanswered: " + c.Tool + " has no result in the transcript, so the list stays as it was",
			})
		}
		return c.step > 0
	})
}

// showUnclaimed gives a step to results whose call never came, so that they can be read.
func (b *Builder) showUnclaimed() {
	byArrival := func(a, b *earlyAnswer) int { return a.clock - b.clock }
	for _, a := range slices.SortedFunc(maps.Values(b.calls.early), byArrival) {
		step := b.addStep(a.origin, replay.Step{
			Kind: replay.ToolStep, Title: "Result of a call that is not in the transcript",
		})
		b.sources[step-1], b.facts.Incomplete = Source{Result: a.at}, true
	}
	clear(b.calls.early)
}
