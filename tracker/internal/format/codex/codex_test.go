package codex

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

const (
	threadStarted = `{"type":"thread.started","thread_id":"t"}`
	sessionMeta   = `{"timestamp":"2026-01-02T03:04:05Z","type":"session_meta","payload":{"id":"t","cwd":"/shop"}}`
)

func streamItem(phase, fields string) string {
	return `{"type":"item.` + phase + `","item":{"id":"item_0",` + fields + `}}`
}

func rolloutLine(kind, fields string) string {
	return `{"timestamp":"2026-01-02T03:04:06Z","type":"` + kind + `","payload":{` + fields + `}}`
}

func happened(fields string) string { return rolloutLine("event_msg", fields) }

func completed(fields string) string {
	return happened(`"type":"item_completed","item":{` + fields + `}`)
}

// function returns a rollout's call with its output. The tool's name serves as the call's id.
func function(name, arguments, output string) string {
	const call = `"type":"function_call","call_id":%[1]q,"name":%[1]q,"arguments":%q`
	return rolloutLine("response_item", fmt.Sprintf(call, name, arguments)) +
		rolloutLine("response_item",
			fmt.Sprintf(`"type":"function_call_output","call_id":%q,"output":%q`, name, output))
}

// custom is the same for a tool whose input is text.
func custom(name, input, output string) string {
	const call = `"type":"custom_tool_call","call_id":"c","name":%q,"input":%q`
	return rolloutLine("response_item", fmt.Sprintf(call, name, input)) +
		rolloutLine("response_item", fmt.Sprintf(`"type":"custom_tool_call_output","call_id":"c","output":%q`, output))
}

func TestOnlyCodexsRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"type":"thread.started"} {"type":"item.completed","item":{}} {"type":"turn.left"}
		{"type":"error","message":"before any stream"}
		{"timestamp":"2026-01-02T03:04:05Z","type":"push","payload":{}}`)
}

func TestAStreamsItemsBecomeSteps(t *testing.T) {
	const command = `"type":"command_execution","command":"/bin/bash -lc 'make all'"`
	const plan = `"type":"todo_list","items":[{"text":"A","completed":true},{"text":"B","completed":false}]`
	reply := streamItem("completed", `"type":"agent_message","text":"Done\nfor now"`)
	read.Cases(t, Format{}, threadStarted, []read.Case{
		{Name: "ids begin again on a resume", Records: reply + reply + threadStarted + reply,
			Want: "reply: Done\nreply: Done", Body: &replay.Body{Text: "Done\nfor now"}},
		{Name: "a command with no end", Records: streamItem("started", command),
			Want: "command: make all → unanswered"},
		{Name: "a failed command", Want: `command: make all → failed, exit 2, "no rule"`,
			Records: streamItem("started", command) +
				streamItem("completed", command+`,"status":"failed","exit_code":2,"aggregated_output":"no rule"`),
			Body: &replay.Body{Command: "make all", Output: "no rule"}},
		{Name: "a declined command", Records: streamItem("completed", command+`,"status":"declined"`),
			Want: "command: make all → refused"},
		{Name: "an edit has no text", Want: "edit: /a → ok, /a +0 -0",
			Edits:   []event.Edit{{Path: "/a", Op: event.Deleted}},
			Records: streamItem("completed", `"type":"file_change","changes":[{"path":"/a","kind":"delete"}]`)},
		{Name: "a list that is sent again counts once", Records: streamItem("started", plan) +
			streamItem("completed", plan),
			Want: "task → ok, replace [A completed] [B pending]"},
		{Name: "a retry is no ending", Want: "end: finished",
			Records: `{"type":"error","message":"Reconnecting"} {"type":"turn.completed"}`},
		{Name: "a failed turn", Want: "end: error, Slow down",
			Records: `{"type":"turn.failed","error":{"message":"{\"error\":{\"message\":\"Slow down\"}}"}}`},
	})
}

func TestOnlyAStreamLacksTheStartsOfTasks(t *testing.T) {
	sample.Equal(t, read.Records(t, Format{}, threadStarted+threadStarted).Lines(event.Lacks), "gap: codex, no starts")
	sample.Equal(t, read.Records(t, Format{}, sessionMeta).Lines(event.Lacks), "")
}

func TestARolloutsWordsAndEndingsComeFromItsEvents(t *testing.T) {
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "context is no prompt", Records: rolloutLine("response_item",
			`"type":"message","role":"user","content":[{"text":"<environment_context>"}]`)},
		{Name: "both kinds of event are one prompt", Want: "prompt: Fix it", Body: &replay.Body{Text: "Fix it"},
			Records: happened(`"type":"user_message","message":"Fix it"`) +
				happened(`"type":"item_completed","item":{"type":"UserMessage","content":[{"text":"Fix it"}]}`)},
		{Name: "thinking", Records: happened(`"type":"agent_reasoning","text":"Hmm"`),
			Want: "thinking: Hmm", Body: &replay.Body{Text: "Hmm"}},
		{Name: "finished", Records: happened(`"type":"task_complete","last_agent_message":"Done"`),
			Want: "end: finished"},
		{Name: "an error", Records: happened(`"type":"task_complete","error":{"message":"No"}`),
			Want: "end: error, No"},
		{Name: "aborted", Records: happened(`"type":"turn_aborted"`), Want: "end: interrupted"},
	})
}

func TestOnlyItsOutputTellsHowARolloutsCallWent(t *testing.T) {
	const exited, plan = "Process exited with code %d\nOutput:\n%s", `{"plan":[{"step":"A","status":"in_progress"}]}`
	const patch = "*** Begin Patch\n*** Update File: a\n@@\n-x\n+y\n*** End Patch"
	makeAll := func(output string) string { return function("exec_command", `{"cmd":"make"}`, output) }
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "an exit status", Records: makeAll(fmt.Sprintf(exited, 2, "no rule")),
			Want: `command: make → failed, exit 2, "no rule"`, Body: &replay.Body{Command: "make", Output: "no rule"}},
		{Name: "output that resembles one", Records: makeAll(fmt.Sprintf(exited, 0, "Exit code: 1")),
			Want: `command: make → ok, "Exit code: 1"`},
		{Name: "a rejection", Records: makeAll("rejected by user"),
			Want: `command: make → refused, "rejected by user"`},
		{Name: "a slow command ends in a later poll", Want: `command: make → failed, exit 1, "late"` + "\nmore output",
			Records: makeAll("Process running with session ID 7\nOutput:\n") +
				function("write_stdin", `{"session_id":7}`, fmt.Sprintf(exited, 1, "late"))},
		{Name: "the older shell tool", Want: `command: make → failed, exit 3, "no"`,
			Records: function("shell", `{"command":["bash","-lc","make"]}`,
				`{"output":"no","metadata":{"exit_code":3}}`)},
		{Name: "cat shows a file", Want: `command: cat a in /shop → ok, shows /shop/a, "x"`,
			Records: function("exec_command", `{"cmd":"cat a","workdir":"/shop"}`, fmt.Sprintf(exited, 0, "x")),
			Edits:   []event.Edit{{Path: "/shop/a", Op: event.Seen, After: new("x")}}},
		{Name: "a patch", Records: custom("apply_patch", patch, "Success. Updated the following files:\nM a"),
			Want: "edit: a → ok, a +1 -1", Body: &replay.Body{Diff: "@@\n-x\n+y"}},
		{Name: "a rejected patch", Records: custom("apply_patch", patch, "patch rejected"), Want: "edit: a → refused"},
		{Name: "a plan", Records: function("update_plan", plan, "Plan updated"),
			Want: "task → ok, replace [A in_progress]"},
		{Name: "a refused plan", Records: function("update_plan", plan, "unsupported call: update_plan"),
			Want: "task → refused, unsupported call: update_plan"},
		{Name: "a new tool", Records: function("fly_away", `{}`, "Gone"), Want: "tool: fly away (unknown tool) → ok"},
	})
}

func TestAScriptsPlanIsReadOnlyIfItIsCertain(t *testing.T) {
	const plan = "await tools.update_plan({ plan: [{ step: 'Say \"hi\"', status: `completed` },] });"
	const written, failed = `task → ok, replace [Say "hi" completed]`, "Script failed\nOutput:\nScript error: boom"
	script := func(source string) string { return custom("exec", source, "Script completed\nOutput:\n") }
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "a literal", Records: script(plan), Want: written},
		{Name: "a computed plan", Records: script("tools.update_plan({ plan: steps })"), Want: "task → ok, unread"},
		{Name: "a conditional one", Records: script("if (ok) " + plan), Want: "task → ok, unread"},
		{Name: "a failure after it", Records: custom("exec", plan+"tools.view_image({})", failed), Want: written},
		{Name: "a failure before it", Records: custom("exec", "tools.view_image({});"+plan, failed),
			Want: "task → refused, boom"},
	})
}

func TestTheHistoryOfPromptsIsNoTranscript(t *testing.T) {
	read.Roles(t, Format{}, map[string]format.Role{
		"/me/.codex/history.jsonl":                 format.Clutter,
		"/me/.codex/sessions/2026/rollout-1.jsonl": format.Candidate,
		"/shop/history.jsonl":                      format.Candidate,
	})
}
