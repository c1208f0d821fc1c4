package review

import (
	"slices"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A checkRun is one kind of check at one step.
type checkRun struct {
	*check.Run
	step int
}

var noRun = checkRun{Run: &check.Run{Result: replay.CheckNone}}

// A standing is the run that decides a kind of check, from one step on.
type standing struct {
	from int
	checkRun
}

// checks is the history of a run's checks, and of the edits that outdate them.
type checks struct {
	standings map[replay.CheckKind][]standing
	edits     []int // the steps that changed code
	// mended holds each failure of tests that a later pass covered, and that pass.
	mended [][2]checkRun
}

// mostOpen bounds the failures that wait for a pass to cover them.
const mostOpen = 32

func newChecks(f *facts.Run) *checks {
	c := &checks{standings: map[replay.CheckKind][]standing{}}
	open, latest := map[replay.CheckKind][]checkRun{}, map[replay.CheckKind]checkRun{}
	edits := editsOf(f.Details)
	aside := stashed(f.Details, edits)
	stand := func(kind replay.CheckKind, step int) {
		deciding := latest[kind]
		if failures := open[kind]; len(failures) > 0 {
			deciding = failures[len(failures)-1]
		}
		c.standings[kind] = append(c.standings[kind], standing{step, deciding})
	}
	for i := range f.Details {
		d, step := &f.Details[i], i+1
		if edits[i] {
			c.edits = append(c.edits, step)
		}
		if d.Command == nil {
			continue
		}
		for j := range d.Command.Runs {
			r := checkRun{&d.Command.Runs[j], step}
			last, any := latest[r.Kind]
			// A result that is unknown leaves the last one standing, unless that was of other code or of a part.
			repeats := any && c.editsIn(last.step, step) == 0 && (!last.Selection.Narrow() || r.Selection.Narrow() || last.Result != replay.CheckPassed)
			if r.Aside || aside[i] || r.Result == replay.CheckEmpty || r.Result == replay.CheckUnknown && !r.Scratch && repeats {
				continue
			}
			open[r.Kind] = slices.DeleteFunc(open[r.Kind], func(failure checkRun) bool {
				covered := failure.step < step && r.Covers(failure.Run) && (!r.Scratch || r.Result != replay.CheckUnknown || failure.Scratch)
				if covered && r.Kind == replay.TestCheck && r.Result == replay.CheckPassed {
					c.mended = append(c.mended, [2]checkRun{failure, r})
				}
				return covered
			})
			for k, failure := range open[r.Kind] {
				if r.Result == replay.CheckPassed && failure.step < step {
					open[r.Kind][k].Run = failure.Without(r.Run)
				}
			}
			if r.Result == replay.CheckFailed {
				open[r.Kind] = append(open[r.Kind][max(0, len(open[r.Kind])-mostOpen):], r)
			}
			// One runner's pass does not speak for another of the same line.
			if beside := last.step == step && last.Result == replay.CheckUnknown && !r.Covers(last.Run); !beside && (!r.Scratch || r.Result == replay.CheckPassed) {
				latest[r.Kind] = r
			}
			stand(r.Kind, step)
		}
		// A failure goes with the scratch file that it was in.
		for _, w := range d.Command.Writes {
			if failures := open[replay.TestCheck]; w.Op == shell.Remove && len(failures) > 0 {
				open[replay.TestCheck] = slices.DeleteFunc(failures, func(failure checkRun) bool {
					return failure.Selection.Names(w.Path) && (failure.Scratch || isScratch(w.Path))
				})
				stand(replay.TestCheck, step)
			}
		}
	}
	return c
}

// editsIn counts the edits to code after one step, up to another.
func (c *checks) editsIn(from, to int) int { return after(c.edits, to) - after(c.edits, from) }

// at returns the run that decided a kind of check at a step. Its step is 0 if there was none.
func (c *checks) at(kind replay.CheckKind, step int) checkRun {
	all := c.standings[kind]
	if i := lastAt(all, step, func(s standing) int { return s.from }); i >= 0 && all[i].step > 0 {
		return all[i].checkRun
	}
	return noRun
}

// verdict returns how a kind of check stood at a step.
func (a *analysis) verdict(kind replay.CheckKind, step int) *replay.Verdict {
	r := a.checks.at(kind, step)
	v := &replay.Verdict{Kind: kind, Result: replay.CheckNone, Step: r.step, EditsSince: a.checks.editsIn(r.step, step)}
	if v.Unseen = r.step > 0 && a.unseenIn(r.step, step); v.Unseen {
		v.Result = replay.CheckUnknown
	} else if r.step > 0 {
		v.Result, v.Counts, v.Narrow = r.Result, r.Counts, kind == replay.TestCheck && r.Selection.Narrow()
	} else if a.facts.Damaged || a.facts.Incomplete {
		v.Result = replay.CheckUnknown
	}
	if v.Summary = kind.Words(v.Result, v.Counts); v.EditsSince > 0 && v.Step > 0 {
		v.Summary += ", " + text.Count(v.EditsSince, "edit") + " since"
	}
	v.Mark = markOf(v)
	return v
}

// unseenIn reports whether a subagent whose steps are missing was started after one step, up to another.
func (a *analysis) unseenIn(from, to int) bool {
	return after(a.facts.Unseen, to) > after(a.facts.Unseen, from)
}

// judgeChecks gives the outcome its verdicts, and each completed task the tests' as they stood then.
func (a *analysis) judgeChecks() {
	o := &a.Outcome
	for _, kind := range replay.CheckKinds {
		v := a.verdict(kind, len(a.Steps))
		if v.Command = a.checks.at(kind, len(a.Steps)).Command; kind == replay.TestCheck {
			o.Tests = v
		} else if v.Step > 0 {
			o.Checks = append(o.Checks, *v)
		}
	}
	for i := range a.stories {
		s := &a.stories[i]
		if s.Work == nil || s.final.Status != replay.Completed {
			continue
		}
		for _, m := range slices.Backward(s.moves) {
			if m.To == replay.Completed && m.From != replay.Completed {
				if v := a.verdict(replay.TestCheck, m.CalledAt); v.Step > 0 || v.EditsSince > 0 {
					s.Work.Tests = v
				}
				break
			}
		}
	}
}

// markOf returns a verdict at a glance. A pass is good only while the code is as it was tested.
func markOf(v *replay.Verdict) replay.Mark {
	switch {
	case v.Result == replay.CheckFailed:
		return replay.BadMark
	case v.Result == replay.CheckUnknown:
		return replay.UnknownMark
	case v.EditsSince > 0:
		return replay.WarningMark
	case v.Result == replay.CheckPassed:
		return replay.GoodMark
	}
	return ""
}
