package review

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A command is one that ran to an end.
type command struct {
	step   int
	ended  int // the step at which a background one did
	failed bool
}

// commands returns those that ran to an end, in the order of their calls.
func (a *analysis) commands() (all []command) {
	jobs := make(map[string]replay.Job, len(a.Jobs))
	for _, job := range a.Jobs {
		jobs[job.ID] = job
	}
	for i := range a.facts.Details {
		c := a.facts.Details[i].Command
		if c == nil {
			continue
		}
		switch job := jobs[c.Job]; {
		case c.State == facts.Exited || c.State == facts.Broke || c.State == facts.Ran:
			all = append(all, command{step: i + 1, failed: c.Failed && !c.Probe && !a.isCheck(i+1)})
		case c.State == facts.Background && (job.Status == replay.JobCompleted || job.Status == replay.JobFailed):
			all = append(all, command{step: i + 1, ended: job.Ended, failed: job.Status == replay.JobFailed && !a.isCheck(i+1)})
		}
	}
	return all
}

// isCheck reports whether a step's check tells how it went, whatever its status.
func (a *analysis) isCheck(step int) bool {
	c := a.Steps[step-1].Check
	return c != nil && c.Result != replay.CheckUnknown && (c.Result != replay.CheckFailed || slices.ContainsFunc(a.facts.Details[step-1].Command.Runs, func(r check.Run) bool { return r.Result == replay.CheckFailed }))
}

// afterFailure reports a task that was completed over a failure in its own work, and says whether it did.
func (a *analysis) afterFailure(s *story, start, done *facts.Move, commands []command) bool {
	failed := a.failedCheck(s, start, done, commands)
	cause, predicate := failed.step, "was completed though its last command had failed"
	if cause > 0 {
		predicate = "was completed though " + strings.Replace(failed.Kind.Words(failed.Result, failed.Counts), " failed", " had failed", 1)
		if failed.Failed == 0 {
			predicate = strings.Replace(predicate, "though ", "though the ", 1)
		}
	} else if cause = a.lastFailure(s, start, done, commands); cause > 0 && a.Steps[cause-1].Exit != 0 {
		predicate += fmt.Sprintf(" with exit code %d", a.Steps[cause-1].Exit)
	}
	if cause == 0 || a.blamed[cause] || a.unseenIn(cause, done.CalledAt) {
		return false
	}
	a.blamed[cause] = true
	a.report(replay.CompletedAfterFailure, replay.Warning, s, s.completionFrom(done).Step, predicate, cmp.Or(failed.Command, a.Steps[cause-1].Title))
	a.Findings[len(a.Findings)-1].Cause = cause
	return true
}

// completionFrom returns the first completion from a move on.
func (s *story) completionFrom(m *facts.Move) *facts.Move {
	moves := s.moves[slices.Index(s.moves, m):]
	return moves[slices.IndexFunc(moves, func(m *facts.Move) bool { return m.To == replay.Completed })]
}

// failedCheck returns a check that failed during a task's work, and still stood so when it was done.
func (a *analysis) failedCheck(s *story, start, done *facts.Move, commands []command) checkRun {
	for _, kind := range replay.CheckKinds {
		r := a.checks.at(kind, done.CalledAt)
		if r.step <= start.CalledAt || r.Result != replay.CheckFailed || !a.worksOn(a.Steps[r.step-1].Agent, s, start, done) {
			continue
		}
		ended := commands[lastAt(commands, r.step, func(c command) int { return c.step })].ended
		// A pass in the turn that completes the task clears it.
		if ended <= done.CalledAt && a.checks.at(kind, a.turnEnd(done)).Result != replay.CheckPassed && !a.expectsFailure(s, kind, start.CalledAt, done.CalledAt) {
			return r
		}
	}
	return noRun
}

var redPhase = text.Pattern(`(?i)\bred\b|failing test|(?:test|tests|it|they) (?:to )?fails?\b|reproduc`)

// expectsFailure reports whether a task only wrote tests, or only looked at a failure that was mended later.
func (a *analysis) expectsFailure(s *story, kind replay.CheckKind, from, to int) bool {
	subject := s.final.Subject
	if redPhase().MatchString(subject) && !fixing().MatchString(subject) {
		return true
	}
	edits := a.checks.edits[after(a.checks.edits, from):after(a.checks.edits, to)]
	if len(edits) == 0 {
		return a.checks.at(kind, len(a.Steps)).Result == replay.CheckPassed && !fixing().MatchString(subject)
	}
	return kind != replay.LintCheck && !fixing().MatchString(subject) && !slices.ContainsFunc(edits, func(step int) bool {
		d := &a.facts.Details[step-1]
		return slices.ContainsFunc(d.Files, func(f replay.FileChange) bool { return !check.IsTest(f.Path) && check.IsProjectCode(f.Path) }) ||
			d.Command != nil && slices.ContainsFunc(d.Command.Writes, func(w facts.Write) bool { return !check.IsTest(w.Path) && changesCode(w) })
	})
}

var fixing = text.Pattern(`(?i)^\W*(?:fix|repair|make|get|resolve)\b|\bgreen\b`)

// lastFailure returns the step of the last command between a task's start and
// its next move if it failed, and otherwise 0.
func (a *analysis) lastFailure(s *story, start, done *facts.Move, commands []command) int {
	last := lastAt(commands, a.turnEnd(done), func(c command) int { return c.step })
	for i := last; i >= 0 && commands[i].step > start.CalledAt; i-- {
		switch c := commands[i]; {
		case c.ended > done.CalledAt:
		case c.step > done.CalledAt:
			// Called after the completion: in the same turn it can clear the
			// task, but its failure may be the next task's.
			if a.facts.Details[c.step-1].Turn == done.Turn && !c.failed {
				return 0
			}
		case !a.worksOn(a.Steps[c.step-1].Agent, s, start, done):
		case c.failed:
			return c.step
		default:
			return 0
		}
	}
	return 0
}

// worksOn reports whether an agent's commands bear on a task. Those of the
// completing agent do, and those of its subagents, except one that is still
// busy with what it was sent to do before an earlier completion.
func (a *analysis) worksOn(agent int32, s *story, start, done *facts.Move) bool {
	for range len(a.Agents) {
		if agent == done.Agent || agent == 0 || a.Agents[agent-1].Step == 0 {
			break
		}
		call := a.Agents[agent-1].Step
		if agent != start.Agent && call <= start.CalledAt && call <= a.lastCompletion(s.List, start) {
			return false
		}
		agent = a.Steps[call-1].Agent
	}
	return agent == done.Agent || done.Agent == 0
}

// lastCompletion returns the number of steps before the latest call that had
// completed a task by the end of a move's turn.
func (a *analysis) lastCompletion(list string, m *facts.Move) int {
	completions := a.completions[list]
	if i := lastAt(completions, a.turnEnd(m), func(c *facts.Move) int { return c.Step }); i >= 0 {
		return completions[i].CalledAt
	}
	return 0
}
