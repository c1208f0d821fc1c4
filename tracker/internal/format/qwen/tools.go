package qwen

import (
	"cmp"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

const listTool = "todo_write"

var (
	searchTools = text.SetOf(`glob grep_search search_file_content list_directory read_many_files web_fetch web_search
		tool_search lsp`)
	plainTools = text.SetOf("save_memory skill get_goal update_goal enter_plan_mode task_stop send_message")
)

// input has the arguments of all the tools that are understood.
type input struct {
	Command, Directory, Content, Pattern, Query, URL, Path, Description, Prompt string

	File          string `json:"file_path"`
	Absolute      string `json:"absolute_path"`
	Old           string `json:"old_string"`
	New           string `json:"new_string"`
	All           bool   `json:"replace_all"`
	Background    bool   `json:"is_background"`
	Offset, Limit int
	Todos         []struct {
		ID, Content, Status string
		BlockedBy           []string
	}

	// tool_call stands for another tool.
	Name      string
	Arguments json.RawMessage
}

// callOf reads what a call asks for.
func callOf(id, tool string, arguments json.RawMessage) *format.Use {
	var in input
	if rawjson.Decode(arguments, &in); tool == "tool_call" && in.Name != "" && in.Name != tool {
		return callOf(id, in.Name, in.Arguments)
	}
	u, file := &format.Use{Call: event.Call{ID: id, Tool: tool, Input: arguments}}, cmp.Or(in.File, in.Absolute)
	switch tool {
	case "run_shell_command":
		u.Step, u.Title, u.Dir, u.Cut = replay.CommandStep, in.Command, in.Directory, in.Background
	case "edit", "replace":
		u.Edit(event.Edit{Path: file, Replacements: []event.Replacement{{Old: in.Old, New: in.New, All: in.All}}})
		if in.Old == "" {
			u.Edit(event.Edit{Path: file, Op: event.Created, After: &in.New})
		}
	case "write_file":
		u.Edit(event.Edit{Path: file, Op: event.Written, After: &in.Content, MayReplace: true})
	case "read_file":
		if u.Title, u.Reads = file, true; in.Offset+in.Limit == 0 {
			u.Changes = []event.Edit{{Path: file, Op: event.Seen}}
		}
	case listTool:
		add := u.Plan()
		for i, todo := range in.Todos {
			add(todo.Content, replay.Status(todo.Status))
			u.Change.Tasks[i].ID, u.Change.Tasks[i].BlockedBy = todo.ID, todo.BlockedBy
		}
	case "agent", "task":
		u.Step, u.Title, u.Prompt, u.Unseen = replay.AgentStep, in.Description, in.Prompt, true
	case "ask_user_question":
		format.Ask(&u.Call)
	case "exit_plan_mode":
		u.Asks = event.AsksForPlan
	default:
		u.Title, u.Searches = cmp.Or(in.Pattern, in.Query, in.URL, in.Path), searchTools.Has(tool)
		isKnown := u.Searches || plainTools.Has(tool) || strings.HasPrefix(tool, "mcp__")
		u.Strange = !isKnown && format.MayWork(tool, arguments)
	}
	return u
}

// An outcome is a result in either form.
type outcome struct {
	text             string
	failed, neverRan bool
	// succeeded is set if a command whose text has no status is known to have had 0.
	succeeded bool
}

var (
	// report matches the text that the model gets of a command. Its output and its line can have many lines.
	report = text.Pattern(`(?s)^Command: .*?\nDirectory: [^\n]*\nOutput: (.*)` +
		`\nError: .*?\nExit Code: (\S+)\nSignal: (\S+)`)
	// bareStatus matches what a stream has for a command that printed nothing.
	bareStatus = text.Pattern(`^Command exited with code: (-?\d+)\s*$`)
	unfinished = text.Pattern(`^(?:Command (?:was cancelled|cancelled|timed out|terminated))`)
	declined   = text.Pattern(`^\[Operation Cancelled\]|^Qwen Code requires permission|^Tool "\S+" not found`)
	answered   = text.Pattern(`(?m)^\*\*.*?\*\*: (.*)`)
)

// complete gives a call its result.
func (o outcome) complete(u *format.Use) *format.Use {
	switch u.Printed = o.text; {
	case declined().MatchString(o.text):
		if u.Fail(o.text, true); strings.Contains(u.Reason, "User did not allow") {
			u.Response = &event.Response{Refused: true}
		}
	case u.Step == replay.CommandStep && !o.neverRan:
		o.completeCommand(u)
	case o.failed:
		u.Fail(o.text, o.neverRan)
	case u.Tool == "write_file" && len(u.Changes) == 1 && strings.HasPrefix(o.text, "Successfully created"):
		u.Changes[0].Op = event.Created
	case u.Tool == "write_file" && len(u.Changes) == 1 && strings.HasPrefix(o.text, "Successfully overwrote"):
		u.Changes[0].Op = event.Changed
	case u.Reads && u.Changes != nil && isWholeFile(o.text):
		u.Changes[0].After = &o.text
	case u.Asks == event.AsksQuestion:
		answers := answered().FindAllStringSubmatch(o.text, -1)
		u.Response = format.Answered(u.Input, func(i int, _ format.Question) string {
			if len(answers) != len(format.QuestionsIn(u.Input)) {
				return ""
			}
			return answers[i][1]
		})
	}
	return u
}

func (o outcome) completeCommand(u *format.Use) {
	code := ""
	if found := bareStatus().FindStringSubmatch(o.text); found != nil {
		u.Printed, code = "", found[1]
	} else if found := report().FindStringSubmatch(o.text); found != nil {
		if u.Printed = strings.TrimSuffix(found[1], "(empty)"); found[3] == "(none)" || found[3] == "0" {
			code = found[2]
		}
		o.failed, o.succeeded = false, false // with no status, it was killed
	}
	switch status, err := strconv.Atoi(code); {
	case u.Cut: // it was only started, in the background
		u.ExitUnknown = true
	case err == nil:
		u.Exited(&status)
	case unfinished().MatchString(o.text):
		u.ExitUnknown, u.Cut = true, true
	case o.failed:
		u.Fail(o.text, false)
	default:
		u.ExitUnknown = !o.succeeded
	}
}

var partOfFile = text.Pattern(`^(?:Showing lines \d+|Read (?:lines \d+|all \d+ lines|\w+ file)|\[File \S+ unchanged|` +
	`\s*IMPORTANT: The file content has been truncated|Cannot display|$)`)

// isWholeFile reports whether the result of a read is the file as it is, with nothing cut and nothing around it.
func isWholeFile(result string) bool {
	return !partOfFile().MatchString(result) && !text.HasAny(result, "[truncated] <system-reminder>")
}
