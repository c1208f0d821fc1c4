package claude

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

// typedIn returns a saved user record with some text, and with more fields that each end in a comma.
func typedIn(words, more string) string {
	return fmt.Sprintf(`{"type":"user","sessionId":"s",%s"message":{"content":%q}}`, more, words)
}

func toolUse(tool, input string) string {
	return `{"type":"assistant","message":{"id":"m","content":[
		{"type":"tool_use","id":"c","name":"` + tool + `","input":` + input + `}]}}`
}

func toolResult(words string, isError bool, more string) string {
	return fmt.Sprintf(`{"type":"user",%s"message":{"content":[
		{"type":"tool_result","tool_use_id":"c","is_error":%t,"content":%q}]}}`, more, isError, words)
}

func structuredResult(fields string) string {
	return toolResult("Done", false, `"toolUseResult":{`+fields+`},`)
}

func TestOnlyClaudeCodesRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"type":"user"} {"type":"system"} {"type":"result","status":"success"}
		{"type":"new-kind","session_id":"s"} {"agentType":"in a file that is no agent's"}`)
	sample.Equal(t, read.Records(t, Format{}, `{"type":"new-kind","sessionId":"s"}`).Lines(), "")
}

func TestPromptsAreToldFromWhatLooksLikeThem(t *testing.T) {
	const queued = `{"type":"queue-operation","operation":"enqueue","content":"Also lint"}
		{"type":"queue-operation","operation":"remove"}`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "context is cut from a prompt",
			Records: typedIn("<ide_selection>x</ide_selection>Fix it\nnow\n<system-reminder>y</system-reminder>", ""),
			Want:    "prompt: Fix it", Body: &replay.Body{Text: "Fix it\nnow"}},
		{Name: "the program's own words are left out",
			Records: typedIn("Caveat", `"isMeta":true,`) + typedIn("So far", `"isCompactSummary":true,`) +
				typedIn("<local-command-stdout>ok</local-command-stdout>", "")},
		{Name: "a built-in command", Records: typedIn("<command-name>/cost</command-name>", ""),
			Want: "message: /cost"},
		{Name: "a command with arguments", Want: "prompt: /fix tax",
			Records: typedIn("<command-name>/fix</command-name><command-args>tax</command-args>", "")},
		{Name: "a subagent's instructions", Records: typedIn("Look", `"agentId":"a",`), Want: "message: Look"},
		{Name: "a job's notification", Want: "job b1 stopped",
			Records: typedIn("<task-notification><task-id>b1</task-id><status>killed</status></task-notification>",
				"")},
		{Name: "a prompt that is only in the queue", Records: queued, Want: "prompt: Also lint",
			Body: &replay.Body{Text: "Also lint"}},
		{Name: "a queued prompt that comes again", Records: queued + typedIn("Also lint", ""),
			Want: "prompt: Also lint"},
		{Name: "repeated history", Records: typedIn("A", `"uuid":"1",`) + typedIn("A", `"uuid":"1",`),
			Want: "prompt: A"},
		{Name: "a second prompt under one parent", Want: "prompt: A\nrewound, files perhaps restored\nprompt: B",
			Records: typedIn("A", `"uuid":"1","parentUuid":"0",`) + typedIn("B", `"uuid":"2","parentUuid":"0",`)},
	})
}

func TestACommandThatFailedIsToldFromOneThatNeverRan(t *testing.T) {
	bash := toolUse("Bash", `{"command":"make"}`)
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "no result", Records: bash, Want: "command: make → unanswered"},
		{Name: "a result before its call", Records: toolResult("built", false, "") + bash,
			Want: `command: make → ok, "built"`},
		{Name: "an exit code", Records: bash + toolResult("Exit code 2\nno rule", true, ""),
			Want: `command: make → failed, exit 2, "no rule"`, Body: &replay.Body{Command: "make", Output: "no rule"}},
		{Name: "output that only resembles one", Records: bash + toolResult("Exit code 2", false, ""),
			Want: `command: make → ok, "Exit code 2"`},
		{Name: "a denial's marker", Records: bash + toolResult("No", true, `"toolDenialKind":"user-rejected",`),
			Want: `command: make → refused, "No"`},
		{Name: "a denial's wording", Records: bash + toolResult("This command requires approval", true, ""),
			Want: `command: make → refused, "This command requires approval"`},
		{Name: "a sibling's failure", Records: bash + toolResult("Sibling tool call errored", true, ""),
			Want: `command: make → refused, cancelled, "Sibling tool call errored"`},
		{Name: "the background", Records: bash + toolResult("Command running in background with ID: b1", false, ""),
			Want: "command: make → ok, job b1 running"},
	})
}

func TestAnEditComesFromItsResultOrElseItsInput(t *testing.T) {
	edit := toolUse("Edit", `{"file_path":"/a","old_string":"x","new_string":"y"}`)
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a patch", Want: "edit: /a → ok, /a +1 -1", Body: &replay.Body{Diff: "@@ -4,1 +4,1 @@\n-n=x\n+n=y"},
			Records: edit +
				structuredResult(`"structuredPatch":[{"oldStart":4,"newStart":4,"lines":["-n=x","+n=y"]}]`)},
		{Name: "text alone", Records: edit + toolResult("The file /a has been updated.", false, ""),
			Want: "edit: /a → ok, /a +1 -1", Body: &replay.Body{Diff: "@@\n-x\n+y"}},
		{Name: "a failure", Records: edit + toolResult("<tool_use_error>No match</tool_use_error>", true, ""),
			Want: "edit: /a → failed", Body: &replay.Body{Diff: "@@\n-x\n+y", Output: "No match"}},
		{Name: "only staged", Records: edit + structuredResult(`"staged":true`), Want: "edit: /a → refused"},
		{Name: "a new file", Want: "edit: /a → ok, /a +2 -0",
			Records: toolUse("Write", `{"file_path":"/a","content":"x\ny\n"}`) + structuredResult(`"type":"create"`),
			Edits:   []event.Edit{{Path: "/a", Op: event.Created, After: new("x\ny\n"), Spaced: true}}},
		{Name: "a read", Records: toolUse("Read", `{"file_path":"/a"}`) + toolResult("1\tx", false, ""),
			Want: "tool: /a → ok", Edits: []event.Edit{{Path: "/a", Op: event.Seen, After: new("x\n"), Spaced: true}}},
	})
}

func TestTheResultDecidesWhatATaskCallDid(t *testing.T) {
	create := toolUse("TaskCreate", `{"title":"Typed"}`)
	update := toolUse("TaskUpdate", `{"task_id":3,"status":"completed","addBlockedBy":["1"]}`)
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a structured create", Records: create + structuredResult(`"task":{"id":"7","subject":"Rewritten"}`),
			Want: "task → ok, create [#7 Rewritten]"},
		{Name: "a create as text", Records: create + toolResult("Task #7 created successfully: Typed", false, ""),
			Want: "task → ok, create [#7 Typed]"},
		{Name: "other wording", Records: create + toolResult("Not now", false, ""), Want: "task → refused, Not now"},
		{Name: "a rewritten status", Want: "task → ok, update [#3 in_progress after #1]",
			Records: update + structuredResult(`"success":true,"statusChange":{"from":"pending","to":"in_progress"}`)},
		{Name: "no success", Records: update + structuredResult(`"success":false,"error":"Task not found"`),
			Want: "task → refused, Task not found"},
		{Name: "a deletion", Want: "task → ok, update [#3] deleted",
			Records: toolUse("TaskUpdate", `{"taskId":"3","status":"deleted"}`) +
				toolResult("Updated task #3 deleted", false, "")},
		{Name: "a list as text", Want: "task → ok, list [#1 A completed] [#2 B pending after #3]",
			Records: toolUse("TaskList", `{}`) +
				toolResult("#1 [completed] A\n#2 [pending] B [blocked by #3]", false, "")},
		{Name: "todos", Want: "task → ok, replace [A in_progress]",
			Records: toolUse("TodoWrite", `{"todos":[{"content":"A","status":"in_progress"}]}`) +
				toolResult("Todos have been modified successfully.", false, "")},
		{Name: "a reminder", Want: "reminder: list [#1 A pending]", Records: `{"type":"attachment","attachment":
			{"type":"task_reminder","content":[{"id":"1","subject":"A","status":"pending"}]}}`},
	})
}

func TestAnEndingWeighsItsReasonSubtypeAndErrorFlag(t *testing.T) {
	for fields, want := range map[string]string{
		`"success","total_cost_usd":0.5`:                              "end: finished\ncost: 0.5",
		`"success","is_error":true,"result":"Overloaded"`:             "end: error, Overloaded",
		`"success","terminal_reason":"hook_stopped"`:                  "end: interrupted, a hook stopped the run",
		`"success","permission_denials":[{"tool_use_id":"c"}]`:        "end: finished\ndenied: c",
		`"error_max_turns"`:                                           "end: turn-limit",
		`"error_max_budget_usd"`:                                      "end: budget-limit",
		`"error_during_execution","terminal_reason":"aborted_tools"`:  "end: interrupted",
		`"error_during_execution","errors":["[ede_diagnostic]","No"]`: "end: error, No",
	} {
		sample.Equal(t, read.Records(t, Format{}, `{"type":"result","subtype":`+fields+`}`).Lines(), want)
	}
	sample.Equal(t, read.Records(t, Format{}, typedIn("[Request interrupted by user]", "")).Lines(),
		"end: interrupted")
}

func TestAHookLogLacksWorkUntilItShowsAResult(t *testing.T) {
	log := read.Records(t, Format{}, `{"hook_event_name":"TaskCreated","task_id":"1","task_subject":"A"}
		{"hook_event_name":"PostToolUse","tool_name":"Bash","tool_use_id":"c",
			"tool_input":{"command":"ls"},"tool_response":{"stdout":"a"}}`)
	sample.Equal(t, log.Lines(), "task → ok, create [#1 A]\n"+`command: ls → ok, "a"`)
	sample.Equal(t, log.Lines(event.Lacks), "gap: hooks\ngap: hook calls, no work\n"+
		"gap: hook tasks, no starts, no updates\ngap: hooks\ngap: hook calls, closed")
}

func TestTheFilesBesideASessionHaveTheirRoles(t *testing.T) {
	read.Roles(t, Format{}, map[string]format.Role{
		"/shop/s.jsonl":                       format.Candidate,
		"/shop/s/subagents/agent-1.meta.json": format.Candidate,
		"/shop/s/tool-results/b1.txt":         format.Attachment,
		"/shop/memory/notes.md":               format.Clutter,
		"/shop/sessions-index.json":           format.Clutter,
		"/shop/s/workflows/w/journal.jsonl":   format.Clutter,
	})
}
