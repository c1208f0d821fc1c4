package vscode

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// modelsNames has the name by which the model knows a tool, where the id in a part is not that in other letters.
var modelsNames = map[string]string{
	"replace_string": "replace_string_in_file", "multi_replace_string": "multi_replace_string_in_file",
	"insert_edit": "insert_edit_into_file", "find_text_in_files": "grep_search", "find_files": "file_search",
	"search_codebase": "semantic_search", "list_directory": "list_dir", "fetch_web_page": "fetch_webpage",
	"edit_notebook": "edit_notebook_file",
}

var capital = text.Pattern(`[A-Z]`)

// toolOf returns the model's name for a tool: "read_file" for "copilot_readFile".
func toolOf(id string) string {
	name, isCopilots := strings.CutPrefix(id, "copilot_")
	if isCopilots {
		name = strings.ToLower(capital().ReplaceAllString(name, "_$0"))
	}
	return cmp.Or(modelsNames[name], name)
}

const subagentTool = "runSubagent"

var (
	editTools = text.SetOf(`create_file replace_string_in_file multi_replace_string_in_file insert_edit_into_file
		apply_patch edit_notebook_file`)
	searchTools = text.SetOf(`grep_search file_search semantic_search list_dir fetch_webpage get_errors get_changed_files
		list_code_usages test_search github_repo get_search_view_results search_workspace_symbols`)
	plainTools = text.SetOf(`read_file create_directory think memory get_terminal_output terminal_last_command
		terminal_selection await_terminal kill_terminal open_simple_browser manage_todo_list test_failure ask_questions`)
)

func isHarmless(tool string) bool {
	return searchTools.Has(tool) || plainTools.Has(tool) || strings.HasPrefix(tool, "mcp_")
}

type replacement struct{ FilePath, OldString, NewString string }

func (r replacement) edit() event.Edit {
	if r.OldString == "" {
		return event.Edit{Path: r.FilePath, Op: event.Written, After: &r.NewString}
	}
	return event.Edit{Path: r.FilePath, Replacements: []event.Replacement{{Old: r.OldString, New: r.NewString}}}
}

type todo struct{ Title, Status string }

var statuses = map[string]replay.Status{"in-progress": replay.InProgress, "completed": replay.Completed}

func writeList(u *format.Use, todos []todo) {
	add := u.Plan()
	for _, t := range todos {
		add(t.Title, statuses[t.Status])
	}
}

// callOf reads what a call asks for. Its arguments are an object, or a string that holds one.
func callOf(tool string, arguments []byte) *format.Use {
	var in struct {
		replacement
		Content, Input, Command, Query, Path, Description, Prompt string
		Replacements                                              []replacement
		TodoList                                                  []todo
	}
	if !rawjson.IsObject(arguments) {
		arguments = []byte(rawjson.String(arguments))
	}
	rawjson.Decode(arguments, &in)
	u := &format.Use{Call: event.Call{Tool: tool, Input: arguments}}
	switch {
	case tool == "run_in_terminal":
		u.Step, u.Title, u.KeepsDir = replay.CommandStep, in.Command, true
	case tool == "create_file":
		u.Edit(event.Edit{Path: in.FilePath, Op: event.Written, After: &in.Content})
	case tool == "replace_string_in_file":
		u.Edit(in.edit())
	case tool == "multi_replace_string_in_file":
		var edits []event.Edit
		for _, one := range in.Replacements {
			edits = append(edits, one.edit())
		}
		u.Edit(edits...)
	case tool == "apply_patch":
		u.Edit(format.Patch(in.Input)...)
	case editTools.Has(tool): // another model makes the edit, from a sketch of it
		u.Edit(event.Edit{Path: in.FilePath})
	case tool == "read_file":
		u.Title, u.Reads = in.FilePath, true
	case tool == "manage_todo_list" && in.TodoList != nil:
		writeList(u, in.TodoList)
	case tool == subagentTool:
		u.Step, u.Title, u.Prompt, u.Unseen = replay.AgentStep, in.Description, in.Prompt, true
	default:
		u.Title, u.Searches = cmp.Or(in.Query, in.Path), searchTools.Has(tool)
		u.Strange = !isHarmless(tool) && format.MayWork(tool, arguments)
	}
	return u
}

var (
	refusal = text.Pattern(`^(?:The user (?:chose (?:not to|to skip)|cancelled)|ERROR: Your input to the tool)`)
	failure = text.Pattern(`^(?:ERROR while calling tool|Error: )|(?m:^(?:String replacement|Applying patch) failed)`)
	// exitNote matches what a terminal adds to the output of a command that failed.
	exitNote = text.Pattern(`\s*Command exited with code (\d+)\s*$`)
)

// complete gives a call the text that the model was answered with, which alone says how it went.
func complete(u *format.Use, output string) *format.Use {
	u.Printed = output
	isEdited, hasFailed := strings.Contains(output, "successfully edited"), failure().MatchString(output)
	switch {
	case refusal().MatchString(output):
		u.Fail(output, true)
	case u.Step == replay.CommandStep:
		commandEnded(u, nil)
	case u.Reads && !strings.HasPrefix(output, "ERROR while"): // a file can begin with any words
	case hasFailed && !isEdited:
		u.Fail(output, false)
	case hasFailed || !isEdited: // of several replacements, some can fail
		for i := range u.Changes {
			u.Changes[i].Unconfirmed = true
		}
	}
	return u
}

// commandEnded takes a command's status, or else looks for one in its output.
func commandEnded(u *format.Use, status *int) {
	if found := exitNote().FindStringSubmatch(u.Printed[max(0, len(u.Printed)-100):]); found != nil {
		noted, _ := strconv.Atoi(found[1])
		u.Printed, status = strings.TrimSuffix(u.Printed, found[0]), cmp.Or(status, &noted)
	}
	u.Exited(status)
	u.Cut = u.Printed == "" || strings.HasPrefix(u.Printed, "Command is running in terminal")
}
