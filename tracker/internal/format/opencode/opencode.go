// Package opencode reads the stream of `opencode run --format json`, and the document of `opencode export`, which
// it also makes of a session in OpenCode's store.
package opencode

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

// Format is all of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "opencode", Name: "OpenCode", RecordWith: "run --format json",
		EnableTasks: "OpenCode's todowrite tool is on unless its permission is denied in opencode.json. " +
			"Ask the model to keep a todo list.",
		Layout: layout, Homes: []format.Home{home},
	}
}

// A record is a line of a stream, an export, or one of an export's messages or parts.
type record struct {
	Type, SessionID string
	Timestamp       int64
	Part            *part
	Error           *failure
	Info            info
}

// info describes a session or a message.
type info struct {
	ID, Role, Title, Directory, ModelID string
	Time                                struct{ Created int64 }
	Error                               *failure
	// ParentID is, of a session, the one that started it as a subagent.
	ParentID string
	Revert   revert
	// Summary is true on the message that a compaction wrote, and an object on others.
	Summary json.RawMessage
}

// A revert says from where on a session is undone.
type revert struct{ MessageID, PartID string }

type failure struct {
	Name string
	Data struct{ Message string }
}

// A part is a piece of a message, the same in both forms.
type part struct {
	ID, MessageID, Type, Text string
	Synthetic, Ignored        bool
	Description, Command      string // of a subtask
	Time                      struct{ Start int64 }
	Tool, CallID              string
	State                     state
	Reason                    string
	Cost                      float64
	Tokens                    tokens
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, paid: map[string]bool{}, working: map[string]bool{}}
}

type reader struct {
	format.Emitter
	called bool // in the model's current step
	// summing is set within a compaction's summary, and byUser from the note that the user ran a command until that.
	summing, byUser bool
	finished        bool // the model has had its last word, and nothing has been asked since
	cost            float64
	paid            map[string]bool // the steps whose cost is counted
	working         map[string]bool // the sessions of subagents in the background
}

var streamGap = event.Gap{
	Name: "opencode",
	Message: "An OpenCode stream has no prompt, no thinking and no model's name. " +
		"The file from “opencode export” has them.",
}

func (r *reader) Read(c format.Record) frame.Verdict {
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	if !strings.HasPrefix(rec.SessionID, "ses") || rec.Timestamp == 0 || rec.Part == nil && rec.Error == nil {
		if !strings.HasPrefix(rec.Info.ID, "ses") {
			return frame.Foreign
		}
		return r.ReadCut(c)
	}
	if r.At, r.Session, r.Time, r.Key = c.At, rec.SessionID, rec.Timestamp, 0; !r.Stream {
		r.Stream = true
		r.Lack(streamGap)
	}
	if rec.Part != nil {
		r.part(rec.Part, replay.ReplyStep)
	} else {
		r.fail(rec.Error)
	}
	return frame.Taken
}

// ReadCut reads an export, as far as its messages are whole.
func (r *reader) ReadCut(c format.Record) frame.Verdict {
	var session record
	head, messages := format.Head(c.JSON, "messages")
	if rawjson.Decode(head, &session); !strings.HasPrefix(session.Info.ID, "ses") {
		return frame.Foreign
	}
	r.Event = event.Event{At: c.At, Session: session.Info.ID, Cwd: session.Info.Directory}
	if session.Info.ParentID != "" {
		r.Session, r.Agent.ID = session.Info.ParentID, session.Info.ID
	} else {
		r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = session.Info.Title, true })
	}
	revert := session.Info.Revert
	for _, span := range messages {
		r.message(c, span, revert)
	}
	if revert.MessageID != "" && r.Agent.ID == "" {
		files := event.FilesRestored
		if revert.PartID != "" { // files are kept for whole steps, and a part can be within one
			files = event.FilesMaybeRestored
		}
		r.RewindTo(revert.MessageID, files)
	}
	return frame.Taken
}

// message reads one of an export's.
func (r *reader) message(export format.Record, span frame.Span, undone revert) {
	var m record
	head, parts := format.Head(span.Of(export.JSON), "parts")
	rawjson.Decode(head, &m)
	r.Time, r.Model, r.summing = m.Info.Time.Created, m.Info.ModelID, string(m.Info.Summary) == "true"
	if m.Info.ID == undone.MessageID {
		r.Mark(m.Info.ID)
	}
	speaker := replay.ReplyStep
	if m.Info.Role == "user" {
		speaker = replay.PromptStep
	} else if r.summing {
		speaker = replay.MessageStep
	}
	for _, inner := range parts {
		var p part
		r.At.Item = frame.Span{From: span.From + inner.From, To: span.From + inner.To}
		rawjson.Decode(r.At.Item.Of(export.JSON), &p)
		r.part(&p, speaker)
	}
	if r.At.Item = span; m.Info.Error != nil && !(r.summing && r.finished) {
		r.Identify(m.Info.ID)
		r.fail(m.Info.Error)
	}
}

