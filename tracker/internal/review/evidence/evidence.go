// Package evidence works out once what judging a run asks of its facts: how the checks
// stood at each step, which steps changed code, and the story of each task.
// Every answer at a step goes by what was known then. docs/checks.md states the rules.
package evidence

import (
	"cmp"
	"sort"

	"taskreplay/tracker/internal/claims"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Facts are those of a run, with the indexes that make judging any span of it quick.
type Facts struct {
	*facts.Run
	stories
	// Whole is set if no text is to be shortened.
	Whole bool

	// Prompts are steps.
	Prompts []int
	// Commands are those that ran to an end, in the order of their calls.
	Commands []Command
	// Weakenings are in the order of the passes that they led to.
	Weakenings []Weakening

	edits      edits
	standings  map[replay.CheckKind][]standing
	doubts     []doubt
	lastUnseen []int
	deliveries []delivery
	testEdits  []testEdit
	claimed    map[int][]claims.Claim // by the step of each reply that has been read
}

// Of indexes a run's facts, and changes none. With whole set, no text is shortened.
func Of(run *facts.Run, whole bool) *Facts {
	f := &Facts{Run: run, Whole: whole, stories: storiesOf(run), Commands: commandsOf(run)}
	for i := range run.Steps {
		if run.Steps[i].Kind == replay.PromptStep {
			f.Prompts = append(f.Prompts, i+1)
		}
	}
	f.edits, f.deliveries, f.testEdits = editsOf(run), deliveriesOf(run), testEditsOf(run)
	f.doubts, f.lastUnseen = doubtsOf(run), lastUnseen(run)
	f.claimed = map[int][]claims.Claim{}
	f.followChecks()
	return f
}

// Shorten returns text from the transcript as it stands in a sentence.
func (f *Facts) Shorten(s string) string {
	if f.Whole {
		return text.Line(s)
	}
	return text.Title(s)
}

// A Span is some steps of a run, to be judged as if the run had stopped after the last of them.
type Span struct {
	*Facts
	First, Last int
	claims      []replay.Claim // once they are asked for
}

// Span returns the steps from one to another.
func (f *Facts) Span(steps replay.Span) *Span {
	return &Span{Facts: f, First: steps[0], Last: steps[1]}
}

// ReachesEnd reports whether the span ends where the run does.
func (s *Span) ReachesEnd() bool { return s.Last >= len(s.Steps) }

// Ended is false where the span ends with a run that is still going, so that nothing is left yet.
func (s *Span) Ended() bool { return !s.ReachesEnd() || s.Outcome.Ending != replay.Running }

// Within returns the items, in the order of their steps, that lie in a span.
func Within[T any](s *Span, items []T, stepOf func(T) int) []T {
	return items[LastAt(items, s.First-1, stepOf)+1 : LastAt(items, max(s.Last, s.First-1), stepOf)+1]
}

// LastAt returns the index of the last item at or before a step, or -1. The items are in the order of their steps.
func LastAt[T any](items []T, step int, stepOf func(T) int) int {
	return sort.Search(len(items), func(i int) bool { return stepOf(items[i]) > step }) - 1
}

// After returns the index of the first of some sorted steps that comes after a step.
func After[T cmp.Ordered](steps []T, step T) int {
	return sort.Search(len(steps), func(i int) bool { return steps[i] > step })
}
