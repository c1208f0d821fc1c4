package review

import (
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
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
			all = append(all, command{step: i + 1, failed: c.Failed})
		case c.State == facts.Background && (job.Status == replay.JobCompleted || job.Status == replay.JobFailed):
			all = append(all, command{step: i + 1, ended: job.Ended, failed: job.Status == replay.JobFailed})
		}
	}
	return all
}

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
