package gemini

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

var (
	plainTools = strings.Fields(`glob grep_search search_file_content list_directory read_many_files web_fetch
		google_web_search save_memory activate_skill
		get_internal_docs enter_plan_mode update_topic complete_task read_mcp_resource list_mcp_resources
		list_background_processes read_background_output tracker_list_tasks tracker_get_task tracker_visualize`)
	searchTools = strings.Fields(`glob grep_search search_file_content list_directory read_many_files web_fetch
		google_web_search`)
	agentTools = strings.Fields("invoke_agent delegate_to_agent generalist codebase_investigator cli_help")

	trackerStatuses = map[string]replay.Status{
		"open": replay.Pending, "blocked": replay.Pending, "in_progress": replay.InProgress, "closed": replay.Completed,
	}
)

// callOf reads what a call asks for.
func callOf(id, tool string, arguments json.RawMessage) *format.Use {
	var in struct {
		Command, Directory, Pattern, Query, Prompt string
		Dir                                        string `json:"dir_path"`
		File                                       string `json:"file_path"`
		Absolute                                   string `json:"absolute_path"`
		Old                                        string `json:"old_string"`
		New                                        string `json:"new_string"`
		Many                                       bool   `json:"allow_multiple"`
		Expected                                   int    `json:"expected_replacements"`
		Content                                    string
		Offset, Limit                              int
		Start                                      int `json:"start_line"`
		End                                        int `json:"end_line"`
		Todos                                      []struct{ Description, Status string }
		ID, Status, TaskID, DependencyID           string
		Title, Description                         *string
		Dependencies                               []string
	}
	rawjson.Decode(arguments, &in)
	u, file := &format.Use{Call: event.Call{ID: id, Tool: tool, Input: arguments}}, cmp.Or(in.File, in.Absolute)
	task := func(op event.Op, t event.Task) { u.Step, u.Change = replay.TaskStep, &event.Change{Op: op, Task: t} }
	switch tool {
	case "run_shell_command":
		u.Step, u.Title, u.Dir = replay.CommandStep, in.Command, cmp.Or(in.Dir, in.Directory)
	case "replace":
		replacement := event.Replacement{Old: in.Old, New: in.New, All: in.Many || in.Expected > 1}
		u.Edit(event.Edit{Path: file, Replacements: []event.Replacement{replacement}})
		if in.Old == "" {
			u.Edit(event.Edit{Path: file, Op: event.Created, After: &in.New})
		}
	case "write_file":
		u.Edit(event.Edit{Path: file, Op: event.Written, After: &in.Content, MayReplace: true})
	case "read_file":
		if u.Title, u.Reads = file, true; in.Offset+in.Limit+in.Start+in.End == 0 {
			u.Changes = []event.Edit{{Path: file, Op: event.Seen}}
		}
	case "ask_user":
		format.Ask(&u.Call)
	case "exit_plan_mode":
		u.Asks = event.AsksForPlan
	case "write_todos":
		add := u.Plan()
		for _, todo := range in.Todos {
			add(todo.Description, replay.Status(todo.Status))
		}
	case "tracker_create_task":
		task(event.Create, event.Task{Subject: in.Title, Description: in.Description, BlockedBy: in.Dependencies})
	case "tracker_update_task":
		updated := event.Task{ID: in.ID, Status: trackerStatuses[in.Status]}
		updated.Subject, updated.Description, updated.BlockedBy = in.Title, in.Description, in.Dependencies
		task(event.Update, updated)
	case "tracker_add_dependency":
		task(event.Update, event.Task{ID: in.TaskID, BlockedBy: []string{in.DependencyID}})
	default:
		if u.Title = cmp.Or(in.Pattern, in.Query, in.Dir); slices.Contains(agentTools, tool) {
			u.Step, u.Unseen, u.Prompt = replay.AgentStep, true, in.Prompt
			u.Title = cmp.Or(text.Headline(in.Prompt), u.Title)
		} else {
			isMCP := strings.HasPrefix(tool, "mcp_") || strings.Contains(tool, "__")
			isKnown := slices.Contains(plainTools, tool) || isMCP
			u.Searches = slices.Contains(searchTools, tool)
			u.Strange = !isKnown && format.MayWork(tool, arguments)
		}
	}
	return u
}
