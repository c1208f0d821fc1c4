package evidence

import (
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// A Command is one that ran to an end.
type Command struct {
	Step  int
	Ended int // the step at which a background one did
	// Failed is false for a probe, and for a check, whose result tells how it went.
	Failed bool
}

// StepOfCommand is for LastAt.
func StepOfCommand(c Command) int { return c.Step }

func commandsOf(run *facts.Run) (all []Command) {
	jobs := make(map[string]replay.Job, len(run.Jobs))
	for _, job := range run.Jobs {
		jobs[job.ID] = job
	}
	for i := range run.Details {
		c := run.Details[i].Command
		if c == nil {
			continue
		}
		switch job := jobs[c.Job]; {
		case c.State == facts.Exited || c.State == facts.Broke || c.State == facts.Ran:
			all = append(all, Command{Step: i + 1, Failed: c.Failed && !c.Probe && !isToldByChecks(c)})
		case c.State == facts.Background && (job.Status == replay.JobCompleted || job.Status == replay.JobFailed):
			all = append(all, Command{
				Step: i + 1, Ended: job.Ended, Failed: job.Status == replay.JobFailed && !isToldByChecks(c),
			})
		}
	}
	return all
}

// isToldByChecks reports whether a command's checks say how it went, whatever its status.
func isToldByChecks(c *facts.Command) bool {
	if c.Check == nil || c.Check.Result == replay.CheckUnknown {
		return slices.ContainsFunc(c.Runs, func(r command.Run) bool { return r.CI }) // gh fails while it waits
	}
	failed := func(r command.Run) bool { return r.Result == replay.CheckFailed }
	return c.Check.Result != replay.CheckFailed || slices.ContainsFunc(c.Runs, failed)
}
