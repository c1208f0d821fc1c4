package format

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Use is one call of a tool, with as much of its result as is known. A reader
// that can describe its calls as Uses gets their events, bodies and edits from here.
type Use struct {
	// Call's Title is made from its input if it is left empty. A command's is its command line.
	event.Call
	// Result's Files are counted from Changes.
	event.Result
	Printed string
	Changes []event.Edit
}

// Fail marks the use as one that went wrong, or as refused if it is a task call or never ran.
func (u *Use) Fail(reason string, neverRan bool) {
	u.Fault, u.Reason, u.Printed = replay.Failed, text.FirstLine(reason), cmp.Or(u.Printed, reason)
	if neverRan || u.Step == replay.TaskStep {
		u.Fault = replay.Refused
	}
}

// Exited takes a command's status, which is nil if the transcript lacks it.
func (u *Use) Exited(status *int) {
	if u.ExitUnknown = status == nil; status != nil && *status != 0 {
		u.Fault, u.Exit = replay.Failed, *status
	}
}

// Plan makes the use a write of a whole list, and returns a function that adds an item to it.
func (u *Use) Plan() (add func(subject string, status replay.Status)) {
	u.Step, u.Change = replay.TaskStep, &event.Change{Op: event.Replace}
	return func(subject string, status replay.Status) {
		if !status.Valid() {
			status = replay.Pending
		}
		u.Change.Tasks = append(u.Change.Tasks, event.Task{Subject: &subject, Status: status})
	}
}

// Edit makes the use one that changes files.
func (u *Use) Edit(edits ...event.Edit) {
	edits = slices.DeleteFunc(edits, func(e event.Edit) bool { return e.Path == "" })
	if u.Step, u.Title, u.Changes = replay.EditStep, "(no file named)", edits; len(edits) > 0 {
		u.Title = cmp.Or(edits[0].MovedTo, edits[0].Path, u.Title)
	}
}

func (u *Use) call() *event.Call {
	c := u.Call
	if c.Step == replay.CommandStep && strings.TrimSpace(c.Title) == "" {
		c.Step, c.Strange = replay.ToolStep, true
	}
	c.Strange = c.Strange || c.Step == replay.EditStep && len(u.Changes) == 0
	if c.Step = cmp.Or(c.Step, replay.ToolStep); strings.TrimSpace(c.Title) == "" && c.Step != replay.TaskStep {
		c.Title = Title(c.Tool, c.Input)
	}
	return &c
}

// Body returns the full content of the use's step.
func (u *Use) Body() replay.Body {
	body := replay.Body{Output: u.Printed}
	switch u.Step {
	case replay.CommandStep:
		body.Command = u.Title
	case replay.EditStep:
		for i := range u.Changes {
			body.Diffs = append(body.Diffs, Unified(&u.Changes[i]))
		}
		if len(body.Diffs) == 1 || u.Fault != "" {
			body.Diff, body.Diffs = strings.Join(body.Diffs, "\n"), nil
		}
		if u.Fault == "" && body.Diff+strings.Join(body.Diffs, "") != "" {
			body.Output = ""
		}
	case replay.AgentStep:
		body.Text, body.Input = u.Prompt, Fields(u.Input, "prompt")
	default:
		body.Input = Fields(u.Input, "")
	}
	return body
}

// An answer makes its Use once fold has found the call.
type answer struct {
	make func(*event.Call) *Use
	use  *Use
	size int
}

func (a *answer) Read(c *event.Call) event.Result {
	a.use = a.make(c)
	result := a.use.Result
	if c.Step == replay.TaskStep && result.Change == nil {
		result.Change, result.Fault = &event.Change{}, replay.Refused
	}
	for i := range a.use.Changes {
		if e := &a.use.Changes[i]; result.Fault == "" && e.Op != event.Seen {
			result.Files = append(result.Files, Count(e))
		}
	}
	return result
}

func (a *answer) Output() string                 { return a.use.Printed }
func (a *answer) Edits(*event.Call) []event.Edit { return a.use.Changes }

// Keep has nothing to copy, since rawjson.Decode makes strings of its own.
func (a *answer) Keep() int { return a.size }
