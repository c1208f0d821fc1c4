// Package opencode reads the stream of `opencode run --format json`, and the document of `opencode export`.
package opencode

import (
	"cmp"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// Format is both of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "opencode", Name: "OpenCode", RecordWith: "run --format json",
		EnableTasks: "OpenCode's todowrite tool is on unless its permission is denied in opencode.json. Ask the model to keep a todo list.",
	}
}

func (Format) RoleOf(string) format.Role { return format.Candidate }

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
}

type failure struct {
	Name string
	Data struct{ Message string }
}

// A part is a piece of a message, the same in both forms.
type part struct {
	ID, MessageID, Type, Text string
	Synthetic                 bool
	Time                      struct{ Start int64 }
	Tool, CallID              string
	State                     state
	Reason                    string
	Cost                      float64
	Tokens                    struct {
		Input int
		Cache struct{ Read, Write int }
	}
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, paid: map[string]bool{}}
}

type reader struct {
	format.Emitter
	called bool // in the model's current step
	cost   float64
	paid   map[string]bool // the steps whose cost is counted
}

var streamGap = event.Gap{Name: "opencode", Message: "An OpenCode stream has no prompt, no thinking and no model's name. The file from “opencode export” has them."}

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
	r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = session.Info.Title, true })
	for _, span := range messages {
		var m record
		head, parts := format.Head(span.Of(c.JSON), "parts")
		rawjson.Decode(head, &m)
		r.Time, r.Model = m.Info.Time.Created, m.Info.ModelID
		for _, inner := range parts {
			var p part
			r.At.Item = frame.Span{From: span.From + inner.From, To: span.From + inner.To}
			if rawjson.Decode(r.At.Item.Of(c.JSON), &p); m.Info.Role == "user" {
				r.part(&p, replay.PromptStep)
			} else {
				r.part(&p, replay.ReplyStep)
			}
		}
		if r.At.Item = span; m.Info.Error != nil {
			r.Identify(m.Info.ID)
			r.fail(m.Info.Error)
		}
	}
	return frame.Taken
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
	case "text":
		if !p.Synthetic {
			r.Say(speaker, p.prose(speaker))
		}
	case "reasoning":
		r.Say(replay.ThinkingStep, p.Text)
	case "compaction":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case "step-start":
		r.called = false
		r.Send(event.Began, nil)
	case "tool":
		if r.called = true; p.State.Status == "completed" || p.State.Status == "error" {
			r.Used(p.use())
		} else {
			r.Called(p.use())
		}
	case "step-finish":
		r.Count(p.Tokens.Input + p.Tokens.Cache.Read + p.Tokens.Cache.Write)
		if !r.paid[p.ID] && p.Cost > 0 {
			r.paid[p.ID], r.cost = p.ID != "", r.cost+p.Cost
			r.Send(event.Costed, func(e *event.Event) { e.CostUSD = r.cost })
		}
		// There is no closing record, and some providers say "stop" after a call too.
		if p.Reason == "stop" && !r.called {
			r.End(event.End{Ending: replay.Finished})
		}
	}
}

// prose returns a part's text. A prompt that was an argument with spaces is stored in quotes.
func (p *part) prose(speaker replay.StepKind) string {
	if quoted := strings.TrimSuffix(p.Text, "\n"); speaker == replay.PromptStep && len(quoted) > 1 && quoted[0] == '"' && strings.HasSuffix(quoted, `"`) {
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
