package evidence

import (
	"fmt"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// VerdictAt returns how a kind of check stood at a step.
func (f *Facts) VerdictAt(kind replay.CheckKind, step int) *replay.Verdict {
	now := f.standingAt(kind, step)
	v := f.verdictOf(kind, now.decision, step)
	if v.Result == replay.CheckFailed && now.lastPass.Step > v.Step {
		v.Why = fmt.Sprintf("The pass at step %d is not known to cover what failed.", now.lastPass.Step)
	}
	return v
}

// Verdict returns how a kind of check stood at the span's end, with the command that decides it.
func (s *Span) Verdict(kind replay.CheckKind) *replay.Verdict {
	v := s.VerdictAt(kind, s.Last)
	v.Command = s.Deciding(kind, s.Last).Command
	return v
}

// WasRun reports whether a command had run a kind of check by the span's end, and not just compiled on its way.
func (s *Span) WasRun(kind replay.CheckKind) bool {
	now := s.standingAt(kind, s.Last)
	return now.asked && now.Step > 0
}

func (f *Facts) verdictOf(kind replay.CheckKind, d decision, step int) *replay.Verdict {
	v := &replay.Verdict{
		Kind: kind, Result: replay.CheckUnknown, Step: d.Step, EditsSince: len(f.Edits(kind, d.codeAt, step)),
	}
	doubt, doubted := f.doubtOn(d.Checked, step)
	switch {
	case doubted:
		v.Unseen, v.Why = doubt.cause == unseenSubagent && d.Step > 0, doubt.why()
	case d.unsettled.Run != nil:
		v.Why = whyUnsettled(d)
	case d.Step > 0:
		v.Result, v.Counts, v.Narrow = d.Result, d.Counts, kind == replay.TestCheck && d.Selection.Narrow()
	case !f.Incomplete:
		v.Result = replay.CheckNone
	}
	v.Summary = kind.Words(v.Result, v.Counts)
	if d.CI && v.Result != replay.CheckUnknown {
		v.Summary += " in CI"
	}
	if v.EditsSince > 0 && v.Step > 0 {
		v.Summary += ", " + text.Count(v.EditsSince, "edit") + " since"
	}
	v.Mark = markOf(v)
	return v
}

func whyUnsettled(d decision) string {
	failure := fmt.Sprintf("what failed at step %d", d.unsettled.Step)
	if d.unsettled.CI {
		failure = fmt.Sprintf("what failed in CI, as step %d shows", d.unsettled.Step)
	}
	switch {
	case d.Result == replay.CheckPassed:
		return fmt.Sprintf("The pass at step %d may or may not cover %s.", d.Step, failure)
	case d.implied:
		return fmt.Sprintf("The command at step %d may or may not have settled %s.", d.Step, failure)
	}
	return fmt.Sprintf("The transcript has no result for the last run, so nothing shows the end of %s.", failure)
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

// LastPass returns the latest run of a kind of check that had passed by a step, and the last step whose edits it saw.
// Its own step is 0 if there is none.
func (f *Facts) LastPass(kind replay.CheckKind, step int) (pass Checked, sawUpTo int) {
	pass = f.standingAt(kind, step).lastPass
	return pass, pass.codeAt
}
