// Package gemini reads Gemini CLI's stream-json, and its saved chats as lines or as one document.
package gemini

import (
	"bytes"
	"cmp"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"

	json "github.com/goccy/go-json"
)

// Format is all three of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "gemini", Name: "Gemini CLI", RecordWith: "--output-format stream-json",
		EnableTasks: "Gemini 2.5 has write_todos. Gemini 3 keeps a list only with experimental.taskTracker set in settings.json.",
		Home:        format.Home{Variable: "GEMINI_CLI_HOME", Sessions: []string{".gemini/tmp"}},
	}
}

func (Format) RoleOf(name string) format.Role {
	if strings.Contains(name, "/.gemini/tmp/") && !strings.Contains(name, "/chats/") {
		return format.Clutter
	}
	return format.Candidate
}

// A record is a line of a stream, a saved message, or the header of a chat.
type record struct {
	Type, ID, Timestamp string
	Content             json.RawMessage
	Model               string

	SessionID, ProjectHash, Summary string
	Set                             *struct{ Summary string } `json:"$set"`
	Patch                           json.RawMessage           `json:"$patch"`
	Thoughts                        []struct{ Subject, Description string }
	Tokens                          struct{ Input int }
	ToolCalls                       []savedCall

	Session        string `json:"session_id"`
	Role, Severity string
	Message        json.RawMessage
	Delta          bool
	Tool           string `json:"tool_name"`
	ToolID         string `json:"tool_id"`
	Parameters     json.RawMessage
	Status, Output string
	Error          struct{ Type, Message string }
	Stats          *struct {
		Input      int   `json:"input_tokens"`
		DurationMS int64 `json:"duration_ms"`
	}
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}}
}

type reader struct {
	format.Emitter
	turns, created int
	answered       bool // since the model last spoke
}

func (r *reader) Read(c format.Record) frame.Verdict {
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	r.At, r.Key, r.Turn, r.Tokens = c.At, 0, "", 0
	switch {
	case bytes.Contains(c.Stub, []byte(`"messages"`)) || bytes.Contains(c.Stub, []byte(`"$`)):
		return frame.Foreign
	case rec.SessionID != "" && rec.ProjectHash != "":
		r.ReadCut(c)
	case rec.Set != nil || rec.Patch != nil:
		r.name(cmp.Or(rec.Set, &struct{ Summary string }{}).Summary)
	case !r.message(&rec, false) && !r.stream(&rec):
		return frame.Foreign
	}
	return frame.Taken
}

// ReadCut reads a chat's header, and the messages in it if it is one document.
func (r *reader) ReadCut(c format.Record) frame.Verdict {
	var header record
	head, messages := format.Head(c.JSON, "messages")
	if rawjson.Decode(head, &header); header.SessionID == "" || header.ProjectHash == "" {
		return frame.Foreign
	}
	r.At, r.Session, r.Stream = c.At, header.SessionID, false
	r.CwdHash = header.ProjectHash
	r.name(header.Summary)
	for _, r.At.Item = range messages {
		var m record
		rawjson.Decode(r.At.Item.Of(c.JSON), &m)
		r.message(&m, true)
	}
	return frame.Taken
}

func (r *reader) name(summary string) {
	r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = summary, true })
}

var (
	streamGap = event.Gap{
		Name:    "gemini",
		Message: "A Gemini CLI stream has no exit statuses, and does not say what a file held or where an edit was made. The saved chat in ~/.gemini/tmp has those.",
	}
	trackerGap = event.Gap{
		Name: "gemini tracker", NoUpdates: true,
		Message: "It does not say which task got which id either, so the tracker's updates are not applied.",
	}
)

