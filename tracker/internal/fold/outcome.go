package fold

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// outcome gathers what is true of the run as a whole.
type outcome struct {
	ending      replay.Ending // empty unless the latest news is an ending
	reason      string
	endStep     int
	over        bool // no more input will come
	gaveUp      bool // and steps were added for calls or results that were still awaited
	stream      bool
	first, last int64 // times
	durations   int64 // sum over endings, for streams without times
	model       string
	root        project.Root // the first folder that any agent names
	tools       event.Offer
	costs       map[costKey]*cost

	uncertainFrom int // see replay.Outcome
}

// A session's stream and saved file each have their own running total.
type costKey struct {
	session string
	stream  bool
}

type cost struct{ banked, running float64 }

func (r *outcome) observe(e *event.Event) {
	r.stream = r.stream || e.Stream
	if !r.root.Known() {
		r.root = project.RootAt(e.Cwd)
	}
	if e.Time != 0 {
		r.first, r.last = min(cmp.Or(r.first, e.Time), e.Time), max(r.last, e.Time)
	}
	if e.Kind == event.Costed {
		key := costKey{e.Session + " " + e.Agent.ID, e.Stream}
		c := cmp.Or(r.costs[key], &cost{})
		if e.CostUSD < c.running {
			c.banked += c.running // the total restarted on a resume
		}
		c.running, r.costs[key] = min(e.CostUSD, 1e9), c
	}
	if e.Agent != (event.Agent{}) {
		r.model = cmp.Or(r.model, e.Model)
		return
	}
	r.model, r.tools = cmp.Or(e.Model, r.model), cmp.Or(e.Tools, r.tools)
	speaks := e.Step == replay.ReplyStep || e.Step == replay.ThinkingStep || e.Step == replay.PromptStep && e.Stream
	if speaks || e.Kind == event.Began || e.Kind == event.Called && !e.Call.Aside {
		r.ending, r.reason, r.endStep = "", "", 0
	}
}

var endingTitles = map[replay.Ending]string{
	replay.Finished:    replay.FinishedTitle,
	replay.TurnLimit:   "Stopped at the turn limit",
	replay.BudgetLimit: "Stopped at the budget limit",
	replay.Errored:     "Stopped by an error",
	replay.Interrupted: "Interrupted by the user",
}

func (b *Builder) ended(e *event.Event) {
	o, end := b.originOf(e), e.End
	b.showUnanswered(func(c *call) bool { return c.agent == o.agent })
	step := replay.Step{Kind: replay.EndingStep, Title: endingTitles[end.Ending]}
	if end.Reason != "" {
		step.Title = strings.TrimSuffix(step.Title, " by the user") + ": " + end.Reason
	}
	if end.Ending != replay.Finished && end.Ending != replay.Interrupted {
		step.Fault = replay.Failed
	}
	if o.agent != 0 {
		b.addStep(o, step)
		return
	}
	b.outcome.durations += end.DurationMS
	if b.outcome.ending != end.Ending || b.outcome.endStep != len(b.steps) {
		b.outcome.ending, b.outcome.reason, b.outcome.endStep = end.Ending, b.Shorten(end.Reason), b.addStep(o, step)
	}
}

func (r *outcome) sum() replay.Outcome {
	o := replay.Outcome{
		Ending: r.ending, Start: r.first, DurationMS: cmp.Or(r.last-r.first, r.durations), Model: r.model,
		UncertainFrom: r.uncertainFrom,
	}
	switch {
	case r.ending != "":
	case !r.over:
		o.Ending = replay.Running
	case r.stream:
		o.Ending = replay.CutOff
	default:
		o.Ending = replay.Unrecorded
	}
	sessions := map[string]float64{}
	for key, c := range r.costs {
		sessions[key.session] = max(sessions[key.session], c.banked+c.running)
	}
	for _, usd := range slices.Sorted(maps.Values(sessions)) {
		o.CostUSD += usd
	}
	o.CostUSD = math.Round(o.CostUSD*1e8) / 1e8
	return o
}

// Tools says whether the model was given the task tools.
func (b *Builder) Tools() event.Offer { return b.outcome.tools }

// HasEnded reports whether the latest news is an ending.
func (b *Builder) HasEnded() bool { return b.outcome.ending != "" }
