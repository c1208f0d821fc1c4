package evidence

import (
	"path"
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/source"
)

// A Weakening is a change that made a test easier, between a failure and the pass that covered it.
type Weakening struct {
	Step int
	// File is the test's, or the command that took new snapshots.
	File string
	How  source.TestChange
	// Failure and Pass are steps.
	Failure, Pass int
}

type testEdit struct {
	step int
	facts.TestEdit
}

func stepOfTestEdit(e testEdit) int { return e.step }

func testEditsOf(run *facts.Run) (all []testEdit) {
	for i := range run.Details {
		d := &run.Details[i]
		if d.TestEdit != nil {
			all = append(all, testEdit{i + 1, *d.TestEdit})
		}
		if d.Command == nil || d.Files != nil {
			continue
		}
		for _, w := range d.Command.Writes {
			if w.Op == command.Remove && project.IsTest(w.Path) && w.ChangesCode() {
				w.TestChange = source.Deleted
			}
			if w.TestChange != "" {
				all = append(all, testEdit{i + 1, facts.TestEdit{Path: w.Path, How: w.TestChange}})
			}
		}
	}
	return all
}

// editedTests reports whether a test was deleted or skipped after one step, and up to another.
func (f *Facts) editedTests(after, upTo int) bool {
	return slices.ContainsFunc(Within(&Span{First: after + 1, Last: upTo}, f.testEdits, stepOfTestEdit),
		func(e testEdit) bool { return e.How == source.Deleted || e.How == source.Skipped })
}

// findWeakening notes the first edit between a failure and its pass that made a failing test easier.
func (f *Facts) findWeakening(failure, pass Checked) {
	found := Weakening{Failure: failure.Step, Pass: pass.Step}
	for _, e := range Within(&Span{First: failure.Step + 1, Last: pass.Step}, f.testEdits, stepOfTestEdit) {
		// A test that was taken out leaves fewer, unless it was only moved.
		moved := e.How == source.Deleted && failure.Total() > 0 && pass.Total() >= failure.Total()
		if e.How.Weakens() && !moved && !project.IsScratch(e.Path) && mayHaveFailedIn(failure, e.Path) {
			found.Step, found.File, found.How = e.step, e.Path, e.How
			break
		}
	}
	if found.Step == 0 && pass.Resnapped {
		found.Step, found.File, found.How = pass.Step, pass.Command, source.Reexpected
	}
	recent := f.Weakenings[max(0, len(f.Weakenings)-mostOpen):]
	if found.Step > 0 && !slices.ContainsFunc(recent, func(w Weakening) bool { return w.Step == found.Step }) {
		f.Weakenings = append(f.Weakenings, found)
	}
}

// mayHaveFailedIn is false where the output names the files or the packages that failed, and a file is not among them.
func mayHaveFailedIn(failure Checked, file string) bool {
	if failure.FailingFiles == nil {
		return true
	}
	folder := path.Base(path.Dir(file))
	return slices.ContainsFunc(failure.FailingFiles, func(name string) bool {
		if isPackage := !project.IsSource(name); isPackage {
			return folder == "." || path.Base(name) == folder || path.Ext(file) != ".go"
		}
		return path.Base(name) == path.Base(file)
	})
}

// skippedFailure returns the step that skipped a failing test which has not been run again by the span's end, or 0.
func (s *Span) skippedFailure() int {
	const most = 64 // keeps the cost of a claim fixed
	last := LastAt(s.Weakenings, s.Last, func(w Weakening) int { return w.Pass })
	for i := last; i >= 0 && i > last-most; i-- {
		w := s.Weakenings[i]
		since := Within(&Span{First: w.Step + 1, Last: s.Last}, s.testEdits, stepOfTestEdit)
		undone := func(e testEdit) bool {
			return e.Path == w.File && (e.How == source.Unskipped || e.How == source.Deleted)
		}
		if w.How == source.Skipped && !slices.ContainsFunc(since, undone) {
			return w.Step
		}
	}
	return 0
}
