package cursor

import (
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

const opening = `{"type":"system","subtype":"init","session_id":"s","apiKeySource":"login","cwd":"/shop","model":"m"}`

func line(kind, fields string) string {
	return `{"type":"` + kind + `","session_id":"s",` + fields + `}`
}

func content(words string) string {
	return `"message":{"content":[{"type":"text","text":"` + words + `"}]}`
}

func toolCall(id, subtype, name, fields string) string {
	return line("tool_call",
		`"call_id":"`+id+`","subtype":"`+subtype+`","tool_call":{"`+name+`ToolCall":{`+fields+`}}`)
}

// used returns both records of a call.
func used(id, name, args, result string) string {
	return toolCall(id, "started", name, `"args":{`+args+`}`) +
		toolCall(id, "completed", name, `"args":{`+args+`},"result":{`+result+`}`)
}

func TestOnlyCursorsRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, line("user", content("Of no session that Cursor began"))+
		line("system", `"subtype":"init","apiKeySource":"none","tools":[]`)+line("result", `"subtype":"success"`)+
		line("assistant", `"uuid":"u","timestamp_ms":1`))
}

func TestTheFirstRecordNamesTheSessionTheFolderAndTheModel(t *testing.T) {
	began := read.Records(t, Format{}, opening).Events(event.Began)[0]
	sample.Equal(t, []any{began.Session, began.Cwd, began.Model, began.Stream}, []any{"s", "/shop", "m", true})
}

func TestWordsCountOnceWhetherInPiecesOrWhole(t *testing.T) {
	pieces := line("assistant", `"timestamp_ms":1,`+content("Do")) +
		line("assistant", `"timestamp_ms":2,`+content("ne"))
	whole := line("assistant", content("Done"))
	read.Cases(t, Format{}, opening, []read.Case{
		{Name: "a prompt", Records: line("user", content(`Fix it\nnow`)),
			Want: "prompt: Fix it", Body: &replay.Body{Text: "Fix it\nnow"}},
		{Name: "thinking", Records: line("thinking", `"text":"Hmm"`),
			Want: "thinking…: Hmm", Body: &replay.Body{Text: "Hmm"}},
		{Name: "pieces that come again whole", Records: pieces + whole, Want: "reply…: Do\nreply…: ne"},
		{Name: "the same words in a later reply", Records: pieces + whole + whole,
			Want: "reply…: Do\nreply…: ne\nreply: Done"},
	})
}

func TestTheKeyOfAResultTellsHowACommandWent(t *testing.T) {
	shell := func(result string) string { return used("c", "shell", `"command":"make"`, result) }
	started := toolCall("c", "started", "shell", `"args":{"command":"make","workingDirectory":"/lib"}`)
	read.Cases(t, Format{}, opening, []read.Case{
		{Name: "no result", Records: started, Want: "command: make in /lib → unanswered"},
		{Name: "success",
			Records: shell(`"success":{"exitCode":0,"stdout":"a","stderr":"b","interleavedOutput":"ba"}`),
			Want:    `command: make → ok, "ba"`},
		{Name: "failure", Records: shell(`"failure":{"exitCode":2,"stdout":"a","stderr":"b"}`),
			Want: `command: make → failed, exit 2, "ab"`, Body: &replay.Body{Command: "make", Output: "ab"}},
		{Name: "the background", Records: shell(`"success":{"exitCode":0},"isBackground":true`),
			Want: "command: make → ok, exit unknown"},
		{Name: "a rejection that lacks the arguments",
			Records: started + toolCall("c", "completed", "shell", `"result":{"rejected":{"reason":"No"}}`),
			Want:    `command: make in /lib → refused, "No"`, Body: &replay.Body{Command: "make", Output: "No"}},
	})
}

