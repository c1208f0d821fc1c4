// Package pi reads the sessions that the coding agent Pi saves, and its stream, which has the same messages.
package pi

import (
	"cmp"
	"strconv"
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
		Producer: "pi", Name: "Pi", RecordWith: "--mode json",
		EnableTasks: "Pi has no list of its own. That of its example extension, todo.ts, is read.",
		Homes: []format.Home{
			{Variable: "PI_CODING_AGENT_DIR", Default: ".pi/agent", Sessions: []string{"sessions"}},
		},
	}
}

func (Format) RoleOf(string) format.Role { return format.Candidate }

// A record is the header of a session, one of its saved entries, or a line of a stream.
type record struct {
	Type, ID, Timestamp, Cwd string
	ParentID                 json.RawMessage // null for the first entry, and missing in a stream
	Message                  *message
	Name, Summary            string // of the session, and of a compaction or a branch
}

type message struct {
	Role, Model, ResponseID  string
	Content                  json.RawMessage
	Timestamp, DurationMS    int64
	StopReason, ErrorMessage string
	Usage                    struct {
		replay.Usage
		Cost struct{ Total float64 }
	}

	ToolCallID, ToolName string
	IsError              bool
	Details              details

	// Of a command that the user ran
	Command, Output string
	ExitCode        *int
}

type block struct {
	Type, Text, Thinking, ID, Name string
	Arguments                      json.RawMessage
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}}
}

type reader struct {
	format.Emitter
	begun bool
	tree  tree
	ids   format.CallIDs
	cost  float64
}

var (
	streamTypes = text.SetOf(`agent_start agent_end agent_settled turn_start turn_end message_start message_update
		message_end tool_execution_start tool_execution_update tool_execution_end compaction_start compaction_end
		auto_compaction_start auto_compaction_end auto_retry_start auto_retry_end queue_update`)
	listGap   = event.Gap{Name: "pi list", NoStarts: true, Message: "Pi's list cannot show a task in progress."}
	streamGap = event.Gap{
		Name: "pi",
		Message: "A Pi stream does not show where the user went back in the conversation. " +
			"The session that it saves in ~/.pi/agent/sessions does.",
	}
)

func (r *reader) Read(c format.Record) frame.Verdict {
	if !r.begun && !format.Mentions(c.JSON, "session", "parentId", "agent_start", "message_end") {
		return frame.Foreign
	}
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	r.At, r.Key, r.Turn, r.Tokens = c.At, 0, "", 0
	switch isEntry := rec.ParentID != nil && rec.ID != "" && !strings.Contains(rec.Type, "."); {
	case rec.Type == "session" && rec.ID != "" && rec.Cwd != "":
		r.Session, r.Cwd = rec.ID, cmp.Or(r.Cwd, rec.Cwd)
		r.SetTime(rec.Timestamp)
	case isEntry && (r.begun || rec.Message != nil && rec.Message.Role != ""):
		r.entry(&rec, c.JSON)
	case streamTypes.Has(rec.Type) && (r.begun || rec.Type == "agent_start" || rec.Type == "message_end"):
		r.streamed(&rec)
	default:
		return frame.Foreign
	}
	r.begun = true
	return frame.Taken
}

func (r *reader) entry(rec *record, line []byte) {
	r.SetTime(rec.Timestamp)
	if !r.enter(rec.ID, rawjson.String(rec.ParentID)) {
		return
	}
	switch r.Identify(rec.Timestamp, rec.ID); { // which a fork's copy of the entry has too
	case rec.Message != nil:
		r.message(rec.Message)
	case rec.Type == "compaction":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case rec.Type == "branch_summary":
		r.Say(replay.MessageStep, "Summary of the branch that was left")
	case rec.Type == "session_info":
		r.Send(event.Titled, func(e *event.Event) { e.Text = rec.Name })
	case !strings.HasPrefix(rec.Type, "custom") && format.MayHoldWork(line):
		r.Puzzle(rec.Type)
	}
}

