package qwen

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

func begun(version string) string {
	return `{"type":"system","subtype":"init","session_id":"s","qwen_code_version":"` + version + `"}`
}

func streamed(tool, input, output string, isError bool) string {
	return fmt.Sprintf(`{"type":"assistant","session_id":"s","message":{"content":[
		{"type":"tool_use","id":"c","name":%q,"input":{%s}}]}}
		{"type":"user","session_id":"s","message":{"content":[
		{"type":"tool_result","tool_use_id":"c","content":%q,"is_error":%t}]}}`, tool, input, output, isError)
}

func TestOnlyQwensRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"type":"user","message":{"parts":[]}} {"type":"result","session_id":"s"}`)
}

func TestAStreamsStatusDependsOnItsVersion(t *testing.T) {
	shell := func(output string, isError bool) string {
		return streamed("run_shell_command", `"command":"make"`, output, isError)
	}
	report := func(status, signal string) string {
		return "Command: make\nDirectory: (root)\nOutput: a\nError: b\nError: (none)\nExit Code: " + status + "\nSignal: " + signal
	}
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "new success", Records: begun("0.24.4") + shell("out", false), Want: `command: make → ok, "out"`},
		{Name: "old success", Records: begun("0.15.10") + shell("out", false), Want: `command: make → ok, exit unknown, "out"`},
		{Name: "failure", Records: begun("0.24.4") + shell(report("2", "(none)"), true),
			Want: `command: make → failed, exit 2, "a\nError: b"`},
		{Name: "killed", Records: begun("0.24.4") + shell(report("(none)", "9"), true),
			Want: `command: make → ok, exit unknown, "a\nError: b"`},
		{Name: "no output", Records: begun("0.15.10") + shell("Command exited with code: 1", false),
			Want: "command: make → failed, exit 1"},
		{Name: "declined", Records: begun("0.24.4") + shell("[Operation Cancelled] Reason: User did not allow", true),
			Want: `command: make → refused, "[Operation Cancelled] Reason: User did not allow"`},
	})
}

func TestOtherTools(t *testing.T) {
	write := func(output string) string {
		return streamed("write_file", `"file_path":"a","content":"x"`, output, false)
	}
	read.Cases(t, Format{}, begun("0.24.4"), []read.Case{
		{Name: "a new file", Records: write("Successfully created and wrote to new file"), Want: "edit: a → ok, a +1 -0",
			Edits: []event.Edit{{Path: "a", Op: event.Created, After: new("x"), MayReplace: true}}},
		{Name: "an old file", Records: write("Successfully overwrote file"), Want: "edit: a → ok, a +1 -0",
			Edits: []event.Edit{{Path: "a", After: new("x"), MayReplace: true}}},
		{Name: "in the background", Want: `command: make → ok, exit unknown, "Started"`,
			Records: streamed("run_shell_command", `"command":"make","is_background":true`, "Started", false)},
		{Name: "through tool_call", Want: "command: make → ok",
			Records: streamed("tool_call", `"name":"run_shell_command","arguments":{"command":"make"}`, "", false)},
		{Name: "a list", Want: "task → ok, replace [#1 A pending] [#2 B pending after #1]",
			Records: streamed("todo_write", `"todos":[{"id":"1","content":"A"},{"id":"2","content":"B","blockedBy":["1"]}]`, "", false)},
	})
}

func TestACallsIDCanRepeat(t *testing.T) {
	in := func(uuid, command string) string {
		records := streamed("run_shell_command", `"command":"`+command+`"`, command, false)
		return strings.Replace(records, `"message"`, `"uuid":"`+uuid+`","message"`, 1)
	}
	read.Cases(t, Format{}, begun("0.24.4")+in("1", "ls"), []read.Case{
		{Name: "in another reply", Records: in("2", "make"), Want: `command: ls → ok, "ls"` + "\n" + `command: make → ok, "make"`},
		{Name: "in a copy", Records: in("1", "ls"), Want: `command: ls → ok, "ls"`},
	})
}

func TestAnAPIErrorIsAnEndingAndNoReply(t *testing.T) {
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "stream", Want: "end: error, 400", Records: begun("0.24.4") +
			`{"type":"assistant","session_id":"s","message":{"content":[{"type":"text","text":"[API Error: 400]"}]}}
			{"type":"result","subtype":"error_during_execution","session_id":"s","error":{"message":"[API Error: 400]"}}`},
		{Name: "saved", Want: "end: error, 400", Records: `{"type":"system","sessionId":"s","uuid":"u",
			"systemPayload":{"uiEvent":{"event.name":"qwen-code.api_error","error_message":"400"}}}`},
	})
}

func TestInputTokensTakeInTheCache(t *testing.T) {
	reply := `{"type":"assistant","sessionId":"s","uuid":"u","model":"m","message":{"parts":[]},"usageMetadata":
		{"promptTokenCount":100,"cachedContentTokenCount":90,"candidatesTokenCount":5,"thoughtsTokenCount":2,"totalTokenCount":105}}`
	sample.Equal(t, read.Records(t, Format{}, reply).Lines(event.Metered), "used: m {10 90 0 5}")
}
