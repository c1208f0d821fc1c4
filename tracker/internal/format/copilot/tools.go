package copilot

import (
	"bytes"
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// input has the arguments of all the tools that are understood.
type input struct {
	Command, Path, Pattern, Query, URL  string
	Description, Prompt, Summary, Todos string
	Question, Intent, Database          string
	Input, Patch                        string
	ShellID, SessionID                  string          // which is its older name
	Range                               json.RawMessage `json:"view_range"`
}

// inputOf reads a call's arguments. Those of apply_patch are the patch itself.
func inputOf(arguments []byte) (in input) {
	if bytes.HasPrefix(arguments, []byte(`"`)) {
		return input{Patch: rawjson.String(arguments)}
	}
	rawjson.Decode(arguments, &in)
	return in
}

// A result has the fields of tool.execution_complete.
type result struct {
	Success        bool
	Result         struct{ Content, DetailedContent string }
	Error          struct{ Message, Code string }
	ShellExecution struct{ ExitCode *int }
}

var (
	searchTools = text.SetOf("grep rg glob web_fetch web_search fetch_copilot_cli_documentation lsp")
	plainTools  = text.SetOf(`report_intent skill store_memory show_file read_agent list_agents write_agent
		read_bash stop_bash list_bash read_powershell stop_powershell list_powershell`)
)

// callOf reads what a call asks for.
func callOf(d *data) *format.Use {
	u := &format.Use{Call: event.Call{ID: d.ToolCallID, Tool: d.ToolName, Input: d.Arguments}}
	switch in := inputOf(d.Arguments); u.Tool {
	case "bash", "powershell", "local_shell":
		u.Step, u.Title, u.PowerShell = replay.CommandStep, in.Command, u.Tool == "powershell"
	case "view", "create":
		u.UseEditor(u.Tool)
	case "edit":
		u.UseEditor("str_replace")
	case "str_replace_editor":
		u.UseEditor(in.Command)
	case "apply_patch":
		u.Edit(format.Patch(cmp.Or(in.Patch, in.Input))...)
	case "sql":
		if u.Title = cmp.Or(in.Description, in.Query); isAboutList(&in) {
			u.Step = replay.TaskStep
		}
	case "update_todo":
		readChecklist(u, in.Todos)
	case "task":
		u.Step, u.Title, u.Prompt, u.Unseen = replay.AgentStep, in.Description, in.Prompt, true
	case "ask_user":
		u.Title, u.Asks = in.Question, event.AsksQuestion
	case "exit_plan_mode":
		u.Asks = event.AsksForPlan
	default:
		u.Title, u.Searches = cmp.Or(in.Pattern, in.Query, in.URL, in.Intent), searchTools.Has(u.Tool)
		isMCP := strings.Contains(u.Tool, "-") // it is named SERVER-TOOL
		u.Strange = !u.Searches && !plainTools.Has(u.Tool) && !isMCP && format.MayWork(u.Tool, u.Input)
	}
	return u
}

func (r *reader) call(d *data, byUser bool) {
	u := callOf(d)
	u.Aside = byUser
	switch r.calls[u.ID] = u; {
	case u.Tool == "task_complete": // in autopilot, its summary is the last word
		r.done = r.done || r.isMain()
		r.Say(replay.ReplyStep, inputOf(u.Input).Summary)
	case r.shellOf(u) == nil: // or else what it tells is that shell's result
		r.Called(u)
	}
}

func (r *reader) answer(d *data) {
	u := r.calls[d.ToolCallID] // nil if it was lost, or is in another file
	delete(r.calls, d.ToolCallID)
	if u != nil && (u.Tool == "task_complete" || r.followShell(u, d)) {
		return
	}
	r.answerWith(d.ToolCallID, &d.result)
}

// answerWith emits a result. Fold reads each once and in the run's order, so that is when the list follows its SQL.
func (r *reader) answerWith(callID string, res *result) {
	r.Answered(callID, func(c *event.Call) *format.Use {
		u := res.complete(callOf(&data{ToolName: c.Tool, Arguments: c.Input}))
		if u.Tool == "sql" && u.Step == replay.TaskStep {
			listOf(c).follow(u)
		}
		return u
	})
}

// complete gives a call its result.
func (res *result) complete(u *format.Use) *format.Use {
	u.Printed = res.Result.Content
	switch code := res.Error.Code; {
	case code == "denied" || code == "rejected":
		u.Fail(res.Error.Message, true)
		if _, words, typed := strings.Cut(res.Error.Message, "feedback:"); typed || code == "rejected" {
			u.Response = &event.Response{Refused: true, Words: words}
		}
	case !res.Success:
		u.Fail(cmp.Or(res.Error.Message, u.Printed), false)
	case u.Step == replay.CommandStep:
		res.completeCommand(u)
	case u.Step == replay.EditStep:
		placeEdits(u.Changes, res.Result.DetailedContent)
	case u.Reads:
		u.Changes = viewed(u, res.Result.DetailedContent)
	case u.Asks == event.AsksQuestion:
		answer := answerLabel().ReplaceAllString(u.Printed, "")
		u.Response = &event.Response{Answers: []event.QuestionAnswer{{Question: u.Title, Answer: answer}}}
	}
	return u
}

var answerLabel = text.Pattern(`^User (?:selected|responded): *`)