// stream reads a record, and reports whether it is a stream's.
func (r *reader) stream(rec *record) bool {
	switch own := map[string]bool{
		"init": rec.Session != "", "message": rec.Role != "" && bytes.HasPrefix(rec.Content, []byte(`"`)), "tool_use": rec.ToolID != "",
		"tool_result": rec.ToolID != "", "error": rec.Severity != "", "result": rec.Status != "",
	}; {
	case !own[rec.Type] || rec.Timestamp == "":
		return false
	case !r.Stream:
		r.Stream = true
		r.Lack(streamGap)
	}
	if r.SetTime(rec.Timestamp); r.answered && rec.Type != "tool_result" {
		r.turns, r.answered = r.turns+1, false
	}
	switch r.Turn = strconv.Itoa(r.turns); rec.Type {
	case "init":
		r.Session, r.Model, r.answered = rec.Session, rec.Model, true
		r.Send(event.Began, nil)
	case "message":
		if prose := rawjson.String(rec.Content); rec.Role == "user" {
			r.Turn = ""
			r.Say(replay.PromptStep, prose)
		} else if rec.Delta {
			r.SayMore(replay.ReplyStep, prose)
		} else {
			r.Say(replay.ReplyStep, prose)
		}
	case "tool_use":
		if rec.Tool == "tracker_update_task" {
			r.Lack(trackerGap)
		}
		r.Called(callOf(rec.ToolID, rec.Tool, rec.Parameters))
	case "tool_result":
		r.answered = true
		r.Answered(rec.ToolID, func(c *event.Call) *format.Use { return r.numbered(rec.answer(callOf(c.ID, c.Tool, c.Input))) })
	case "error":
		r.Say(replay.MessageStep, rawjson.String(rec.Message))
	case "result":
		r.result(rec)
	}
	return true
}

// numbered gives a new task of a stream an id, since the stream has none.
func (r *reader) numbered(u *format.Use) *format.Use {
	if u.Change != nil && u.Change.Op == event.Create && u.Fault == "" {
		r.created++
		u.Change.Task.ID = strconv.Itoa(r.created)
	}
	return u
}

func (r *reader) result(rec *record) {
	end := event.End{Ending: replay.Finished, Reason: rec.Error.Message}
	switch {
	case strings.Contains(rec.Error.Type, "TurnLimit"):
		end = event.End{Ending: replay.TurnLimit}
	case strings.Contains(rec.Error.Type, "Cancel"):
		end = event.End{Ending: replay.Interrupted}
	case rec.Status != "success":
		end.Ending = replay.Errored
	}
	if r.Turn, r.answered = "usage "+r.Turn, true; rec.Stats != nil {
		end.DurationMS = rec.Stats.DurationMS
		r.Count(rec.Stats.Input)
	}
	r.End(end)
}

// answer completes a call with a stream's result, which is for display.
func (rec *record) answer(u *format.Use) *format.Use {
	u.Printed = rec.Output
	switch {
	case rec.Status == "":
	case rec.Status != "success":
		u.Fail(cmp.Or(rec.Error.Message, rec.Output), neverRan[rec.Error.Type])
	case u.Step == replay.CommandStep:
		u.Exited(nil)
	case u.Step == replay.TaskStep && u.Change.Op == event.Update:
		u.Change = &event.Change{Op: event.Unread, Cause: "Updated a task, but the stream does not say which"}
	}
	return u
}

var neverRan = map[string]bool{"invalid_tool_params": true, "tool_not_registered": true, "policy_violation": true}

func useAt(step *replay.Step, first, result format.Record) (*format.Use, *record) {
	var call, answer record
	rawjson.Decode(first.JSON, &call)
	rawjson.Decode(result.JSON, &answer)
	switch {
	case call.ToolID != "" || answer.ToolID != "":
		return answer.answer(callOf(call.ToolID, call.Tool, call.Parameters)), &call
	case int(result.At.Block) < len(answer.ToolCalls):
		return answer.ToolCalls[result.At.Block].use(), &call
	case step.Tool != "" && int(first.At.Block) < len(call.ToolCalls):
		return call.ToolCalls[first.At.Block].use(), &call
	}
	return nil, &call
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	u, rec := useAt(step, first, result)
	if u != nil {
		return u.Body()
	} else if step.Kind == replay.ThinkingStep {
		return replay.Body{Text: rec.thinking()}
	}
	return replay.Body{Text: rec.prose() + rawjson.String(rec.Message) + rec.Error.Message}
}

func (Format) Edits(step *replay.Step, first, result format.Record) []event.Edit {
	u, _ := useAt(step, first, result)
	return cmp.Or(u, &format.Use{}).Changes
}
