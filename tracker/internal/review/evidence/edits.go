package evidence

import (
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/source"
)

// edits are the steps that changed code, and so outdate the checks before them.
type edits struct {
	toCode []int
	// toDirectives has those too that changed only what a linter or a type checker is told.
	toDirectives []int
	// stashed are the spans of steps in which the work was put aside, to be taken back with no edit between.
	stashed []replay.Span
	// moves are the steps that moved or removed a file.
	moves []int
}

func editsOf(run *facts.Run) (e edits) {
	stashedAt, leftAt, isCode := 0, 0, map[string]bool{}
	for i := range run.Details {
		step, c := i+1, run.Details[i].Command
		reach := reachOf(&run.Details[i], isCode)
		switch {
		case c != nil && c.Stash > 0:
			stashedAt = step
		case c != nil && c.Stash < 0 && stashedAt > 0 && !c.Failed:
			// The two steps together change nothing.
			e.putAside(stashedAt, step-1)
			e.toCode = e.toCode[:After(e.toCode, stashedAt-1)]
			e.toDirectives = e.toDirectives[:After(e.toDirectives, stashedAt-1)]
			stashedAt, reach = 0, source.Comments
		case c != nil && c.Visit > 0 && !c.Failed:
			leftAt = step
		case c != nil && c.Visit < 0 && leftAt > 0 && !c.Failed:
			e.putAside(leftAt, step-1)
			leftAt = 0
		case reach == source.Behaviour:
			stashedAt, leftAt = 0, 0
		}
		if c != nil && slices.ContainsFunc(c.Writes, movesOrRemoves) {
			e.moves = append(e.moves, step)
		}
		if reach == source.Behaviour {
			e.toCode = append(e.toCode, step)
		}
		if reach != source.Comments {
			e.toDirectives = append(e.toDirectives, step)
		}
	}
	return e
}

func (e *edits) putAside(first, last int) {
	e.stashed = slices.DeleteFunc(e.stashed, func(inner replay.Span) bool { return inner[0] >= first })
	e.stashed = append(e.stashed, replay.Span{first, last})
}

func movesOrRemoves(w command.Write) bool { return w.Op == command.Move || w.Op == command.Remove }

// movedFiles reports whether a command moved or removed a file after one step, and up to another.
func (f *Facts) movedFiles(after, upTo int) bool {
	return After(f.edits.moves, upTo) > After(f.edits.moves, after)
}

// reachOf returns how far a step's changes reach. It remembers which paths are code.
func reachOf(d *facts.Detail, isCode map[string]bool) source.Reach {
	var writes []command.Write
	if c := d.Command; c != nil && c.State != facts.Unanswered { // which is a doubt, and no edit
		if writes = c.Writes; c.Merged || slices.ContainsFunc(c.Runs, func(r command.Run) bool { return r.Fixes }) {
			return source.Behaviour
		}
	}
	onlyFormats := writes != nil && !slices.ContainsFunc(writes, func(w command.Write) bool {
		return w.Op != command.Format
	})
	for _, f := range d.Files {
		if _, known := isCode[f.Path]; !known {
			isCode[f.Path] = project.IsCode(f.Path)
		}
		if isCode[f.Path] && !onlyFormats {
			return d.Reach
		}
	}
	if changesCode(writes) && !(d.Command.Stash == 0 && isStashedAndBack(writes)) {
		return source.Behaviour
	}
	return source.Comments
}

func changesCode(writes []command.Write) bool {
	return slices.ContainsFunc(writes, func(w command.Write) bool { return w.ChangesCode() })
}

// isStashedAndBack reports whether all that a line did to code was to put it aside and take it back.
func isStashedAndBack(writes []command.Write) bool {
	return !slices.ContainsFunc(writes, func(w command.Write) bool { return w.ChangesCode() && !w.Stash })
}

func (e *edits) isStashed(step int) bool {
	i := LastAt(e.stashed, step, func(span replay.Span) int { return span[0] })
	return i >= 0 && step <= e.stashed[i][1]
}

// Edits returns the steps after one, and up to another, that outdate a kind of check.
func (f *Facts) Edits(kind replay.CheckKind, after, upTo int) []int {
	steps := f.edits.toCode
	if kind == replay.LintCheck || kind == replay.TypesCheck {
		steps = f.edits.toDirectives
	}
	steps = steps[After(steps, after):After(steps, max(after, upTo))]
	for _, w := range f.Rewinds {
		if from, to := After(steps, w.First-1), After(steps, w.Step); w.Restored && w.Step <= upTo && from < to {
			steps = slices.Concat(steps[:from], steps[to:])
		}
	}
	return steps
}

// EditsOnlyTests reports whether all of the code that a step changed is tests.
func (f *Facts) EditsOnlyTests(step int) bool {
	d := &f.Details[step-1]
	isProduct := func(file replay.FileChange) bool { return !project.IsTest(file.Path) && project.IsCode(file.Path) }
	if slices.ContainsFunc(d.Files, isProduct) {
		return false
	}
	return d.Command == nil || !slices.ContainsFunc(d.Command.Writes, func(w command.Write) bool {
		return !project.IsTest(w.Path) && w.ChangesCode()
	})
}
