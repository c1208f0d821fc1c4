package blame

import (
	"cmp"
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// Reasons says why some lines were written: the session, the prompt, the task, the words before the edit and the
// next check.
func (result *Result) Reasons(o replay.LineOrigin) []replay.SummaryLine {
	at := slices.IndexFunc(result.Review.Sessions, func(s replay.Session) bool { return s.ID == o.Session })
	s, r := &result.Review.Sessions[at], result.Runs[at].Replay()
	writer, chapter := &r.Steps[o.Step-1], &r.Chapters[o.Prompt-1]
	lines := []replay.SummaryLine{
		{Topic: replay.CoverageTopic, Label: "Session", Text: cmp.Or(s.Title, s.ID), Details: []string{s.Path}},
		{
			Topic: replay.RequestTopic, Label: fmt.Sprint("Prompt ", o.Prompt), Step: chapter.Step,
			Text: summary.Story(r)[o.Prompt-1].Title,
		},
	}
	for _, t := range r.Tasks {
		if t.Work != nil && t.List == "" && (replay.Scope{Spans: t.Work.Spans}).Holds(r, o.Step) {
			state, _ := t.At(o.Step)
			title := text.Title(state.Label())
			lines = append(lines, replay.SummaryLine{Topic: replay.TasksTopic, Label: "Task", Text: title})
		}
	}
	for step := o.Step - 1; step > chapter.Step; step-- {
		if said := &r.Steps[step-1]; said.Kind == replay.ReplyStep && said.Agent == writer.Agent {
			reply := replay.SummaryLine{Topic: replay.ReplyTopic, Label: "Said", Text: said.Title, Step: step}
			lines = append(lines, reply)
			break
		}
	}
	wrote := replay.SummaryLine{Topic: replay.ChangesTopic, Label: "Wrote", Text: writer.Title, Step: o.Step}
	return append(lines, wrote, nextCheck(r, o.Step))
}

// nextCheck tells of the first check from a step on, which can be in that very step.
func nextCheck(r *replay.Replay, from int) replay.SummaryLine {
	marks := map[replay.CheckResult]replay.Mark{replay.CheckPassed: replay.GoodMark, replay.CheckFailed: replay.BadMark}
	l := replay.SummaryLine{Topic: replay.CheckTopic, Label: "Next check", Text: "None in this session"}
	if at := slices.IndexFunc(r.Steps[from-1:], func(s replay.Step) bool { return s.Check != nil }); at >= 0 {
		s := &r.Steps[from-1+at]
		l.Mark, l.Text, l.Code, l.Step = marks[s.Check.Result], text.Capital(s.Check.Summary), s.Title, from+at
	}
	return l
}
