package share

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

func rank(d replay.Detail) int {
	return slices.Index([]replay.Detail{replay.DetailTasks, replay.DetailActivity, replay.DetailFull}, d)
}

// reduce copies, field by field, what travels at a detail, all but the steps. A field
// that is not named here stays behind. The copy shares no text that hide or shorten changes.
func reduce(from *replay.Replay, o Options) *replay.Replay {
	detail := o.Detail
	activity := detail != replay.DetailTasks
	r := &replay.Replay{
		Format: replay.Format, Version: replay.Version, Name: from.Name, Producer: from.Producer,
		Detail: detail, Redacted: from.Redacted, View: from.View,
		Outcome: reduceOutcome(from, o), Unassigned: from.Unassigned,
	}
	for _, t := range from.Tasks {
		r.Tasks = append(r.Tasks, replay.Task{Key: t.Key, ID: t.ID, List: t.List, Revisions: slices.Clone(t.Revisions), Work: t.Work})
	}
	for _, a := range from.Agents {
		r.Agents = append(r.Agents, replay.Agent{ID: a.ID, Name: only(activity, a.Name), Step: a.Step})
	}
	for _, f := range from.Findings {
		if !activity && f.Cause > 0 { // it quotes a command or a file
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
	return r
}

// quotes reports whether words from the request, the reply and checks' outputs travel.
func (o Options) quotes() bool { return o.Quote || o.Detail == replay.DetailFull }

func reduceOutcome(from *replay.Replay, o Options) replay.Outcome {
	out, activity := from.Outcome, o.Detail != replay.DetailTasks
	for _, e := range []**replay.Excerpt{&out.Request, &out.Reply} {
		if *e != nil && o.quotes() {
			*e = new(**e)
		} else if *e != nil && (*e).Step > 0 {
			*e = &replay.Excerpt{Step: (*e).Step, Text: only(activity, from.Steps[(*e).Step-1].Title)}
		}
	}
	out.Claims, out.Deliveries = slices.Clone(out.Claims), slices.Clone(out.Deliveries)
	if out.Checks = slices.Clone(out.Checks); out.Tests != nil {
		out.Tests = new(*out.Tests)
	}
	for _, v := range out.Verdicts() {
		v.Command = only(activity, v.Command)
	}
	for i := range out.Claims {
		out.Claims[i].Quote = only(o.quotes(), out.Claims[i].Quote)
	}
	for i := range out.Deliveries {
		d := &out.Deliveries[i]
		d.Name, d.Ref = only(activity, d.Name), only(o.Detail == replay.DetailFull, d.Ref)
	}
	return out
}

func reduceCheck(from *replay.Check, o Options) *replay.Check {
	if from == nil {
		return nil
	}
	c := &replay.Check{Kinds: from.Kinds, Result: from.Result, Summary: from.Summary, Counts: from.Counts}
	if o.quotes() {
		c.Failing = slices.Clone(from.Failing)
	}
	return c
}

func only(wanted bool, s string) string {
	if wanted {
		return s
	}
	return ""
}

func reduceStep(s *replay.Step, o Options) replay.Step {
	detail := o.Detail
	if detail == replay.DetailTasks {
		if s.Kind != replay.TaskStep && s.Kind != replay.EndingStep {
			return replay.Step{Check: reduceCheck(s.Check, o)}
		}
		return replay.Step{Kind: s.Kind, Title: s.Title, Fault: s.Fault, Task: s.Task, Time: s.Time, Agent: s.Agent}
	}
	step := replay.Step{
		Kind: s.Kind, Title: s.Title, Tool: s.Tool, Fault: s.Fault, Task: s.Task, Time: s.Time,
		Agent: s.Agent, Exit: s.Exit, Added: s.Added, Removed: s.Removed, Tokens: s.Tokens, Background: s.Background,
		ExitUnknown: s.ExitUnknown, Rewound: s.Rewound, Files: slices.Clone(s.Files), Check: reduceCheck(s.Check, o),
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
	replay.NoMainNotice:    "This is only the work of subagents.",
	replay.SessionsNotice:  "This replay was made from several sessions.",
	replay.NoTasksNotice:   "This run has no task list.",
}

func reduceNotices(from []replay.Notice) (notices []replay.Notice) {
	for _, n := range from {
		shared := replay.Notice{Kind: n.Kind, Message: sharedNotices[n.Kind]}
		if n.Kind == replay.GapNotice || n.Kind == replay.StrangeNotice { // these have no words of the transcript
			shared.Message = n.Message
		}
		if shared.Message != "" && !slices.Contains(notices, shared) {
			notices = append(notices, shared)
		}
	}
	return notices
}

// eachStep yields a copy of each step as it travels at a detail, and reports its progress.
func (s *Sharer) eachStep(o Options, yield func(replay.Step)) error {
	steps := s.run.Replay().Steps
	for i := range steps {
		step := reduceStep(&steps[i], o)
		if o.Format != "svg" && hasBody(steps[i].Kind, o.Detail) {
			body, err := s.run.Body(i + 1)
			if err != nil {
				return err
			}
			step.Body = reduceBody(body, o.Detail)
		}
		yield(step)
		if s.done++; s.Progress != nil {
			s.Progress(s.done, s.total)
		}
	}
	return nil
}

// diffs returns a copy of the net diffs, with their hunks and never a whole text.
func (s *Sharer) diffs() (copies []replay.NetDiff, err error) {
	if s.netDiffs == nil {
		s.netDiffs, err = s.run.Diffs()
	}
	for _, d := range s.netDiffs {
		d.Files = slices.Clone(d.Files)
		for i := range d.Files {
			f := &d.Files[i]
			f.Path, f.Text, f.Hunks = text.Line(f.Path), "", text.CleanDiff(f.Hunks)
		}
		copies = append(copies, d)
	}
	return copies, err
}
