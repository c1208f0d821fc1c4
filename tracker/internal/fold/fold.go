// Package fold applies the replay rules to events, one at a time, and can give
// the facts so far at any point. docs/rules.md states the rules.
package fold

import (
	"cmp"
	"hash/crc32"
	"hash/maphash"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// maxWeight bounds memory where steps alone do not: it counts events, and the
// revisions, dependencies and metadata keys that they leave behind.
const maxWeight = 8_000_000

var seed = maphash.MakeSeed()

// A Builder holds the state of one run. Use New.
type Builder struct {
	// Watch, if set, is told of each change to a task.
	Watch func(replay.Change)

	whole    bool
	steps    []replay.Step
	sources  []Source
	facts    facts.Run // those that need no working out when they are asked for
	seen     hashSet   // event keys, and hashes of call ids
	clock    int       // counts events, to order calls against results
	weight   int
	prompts  map[uint64]int // the steps that a rewind can go back to, by event key
	standing []int          // the steps of the prompts that were not rewound
	puzzles  map[int]string // by step

	calls    calls
	agents   agents
	tasks    tasks
	jobs     jobs
	commands commands
	speech   speech
	gaps     []event.Gap
	// pieces are the records between the first and the result of a step that has many, by step.
	pieces  map[int][]event.Place
	outcome outcome
	usage   usage
	models  models
}

// A Source is where a step came from.
type Source struct {
	First  event.Place
	Result event.Place // of a call
}

// New returns an empty Builder. With whole set, titles and messages keep their
// full length, for an export to redact before it shortens them.
func New(whole bool) *Builder {
	return &Builder{
		whole:    whole,
		calls:    calls{waiting: map[string]*call{}, early: map[string]*earlyAnswer{}, failed: map[string]int{}},
		prompts:  map[uint64]int{},
		puzzles:  map[int]string{},
		commands: commands{inBackground: map[string]awaited{}},
		pieces:   map[int][]event.Place{},
		agents:   newAgents(),
		tasks:    newTasks(),
		usage:    newUsage(),
		models:   models{others: map[event.Agent]string{}},
		jobs:     jobs{byID: map[string]*job{}},
		outcome:  outcome{costs: map[costKey]*cost{}},
	}
}

// Full reports whether the run has reached its size limit. Later events are ignored.
func (b *Builder) Full() bool {
	return len(b.steps)+len(b.calls.waiting)+len(b.calls.early) >= replay.MaxSteps || b.weight >= maxWeight
}

// Steps returns the number of steps so far.
func (b *Builder) Steps() int { return len(b.steps) }

// Step returns a step as it stands now.
func (b *Builder) Step(step int) *replay.Step { return &b.steps[step-1] }

// Source returns where a step came from.
func (b *Builder) Source(step int) Source { return b.sources[step-1] }

// Pieces returns the further records of a step that came in many.
func (b *Builder) Pieces(step int) []event.Place { return b.pieces[step] }

// Add applies the next event.
func (b *Builder) Add(e *event.Event) {
	isOfItsFile := e.Kind == event.Titled || e.Kind == event.Omitted || e.Kind == event.Retold
	if isOfItsFile || b.Full() || e.Key != 0 && !b.seen.add(e.Key) {
		return
	}
	if e.Kind == event.Metered {
		b.metered(e)
		return
	}
	b.clock++
	b.weight++
	b.outcome.observe(e)
	b.models.observe(e)
	switch e.Kind {
	case event.Said:
		b.said(e)
	case event.Counted:
		b.originOf(e)
	case event.Lacks:
		b.lacks(*e.Gap)
	case event.Lost:
		b.facts.Losses = append(b.facts.Losses, len(b.steps))
		b.mayHaveMissedChange()
	case event.Printed:
		if c := b.calls.waiting[e.CallID]; c != nil {
			b.pieces[c.step] = append(b.pieces[c.step], e.At)
		}
	case event.Marked:
		b.prompts[e.Key] = len(b.steps) + 1
	case event.Rewound:
		b.rewound(e)
	case event.Retaken:
		b.retaken(e.Rewind)
	case event.Forked:
		b.lacks(missingBase)
	case event.Puzzled:
		b.puzzledBy(e)
	case event.Delegated:
		b.agents.delegated(e.Subagent, len(b.steps))
	case event.Reported:
		b.agents.reported(e.Subagent, len(b.steps))
	case event.Denied:
		b.denied(e.CallID)
	case event.Called:
		b.called(e)
	case event.Answered:
		b.answered(e)
	case event.Reminded:
		b.reminded(e)
	case event.Reset:
		b.reset(e)
	case event.JobChanged:
		b.jobChanged(e.Job, e)
	case event.Ended:
		b.ended(e)
	case event.Introduced:
		b.agents.introduce(e.Agent, b.Shorten(e.Text))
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

func (b *Builder) originOf(e *event.Event) origin {
	o := origin{at: e.At, time: e.Time, agent: b.agents.number(e.Agent)}
	if e.Turn == "" {
		return o
	}
	// One agent's turns do not interleave, so only its latest is remembered.
	latest := &b.agents.turns[o.agent]
	if *latest == nil || (*latest).id != e.Turn {
		b.facts.TurnEnds = append(b.facts.TurnEnds, 0)
		b.facts.TurnIDs = append(b.facts.TurnIDs, crc32.ChecksumIEEE([]byte(e.Turn)))
		*latest = &turn{id: e.Turn, number: int32(len(b.facts.TurnEnds))}
	}
	o.turn = *latest
	o.turn.tokens = max(o.turn.tokens, int32(min(e.Tokens, 1<<30)))
	if o.turn.first > 0 {
		b.steps[o.turn.first-1].Tokens = o.turn.tokens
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
func (b *Builder) addStep(o origin, s replay.Step) int {
	s.Time, s.Agent = o.time, o.agent
	if s.Kind == replay.EditStep {
		s.Title = pathTitle(s.Title)
	} else {
		s.Title = b.Shorten(s.Title)
	}
	number := len(b.steps) + 1
	if t := o.turn; t != nil {
		if t.first == 0 {
			t.first, s.Tokens = number, t.tokens
		}
		b.facts.TurnEnds[t.number-1] = number
	}
	b.models.made(number)
	b.steps = push(b.steps, s)
	b.sources = push(b.sources, Source{First: o.at})
	b.facts.Details = push(b.facts.Details, facts.Detail{Turn: o.turnNumber()})
	return number
}

// push appends by doubling, which copies a long slice far less often than append.
func push[T any](s []T, v T) []T {
	if len(s) == cap(s) {
		s = slices.Grow(s, max(len(s), 16))
	}
	return append(s, v)
}

// Shorten returns text as a title: on one line and, unless titles are kept whole, short.
func (b *Builder) Shorten(s string) string {
	if b.whole {
		return text.Line(s)
	}
	return text.Title(s)
}

// Finish tells the Builder that no more input will come.
func (b *Builder) Finish() {
	steps := len(b.steps)
	b.showUnanswered(func(*call) bool { return true })
	b.showUnclaimed()
	b.outcome.over, b.outcome.gaveUp = true, b.outcome.gaveUp || len(b.steps) > steps
}

// Resume undoes Finish, and reports whether it could: a step that Finish has added stays.
func (b *Builder) Resume() bool {
	b.outcome.over = b.outcome.gaveUp
	return !b.outcome.gaveUp
}

// Facts returns the run so far. It shares memory with the Builder, so it must
// be used before the next Add and never changed.
func (b *Builder) Facts() *facts.Run {
	b.noteUnansweredCommands()
	f := b.facts
	f.Root = b.outcome.root
	f.Outcome, f.Error, f.EndStep = b.outcome.sum(), b.outcome.reason, cmp.Or(b.outcome.endStep, len(b.steps))
	f.Outcome.UncertainFrom = min(f.Outcome.UncertainFrom, len(b.steps)) // a loss can come after the last step
	f.Steps, f.Agents, f.Jobs = b.steps, b.agents.list, b.Jobs()
	f.Tasks, f.Final = b.tasks.histories(), b.States()
	f.Spendings, f.Models = b.usage.spendings(), b.models.switches
	b.addGaps(&f)
	return &f
}
