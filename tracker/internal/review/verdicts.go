package review

import (
	"slices"
	"strings"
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
	isCode := memo(check.IsProjectCode)
	stand := func(kind replay.CheckKind, step int) {
		deciding := latest[kind]
		if failures := open[kind]; len(failures) > 0 {
			deciding = failures[len(failures)-1]
		}
		c.standings[kind] = append(c.standings[kind], standing{step, deciding})
	}
	for i := range f.Details {
		d, step := &f.Details[i], i+1
		if slices.ContainsFunc(d.Files, func(file replay.FileChange) bool { return isCode(file.Path) }) || d.Command != nil && slices.ContainsFunc(d.Command.Writes, changesCode) {
			c.edits = append(c.edits, step)
		}
		if d.Command == nil {
			continue
		}
		for j := range d.Command.Runs {
			r := checkRun{&d.Command.Runs[j], step}
			// A result that is unknown leaves the last one standing, unless the code has changed since.
			if _, any := latest[r.Kind]; r.Aside || r.Result == replay.CheckEmpty || r.Result == replay.CheckUnknown && !r.Scratch && any && c.editsIn(latest[r.Kind].step, step) == 0 {
				continue
			}
			open[r.Kind] = slices.DeleteFunc(open[r.Kind], func(failure checkRun) bool {
				covered := failure.step < step && r.Covers(failure.Run) && (!r.Scratch || r.Result != replay.CheckUnknown || failure.Scratch)
				if covered && r.Kind == replay.TestCheck && r.Result == replay.CheckPassed {
					c.mended = append(c.mended, [2]checkRun{failure, r})
				}
				return covered
			})
			if r.Result == replay.CheckFailed {
				open[r.Kind] = append(open[r.Kind][max(0, len(open[r.Kind])-mostOpen):], r)
			}
			if !r.Scratch || r.Result == replay.CheckPassed {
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

func memo(test func(string) bool) func(string) bool {
	known := map[string]bool{}
	return func(s string) bool {
		answer, ok := known[s]
		if !ok {
			answer = test(s)
			known[s] = answer
		}
		return answer
	}
}

var scratchNames = text.Pattern(`(?i)(?:^|[/._-])(?:debug|dbg|scratch|tmp|temp|probe|repro|quick|try)[^/]*$`)

func isScratch(name string) bool { return scratchNames().MatchString(name) }

// changesCode reports whether a command's write is an edit to code. Most of what commands write is output, so only sources count.
func changesCode(w facts.Write) bool {
	if w.Op == shell.Restore && !strings.Contains(w.Path, ".") {
		return true
	}
	return w.Op != shell.Format && check.IsSource(w.Path) && check.IsProjectCode(w.Path) && !check.IsGenerated(w.Path) && (w.Op != shell.Remove || !isScratch(w.Path))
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

// judgeClaims sets what the final reply says has passed against the checks.
func (a *analysis) judgeClaims() {
	if a.Outcome.Reply == nil {
		return
	}
	for _, c := range check.Claims(a.facts.Reply.Text) {
		v := a.verdict(c.Kind, len(a.Steps))
		// "It compiles" is said of a type check too.
		if types := a.Outcome.Verdict(replay.TypesCheck); c.Kind == replay.BuildCheck && v.Step == 0 && types != nil && strings.Contains(c.Quote, "ompil") {
			c.Kind, v = replay.TypesCheck, types
		}
		if slices.ContainsFunc(a.Outcome.Claims, func(other replay.Claim) bool { return other.Kind == c.Kind }) {
			continue
		}
		claim := replay.Claim{Kind: c.Kind, Step: a.facts.Reply.Step, Verdict: replay.Unbacked, Quote: text.Line(c.Quote)}
		switch {
		case v.Result == replay.CheckFailed:
			claim.Verdict = replay.Contradicted
		case v.Result == replay.CheckPassed && v.EditsSince > 0:
			claim.Verdict = replay.Stale
		case v.Result == replay.CheckPassed:
			claim.Verdict = replay.Backed
		}
		a.Outcome.Claims = append(a.Outcome.Claims, claim)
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
