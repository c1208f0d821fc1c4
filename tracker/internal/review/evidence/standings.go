package evidence

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// How each kind of check stood from step to step.

// Checked is one kind of check at one step.
type Checked struct {
	*command.Run
	Step int
	// codeAt is the last step whose edits it saw.
	codeAt int
	// lost is set if the transcript lacks its result, and implied if it stands for the
	// compiling that a run of another kind did on its way.
	lost, implied bool
}

var notChecked = Checked{Run: &command.Run{Result: replay.CheckNone}}

// A standing is how a kind of check stands, from one step on.
type standing struct {
	from int
	decision
	// lastWhole is the latest pass that left nothing out, and lastPass the latest of any.
	lastWhole, lastPass Checked
	// asked is set once a command has run this kind of check by name.
	asked  bool
	suites []suiteDecision
}

// A decision is the run that decides a verdict.
type decision struct {
	Checked
	// unsettled is a failure that this run may or may not cover. Its Run is nil if there is none.
	unsettled Checked
}

// A follower follows one kind of check through a run.
type follower struct {
	*Facts
	kind   replay.CheckKind
	now    standing
	latest Checked
	open   []failure
	passes []Checked
	suites []suite
}

func (f *Facts) followChecks() {
	f.standings = map[replay.CheckKind][]standing{}
	followers := map[replay.CheckKind]*follower{}
	for _, kind := range replay.CheckKinds {
		followers[kind] = &follower{
			Facts: f, kind: kind, latest: notChecked, now: standing{lastWhole: notChecked, lastPass: notChecked},
		}
	}
	take := func(r Checked, at int) {
		followers[r.Kind].take(r, at)
		for _, other := range impliedBy(r) {
			followers[other.Kind].take(other, at)
		}
	}
	late := map[int][]Checked{} // by the step that tells their results
	undo := undoerOf(f.Rewinds)
	for i := range f.Details {
		step, c := i+1, f.Details[i].Command
		undo.reach(step, followers)
		for _, r := range late[step] {
			take(r, step)
		}
		if c == nil {
			continue
		}
		for _, r := range f.checkedAt(step) {
			if c.KnownAt > step {
				late[c.KnownAt] = append(late[c.KnownAt], r)
				r = r.with(replay.CheckUnknown)
			}
			take(r, step)
		}
		followers[replay.TestCheck].dropRemovedScratch(c, step)
		followers[replay.LintCheck].doubtFormatting(c, step)
	}
}

// checkedAt returns the runs of a step's command that were of the work.
func (f *Facts) checkedAt(step int) (all []Checked) {
	isBuild := func(r command.Run) bool { return r.Kind == replay.BuildCheck }
	c := f.Details[step-1].Command
	for i := range c.Runs {
		r := Checked{Run: &c.Runs[i], Step: step, codeAt: step, lost: c.State == facts.Unanswered}
		if r.CI {
			r.codeAt = f.lastPush(step)
		} else if r.EditedAfter {
			r.codeAt--
		} else if r.Prebuilt && !slices.ContainsFunc(c.Runs, isBuild) {
			r.codeAt = cmp.Or(f.Deciding(replay.BuildCheck, step).codeAt, step)
		}
		if !r.Aside && !f.edits.isStashed(step) && r.Result != replay.CheckEmpty {
			all = append(all, r)
		}
	}
	return all
}

// with returns the run as if it had another result, of which nothing more is known.
func (r Checked) with(result replay.CheckResult) Checked {
	r.Run = &command.Run{
		Command: r.Command, Kind: r.Kind, Result: result, Selection: r.Selection,
		Runner: r.Runner, Language: r.Language, Script: r.Script, Scratch: r.Scratch, CI: r.CI,
	}
	return r
}

func (r Checked) isElsewhere() bool { return project.IsTemporary(r.Selection.Dir) }

func (w *follower) editsBetween(earlier, later Checked) int {
	return len(w.Edits(w.kind, earlier.codeAt, later.codeAt))
}

