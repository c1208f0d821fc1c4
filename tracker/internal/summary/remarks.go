package summary

import (
	"cmp"
	"path"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The lines about what the user said besides the prompts, and about loose ends.

// remarks tells the last chapter's loose ends. A run of one chapter has no story, so the user's words are here too.
func remarks(r *replay.Replay) (lines []line) {
	if len(r.Chapters) == 0 {
		return nil
	}
	last := r.Chapters[len(r.Chapters)-1].Remarks
	if len(r.Chapters) == 1 {
		lines = atMost(mostRemarks, remarkLines(r, last, false))
	}
	return append(lines, atMost(mostRemarks, remarkLines(r, last, true))...)
}

// atMost keeps the last few lines, and counts the others under the first of them.
// A single line over the limit stays, since counting it would take as much room.
func atMost(most int, lines []line) []line {
	more := len(lines) - most
	if more <= 1 {
		return lines
	}
	lines[more].Details = append(lines[more].Details, "And "+text.Number(more)+" more before it.")
	return lines[more:]
}

// remarkLines tells some remarks: either the loose ends among them, or what the user said.
func remarkLines(r *replay.Replay, all []replay.Remark, looseEnds bool) (lines []line) {
	for _, m := range all {
		if m.Kind.IsLooseEnd() != looseEnds {
			continue
		}
		l := userSaid(&r.Steps[m.Step-1], m)
		if looseEnds {
			l = looseEnd(m)
		}
		l.Step = m.Step
		// In an export without quotations, the loose ends of one reply all read alike, so one is enough.
		readsAlike := func(o line) bool { return o.Step == l.Step && o.Text == l.Text }
		if m.Quote != "" || !slices.ContainsFunc(lines, readsAlike) {
			lines = append(lines, l)
		}
	}
	return lines
}

// userSaid tells the user's answer to a question, or their refusal of a call or a plan.
func userSaid(call *replay.Step, m replay.Remark) line {
	l := line{Topic: replay.RemarkTopic, Label: "You refused"}
	if m.Quote != "" {
		l.Text = quoted(m.Quote)
	}
	after := func(subject string) string {
		if l.Text == "" {
			return subject
		}
		return subject + ": " + l.Text
	}
	switch {
	case m.Kind == replay.Answer:
		l.Label, l.Text = "You answered", cmp.Or(l.Text, "a question")
		if m.Question != "" {
			l.Details = []string{m.Question}
		}
	case m.Plan:
		l.Label, l.Text = "You sent back", after("the plan")
	case call.Kind == replay.CommandStep:
		l.Code = text.Title(call.Title)
	case call.Kind == replay.EditStep:
		l.Text = after("an edit of " + text.Title(path.Base(call.Title)))
	default:
		l.Text = after(cmp.Or(call.Tool, "a call"))
	}
	return l
}

func looseEnd(m replay.Remark) line {
	l := line{Topic: replay.LooseEndTopic, Label: "Loose end", Text: quoted(m.Quote)}
	switch {
	case m.Kind == replay.UnansweredPrompt:
		l.Text = "The last prompt has no closing reply"
	case m.Kind == replay.OpenQuestion && m.Quote != "":
		l.Label = "Unanswered"
	case m.Kind == replay.OpenQuestion:
		l.Label, l.Text = "Unanswered", "The agent ends with a question"
	case m.Quote == "":
		l.Text = "The agent admits a limit or an omission"
	}
	return l
}
