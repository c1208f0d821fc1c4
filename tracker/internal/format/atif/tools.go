package atif

import (
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The tools of agents that have no reader: those of OpenHands, and the shell and the editor that many others share.

var (
	shellTools  = text.SetOf("execute_bash bash bash_command shell terminal run_command")
	editorTools = text.SetOf("str_replace_editor str_replace_based_edit_tool file_editor")

	exitNote = text.Pattern(`\[(?:Command finished|The command completed) with exit code (\d+)\.?\]`)
	// notes matches all that OpenHands puts after an output.
	notes = text.Pattern(`(?:\n?\[(?:Command finished|The command|Current working|Python interpreter).*\])+\s*$`)
	// edited matches the editor's answer to a change that it made.
	edited = text.Pattern(`^(?:File created successfully|The file .* has been edited|Last edit to .* undone)`)

	statuses = map[string]replay.Status{"in_progress": replay.InProgress, "done": replay.Completed}
)

// lastWord returns the message of the call with which OpenHands ends its run, or "" for any other.
func (c *call) lastWord() string {
	var in struct{ Message string }
	if c.tool() == "finish" {
		rawjson.Decode(c.Arguments, &in)
	}
	return in.Message
}

func (t *trajectory) use(c *call) {
	if t.place(c.at, 0); c.tool() == "finish" {
		t.Say(replay.ReplyStep, c.lastWord())
		t.finished = true
		return
	}
	u := useOf(c)
	if u.ID = t.idAt(c.at, 0); u.Step == replay.AgentStep {
		t.locateSubagent(&u.Call, c.result)
	}
	t.Called(u)
	t.readSubagents(c, u.ID)
	t.answer(u, c.result)
}

// answer emits a use's result, if it has one.
func (t *trajectory) answer(u *format.Use, res *result) {
	if res != nil {
		t.place(res.at, 0)
		t.Answered(u.ID, func(*event.Call) *format.Use { return u })
	}
}

func useOf(c *call) *format.Use {
	var in struct {
		Command string
		IsInput json.RawMessage                  `json:"is_input"` // it goes to a program that is running
		Tasks   []struct{ Title, Status string } `json:"task_list"`
	}
	rawjson.Decode(c.Arguments, &in)
	u := &format.Use{Call: event.Call{Tool: c.tool(), Input: c.Arguments}, Printed: c.result.text()}
	switch {
	case c.result != nil && c.result.Subagents != nil:
		u.Step = replay.AgentStep
	case shellTools.Has(u.Tool) && (strings.Contains(string(in.IsInput), "true") || isKey(in.Command)):
		u.Title = in.Command
	case shellTools.Has(u.Tool):
		u.Step, u.Title, u.KeepsDir = replay.CommandStep, in.Command, u.Tool == "execute_bash"
		commandEnded(u)
	case editorTools.Has(u.Tool):
		if u.UseEditor(in.Command); !u.Reads && c.result != nil && !edited().MatchString(u.Printed) {
			u.Fail(u.Printed, false)
		}
	case u.Tool == "task_tracker" && in.Command == "plan":
		add := u.Plan()
		for _, task := range in.Tasks {
			add(task.Title, statuses[task.Status])
		}
	case u.Tool != "think" && u.Tool != "task_tracker":
		u.Strange = format.MayWork(u.Tool, u.Input)
	}
	return u
}

func commandEnded(u *format.Use) {
	const longestNotes = 1000
	added := notes().FindString(u.Printed[max(0, len(u.Printed)-longestNotes):])
	u.Printed, u.ExitUnknown = strings.TrimSuffix(u.Printed, added), true
	if found := exitNote().FindStringSubmatch(added); found != nil {
		status, _ := strconv.Atoi(found[1])
		u.Exited(&status)
	}
}