// take applies a run, whose result is known at a step.
func (w *follower) take(r Checked, at int) {
	switch {
	case r.CI && r.Result == replay.CheckUnknown, r.implied && r.Result == replay.CheckUnknown && len(w.open) == 0:
		return
	case r.isElsewhere() && w.latest.Step > 0 && !w.latest.isElsewhere():
		return // it is of a copy, or of an experiment
	case !r.isElsewhere():
		w.open = slices.DeleteFunc(w.open, func(f failure) bool { return f.isElsewhere() })
	}
	wasOpen := len(w.open)
	w.open = slices.DeleteFunc(w.settled(r), func(f failure) bool { return f.rest == nil })
	if w.replacesLatest(r, len(w.open) < wasOpen) {
		w.latest = r
	}
	switch r.Result {
	case replay.CheckFailed:
		w.fail(r)
	case replay.CheckPassed:
		w.passes, w.now.lastPass = append(w.passes[max(0, len(w.passes)-mostOpen):], r), r
		if !r.Selection.Narrow() && r.codeAt >= w.now.lastWhole.codeAt {
			w.now.lastWhole = r
		}
	}
	w.now.asked = w.now.asked || !r.implied
	w.followSuites(r)
	w.stand(at)
}

// replacesLatest reports whether a run decides the verdict from now on, where no failure is open.
func (w *follower) replacesLatest(r Checked, endedFailure bool) bool {
	last := w.latest
	switch {
	case r.implied:
		return r.Result == replay.CheckPassed && (endedFailure || last.Step == 0 || !r.Selection.Narrow())
	case r.Scratch:
		return r.Result == replay.CheckPassed
	case last.Step == 0 || endedFailure && last.Result == replay.CheckFailed:
		return true
	case r.codeAt < last.codeAt && w.editsBetween(r, last) > 0:
		return false // it is of older code
	case last.Step == r.Step && last.Result == replay.CheckUnknown:
		// One runner's result does not speak for another of the same line.
		covered, _ := cover(r.Run, last.Run)
		return covered == yes
	case r.Result == replay.CheckUnknown && !r.lost:
		// It leaves the last result standing, unless that was of other code or of a part.
		wasOfPart := last.Result == replay.CheckPassed && last.Selection.Narrow() && !r.Selection.Narrow()
		return wasOfPart || w.editsBetween(last, r) > 0
	}
	return true
}

// decide returns what decides among some open failures, or else the latest run.
func decide(open []failure, latest Checked) decision {
	for _, f := range slices.Backward(open) {
		if f.doubter.Run == nil {
			return decision{Checked: f.Checked}
		}
	}
	if len(open) == 0 {
		return decision{Checked: latest}
	}
	f := open[len(open)-1]
	if latest.Result == replay.CheckFailed || latest.Step < f.doubter.Step {
		latest = f.doubter
	}
	return decision{latest, f.Checked}
}

// stand records how things stand from a step on.
func (w *follower) stand(from int) {
	if w.latest.Result == replay.CheckFailed && len(w.open) == 0 { // that failure is over
		w.latest = w.now.lastPass
	}
	w.now.from, w.now.decision, w.now.suites = from, decide(w.open, w.latest), w.decideSuites()
	w.standings[w.kind] = append(w.standings[w.kind], w.now)
}

// standingAt returns how a kind of check stood at a step.
func (f *Facts) standingAt(kind replay.CheckKind, step int) *standing {
	all := f.standings[kind]
	if i := LastAt(all, step, func(s standing) int { return s.from }); i >= 0 {
		return &all[i]
	}
	return &neverChecked
}

var neverChecked = standing{decision: decision{Checked: notChecked}, lastWhole: notChecked, lastPass: notChecked}

// Deciding returns the run that decided a kind of check at a step. Its Step is 0 if there was none.
func (f *Facts) Deciding(kind replay.CheckKind, step int) Checked {
	return f.standingAt(kind, step).Checked
}
