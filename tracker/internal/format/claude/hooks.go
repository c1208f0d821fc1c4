package claude

import (
	"cmp"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// A log of hooks' input has Claude Code's own calls and results,
// so each record is read as the message that it stands for.

// hookType is the type that such a message is given.
const hookType = "hook"

type hookRecord struct {
	Event       string          `json:"hook_event_name"`
	Prompt      string          `json:"prompt"`
	Reply       string          `json:"last_assistant_message"`
	Model       string          `json:"model"`
	Tool        string          `json:"tool_name"`
	Input       json.RawMessage `json:"tool_input"`
	CallID      string          `json:"tool_use_id"`
	Response    json.RawMessage `json:"tool_response"`
	Error       string          `json:"error"`
	TaskID      json.RawMessage `json:"task_id"`
	Subject     string          `json:"task_subject"`
	Description string          `json:"task_description"`
}

// parseHook fills a record from a hook's input: with its text, or with its call and then its result.
func parseHook(data []byte, r *record) {
	var h hookRecord
	rawjson.Decode(data, &h)
	r.Type, r.Message = hookType, message{Model: h.Model, Content: []block{{Type: "text", Text: h.Prompt + h.Reply}}}
	switch h.Event {
	case "TaskCreated":
		h.Tool, h.CallID = "TaskCreate", r.Session+" created "+string(h.TaskID)+h.Subject
		h.Input, _ = text.JSON(map[string]string{"subject": h.Subject, "description": h.Description})
		h.Response, _ = text.JSON(map[string]any{"task": map[string]string{"id": rawjson.String(h.TaskID)}})
	case "TaskCompleted":
		h.Tool, h.CallID = "TaskUpdate", r.Session+" completed "+string(h.TaskID)+h.Subject
		update := map[string]string{"taskId": rawjson.String(h.TaskID), "status": "completed", "subject": h.Subject}
		h.Input, _ = text.JSON(update)
		h.Response = []byte(`{"success":true,"updatedFields":["status","subject"]}`)
	case "PreToolUse", "PostToolUse", "PostToolUseFailure":
	default:
		return
	}
	r.Message.Content = []block{{Type: "tool_use", ID: h.CallID, Name: h.Tool, Input: h.Input}}
	if h.Event == "PreToolUse" {
		return
	}
	if rawjson.IsObject(h.Response) {
		r.Structured = &structured{}
		rawjson.Decode(h.Response, r.Structured)
	}
	content, _ := text.JSON(cmp.Or(h.Error, h.shown()))
	result := block{Type: "tool_result", CallID: h.CallID, Content: content, IsError: h.Event == "PostToolUseFailure"}
	r.Message.Content = append(r.Message.Content, result)
}

// shown returns a result as the model would have seen it.
func (h *hookRecord) shown() string {
	var out struct {
		Stdout, Stderr, BackgroundTaskID string
		File                             struct{ Content string }
	}
	switch rawjson.Decode(h.Response, &out); {
	case out.BackgroundTaskID != "":
		return "Command running in background with ID: " + out.BackgroundTaskID
	case kindOf(h.Tool) == replay.CommandStep:
		return strings.Trim(out.Stdout+"\n"+out.Stderr, "\n")
	case kindOf(h.Tool) == replay.EditStep || kindOf(h.Tool) == replay.TaskStep:
		return ""
	}
	return cmp.Or(out.File.Content, rawjson.Show(h.Response))
}

// hooks is what a log has shown so far.
type hooks struct {
	calls, taskCalls bool
	// announced has the tasks that TaskCreated made, before it was known that their calls are logged too.
	announced map[string]bool
}

var (
	hookGap = event.Gap{
		Name: "hooks",
		Message: "A hook log has no times and no cost, and of the replies only each turn's last. " +
			"The session's own transcript has them.",
	}
	lifecycleGap = event.Gap{
		Name: "hook tasks", NoStarts: true, NoUpdates: true,
		Message: "TaskCreated and TaskCompleted show no start, rename or deletion of a task. Log PostToolUse too.",
	}
	callsGap = event.Gap{
		Name: "hook calls", NoWork: true,
		Message: "Without PostToolUse it has no commands and no edits.",
	}
)

func (r *reader) hook(rec *record) {
	blocks, h := rec.Message.Content, &r.hooks
	lack := func(gap event.Gap, lacking bool) {
		if !lacking {
			gap = event.Gap{Name: gap.Name}
		}
		e := r.next(event.Lacks)
		e.Gap = &gap
		r.emit(e)
	}
	lifecycle, isTask := strings.HasPrefix(rec.HookEvent, "Task"), kindOf(blocks[0].Name) == replay.TaskStep
	h.calls = h.calls || strings.HasPrefix(rec.HookEvent, "PostToolUse")
	h.taskCalls = h.taskCalls || isTask && !lifecycle && len(blocks) > 1
	lack(hookGap, true)
	lack(callsGap, !h.calls)
	if isTask {
		lack(lifecycleGap, !h.taskCalls)
	}
	switch r.base.Model = rec.Message.Model; {
	case rec.HookEvent == "UserPromptSubmit":
		r.userText(&rec.envelope, blocks[0].Text)
	case rec.HookEvent == "Stop" || rec.HookEvent == "SubagentStop" && r.base.Agent.ID != "":
		if strings.TrimSpace(blocks[0].Text) != "" {
			r.sayAll(replay.ReplyStep, blocks[0].Text)
		}
		if rec.HookEvent == "Stop" {
			r.end(event.End{Ending: replay.Finished})
		}
	case rec.HookEvent == "PreCompact":
		r.say(replay.CompactionStep, "Conversation compacted")
	case !blocks[0].isCall() || lifecycle && h.taskCalls:
	case isTask && len(blocks) == 1: // a task call stands where its result came, and a log may have no results
		h.taskCalls = h.taskCalls || h.calls
	default:
		r.hookCall(rec, lifecycle)
	}
}

func (r *reader) hookCall(rec *record, lifecycle bool) {
	blocks := rec.Message.Content
	if blocks[0].Name == "TaskCreate" && rec.Structured != nil {
		var made taskFields
		rawjson.Decode(rec.Structured.Task, &made)
		if r.hooks.announced == nil {
			r.hooks.announced = map[string]bool{}
		}
		repeats := r.hooks.announced[made.id()] && !lifecycle
		if r.hooks.announced[made.id()] = lifecycle; repeats {
			return
		}
	}
	for i := range blocks { // older versions give a call no id
		byPlace := "at " + strconv.FormatInt(r.base.At.Offset, 10)
		blocks[i].ID, blocks[i].CallID = cmp.Or(blocks[i].ID, byPlace), cmp.Or(blocks[0].ID, blocks[i].CallID)
	}
	if len(blocks) == 1 && strings.HasPrefix(blocks[0].ID, "at ") {
		return
	}
	out := r.next(event.Called)
	if out.Call = callOf(&blocks[0]); out.Call.Step == replay.CommandStep {
		out.Call.Dir = strings.Clone(rec.Cwd)
	}
	if r.emit(out); len(blocks) > 1 {
		r.base.At.Block, blocks[1].CallID = 1, blocks[0].ID
		result := &blocks[1]
		r.answer(result, &answer{content: result.Content, isError: result.IsError, structured: rec.Structured})
	}
}
