package codex

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// use describes an item as a call with its result.
func (it *item) use() *format.Use {
	u := &format.Use{Call: event.Call{ID: it.ID, Tool: it.Type}}
	status, reason := rawjson.String(it.Status), messageOf(it.Error)
	failed := status == "failed" || it.Success != nil && !*it.Success
	switch it.kind() {
	case commandItem:
		u.Tool, u.Step, u.Dir, u.Whole = "exec_command", replay.CommandStep, folderOf(it.Cwd), true
		u.Title, u.PowerShell = commandOf(it.Command)
		u.Printed, u.Strange = cmp.Or(it.Printed, it.Stdout+it.Stderr), u.Title == ""
		exited(u, it.Exit)
		failed = failed && it.Exit == nil
	case patchItem:
		u.Tool, u.Printed, reason = "apply_patch", it.Stderr, cmp.Or(reason, it.Stderr)
		u.Edit(changesOf(it.Changes)...)
		u.Unclear = len(u.Changes) == 0 && !failed && status != "declined"
		for line := range strings.Lines(it.Stdout) {
			if deleted, ok := strings.CutPrefix(line, "D "); ok {
				markRewritten(u, strings.TrimSpace(deleted))
			}
		}
	case "todo_list":
		u.Tool = "update_plan"
		add := u.Plan()
		for _, entry := range it.Items {
			add(entry.Text, map[bool]replay.Status{true: replay.Completed}[entry.Completed])
		}
	case "mcp_tool_call":
		u.Tool, u.Input, u.Printed = "mcp__"+it.Server+"__"+it.Tool, it.Arguments, rawjson.Show(it.Result)
	case "web_search":
		u.Title, u.Searches = it.Query, true
	case "SubAgentActivity", "sub_agent_activity":
		u.Tool = "spawn_agent"
		describeSpawn(u, "", it.AgentPath)
		locate(u, it.Agent)
	case subagentItem:
		if u.Tool = cmp.Or(it.Tool, it.Type); it.Tool == "spawn_agent" {
			describeSpawn(u, it.Prompt, "")
			if len(it.Receivers) > 0 {
				locate(u, it.Receivers[0])
			}
		}
	}
	if failed || status == "declined" {
		u.Fail(reason, status == "declined")
		u.Response = responseTo(u)
	}
	return u
}