func TestAFileIsKnownAsFarAsTheResultShowsIt(t *testing.T) {
	on := func(tool, success string) string { return used("c", tool, `"path":"/a"`, `"success":{`+success+`}`) }
	read.Cases(t, Format{}, opening, []read.Case{
		{Name: "whole texts", Records: on("edit", `"beforeFullFileContent":"x\n","afterFullFileContent":"y\n"`),
			Want: "edit: /a → ok, /a +1 -1", Edits: []event.Edit{{Path: "/a", Before: new("x\n"), After: new("y\n")}}},
		{Name: "a diff alone", Records: on("edit", `"diffString":"@@ -3 +3 @@\n-x\n+y"`),
			Want: "edit: /a → ok, /a +1 -1", Body: &replay.Body{Diff: "@@ -3,1 +3,1 @@\n-x\n+y"}},
		{Name: "a new file", Records: on("edit", `"diffString":"--- /dev/null","afterFullFileContent":"y\n"`),
			Want: "edit: /a → ok, /a +1 -0", Edits: []event.Edit{{Path: "/a", Op: event.Created, After: new("y\n")}}},
		{Name: "a deletion", Records: on("delete", `"prevContent":"x\n"`),
			Want: "edit: /a → ok, /a +0 -1", Edits: []event.Edit{{Path: "/a", Op: event.Deleted, Before: new("x\n")}}},
		{Name: "an error", Records: used("c", "edit", `"path":"/a"`, `"error":{"error":"No match"}`),
			Want: "edit: /a → failed", Body: &replay.Body{Output: "No match"}},
		{Name: "a read", Records: on("read", `"content":"x","totalLines":1,"readRange":{"startLine":1,"endLine":1}`),
			Want: "tool: /a → ok", Edits: []event.Edit{{Path: "/a", Op: event.Seen, After: new("x")}}},
		{Name: "a new tool", Records: on("polish", ""), Want: "tool: /a (unknown tool) → ok"},
	})
}

func TestAWriteOfTodosMergesByIdOnlyIfItSaysSo(t *testing.T) {
	const both = `"todos":[{"id":"1","content":"A","status":"TODO_STATUS_IN_PROGRESS"},{"id":"2","content":"B"}]`
	const first = "task → ok, replace [A in_progress] [B pending]\n"
	const merge = `"merge":true,"todos":[{"id":"2","status":"TODO_STATUS_CANCELLED"}]`
	read.Cases(t, Format{}, opening+used("c1", "updateTodos", both, `"success":{}`), []read.Case{
		{Name: "a merge", Records: used("c2", "updateTodos", merge, `"success":{}`),
			Want: first + "task → ok, replace [A in_progress] [B cancelled]"},
		{Name: "a new list", Records: used("c2", "updateTodos", `"todos":[{"id":"3","content":"C"}]`, `"success":{}`),
			Want: first + "task → ok, replace [C pending]"},
		{Name: "a refused merge leaves nothing behind",
			Records: used("c2", "updateTodos", merge, `"error":{"error":"No"}`) +
				used("c3", "updateTodos", `"merge":true`, `"success":{}`),
			Want: first + "task → refused, No\ntask → ok, replace [A in_progress] [B pending]"},
	})
}

func TestAResultEndsTheRunAndCountsCachedInputToo(t *testing.T) {
	const usage = `,"usage":{"inputTokens":1,"cacheReadTokens":20,"cacheWriteTokens":300}`
	for fields, want := range map[string]string{
		`"subtype":"success","result":"Done"`:                   "end: finished",
		`"subtype":"success","is_error":true,"result":"No\nno"`: "end: error, No",
		`"subtype":"error"`:                                     "end: error",
	} {
		got := read.Records(t, Format{}, opening+line("result", fields+usage)).Lines(event.Counted, event.Ended)
		sample.Equal(t, got, "tokens: 321\n"+want)
	}
}

func TestAnyFileMayBeATranscript(t *testing.T) {
	read.Roles(t, Format{}, map[string]format.Role{"/me/.cursor/run.txt": format.Candidate})
}