// streamed reads a line of a stream. Each message is whole in message_end, and the other lines repeat it.
func (r *reader) streamed(rec *record) {
	if !r.Stream {
		r.Stream = true
		r.Lack(streamGap)
	}
	if m := rec.Message; rec.Type == "message_end" && m != nil {
		if r.Time = m.Timestamp; m.Role == "assistant" { // whose time is that of the request
			r.Time += m.DurationMS
		}
		if m.Timestamp > 0 {
			r.Identify(r.Session, m.Role, m.ToolCallID, strconv.FormatInt(m.Timestamp, 10), string(m.Content))
		}
		r.message(m)
	} else if strings.HasSuffix(rec.Type, "compaction_end") {
		r.Say(replay.CompactionStep, "Conversation compacted")
	}
}

func (r *reader) message(m *message) {
	switch m.Role {
	case "user":
		r.Say(replay.PromptStep, format.TextOf(m.Content))
	case "assistant":
		r.assistant(m)
	case "toolResult":
		if m.ToolName == listTool && m.Details.Todos != nil {
			r.Lack(listGap)
			r.keepList(m.Details.list())
		}
		r.Answered(r.ids.Latest(m.ToolCallID), func(c *event.Call) *format.Use {
			return m.complete(callOf(c.ID, c.Tool, c.Input))
		})
	case "bashExecution":
		r.Used(m.usersCommand())
	}
}

var endings = map[string]replay.Ending{"stop": replay.Finished, "error": replay.Errored, "aborted": replay.Interrupted}

func (r *reader) assistant(m *message) {
	r.Model, r.Turn = cmp.Or(m.Model, r.Model), m.ResponseID+strconv.FormatInt(m.Timestamp, 10)
	r.Tokens = int(m.Usage.Input + m.Usage.CacheRead + m.Usage.CacheWrite)
	ending, called := endings[m.StopReason], false
	for i, b := range m.blocks() {
		r.At.Block = int32(i)
		r.Say(replay.ThinkingStep, b.Thinking)
		r.Say(replay.ReplyStep, b.Text)
		// The calls of a reply that was broken off are never run.
		if b.Type == "toolCall" && ending != replay.Errored && ending != replay.Interrupted {
			key := r.Key
			r.Called(callOf(r.ids.OfCall(b.ID, r.Turn), b.Name, b.Arguments))
			r.Key, called = key, true
		}
	}
	r.Meter(event.Meter{Usage: m.Usage.Usage})
	if m.Usage.Cost.Total > 0 {
		r.cost += m.Usage.Cost.Total
		r.Send(event.Costed, func(e *event.Event) { e.CostUSD = r.cost })
	}
	switch {
	case called:
	case m.StopReason == "length":
		r.End(event.End{Ending: replay.Errored, Reason: "The reply reached its limit of length"})
	case ending == replay.Errored:
		r.End(event.End{Ending: ending, Reason: m.ErrorMessage})
	case ending != "":
		r.End(event.End{Ending: ending})
	}
}

func (m *message) blocks() (blocks []block) {
	rawjson.Decode(m.Content, &blocks)
	return blocks
}

// contentAt returns a record, which has a message even if there is no record, and the block that its place names.
func contentAt(c format.Record) (rec record, b block) {
	rawjson.Decode(c.JSON, &rec)
	rec.Message = cmp.Or(rec.Message, &message{})
	if blocks := rec.Message.blocks(); int(c.At.Block) < len(blocks) {
		b = blocks[c.At.Block]
	}
	return rec, b
}

func useAt(first, result format.Record) *format.Use {
	call, b := contentAt(first)
	if call.Message.Role == "bashExecution" {
		return call.Message.usersCommand()
	}
	u := callOf(b.ID, b.Name, b.Arguments)
	if answer, _ := contentAt(result); result.JSON != nil {
		answer.Message.complete(u)
	}
	return u
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	if step.Tool != "" || first.JSON == nil {
		return useAt(first, result).Body()
	}
	rec, b := contentAt(first)
	switch m := rec.Message; {
	case step.Kind == replay.EndingStep:
		return replay.Body{Text: m.ErrorMessage}
	case m.Role == "user":
		return replay.Body{Text: format.TextOf(m.Content)}
	}
	return replay.Body{Text: b.Text + b.Thinking + rec.Summary}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return useAt(first, result).Changes
}
