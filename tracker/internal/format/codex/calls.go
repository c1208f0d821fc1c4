package codex

import (
	"cmp"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// arguments has those of all the tools that are understood.
type arguments struct {
	Cmd, Command json.RawMessage
	Workdir      string
	Folder       string `json:"working_directory"`
	Shell        string
	Input, Patch string

	Session json.RawMessage `json:"session_id"`
	Chars   string
	Cell    json.RawMessage `json:"cell_id"`

	Message    string
	TaskName   string `json:"task_name"`
	Target, ID string
}

var searchTools = text.SetOf(`read_file list_dir grep_files view_image web_search web_search_call tool_search
	tool_search_call`)

func argumentsOf(u *format.Use) (in arguments) {
	rawjson.Decode(u.Input, &in)
	return in
}

// call describes a call that the model made.
func (p *payload) call() *format.Use {
	input := []byte(p.Action)
	if rawjson.IsObject(p.Arguments) {
		input = p.Arguments
	} else if p.Arguments != nil {
		input = []byte(rawjson.String(p.Arguments))
	} else if p.Input != nil {
		input = wrapped(p.Input)
	}
	u := describe(p.Namespace, cmp.Or(strings.TrimPrefix(p.Name, "functions."), p.Type), input)
	u.ID = p.callID()
	return u
}

// wrapped gives the text that a tool takes in place of arguments the name "input".
func wrapped(input []byte) []byte {
	if rawjson.IsObject(input) {
		return input
	}
	return fmt.Appendf(nil, `{"input":%s}`, input)
}

// recall describes a call again, for its result.
func recall(c *event.Call) *format.Use { return describe("", c.Tool, c.Input) }

func describe(namespace, tool string, input []byte) *format.Use {
	if strings.HasPrefix(namespace, "mcp") {
		tool = strings.TrimSuffix(namespace, "__") + "__" + strings.TrimPrefix(tool, "_")
	}
	u := &format.Use{Call: event.Call{Tool: tool, Input: input}}
	switch in := argumentsOf(u); {
	case isCommandTool(tool):
		describeCommand(u, &in)
	case tool == "apply_patch":
		u.Edit(format.Patch(cmp.Or(in.Input, in.Patch))...)
	case tool == "update_plan":
		readPlan(u, input)
	case tool == "exec":
		u.Title = text.FirstLine(in.Input)
	case tool == "request_user_input":
		format.Ask(&u.Call)
	case tool == "spawn_agent":
		describeSpawn(u, in.Message, in.TaskName)
	default:
		u.Strange, u.Searches = !isHarmless(namespace, tool, input), searchTools.Has(tool)
	}
	return u
}

func readPlan(u *format.Use, arguments []byte) {
	var in struct {
		Plan []struct{ Step, Status string }
	}
	rawjson.Decode(arguments, &in)
	add := u.Plan()
	for _, entry := range in.Plan {
		add(entry.Step, replay.Status(entry.Status))
	}
}

// placeID is an id for a call that has none.
func (r *reader) placeID() string { return fmt.Sprint(" ", r.At.Line, " ", r.At.Offset) }

func (r *reader) call(p *payload) {
	u := p.call()
	callID, in := u.ID, argumentsOf(u)
	u.ID, r.calls[callID] = r.ownID(callID), u.Tool
	r.act()
	switch {
	case u.Tool == "exec":
		r.startScript(callID, u, in.Input)
	case u.Tool == "wait" && r.awaitScript(callID, rawjson.String(in.Cell)):
	case u.Tool == "write_stdin":
		r.poll(callID, u, &in)
	case u.Step == replay.CommandStep:
		r.start(u)
	default:
		r.Called(u)
		r.direct(u.Tool, &in)
	}
}

func (r *reader) output(p *payload) {
	if r.scriptOutput(p) || r.pollOutput(p) {
		return
	}
	id := r.ownID(p.CallID)
	if c := r.openCommand(id); c != nil {
		r.progress(c, p.outcome())
		return
	}
	r.Answered(id, func(c *event.Call) *format.Use { return p.outcome().complete(recall(c)) })
	switch r.calls[p.CallID] {
	case "spawn_agent":
		r.spawnReturned(id, p.outcome().output)
	case "wait", "wait_agent":
		r.waitReturned(p.outcome().output)
	}
}
