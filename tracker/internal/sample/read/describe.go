package read

import (
	"cmp"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// A phrase collects the parts of a line that apply.
type phrase []string

func (p *phrase) add(applies bool, layout string, values ...any) {
	if applies {
		*p = append(*p, fmt.Sprintf(layout, values...))
	}
}

// describe words an event, as in "prompt: Add coupons". Three dots mark a piece: "reply…: Do".
func describe(e *event.Event) string {
	switch e.Kind {
	case event.Said:
		if e.Piece {
			return fmt.Sprintf("%s…: %s", e.Step, e.Text)
		}
		return fmt.Sprintf("%s: %s", e.Step, e.Text)
	case event.Called:
		return describeCall(e.Call) + " → unanswered"
	case event.Ended:
		return strings.TrimSuffix(fmt.Sprintf("end: %s, %s", e.End.Ending, e.End.Reason), ", ")
	case event.Lacks:
		return describeGap(e.Gap)
	case event.Reminded:
		return "reminder: " + describeChange(e.Change)
	case event.JobChanged:
		return fmt.Sprintf("job %s %s", e.Job.ID, e.Job.Status)
	case event.Costed:
		return fmt.Sprint("cost: ", e.CostUSD)
	case event.Metered:
		return fmt.Sprint("used: ", e.Meter.Model, " ", e.Meter.Usage)
	case event.Counted:
		return fmt.Sprint("tokens: ", e.Tokens)
	case event.Began:
		return strings.TrimSpace("began " + e.Model)
	case event.Titled:
		return "title: " + e.Text
	case event.Denied:
		return "denied: " + e.CallID
	case event.Printed:
		return "more output"
	case event.Rewound:
		files := [...]string{"", ", files restored", ", files perhaps restored"}[e.Rewind.Files]
		return strings.TrimSuffix(fmt.Sprint("rewound ", e.Rewind.Prompts), " 0") + files
	case event.Retaken:
		return "retaken"
	case event.Retold:
		return strings.TrimSpace("retold " + e.Text)
	case event.Forked:
		return fmt.Sprintf("goes on from %d records of %s", e.Base.Records, e.Base.Session)
	case event.Delegated:
		return "at work: " + cmp.Or(e.Subagent.ID, e.Subagent.Call)
	case event.Reported:
		return "done: " + cmp.Or(e.Subagent.ID, e.Subagent.Call)
	case event.Puzzled:
		return "not understood: " + e.Text
	case event.Omitted:
		return "omitted: " + e.Text
	}
	return fmt.Sprint("event of kind ", e.Kind)
}

func describeGap(g *event.Gap) string {
	p := phrase{"gap: " + g.Name}
	p.add(g.Message == "", "closed")
	p.add(g.NoStarts, "no starts")
	p.add(g.NoUpdates, "no updates")
	p.add(g.NoWork, "no work")
	return strings.Join(p, ", ")
}

func describeCall(c *event.Call) string {
	if c.Step == replay.TaskStep {
		return "task"
	}
	p := phrase{fmt.Sprintf("%s: %s", c.Step, c.Title)}
	p.add(c.Dir != "", "in %s", c.Dir)
	p.add(c.Aside, "(aside)")
	p.add(c.Strange, "(unknown tool)")
	return strings.Join(p, " ")
}

// Call words a call with what it did, as in `command: make → failed, exit 1, "FAIL"` or "edit: a → ok, a +2 -1".
func Call(c *event.Call, answer event.Answer) string {
	return describeAnswered(c, new(answer.Read(c)), answer)
}

func describeAnswered(c *event.Call, r *event.Result, answer event.Answer) string {
	p := phrase{describeCall(c) + " → " + cmp.Or(string(r.Fault), "ok")}
	p.add(r.Unclear, "not understood")
	p.add(r.AgentID != "", "agent %s", r.AgentID)
	p.add(r.Cancelled, "cancelled")
	p.add(r.Exit != 0, "exit %d", r.Exit)
	p.add(r.ExitUnknown && r.Fault == "", "exit unknown")
	p.add(r.Shows != "", "shows %s", r.Shows)
	for _, f := range r.Files {
		p.add(true, "%s +%d -%d", f.Path, f.Added, f.Removed)
	}
	switch {
	case r.Job != nil:
		p.add(true, "job %s %s", r.Job.ID, r.Job.Status)
	case c.Step == replay.CommandStep:
		p.add(answer.Output() != "", "%q", answer.Output())
	case c.Step == replay.TaskStep && r.Fault != "":
		p.add(r.Reason != "", "%s", r.Reason)
	case c.Step == replay.TaskStep:
		p.add(true, "%s", describeChange(r.Change))
	}
	return strings.Join(p, ", ")
}

var ops = map[event.Op]string{
	event.Create: "create", event.Update: "update", event.Get: "get", event.List: "list",
	event.Replace: "replace", event.Unread: "unread", event.NewList: "new list",
}

// describeChange words a change with its tasks, as in "replace [Code completed] [Test pending]".
func describeChange(c *event.Change) string {
	p := phrase{ops[c.Op]}
	for _, t := range append([]event.Task{c.Task}, c.Tasks...) {
		if t.Refine != nil {
			t.Subject = t.Refine("").Subject
		}
		var task phrase
		task.add(t.ID != "", "#%s", t.ID)
		task.add(t.Subject != nil, "%s", *cmp.Or(t.Subject, new("")))
		task.add(t.Status != "", "%s", t.Status)
		task.add(t.BlockedBy != nil, "after #%s", strings.Join(t.BlockedBy, " #"))
		p.add(task != nil, "[%s]", strings.Join(task, " "))
	}
	p.add(c.Delete, "deleted")
	p.add(c.Uncertain, "uncertain")
	p.add(c.ByID && c.Confirms, "confirmed")
	return strings.Join(p, " ")
}
