// Package copilot reads the events that GitHub Copilot CLI saves, and its stream, which has the same ones among others.
package copilot

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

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
		Producer: "copilot", Name: "Copilot CLI", RecordWith: "--output-format json",
		EnableTasks: "Copilot CLI keeps its list with its sql tool. Ask the model to track its work in todos.",
		Layout:      format.Layout{SharesIDs: true},
		Homes:       []format.Home{{Variable: "COPILOT_HOME", Default: ".copilot", Sessions: []string{"session-state"}}},
	}
}

// RoleOf passes over the plans, checkpoints and databases that lie beside a session's events.
func (Format) RoleOf(name string) format.Role {
	if strings.Contains(name, "/session-state/") && !format.HasExtension(name, ".jsonl") {
		return format.Clutter
	}
	return format.Candidate
}

type record struct {
	Type, ID, Timestamp, AgentID string
	Ephemeral                    bool
	Data                         *data
	// Of a stream's last line
	SessionID string
	ExitCode  *int
}

// data has the fields of all types of event.
type data struct {
	SessionID, VSCodeVersion       string
	SelectedModel, NewModel, Model string
	Context                        struct{ Cwd, Branch string }

	MessageID, Content, ReasoningText string
	Source                            string // of a prompt that the user did not type
	IsAutopilotContinuation           bool
	ToolRequests                      []struct{}
	Message                           string // of an error

	ToolCallID, ToolName, ParentToolCallID string
	Arguments                              json.RawMessage
	result

	Usage        tokens
	ModelMetrics map[string]struct{ Usage tokens }
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, calls: map[string]*format.Use{}}
}

type reader struct {
	format.Emitter
	begun bool
	// done is set if the main agent has had its last word, and ended once an ending has been emitted since it spoke.
	done, ended bool
	calls       map[string]*format.Use // that have no result yet, by id
	ids         format.CallIDs
	shells      []*shell
}

var (
	streamGap = event.Gap{
		Name: "copilot",
		Message: "A Copilot CLI stream has no tokens, and does not name the project's folder. " +
			"The events.jsonl that it saves in ~/.copilot/session-state has both.",
	}
	// families are the first words of the types of event.
	families = []string{"session.", "user.", "assistant.", "tool.", "subagent.", "system.", "model.", "hook."}
)

func (r *reader) Read(c format.Record) frame.Verdict {
	if !format.Mentions(c.JSON, "parentId", "exitCode") {
		return frame.Foreign
	}
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	} else if !r.owns(&rec) {
		return frame.Foreign
	}
	r.At, r.Key, r.begun = c.At, 0, true
	if rec.Type != "session.shutdown" { // which comes whenever the user leaves
		r.SetTime(rec.Timestamp)
	}
	if (rec.Ephemeral || rec.Data == nil) && !r.Stream {
		r.Stream = true
		r.Lack(streamGap)
	}
	if rec.Data == nil {
		r.endStream(&rec)
	} else if !rec.Ephemeral {
		r.Identify(rec.ID)
		r.event(&rec, c.JSON)
	}
	return frame.Taken
}

// owns reports whether a record is Copilot CLI's. VS Code writes the same envelope, and says so in its first record.
func (r *reader) owns(rec *record) bool {
	if rec.Data == nil {
		return r.begun && rec.Type == "result" && rec.ExitCode != nil
	}
	for _, family := range families {
		if strings.HasPrefix(rec.Type, family) {
			return rec.ID != "" && rec.Data.VSCodeVersion == ""
		}
	}
	return r.begun && rec.ID != "" && rec.Type != ""
}

