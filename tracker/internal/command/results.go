package command

import (
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// How each check of a line came out.

// decide gives the attempts their results. It reports whether one of them failed, and nothing says which.
func (j *judge) decide(all []*attempt) (failedSomewhere bool) {
	lacksSummaries := j.lacksSummaries(all)
	for _, a := range all {
		a.reading.Passed = a.reading.Passed && !(lacksSummaries && a.kind == runners.Test)
		a.result = j.byOwnEvidence(a, all)
	}
	for _, a := range all {
		if a.kind == runners.Test && a.reading.Summed { // so it ran, and all that it needed had succeeded
			j.learn(shell.Status{Succeeded: a.Needs}, 0)
			continue
		}
		a.skipped = !j.succeeded[a.Command] && slices.ContainsFunc(all, func(earlier *attempt) bool {
			needed := slices.Contains(a.Needs, earlier.Command)
			return needed && earlier.result == replay.CheckFailed && earlier.kind != a.kind
		})
	}
	for _, suspects := range append(j.failures, j.failedByLauncher(all)) {
		failedSomewhere = j.blame(suspects, all) || failedSomewhere
	}
	for _, a := range all {
		succeeded := j.succeeded[a.Command] && !a.masked
		if a.result == "" && !a.skipped && (succeeded || !failedSomewhere && j.isSilentPass(a, all)) {
			a.result = replay.CheckPassed
		}
	}
	return failedSomewhere
}

// lacksSummaries reports whether the line ran the tests of more languages than its output has summaries for.
func (j *judge) lacksSummaries(all []*attempt) bool {
	var languages []string
	for _, a := range all {
		if a.kind == runners.Test && !a.unnamed && a.Language != "" && !slices.Contains(languages, a.Language) {
			languages = append(languages, a.Language)
		}
	}
	return len(languages) > 1 && len(languages) > j.output.SummaryCount()
}

// byOwnEvidence goes by the status where it is the runner's, and otherwise by the runner's summary.
func (j *judge) byOwnEvidence(a *attempt, all []*attempt) replay.CheckResult {
	said := &a.reading
	launcherSaysSo := said.ExitedZero && !said.ExitedNonZero && len(j.line.checks) == 1
	succeeded := (j.succeeded[a.Command] || launcherSaysSo) && !a.masked
	// A script that is there is announced, and one that is not is passed over in silence.
	absent := a.Has("--if-present") && a.view.Complete() && j.end.Exit == 0 && isBlank(j.printed)
	switch {
	case a.kind == runners.Test && (absent || said.Empty && (!said.Suspect || succeeded) || j.exitsEmpty(a)):
		return replay.CheckEmpty
	case absent:
		return replay.CheckUnknown
	case succeeded && !a.swallowsFailure(all):
		return replay.CheckPassed
	case said.Failed, said.Suspect && !said.Passed && !said.Counted:
		return replay.CheckFailed
	case said.Passed && (a.Runner == nil || !a.Runner.Options.Strict.HasAny(a.Args)):
		return replay.CheckPassed
	case said.CannotRun:
		return replay.CheckUnknown
	}
	return ""
}

// swallowsFailure reports whether a script, which can lose its runner's status, printed a failure.
// A compiler's errors look alike in every kind of check, so those count only if no other check printed them.
func (a *attempt) swallowsFailure(all []*attempt) bool {
	if a.Script == "" || !a.reading.Failed {
		return false
	}
	return a.kind == runners.Test || !slices.ContainsFunc(all, func(other *attempt) bool {
		return other.Command != a.Command && other.reading.Failed
	})
}

// exitsEmpty reports whether the runner ended the line with its status for no tests.
func (j *judge) exitsEmpty(a *attempt) bool {
	if a.Runner == nil || a.Runner.EmptyStatus == 0 || a.Script != "" || a.reading.Failed {
		return false
	}
	return j.end.Exit == a.Runner.EmptyStatus && slices.Equal(j.line.Suspects, []*shell.Command{a.Command})
}

// failedByLauncher returns the commands of which one failed, if a launcher says so in the output.
func (j *judge) failedByLauncher(all []*attempt) (suspects []*shell.Command) {
	for _, a := range all {
		mayBeItsOwn := a.Script != "" || len(j.line.checks) == 1
		if a.reading.ExitedNonZero && mayBeItsOwn && !j.succeeded[a.Command] && !slices.Contains(suspects, a.Command) {
			suspects = append(suspects, a.Command)
		}
	}
	return suspects
}

// blame takes the news that one of some commands failed, and gives that to the check that it must be of.
// It reports whether a check failed, and nothing says which.
func (j *judge) blame(suspects []*shell.Command, all []*attempt) (unplaced bool) {
	var open, passed []*attempt
	// Something that is no check can have failed too: another command, or another part of a script.
	others := slices.ContainsFunc(suspects, func(c *shell.Command) bool {
		return !j.succeeded[c] && !slices.ContainsFunc(all, func(a *attempt) bool { return a.Command == c })
	})
	otherParts := false
	for _, a := range all {
		switch {
		case !slices.Contains(suspects, a.Command) || j.succeeded[a.Command] || a.skipped:
		case a.result == replay.CheckPassed:
			passed, otherParts = append(passed, a), otherParts || a.unnamed
		case a.result != "":
			return false // which explains it
		case a.oneOfMany:
			otherParts = true
		default:
			open = append(open, a)
		}
	}
	switch {
	case others:
		setResult(open, replay.CheckUnknown)
	case len(open) == 1:
		open[0].result = replay.CheckFailed
	case open != nil:
		setResult(open, replay.CheckUnknown)
		return true
	case len(passed) == 1 && !otherParts: // as when coverage falls short
		passed[0].result = replay.CheckFailed
	case passed != nil:
		setResult(passed, replay.CheckUnknown)
		return !otherParts
	}
	return false
}

func setResult(attempts []*attempt, result replay.CheckResult) {
	for _, a := range attempts {
		a.result = result
	}
}

func isBlank(output string) bool { return len(output) < 100 && text.Line(output) == "" }

// killedStatus is the lowest of those with which a shell says that a program was stopped, or never ran.
const killedStatus = 124

// isSilentPass reports whether a check that would have complained has not.
func (j *judge) isSilentPass(a *attempt, all []*attempt) bool {
	said := &a.reading
	endedBadly := said.ExitedNonZero || said.Suspect || j.end.Exit >= killedStatus
	if a.kind == runners.Test || !a.view.Complete() || endedBadly {
		return false
	}
	if !j.isSureToHaveRun(a, all) {
		return false
	}
	// Alone on its line, a quiet tool has passed only if nothing at all was printed.
	alone := !a.oneOfMany && !slices.ContainsFunc(j.line.Commands, func(c *shell.Command) bool {
		return c != a.Command && c.CanFail() && c.From == nil
	})
	quiet := a.Runner != nil && a.Runner.Quiet
	return a.Loud && !a.masked || quiet && !alone || runners.IsSilent(j.printed, j.echoedCommands())
}

func (j *judge) isSureToHaveRun(a *attempt, all []*attempt) bool {
	mayHaveFailed := func(c *shell.Command) bool {
		isCheck := slices.ContainsFunc(all, func(other *attempt) bool { return other.Command == c })
		return c.CanFail() && !j.succeeded[c] && !isCheck
	}
	stoppedItsScript := func(other *attempt) bool {
		return other.Command == a.Command && other.result != replay.CheckPassed && other != a
	}
	failedScript := slices.ContainsFunc(j.failures, func(suspects []*shell.Command) bool {
		return slices.Contains(suspects, a.Command)
	})
	if a.oneOfMany && (failedScript || slices.ContainsFunc(all, stoppedItsScript)) {
		return false
	}
	return !a.Maybe && !slices.ContainsFunc(a.Needs, mayHaveFailed)
}
