package fold

import (
	"maps"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// What may have run a command or changed a file, and was not understood.

// puzzledBy gives a step to a record, so that it can be read.
func (b *Builder) puzzledBy(e *event.Event) {
	name := text.Title(e.Text)
	step := b.addStep(b.originOf(e), replay.Step{Kind: replay.ToolStep, Title: "A record that was not understood"})
	b.puzzles[step] = name
}

// settlePuzzle takes a call's result. One that never ran, and an edit that failed, can have changed nothing.
func (b *Builder) settlePuzzle(c *call, res *event.Result) {
	switch {
	case res.Fault == replay.Refused, res.Fault == replay.Failed && c.Step == replay.EditStep:
		delete(b.puzzles, c.step)
	case c.Strange && c.Step == replay.EditStep && res.Files != nil: // the result has told what the call did not
		delete(b.puzzles, c.step)
	case c.Strange && c.Step == replay.EditStep:
		b.steps[c.step-1].Kind = replay.ToolStep // since an edit's title is taken for a path
	case res.Unclear:
		b.puzzles[c.step] = c.Tool
	}
}

// Puzzles returns all of them so far.
func (b *Builder) Puzzles() (all []facts.Puzzle) {
	for _, step := range slices.Sorted(maps.Keys(b.puzzles)) {
		all = append(all, facts.Puzzle{Step: step, Name: b.puzzles[step]})
	}
	return all
}