func (r *reader) event(rec *record, line []byte) {
	d := rec.Data
	isCall := rec.Type == "tool.execution_start" || rec.Type == "tool.user_requested"
	if isCall {
		r.ids.OfCall(d.ToolCallID, rec.ID)
	}
	d.ToolCallID = r.ids.Latest(d.ToolCallID)
	if r.Agent = (event.Agent{ID: rec.AgentID, Call: r.ids.Latest(d.ParentToolCallID)}); rec.Type == "subagent.started" {
		r.Agent.Call = d.ToolCallID
	}
	r.Model = cmp.Or(d.Model, d.SelectedModel, d.NewModel, r.Model)
	switch rec.Type {
	case "session.start", "session.resume", "session.context_changed":
		r.Session, r.Cwd = cmp.Or(r.Session, d.SessionID), cmp.Or(r.Cwd, d.Context.Cwd)
		r.Branch = cmp.Or(d.Context.Branch, r.Branch)
	case "user.message":
		r.prompt(d)
	case "assistant.message":
		r.reply(d)
	case "tool.execution_start", "tool.user_requested":
		r.call(d, rec.Type == "tool.user_requested")
	case "tool.execution_complete":
		r.answer(d)
	case "subagent.started":
		r.Send(event.Delegated, func(e *event.Event) { e.Subagent = r.Agent })
	case "session.compaction_complete":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case "session.usage_record":
		r.meterRequest(&d.Usage)
	case "session.error":
		r.end(event.End{Ending: replay.Errored, Reason: d.Message})
	case "abort":
		r.end(event.End{Ending: replay.Interrupted})
	case "session.shutdown":
		r.shutDown(d)
	default:
		if strings.HasPrefix(rec.Type, "tool.") && d.ToolName != "" && format.MayHoldWork(line) {
			r.Puzzle(rec.Type)
		}
	}
}

func (r *reader) isMain() bool { return r.Agent == event.Agent{} }

func (r *reader) prompt(d *data) {
	if r.Turn = ""; d.Source != "" && d.Source != "user" && !strings.HasPrefix(d.Source, "command") {
		r.Say(replay.MessageStep, d.Content) // from another agent, a skill or Copilot itself
	} else if !d.IsAutopilotContinuation {
		r.done = r.done && !r.isMain()
		r.Say(replay.PromptStep, d.Content)
	}
}

func (r *reader) reply(d *data) {
	if r.Turn = d.MessageID; r.isMain() {
		r.done, r.ended = len(d.ToolRequests) == 0, false
	}
	r.Say(replay.ThinkingStep, d.ReasoningText)
	r.Say(replay.ReplyStep, d.Content)
}

func (r *reader) end(end event.End) {
	r.Turn, r.ended = "", r.ended || r.isMain()
	r.End(end)
}

// shutDown ends a saved session. It calls itself routine even after an error, so what came before tells the ending.
func (r *reader) shutDown(d *data) {
	r.meterSession(d.ModelMetrics)
	if r.done && !r.ended {
		r.end(event.End{Ending: replay.Finished})
	}
	r.abandonShells()
	r.Lack(event.Gap{Name: streamGap.Name}) // in case the stream is read too
}

func (r *reader) endStream(rec *record) {
	r.Agent, r.Session = event.Agent{}, cmp.Or(r.Session, rec.SessionID)
	r.abandonShells()
	switch {
	case r.ended:
		r.Send(event.Titled, nil) // so that the file is known by its session
	case *rec.ExitCode == 0:
		r.end(event.End{Ending: replay.Finished})
	default:
		r.end(event.End{Ending: replay.Errored})
	}
}

// Finish gives the commands that are still running what they have printed so far.
func (r *reader) Finish() bool {
	wereRunning := len(r.shells) > 0
	r.abandonShells()
	return wereRunning
}

func dataOf(c format.Record) *data {
	var rec record
	rawjson.Decode(c.JSON, &rec)
	return cmp.Or(rec.Data, &data{})
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	switch d := dataOf(first); {
	case step.Tool != "" || first.JSON == nil:
		return useAt(d, result).Body()
	case step.Kind == replay.ThinkingStep:
		return replay.Body{Text: d.ReasoningText}
	default:
		return replay.Body{Text: cmp.Or(d.Content, d.Message, inputOf(d.Arguments).Summary)}
	}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return useAt(dataOf(first), result).Changes
}

func useAt(call *data, result format.Record) *format.Use {
	u := callOf(call)
	if result.JSON != nil {
		dataOf(result).complete(u)
	}
	return u
}
