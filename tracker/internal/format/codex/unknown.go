package codex

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/rawjson"

	json "github.com/goccy/go-json"
)

// harmlessTools run no command and change no file of the project.
var harmlessTools = strings.Fields(`write_stdin wait sleep curr_time current_time
	wait_agent send_input send_message followup_task assign_task resume_agent close_agent interrupt_agent list_agents
	report_agent_job_result view_image read_file list_dir grep_files test_sync_tool js_repl_reset
	web_search web_search_call web_search_preview image_generation image_generation_call imagegen
	tool_search tool_search_call search_tool_bm25 tool_suggest request_plugin_install list_available_plugins_to_install
	list_mcp_resources list_mcp_resource_templates read_mcp_resource
	request_user_input request_user_input_async request_permissions send_user_message send_user_message_async
	get_goal create_goal update_goal new_context get_context_remaining wait_for_environment
	read_thread_terminal load_workspace_dependencies automation_update set_thread_title list_threads read_thread`)

// isHarmless reports whether a tool raises no alarm. An MCP tool is named mcp__server__tool, server__tool,
// server.tool or server/tool. Other tools that have a namespace are judged by their arguments.
func isHarmless(namespace, tool string, input []byte) bool {
	if strings.ContainsAny(tool, "./") || strings.Contains(tool, "__") || slices.Contains(harmlessTools, tool) {
		return true
	}
	return namespace != "" && namespace != "functions" && !fieldsOf(input).hasAny(workFields...)
}

// harmlessTypes begin the types of records and items that can look like work, and are none or only announce it.
// They are in lower case and have no underscores, since an item and its event differ in those.
var harmlessTypes = strings.Fields(`execcommandbegin execcommandoutputdelta execapprovalrequest terminalinteraction
	patchapplybegin patchapplyupdated applypatchapprovalrequest turndiff guardian approval autoapproval hook
	mcp dynamictoolcall websearch viewimage imageview imagegeneration toolsearch additionaltools collab sleep
	requestuserinput requestpermissions elicitation planupdate rawresponse ghostsnapshot worldstate threadsettings`)

var workFields = []string{"command", "commands", "cmd", "argv", "exit_code", "aggregated_output", "changes", "patch",
	"diff", "unified_diff"}

type fields map[string]json.RawMessage

func fieldsOf(object []byte) (f fields) {
	if rawjson.IsObject(object) {
		rawjson.Decode(object, &f)
	}
	return f
}

func (f fields) hasAny(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return f[name] != nil && string(f[name]) != "null" })
}

// mayHoldWork judges a record of a type that is not read. One may if it has a command, changes or a part of a call,
// unless it is only news of a call that the model's side tells in full.
func (r *reader) mayHoldWork(recordType string, line []byte, modelSide bool) bool {
	plain := strings.ToLower(strings.ReplaceAll(recordType, "_", ""))
	if slices.ContainsFunc(harmlessTypes, func(prefix string) bool { return strings.HasPrefix(plain, prefix) }) {
		return false
	}
	f := fieldsOf(line)
	for _, wrapper := range []string{"payload", "item"} {
		if inner := fieldsOf(f[wrapper]); inner != nil {
			f = inner
		}
	}
	isTold := !modelSide && r.calls[rawjson.String(f["call_id"])]+r.calls[rawjson.String(f["id"])] != ""
	isOfCall := f.hasAny("call_id") && (modelSide || f.hasAny("arguments", "input", "action", "output", "stdout"))
	return !isTold && (isOfCall || f.hasAny(workFields...) || fieldsOf(f["arguments"]).hasAny(workFields...))
}