func (r *reader) fail(f *failure) {
	if f.Name == "MessageAbortedError" {
		r.End(event.End{Ending: replay.Interrupted})
	} else {
		r.End(event.End{Ending: replay.Errored, Reason: cmp.Or(f.Data.Message, f.Name)})
	}
}

func (r *reader) part(p *part, speaker replay.StepKind) {
	if r.Time, r.Turn = cmp.Or(p.Time.Start, p.State.Time.Start, r.Time), p.MessageID; speaker == replay.PromptStep {
		r.Turn = ""
	}
	switch r.Identify(p.ID); p.Type {
	case "text", "subtask":
		r.byUser = p.Synthetic && strings.HasPrefix(p.Text, "The following tool was executed by the user")
		if prose := p.prose(speaker); !p.Synthetic && !p.Ignored && strings.TrimSpace(prose) != "" {
			r.finished = r.finished && speaker != replay.PromptStep
			r.Say(speaker, prose)
		} else if p.Synthetic {
			r.noteReport(p.Text)
		}
	case "reasoning":
		if !r.summing {
			r.Say(replay.ThinkingStep, p.Text)
		}
	case "compaction":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case "step-start":
		if r.called, r.byUser = false, false; !r.summing {
			r.finished = false
			r.Send(event.Began, nil)
		}
	case "tool":
		u := p.use()
		if r.called, u.Aside = true, r.byUser; p.State.Status == "completed" || p.State.Status == "error" {
			r.Used(u)
		} else {
			r.Called(u)
		}
		if u.AgentID != "" && p.State.Metadata.Background && u.Fault == "" {
			r.setWorking(u.AgentID, true)
		}
	case "step-finish":
		r.Count(p.Tokens.context())
		r.Meter(event.Meter{ID: p.ID, Usage: p.Tokens.usage()})
		if !r.paid[p.ID] && p.Cost > 0 {
			r.paid[p.ID], r.cost = p.ID != "", r.cost+p.Cost
			r.Send(event.Costed, func(e *event.Event) { e.CostUSD = r.cost })
		}
		// There is no closing record, and some providers say "stop" after a call too.
		if p.Reason == "stop" && !r.called && !r.summing {
			r.finished = true
			r.End(event.End{Ending: replay.Finished})
		}
	default:
		if p.CallID != "" || p.State.Input != nil {
			r.Puzzle(p.Type)
		}
	}
}

// setWorking tells of a subagent that works beside its parent.
func (r *reader) setWorking(session string, working bool) {
	kind := event.Reported
	if working {
		kind = event.Delegated
	}
	r.working[session], r.Key = working, 0
	r.Send(kind, func(e *event.Event) { e.Subagent = event.Agent{ID: session} })
}

var sessionID = text.Pattern(`\bses_\w+`)

// noteReport takes a note that OpenCode put among the prompts. One about a subagent in the background is its report.
func (r *reader) noteReport(note string) {
	if session := sessionID().FindString(note); r.working[session] {
		r.setWorking(session, false)
	}
}

// prose returns a part's text. A prompt that was an argument with spaces is stored in quotes.
func (p *part) prose(speaker replay.StepKind) string {
	if p.Type == "subtask" && p.Command != "" {
		return "/" + p.Command
	} else if p.Type == "subtask" {
		return p.Description
	}
	quoted := strings.TrimSuffix(p.Text, "\n")
	if speaker == replay.PromptStep && len(quoted) > 1 && quoted[0] == '"' && strings.HasSuffix(quoted, `"`) {
		if inner := quoted[1 : len(quoted)-1]; strings.Count(inner, `"`) == strings.Count(inner, `\"`) {
			return strings.ReplaceAll(inner, `\"`, `"`)
		}
	}
	return p.Text
}

// partAt returns the latest form of a step's part.
func partAt(first, result format.Record) *part {
	if result.JSON != nil {
		first = result
	}
	var rec record
	if rawjson.Decode(first.JSON, &rec); rec.Part == nil {
		rec.Part = &part{Text: cmp.Or(rec.Error, rec.Info.Error, &failure{}).Data.Message}
		rawjson.Decode(first.JSON, rec.Part)
	}
	return rec.Part
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	p := partAt(first, result)
	if p.Type == "tool" {
		return p.use().Body()
	}
	return replay.Body{Text: p.prose(step.Kind)}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return partAt(first, result).use().Changes
}
