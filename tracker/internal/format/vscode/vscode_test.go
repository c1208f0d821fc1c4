package vscode

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample/read"
)

func exported(request string) string {
	return `{"initialLocation":"panel","requests":[{"message":{"text":"Go"},` + request + `}]}`
}

func shown(tool, more string) string {
	return `{"kind":"toolInvocationSerialized","toolId":"` + tool + `","toolCallId":"p","isComplete":true` + more + `}`
}

// answered returns a request with some parts, and one call with its result.
func answered(parts, tool, arguments, output string) string {
	return exported(fmt.Sprintf(`"response":[%s],"result":{"metadata":{
		"toolCallRounds":[{"toolCalls":[{"id":"c","name":%q,"arguments":%q}]}],
		"toolCallResults":{"c":{"content":[{"value":{"node":{"children":[{"text":%q,"references":[{"text":"no"}]}]}}}]}}}}`,
		parts, tool, arguments, output))
}

func TestOnlyChatsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"requests":[{}]} {"kind":1,"k":["requests"],"v":[]} {"kind":0,"v":{"requests":[]}}`)
}

func TestWorkIsToldByPartsAndRoundsTogether(t *testing.T) {
	terminal := func(more string) string {
		return shown("run_in_terminal", `,"toolSpecificData":{"kind":"terminal","commandLine":{"original":"make"}`+more)
	}
	replace := func(parts, output string) string {
		return answered(parts, "replace_string_in_file", `{"filePath":"/a","oldString":"x","newString":"y"}`, output)
	}
	const group = `{"kind":"textEditGroup","uri":{"path":"/a"}}`
	replaced := []event.Replacement{{Old: "x", New: "y"}}
	cases := []read.Case{
		{Name: "a status", Want: `command: make → failed, exit 2, "out"`, Body: &replay.Body{Command: "make", Output: "out"},
			Records: answered(terminal(`,"terminalCommandState":{"exitCode":2}}`), "run_in_terminal", `{"command":"make"}`, "out")},
		{Name: "no status", Records: answered(terminal("}"), "run_in_terminal", `{"command":"make"}`, "out"),
			Want: `command: make → ok, exit unknown, "out"`},
		{Name: "denied", Records: exported(`"result":{},"response":[` + terminal(`},"isConfirmed":false`) + `]`),
			Want: "command: make → refused"},
		{Name: "an edit", Records: replace(shown("copilot_replaceString", "")+","+group, "successfully edited"),
			Want: "edit: /a → ok, /a +1 -1", Edits: []event.Edit{{Path: "/a", Replacements: replaced}}},
		{Name: "complete, but failed", Records: replace(shown("copilot_replaceString", ""), "String replacement failed: no"),
			Want: "edit: /a → failed"},
		{Name: "neither", Records: replace("", "Something else"), Want: "edit: /a → ok, /a +1 -1",
			Edits: []event.Edit{{Path: "/a", Replacements: replaced, Unconfirmed: true}}},
		{Name: "a call with no part", Records: replace(`{"value":"Done"}`, "successfully edited"),
			Want: "edit: /a → ok, /a +1 -1\nreply…: Done"},
		{Name: "a subagent's edit of the same file", Want: "edit: /a → ok, /a +1 -1\nedit: /a → ok, /a +0 -0",
			Records: replace(shown("copilot_replaceString", "")+","+group+","+
				shown("copilot_replaceString", `,"subAgentInvocationId":"s"`)+","+group, "successfully edited")},
		{Name: "a command that VS Code shortened", Want: `command: make → ok, exit unknown, "out"`,
			Records: answered(terminal("}"), "run_in_terminal", `{"command":"cd /p && make"}`, "out")},
		{Name: "a part with no call", Records: exported(`"result":{},"response":[` + shown("copilot_insertEdit", "") + "," + group + `]`),
			Want: "edit: /a → ok, /a +0 -0", Edits: []event.Edit{{Path: "/a"}}},
	}
	for i := range cases {
		cases[i].Want = "prompt: Go\n" + cases[i].Want + "\nend: finished"
	}
	read.Cases(t, Format{}, "", cases)
}

func TestPromptsAndEndings(t *testing.T) {
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a button", Records: exported(`"confirmation":"Try Again","isCanceled":true`), Want: "message: Go\nend: interrupted"},
		{Name: "an error", Records: exported(`"result":{"errorDetails":{"message":"No network"}}`),
			Want: "prompt: Go\nend: error, No network"},
		{Name: "undone edits", Want: "edit: C:/b (aside) → ok, C:/b +0 -0\nprompt: Go",
			Records: exported(`"editedFileEvents":[{"eventKind":1,"uri":{"path":"/a"}},{"eventKind":2,"uri":{"path":"/C:/b"}}]`)},
	})
}

func TestTheStoreIsALogOfChanges(t *testing.T) {
	ask := func(prompt, more string) string {
		return `{"kind":2,"k":["requests"],"v":[{"message":{"text":"` + prompt + `"},"response":[{"value":"Dr"}]}]` + more + `}`
	}
	read.Cases(t, Format{}, `{"kind":0,"v":{"initialLocation":"panel","requests":[]}}`+ask("A", ""), []read.Case{
		{Name: "cut and appended", Records: `{"kind":2,"k":["requests",0,"response"],"i":0,"v":[{"value":"Done"}]}`,
			Want: "prompt: A\nreply…: Done", Body: &replay.Body{Text: "Done"}},
		{Name: "set", Records: `{"kind":1,"k":["requests",0,"result"],"v":{}}`, Want: "prompt: A\nreply…: Dr\nend: finished"},
		{Name: "deleted", Records: `{"kind":3,"k":["requests",0,"response"]}`, Want: "prompt: A"},
		{Name: "to nowhere", Records: `{"kind":1,"k":["requests",7,"a","b"],"v":1} {"kind":2,"k":["requests",0,"x"],"i":-1}`,
			Want: "prompt: A\nreply…: Dr"},
		{Name: "an item deleted", Records: `{"kind":3,"k":["requests",0,"response",0]}`, Want: "prompt: A"},
		{Name: "inside a part, and late", Records: ask("B", "") + `{"kind":1,"k":["requests",0,"response",0,"value"],"v":"Done"}`,
			Want: "prompt: A\nreply…: Done\nprompt: B\nreply…: Dr"},
		{Name: "work of a lost request", Records: `{"kind":2,"k":["requests",7,"response"],"v":[` + shown("run", "") + `]}`,
			Want: "prompt: A\nreply…: Dr\nnot understood: change"},
		{Name: "gone back", Records: ask("B", `,"i":0`), Want: strings.Join([]string{
			"prompt: A", "reply…: Dr", "rewound 1, files perhaps restored", "prompt: B", "reply…: Dr",
		}, "\n")},
	})
}

func TestATranscriptsResultsSayOnlySuccess(t *testing.T) {
	run := func(success string) string {
		return `{"type":"tool.execution_start","data":{"toolCallId":"c","toolName":"run_in_terminal","arguments":{"command":"make"}}}
			{"type":"tool.execution_complete","data":{"toolCallId":"c","success":` + success + `}}`
	}
	read.Cases(t, Format{}, `{"type":"session.start","data":{"vscodeVersion":"1.119.0"}}`, []read.Case{
		{Name: "success", Records: run("true"), Want: "command: make → ok, exit unknown", Body: &replay.Body{Command: "make"}},
		{Name: "failure", Records: run("false"), Want: `command: make → failed, "The call failed"`},
	})
}
