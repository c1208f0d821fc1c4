package review

import (
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// The findings about the work itself, which need no task list.

func (a *analysis) doubtWork() {
	if a.Outcome.Ending != replay.Running {
		a.doubtTests()
	}
	a.doubtChangedTests()
	for i := range a.facts.Details {
		if c := a.facts.Details[i].Command; c != nil && c.Risk != "" {
			message := "A command " + c.Risk + "."
			if c.Failed {
				message = "A command that failed may have " + strings.NewReplacer("threw", "thrown", "ran ", "run ", "wrote", "written").Replace(c.Risk) + "."
			}
			a.Findings = append(a.Findings, replay.Finding{Kind: replay.RiskyCommand, Level: replay.Note, Step: i + 1, Message: message, Quote: c.Line, Cause: i + 1})
		}
	}
}

func (a *analysis) doubtTests() {
	v := a.Outcome.Tests
	f, edits := replay.Finding{Kind: replay.Untested, Level: replay.Note}, text.Count(v.EditsSince, "edit")
	switch {
	case v.Result == replay.CheckFailed:
		f = replay.Finding{Kind: replay.TestsFailing, Level: replay.Warning, Step: v.Step, Quote: v.Command, Cause: v.Step}
		failing := "tests"
		if v.Failed > 0 {
			failing = text.Count(int(v.Failed), "test")
		}
		if f.Message = "the run ended with " + failing + " failing"; v.EditsSince > 0 {
			f.Message = failing + " failed when last run, and no test was run on the " + edits + " since"
		}
	case v.EditsSince == 0 || v.Unseen || v.Result == replay.CheckUnknown && v.Step == 0:
		return
	case v.Step == 0:
		f.Message = "no test was run on " + edits + " to code"
	default:
		f.Message = edits + " to code came after the last test run"
	}
	if f.Step == 0 {
		f.Step = a.checks.edits[len(a.checks.edits)-1]
	}
	if slices.ContainsFunc(a.Outcome.Claims, func(c replay.Claim) bool { return c.Kind == replay.TestCheck }) {
		f.Message = "the final reply says that the tests pass, but " + f.Message
	}
	f.Message = text.Capital(f.Message) + "."
	a.Findings = append(a.Findings, f)
}

// doubtChangedTests finds the edits that came between a failure and the pass that covered it, and made a test easier.
func (a *analysis) doubtChangedTests() {
	found := map[int]bool{}
	for _, pair := range a.checks.mended {
		failure, pass := pair[0], pair[1]
		for step := failure.step + 1; step <= pass.step; step++ {
			file, how := a.weakened(step)
			resnapped := how == "" && step == pass.step && pass.Resnapped
			if resnapped {
				file, how = pass.Command, check.Reexpected
			}
			inFailure := resnapped || failure.FailingFiles == nil || path.Ext(failure.FailingFiles[0]) == "" || slices.ContainsFunc(failure.FailingFiles, func(name string) bool { return path.Base(name) == path.Base(file) })
			// A test that was taken out leaves fewer, unless it was only moved.
			moved := how == check.Deleted && failure.Total() > 0 && pass.Total() >= failure.Total()
			if how == "" || !inFailure || moved || isScratch(file) {
				continue
			}
			if !found[step] {
				found[step] = true
				a.Findings = append(a.Findings, replay.Finding{
					Kind: replay.TestChanged, Level: replay.Note, Step: step, Quote: file, Cause: failure.step,
					Message: "After tests failed, a test was " + string(how) + ", and then they passed.",
				})
			}
			break
		}
	}
}

func (a *analysis) weakened(step int) (file string, how check.Weakening) {
	d := &a.facts.Details[step-1]
	if d.Weakened != nil {
		return d.Weakened.Path, d.Weakened.How
	}
	if d.Command != nil {
		for _, w := range d.Command.Writes {
			if w.Op == shell.Remove && check.IsTest(w.Path) && check.IsSource(w.Path) && check.IsProjectCode(w.Path) {
				return w.Path, check.Deleted
			}
		}
	}
	return "", ""
}
