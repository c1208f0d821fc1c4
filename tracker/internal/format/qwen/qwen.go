// Package qwen reads the chats that Qwen Code saves, and its stream. A saved line has Claude Code's envelope around
// Gemini's parts, and the stream is in Claude Code's form but for its first line. The tools are Qwen Code's own.
package qwen

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Format is both of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "qwen", Name: "Qwen Code", RecordWith: "--output-format stream-json",
		EnableTasks: "From Qwen Code 0.24 on, todo_write needs tools.todoWrite.enabled set to true in settings.json.",
		Homes:       []format.Home{{Default: ".qwen", Sessions: []string{"projects"}}},
	}
}

func (Format) RoleOf(name string) format.Role {
	if strings.Contains(name, "/.qwen/projects/") && !format.HasExtension(name, ".jsonl") {
		return format.Clutter
	}
	return format.Candidate
}

// A record is a line of either form.
type record struct {
	Type, Subtype, UUID, Cwd, Model string
	Message                         struct {
		ID, Model  string
		Parts      []part
		Content    []block
		StopReason string `json:"stop_reason"`
		Usage      streamTokens
	}

	// Of a saved chat
	SessionID, Timestamp, GitBranch, Provenance, AgentID string
	UsageMetadata                                        savedTokens
	ToolCallResult                                       savedResult
	SystemPayload                                        json.RawMessage

	// Of a stream
	Session    string `json:"session_id"`
	Version    string `json:"qwen_code_version"`
	ParentCall string `json:"parent_tool_use_id"`
	Tools      []string
	DurationMS int64 `json:"duration_ms"`
	Usage      streamTokens
	Error      struct{ Message string }
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}}
}

type reader struct {
	format.Emitter
	ids format.CallIDs
	// marksFailures is set if the stream is of a version that calls a failing command an error.
	marksFailures bool
	replies       int // how many the model has finished in a stream
}

func (r *reader) Read(c format.Record) frame.Verdict {
	if r.Session == "" && !format.Mentions(c.JSON, "parts", "systemPayload", "qwen_code_version") {
		return frame.Foreign
	}
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	r.At, r.Key, r.Turn, r.Tokens = c.At, 0, "", 0
	isOfChat := rec.Message.Parts != nil || rec.SystemPayload != nil || rec.SessionID == r.Session
	switch {
	case rec.SessionID != "" && rec.UUID != "" && isOfChat:
		r.saved(&rec)
	// Only the first line tells a stream from Claude Code's. A line of one of that has its own session.
	case rec.Version != "" && rec.Subtype == "init", r.Stream && rec.Session == r.Session && rec.Type != "":
		r.streamed(&rec)
	default:
		return frame.Foreign
	}
	return frame.Taken
}

// answer emits a result, which a function gives to its call.
func (r *reader) answer(callID string, complete func(*format.Use) *format.Use) {
	r.Answered(r.ids.Latest(callID), func(c *event.Call) *format.Use {
		return complete(callOf(c.ID, c.Tool, c.Input))
	})
}

// contentAt returns a record, and the part or the block that its place names.
func contentAt(c format.Record) (rec *record, p part, b block) {
	rec = &record{}
	rawjson.Decode(c.JSON, rec)
	if i := int(c.At.Block); i < len(rec.Message.Parts) {
		p = rec.Message.Parts[i]
	} else if i < len(rec.Message.Content) {
		b = rec.Message.Content[i]
	}
	return rec, p, b
}

func useAt(first, result format.Record) *format.Use {
	_, p, b := contentAt(first)
	u := callOf(b.ID, b.Name, b.Input)
	if call := p.FunctionCall; call != nil {
		u = callOf(call.ID, call.Name, call.Args)
	}
	if answer, p, b := contentAt(result); p.FunctionResponse != nil {
		answer.ToolCallResult.complete(u, &p)
	} else if b.CallID != "" {
		b.complete(u, true)
	}
	return u
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	if step.Tool != "" || first.JSON == nil {
		return useAt(first, result).Body()
	}
	rec, p, b := contentAt(first)
	if rec.Type == "user" {
		return replay.Body{Text: rec.typed()}
	}
	return replay.Body{Text: cmp.Or(p.Text, b.Text, b.Thinking, rec.Error.Message, rec.bookkeeping().UIEvent.Error)}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return useAt(first, result).Changes
}

// typed returns the words of a message from the user's side, without the files and reminders that were added to them.
func (rec *record) typed() string {
	var texts []string
	for _, p := range rec.Message.Parts {
		texts = append(texts, p.Text)
	}
	for _, b := range rec.Message.Content {
		texts = append(texts, b.Text)
	}
	words, _, _ := strings.Cut(strings.Join(texts, "\n"), "--- Content from referenced files ---")
	return strings.TrimSpace(reminder().ReplaceAllString(words, ""))
}

var reminder = text.Pattern(`(?s)<system-reminder>.*?</system-reminder>`)
