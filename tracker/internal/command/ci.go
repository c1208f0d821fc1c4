package command

import (
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// runsInCI returns a run for each kind of check whose result in CI the line shows.
func (j *judge) runsInCI() (runs []Run, kinds runners.Kinds) {
	for i := range j.line.checks {
		c := &j.line.checks[i]
		if !c.showsCI() {
			continue
		}
		view, jobs := j.viewThrough(c.Command), c.Runner.Jobs(j.printed)
		for kind := runners.Test; kind <= runners.Lint; kind <<= 1 {
			r := Run{Command: c.String(), Kind: kind.List()[0], Result: resultOfJobs(jobs, kind, view), CI: true}
			// A log is of one job, or of a part of one, so it can prove a failure and no pass.
			if c.Perhaps != runners.Never && j.output.Shows(kind, &c.Invocation) {
				if log := j.output.Read(kind, nil, view); log.Failed {
					r.Result, r.Counts, r.Coverage = replay.CheckFailed, log.Counts, log.Coverage
				}
			}
			if r.Result != "" && kinds&kind == 0 {
				runs, kinds = append(runs, r), kinds|kind
			}
		}
	}
	return runs, kinds
}

// resultOfJobs returns how the jobs of one kind stand together, or "" if there is none.
func resultOfJobs(jobs []runners.Job, kind runners.Kinds, view runners.View) (result replay.CheckResult) {
	for _, job := range jobs {
		if job.Kind == kind {
			result = graver(result, job.Result)
		}
	}
	if result == replay.CheckPassed && (!view.Complete() || view.CutStart) { // another such job may have failed
		return replay.CheckUnknown
	}
	return result
}
