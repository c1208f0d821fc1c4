package share

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/replay"
)

func rank(d replay.Detail) int {
	return slices.Index([]replay.Detail{replay.DetailTasks, replay.DetailActivity, replay.DetailFull}, d)
}

// reduce copies, field by field, what travels at a detail. A field that is not
// named here stays behind. The copy shares no text that hide or shorten changes.
func reduce(run Run, detail replay.Detail, bodies bool) (*replay.Replay, error) {
	from, activity := run.Replay(), detail != replay.DetailTasks
	r := &replay.Replay{
		Format: replay.Format, Version: replay.Version, Name: from.Name, Producer: from.Producer,
		Detail: detail, Redacted: from.Redacted, View: from.View,
		Outcome: from.Outcome, Unassigned: from.Unassigned,
		Steps: make([]replay.Step, len(from.Steps)),
	}
	for i := range from.Steps {
		r.Steps[i] = reduceStep(&from.Steps[i], detail)
		if bodies && hasBody(from.Steps[i].Kind, detail) {
			body, err := run.Body(i + 1)
			if err != nil {
				return nil, err
			}
			r.Steps[i].Body = reduceBody(body, detail)
		}
	}
	for _, t := range from.Tasks {
		r.Tasks = append(r.Tasks, replay.Task{Key: t.Key, ID: t.ID, List: t.List, Revisions: slices.Clone(t.Revisions), Work: t.Work})
	}
	for _, a := range from.Agents {
		r.Agents = append(r.Agents, replay.Agent{ID: a.ID, Name: only(activity, a.Name), Step: a.Step})
	}
	for _, f := range from.Findings {
		if !activity && f.Cause > 0 { // it quotes a command
			f.Quote, f.Cause = "", 0
		}
		r.Findings = append(r.Findings, replay.Finding{Kind: f.Kind, Level: f.Level, Task: f.Task, Step: f.Step, Message: f.Message, Quote: f.Quote, Cause: f.Cause})
	}
	if activity {
		r.Chapters = from.Chapters
		for _, j := range from.Jobs {
			summary := only(detail == replay.DetailFull, j.Summary)
			r.Jobs = append(r.Jobs, replay.Job{ID: j.ID, Description: j.Description, Status: j.Status, Summary: summary, Started: j.Started, Ended: j.Ended})
		}
	}
	r.Notices = reduceNotices(from.Notices)
	return r, nil
}

func only(wanted bool, s string) string {
	if wanted {
		return s
	}
	return ""
}

func reduceStep(s *replay.Step, detail replay.Detail) replay.Step {
	if detail == replay.DetailTasks {
		if s.Kind != replay.TaskStep && s.Kind != replay.EndingStep {
			return replay.Step{}
		}
		return replay.Step{Kind: s.Kind, Title: s.Title, Fault: s.Fault, Task: s.Task, Time: s.Time, Agent: s.Agent}
	}
	step := replay.Step{
		Kind: s.Kind, Title: s.Title, Tool: s.Tool, Fault: s.Fault, Task: s.Task, Time: s.Time,
		Agent: s.Agent, Exit: s.Exit, Added: s.Added, Removed: s.Removed, Tokens: s.Tokens, Background: s.Background,
		ExitUnknown: s.ExitUnknown, Files: slices.Clone(s.Files),
	}
	if s.Kind == replay.ThinkingStep && detail != replay.DetailFull {
		step.Title = "Thinking"
	}
	return step
}

func hasBody(kind replay.StepKind, detail replay.Detail) bool {
	return detail == replay.DetailFull || detail == replay.DetailActivity && (kind == replay.CommandStep || kind == replay.EditStep)
}

func reduceBody(from replay.Body, detail replay.Detail) *replay.Body {
	body := replay.Body{Command: from.Command, Diff: from.Diff, Diffs: slices.Clone(from.Diffs)}
	if detail == replay.DetailFull {
		body.Text, body.Input, body.Output = from.Text, slices.Clone(from.Input), from.Output
	}
	if len(body.Input) == 0 && cmp.Or(body.Texts()...) == "" {
		return nil
	}
	return &body
}

// Notices name the author's files. A reviewer needs only to know that the
// replay may be incomplete.
var sharedNotices = map[string]string{
	replay.DamagedNotice:   "Some records of the transcript were damaged and are missing here.",
	replay.LimitNotice:     "The transcript passed a size limit, so part of it is missing here.",
	replay.SubagentsNotice: "The subagents' own transcripts were not opened, so their steps and task changes are missing here.",
	replay.NoTasksNotice:   "This run has no task list.",
}

func reduceNotices(from []replay.Notice) (notices []replay.Notice) {
	for _, n := range from {
		shared := replay.Notice{Kind: n.Kind, Message: sharedNotices[n.Kind]}
		if shared.Message != "" && !slices.Contains(notices, shared) {
			notices = append(notices, shared)
		}
	}
	return notices
}
