// Package notebook is a made-up format, and the example of the guide to adding
// a reader. Only its test registers it. A transcript is one JSON document:
//
//	{"notebook": ID, "folder": CWD, "entries": [ENTRY, …]}
//
// An entry is a prompt, a whole plan, a command with its output and no status,
// or a patch of several files.
package notebook

import (
	"cmp"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// Format is the made-up agent's.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "notebook", Name: "Notebook", RecordWith: "--save", EnableTasks: "Run it with --plan.",
	}
}

func (Format) RoleOf(string) format.Role { return format.Candidate }

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader { return reader(emit) }

type entry struct {
	Asked   string
	Plan    []struct{ Text, State string }
	Run     string
	Printed string
	Patch   []struct{ File, Diff string }
}

type reader func(*event.Event)

func (emit reader) Read(record format.Record) frame.Verdict {
	var head struct{ Notebook, Folder string }
	if !rawjson.Decode(record.JSON, &head) {
		return frame.Invalid
	} else if head.Notebook == "" {
		return frame.Foreign
	}
	for record.At.Item = range frame.Items(record.JSON, "entries") {
		var e entry
		rawjson.Decode(record.At.Item.Of(record.JSON), &e)
		base := event.Event{At: record.At, Session: head.Notebook, Cwd: head.Folder}
		if e.Asked != "" {
			base.Kind, base.Step, base.Text = event.Said, replay.PromptStep, e.Asked
			emit(&base)
			continue
		}
		call, answer := base, base
		call.Kind, call.Call = event.Called, e.call(fmt.Sprint(head.Notebook, record.At.Item.From))
		answer.Kind, answer.CallID, answer.Answer = event.Answered, call.Call.ID, &e
		emit(&call)
		emit(&answer)
	}
	return frame.Taken
}

func (e *entry) call(id string) *event.Call {
	switch {
	case e.Plan != nil:
		return &event.Call{ID: id, Tool: "plan", Step: replay.TaskStep}
	case e.Patch != nil:
		return &event.Call{ID: id, Tool: "patch", Step: replay.EditStep, Title: e.Patch[0].File}
	}
	return &event.Call{ID: id, Tool: "run", Step: replay.CommandStep, Title: e.Run}
}

var statuses = map[string]replay.Status{
	"doing": replay.InProgress, "done": replay.Completed, "dropped": replay.Cancelled,
}

func (e *entry) Read(*event.Call) event.Result {
	result := event.Result{ExitUnknown: true, Change: &event.Change{Op: event.Replace}}
	for _, item := range e.Plan {
		status := cmp.Or(statuses[item.State], replay.Pending)
		result.Change.Tasks = append(result.Change.Tasks, event.Task{Subject: &item.Text, Status: status})
	}
	for _, p := range e.Patch {
		added, removed := int32(strings.Count(p.Diff, "\n+")), int32(strings.Count(p.Diff, "\n-"))
		result.Files = append(result.Files, replay.FileChange{Path: p.File, Added: added, Removed: removed})
	}
	return result
}

func (e *entry) Output() string { return e.Printed }

func (e *entry) Edits(*event.Call) (edits []event.Edit) {
	for _, p := range e.Patch {
		edits = append(edits, event.Edit{Path: p.File, Hunks: replay.ParseHunks(p.Diff)})
	}
	return edits
}

// Keep has nothing to copy, since rawjson.Decode makes strings of its own.
func (e *entry) Keep() int { return len(e.Printed) }

func (Format) Body(_ *replay.Step, first, _ format.Record) replay.Body {
	var e entry
	rawjson.Decode(first.JSON, &e)
	body := replay.Body{Text: e.Asked, Command: e.Run, Output: e.Printed}
	for _, p := range e.Patch {
		body.Diffs = append(body.Diffs, p.Diff)
	}
	return body
}

func (Format) Edits(_ *replay.Step, first, _ format.Record) []event.Edit {
	var e entry
	rawjson.Decode(first.JSON, &e)
	return e.Edits(nil)
}
