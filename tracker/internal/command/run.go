package command

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// A Run is one kind of check that a command line ran.
type Run struct {
	// Command is the part of the line that ran it.
	Command string
	Kind    replay.CheckKind
	Result  replay.CheckResult
	replay.Counts
	runners.Coverage
	Selection runners.Selection
	// Runner is nil, and Language empty, if neither the line nor its output tells.
	Runner   *runners.Runner
	Language string
	// Script is the name of the script that ran it, if one did.
	Script string

	// Aside is set where the line puts files back afterwards, so that the run was not of the work.
	Aside bool
	// EditedAfter is set where the line goes on to change code.
	EditedAfter bool
	// Prebuilt is set if it ran what an earlier build had made.
	Prebuilt bool
	// Scratch is set for a file that was run by itself, and may be no part of the project's tests.
	Scratch bool
	// Resnapped is set if the run took what it got for what it expects, as with jest -u.
	Resnapped bool
	// Fixes is set if it also mends what it finds, and so may change code.
	Fixes bool
	// Broad is set if its script is named as one that may run checks of any kind.
	Broad bool
	// CI is set if it ran elsewhere, on what was pushed.
	CI bool
}

// Words says how the run came out: "2 tests failed", "lint passed in CI".
func (r *Run) Words() string {
	if r.CI {
		return r.Kind.Words(r.Result, r.Counts) + " in CI"
	}
	return r.Kind.Words(r.Result, r.Counts)
}

// gravity orders results by which one speaks for a line that has both.
var gravity = []replay.CheckResult{replay.CheckPassed, replay.CheckEmpty, replay.CheckUnknown, replay.CheckFailed}

func graver(a, b replay.CheckResult) replay.CheckResult {
	if slices.Index(gravity, b) > slices.Index(gravity, a) {
		return b
	}
	return a
}

// sumUp returns the runs of a line with one check that stands for them all.
func sumUp(runs []Run, kinds runners.Kinds) Checked {
	if runs == nil {
		return Checked{}
	}
	c := &replay.Check{Kinds: kinds.List()}
	for i := range runs {
		c.Result = graver(c.Result, runs[i].Result)
	}
	var words []string
	for i := range runs {
		r := &runs[i]
		if r.Kind == replay.TestCheck && r.Result != replay.CheckUnknown && c.Failed == 0 {
			c.Counts, c.Failing = r.Counts, slices.Clone(r.Failing)
		}
		if r.Result == c.Result && !slices.Contains(words, r.Words()) {
			words = append(words, r.Words())
		}
	}
	c.Summary = strings.Join(words, ", ")
	return Checked{c, runs}
}
