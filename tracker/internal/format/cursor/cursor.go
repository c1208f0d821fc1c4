// Package cursor reads the stream-json of Cursor's CLI, and the transcripts that Cursor saves.
package cursor

import (
	"cmp"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// Format is both of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "cursor", Name: "Cursor", RecordWith: "-p --output-format stream-json",
		EnableTasks: "Cursor keeps one when the model chooses to. Ask it to keep a todo list.",
		Homes:       []format.Home{{Default: ".cursor", Sessions: []string{"projects"}}},
		Layout:      layout,
	}
}

type record struct {
	Type, Subtype, UUID string
	Role, Status        string // in a saved transcript
	Error               json.RawMessage
	Session             string `json:"session_id"`
	Time                int64  `json:"timestamp_ms"`
	Turn                string `json:"model_call_id"`

	Cwd, Model, APIKeySource string
	Tools                    json.RawMessage
	Message                  struct{ Content []block }
	Text                     string

	CallID string                     `json:"call_id"`
	Call   map[string]json.RawMessage `json:"tool_call"`

	IsError    bool   `json:"is_error"`
	DurationMS int64  `json:"duration_ms"`
	RequestID  string `json:"request_id"`
	Result     string
	Usage      usage
}

func (rec *record) prose() string {
	prose := rec.Text
	for _, part := range rec.Message.Content {
		prose += part.Text
	}
	return prose
}

func (Format) NewReader(fileName string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, fileName: fileName}
}

type reader struct {
	format.Emitter
	pieces strings.Builder // of the reply that is coming in, which can come again whole
	todos  []todo
	// Of a saved transcript
	fileName          string
	begun, showsCalls bool
}

// claims tells Cursor's records from Claude Code's, which some resemble.
// Those all have a uuid, and their init lists the tools.
func (r *reader) claims(rec *record) bool {
	if rec.Session == "" || rec.UUID != "" || rec.Type == "" {
		return false
	}
	isOwnInit := rec.Subtype == "init" && rec.APIKeySource != "" && rec.Tools == nil
	isOwnResult := rec.Type == "result" && rec.RequestID != ""
	return rec.Session == r.Session || rec.Time != 0 || rec.Call != nil || isOwnInit || isOwnResult
}

func (r *reader) Read(c format.Record) frame.Verdict {
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	} else if r.isSaved(&rec) {
		r.saved(&rec, c.At)
		return frame.Taken
	} else if !r.claims(&rec) {
		return frame.Foreign
	}
	r.At, r.Session, r.Time, r.Turn, r.Key, r.Stream = c.At, rec.Session, rec.Time, rec.Turn, 0, true
	switch prose := rec.prose(); rec.Type {
	case "system":
		r.Cwd, r.Model = cmp.Or(r.Cwd, rec.Cwd), cmp.Or(rec.Model, r.Model)
		r.Send(event.Began, nil)
	case "user":
		r.Say(replay.PromptStep, prose)
	case "thinking":
		r.SayMore(replay.ThinkingStep, prose)
	case "assistant":
		if rec.Time != 0 && rec.Turn == "" {
			r.pieces.WriteString(prose)
			r.SayMore(replay.ReplyStep, prose)
			break
		} else if prose != r.pieces.String() {
			r.Say(replay.ReplyStep, prose)
		}
		r.pieces.Reset()
	case "tool_call":
		if u := rec.use(); rec.Subtype == "completed" {
			r.Used(r.merged(u, rec.tool()))
		} else {
			r.Called(u)
		}
	case "result":
		end := event.End{Ending: replay.Finished, DurationMS: rec.DurationMS}
		if rec.IsError || rec.Subtype != "success" {
			end.Ending, end.Reason = replay.Errored, text.FirstLine(rec.Result)
		}
		r.Turn = "usage " + rec.RequestID
		r.meter(&rec)
		r.End(end)
	}
	return frame.Taken
}

// useAt returns a step's call. A failed one's result can lack its arguments.
func useAt(first, result format.Record) (*format.Use, *record) {
	var call, answer record
	rawjson.Decode(first.JSON, &call)
	rawjson.Decode(result.JSON, &answer)
	if blocks := call.Message.Content; call.Role != "" && int(first.At.Block) < len(blocks) {
		b := &blocks[first.At.Block]
		if b.Type == "tool_use" {
			return b.use(), &call
		}
		return nil, &record{Text: b.prose(call.Role)}
	} else if call.Call == nil {
		return nil, &call
	}
	t := call.tool()
	t.Result = answer.tool().Result
	return t.use(call.CallID), &call
}

func (Format) Body(_ *replay.Step, first, result format.Record) replay.Body {
	u, rec := useAt(first, result)
	if u != nil {
		return u.Body()
	}
	return replay.Body{Text: rec.prose()}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	u, _ := useAt(first, result)
	return cmp.Or(u, &format.Use{}).Changes
}
