// Package fold applies the replay rules to events, one at a time, and can give
// the Replay so far at any point. docs/rules.md states the rules.
package fold

import (
	"cmp"
	"hash/maphash"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/text"
)

// maxWeight bounds memory where steps alone do not: it counts events, and the
// revisions, dependencies and metadata keys that they leave behind.
const maxWeight = 8_000_000

var seed = maphash.MakeSeed()

// A Folder holds the state of one run. Use New.
type Folder struct {
	// Watch, if set, is told of each change to a task.
	Watch func(replay.Change)

	whole   bool
	steps   []replay.Step
	sources []Source
	history review.History
	seen    hashSet // event keys, and hashes of call ids
	clock   int     // counts events, to order calls against results
	weight  int

	calls  calls
	agents agents
	tasks  tasks
	jobs   jobs
	run    run
}

// A Source is where a step came from.
type Source struct {
	First  event.Place
	Result event.Place // of a call
}

// New returns an empty Folder. With whole set, titles and messages keep their
// full length, for an export to redact before it shortens them.
func New(whole bool) *Folder {
	return &Folder{
		whole:  whole,
		calls:  calls{waiting: map[string]*call{}, early: map[string]*earlyAnswer{}},
		agents: newAgents(),
		tasks:  newTasks(),
		jobs:   jobs{byID: map[string]*job{}},
		run:    run{costs: map[costKey]*cost{}},
	}
}

// Full reports whether the run has reached its size limit. Later events are ignored.
func (f *Folder) Full() bool {
	return len(f.steps)+len(f.calls.waiting)+len(f.calls.early) >= replay.MaxSteps || f.weight >= maxWeight
}

// Steps returns the number of steps so far.
func (f *Folder) Steps() int { return len(f.steps) }

// Source returns where a step came from.
func (f *Folder) Source(step int) Source { return f.sources[step-1] }

// Add applies the next event.
func (f *Folder) Add(e *event.Event) {
	if f.Full() || e.Key != 0 && !f.seen.add(e.Key) {
		return
	}
	f.clock++
	f.weight++
	f.run.observe(e)
	switch e.Kind {
	case event.Said:
		o := f.originOf(e)
		if e.Step == replay.MessageStep {
			f.agents.matchPrompt(o.agent, e.Text)
		}
		f.addStep(o, replay.Step{Kind: e.Step, Title: e.Text})
	case event.Called:
		f.called(e)
	case event.Answered:
		f.answered(e)
	case event.Reminded:
		f.reminded(e)
	case event.Reset:
		f.reset(e)
	case event.JobChanged:
		f.jobChanged(e.Job, e)
	case event.Ended:
		f.ended(e)
	case event.Introduced:
		f.agents.introduce(e.Agent, f.title(e.Text))
	}
}

// An origin is who made a step, when and where.
type origin struct {
	at    event.Place
	time  int64
	agent int32
	turn  *turn // nil outside a model turn
}

// A turn is one reply of the model. Its calls count as simultaneous.
type turn struct {
	id     string
	number int32 // from 1
	tokens int32
	first  int // step, or 0 before it has one
}

func (f *Folder) originOf(e *event.Event) origin {
	o := origin{at: e.At, time: e.Time, agent: f.agents.number(e.Agent)}
	if e.Turn == "" {
		return o
	}
	// One agent's turns do not interleave, so only its latest is remembered.
	latest := &f.agents.turns[o.agent]
	if *latest == nil || (*latest).id != e.Turn {
		f.history.TurnEnds = append(f.history.TurnEnds, 0)
		*latest = &turn{id: e.Turn, number: int32(len(f.history.TurnEnds))}
	}
	o.turn = *latest
	o.turn.tokens = max(o.turn.tokens, int32(min(e.Tokens, 1<<30)))
	if o.turn.first > 0 {
		f.steps[o.turn.first-1].Tokens = o.turn.tokens
	}
	return o
}

func (o origin) turnNumber() int32 {
	if o.turn == nil {
		return 0
	}
	return o.turn.number
}

// addStep appends a step, shortening its title, and returns its number.
func (f *Folder) addStep(o origin, s replay.Step) int {
	s.Time, s.Agent = o.time, o.agent
	if s.Kind == replay.EditStep {
		s.Title = text.Clip(text.Line(s.Title), maxPath)
	} else {
		s.Title = f.title(s.Title)
	}
	number := len(f.steps) + 1
	if t := o.turn; t != nil {
		if t.first == 0 {
			t.first, s.Tokens = number, t.tokens
		}
		f.history.TurnEnds[t.number-1] = number
	}
	f.steps = push(f.steps, s)
	f.sources = push(f.sources, Source{First: o.at})
	f.history.Turns = append(f.history.Turns, o.turnNumber())
	return number
}

// maxPath is long enough that a path is never shortened: it identifies the file.
const maxPath = 4096

// push appends by doubling, which copies a long slice far less often than append.
func push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, max(len(s), 16))
	}
	return append(s, v)
}

func (f *Folder) title(s string) string {
	if f.whole {
		return text.Line(s)
	}
	return text.Title(s)
}

// Finish tells the Folder that no more input will come.
func (f *Folder) Finish() {
	f.showUnanswered(func(*call) bool { return true })
	f.showUnclaimed()
	f.run.over = true
}

// Replay returns the run so far. It shares memory with the Folder, so it must
// be used before the next Add and never changed.
func (f *Folder) Replay() *replay.Replay {
	r := &replay.Replay{
		Format: replay.Format, Version: replay.Version,
		Steps: f.steps, Agents: f.agents.list, Tasks: f.tasks.histories(), Jobs: f.Jobs(),
	}
	r.Outcome = f.run.outcome()
	f.history.Error, f.history.EndStep = f.run.reason, cmp.Or(f.run.endStep, len(f.steps))
	f.history.Final = f.States()
	review.Analyse(r, &f.history, f.title)
	return r
}
