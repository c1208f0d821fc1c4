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
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"

	json "github.com/goccy/go-json"
)

// Format is all three of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "gemini", Name: "Gemini CLI", RecordWith: "--output-format stream-json",
		EnableTasks: "Gemini 2.5 has write_todos. " +
			"Gemini 3 keeps a list only with experimental.taskTracker set in settings.json.",
		Layout: layout,
		Homes:  []format.Home{{Variable: "GEMINI_CLI_HOME", Sessions: []string{".gemini/tmp", ".cache/.gemini/tmp"}}},
	}
}

// A record is a line of a stream, a saved message, or the header of a chat.
type record struct {
	Type, ID, Timestamp     string
	Content, DisplayContent json.RawMessage
	Model                   string

	SessionID, ProjectHash, Summary, Kind string
	RewindTo                              *string         `json:"$rewindTo"`
	Set                                   json.RawMessage `json:"$set"`
	Patch                                 json.RawMessage `json:"$patch"`
	Thoughts                              []struct{ Subject, Description string }
	Tokens                                tokens
	ToolCalls                             []savedCall

	Session        string `json:"session_id"`
	Role, Severity string
	Message        json.RawMessage
	Delta          bool
	Tool           string `json:"tool_name"`
	ToolID         string `json:"tool_id"`
	Parameters     json.RawMessage
	Status, Output string
	Error          struct{ Type, Message string }
	Stats          *stats
}

func (Format) NewReader(fileName string, emit func(*event.Event)) format.Reader {
	return &reader{
		Emitter: format.Emitter{Emit: emit}, fileName: fileName,
		seen: map[string]bool{}, prompts: map[string]bool{},
	}
}

type reader struct {
	format.Emitter
	turns, created int
	answered       bool // since the model last spoke

	fileName string
	// Of a saved chat
	firstID string
	seen    map[string]bool // the ids of its messages
	prompts map[string]bool // their first lines
	// restating is set from a compaction's summary until the history that it kept has been written again.
	restating bool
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
	case rec.RewindTo != nil:
		if !r.seen[*rec.RewindTo] { // Gemini CLI then drops them all
			rec.RewindTo = &r.firstID
		}
		r.RewindTo(*rec.RewindTo, event.FilesMaybeRestored)
	case rec.Patch != nil:
		r.restating = false
	case rec.Set != nil:
		r.set(c, rec.Set)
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
	if r.CwdHash = header.ProjectHash; header.Kind == "subagent" {
		r.Session, r.Agent.ID = parentOf(project.Slashed(r.fileName)), header.SessionID
	}
	r.name(header.Summary)
	for _, r.At.Item = range messages {
		var m record
		rawjson.Decode(r.At.Item.Of(c.JSON), &m)
		r.message(&m, true)
	}
	return frame.Taken
}

// set reads a change to a chat's header. One that has messages restates the whole history, which is news only if none
// came before it.
func (r *reader) set(c format.Record, change json.RawMessage) {
	var header struct{ Summary string }
	head, messages := format.Head(change, "messages")
	rawjson.Decode(head, &header)
	r.name(header.Summary)
	if start := bytes.Index(c.JSON, change); len(r.prompts) == 0 && start >= 0 {
		for _, span := range messages {
			var m record
			r.At.Item = frame.Span{From: int32(start) + span.From, To: int32(start) + span.To}
			if rawjson.Decode(span.Of(change), &m); !r.seen[m.ID] {
				r.message(&m, false)
			}
		}
	}
	r.restating = r.restating && messages == nil
}

func (r *reader) name(summary string) {
	if r.Agent.ID != "" {
		summary = "" // it is the subagent's report
	}
	r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = summary, true })
}

var (
	streamGap = event.Gap{
		Name: "gemini",
		Message: "A Gemini CLI stream has no exit statuses, and does not say what a file held " +
			"or where an edit was made. The saved chat in ~/.gemini/tmp has those.",
	}
	trackerGap = event.Gap{
		Name: "gemini tracker", NoUpdates: true,
		Message: "It does not say which task got which id either, so the tracker's updates are not applied.",
	}
)

// stream reads a record, and reports whether it is a stream's.
func (r *reader) stream(rec *record) bool {
	hasText := bytes.HasPrefix(rec.Content, []byte(`"`))
	switch own := map[string]bool{
		"init": rec.Session != "", "message": rec.Role != "" && hasText, "tool_use": rec.ToolID != "",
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
		r.Answered(rec.ToolID, func(c *event.Call) *format.Use {
			return r.numbered(rec.answer(callOf(c.ID, c.Tool, c.Input)))
		})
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
		r.meterStats(rec.Stats)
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
	case step.Tool != "" && call.Type == "user":
		return call.usersCommand(), &call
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
