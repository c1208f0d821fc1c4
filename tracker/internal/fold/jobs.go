package fold

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

type jobs struct {
	byID  map[string]*job
	shown []*job
}

type job struct {
	replay.Job
	ambient, foreground, subagent bool
	endings                       []string // the summaries of those heard
}

const mostEndings = 16

var jobVerbs = map[replay.JobStatus]string{
	replay.JobCompleted: "Finished", replay.JobFailed: "Failed", replay.JobStopped: "Stopped",
}

// jobChanged takes news of a job. The same news comes in several records, so
// only a change makes a step.
func (b *Builder) jobChanged(news *event.Job, e *event.Event) {
	j := b.jobs.byID[news.ID]
	if j == nil {
		j = &job{Job: replay.Job{ID: news.ID}}
		b.jobs.byID[news.ID] = j
	}
	if news.Name != "" {
		b.jobs.byID[news.Name] = j
	}
	j.ambient, j.subagent = j.ambient || news.Ambient, j.subagent || news.Subagent
	j.Description = cmp.Or(j.Description, b.Shorten(news.Description))
	if news.Status == replay.JobRunning {
		j.foreground = news.Foreground
	}
	if j.ambient || j.foreground {
		return
	}
	if who := (event.Agent{ID: j.ID}); j.subagent && news.Status == replay.JobRunning {
		b.agents.delegated(who, len(b.steps))
	} else if j.subagent && news.Status != "" {
		b.agents.reported(who, len(b.steps))
	}
	summary := b.Shorten(news.Summary)
	heard := slices.Contains(j.endings, summary)
	// A subagent can be sent more work. Some forms record only how that ended.
	endedAnew := j.subagent && summary != "" && !heard && news.Status != "" && news.Status != j.Status
	resumed := j.Ended > 0 && (news.Starts || endedAnew)
	if resumed {
		j.Ended, j.Summary = 0, ""
	}
	if news.Status != "" && summary != "" && (j.Ended == 0 || !heard) {
		j.Summary, j.endings = summary, append(j.endings[max(0, len(j.endings)-mostEndings):], summary)
	}
	step := replay.Step{Kind: replay.JobStep}
	switch name := cmp.Or(j.Description, j.Summary, j.ID); {
	case j.Ended > 0:
		return
	case news.Status != "" && news.Status != replay.JobRunning:
		j.Status, j.Ended = news.Status, len(b.steps)+1
		b.jobEnded(j, j.Ended)
		step.Title = jobVerbs[news.Status] + " in the background: " + name
		if news.Status == replay.JobFailed {
			step.Fault = replay.Failed
		}
	case resumed:
		j.Status, step.Title = replay.JobRunning, "Resumed in the background: "+name
	case j.Started == 0 && news.Status == replay.JobRunning:
		j.Status, step.Title = replay.JobRunning, "Started in the background: "+name
	case j.Started > 0 && news.Status == "" && !j.subagent && news.Description != "":
		// A subagent's progress is in its own steps already.
		step.Title = "In the background: " + news.Description
	default:
		return
	}
	number := b.addStep(b.originOf(e), step)
	if j.Started == 0 {
		j.Started = number
		b.jobs.shown = append(b.jobs.shown, j)
	}
}

// Jobs returns the background jobs so far, in the order that they began.
func (b *Builder) Jobs() []replay.Job {
	all := make([]replay.Job, len(b.jobs.shown))
	for i, j := range b.jobs.shown {
		all[i] = j.Job
	}
	return all
}
