package copilot

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

var events int

func line(kind, data string) string {
	events++
	return fmt.Sprintf(`{"type":%q,"id":"e%d","parentId":null,"data":{%s}}`, kind, events, data)
}

func tool(name, arguments, result string) string {
	id := fmt.Sprintf(`"toolCallId":"c%d",`, events)
	return line("tool.execution_start", id+`"toolName":"`+name+`","arguments":`+arguments) +
		line("tool.execution_complete", id+result)
}

func gave(content string) string {
	return fmt.Sprintf(`"success":true,"result":{"content":%q}`, content)
}

func failed(code, message string) string {
	return fmt.Sprintf(`"success":false,"error":{"code":%q,"message":%q}`, code, message)
}

var shutdown = line("session.shutdown", `"shutdownType":"routine"`)

func TestOnlyCopilotsRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"type":"result","exitCode":0} {"type":"user.login","parentId":null,"data":{}}
		{"type":"session.start","id":"e","parentId":null,"data":{"vscodeVersion":"1.119.0"}}`)
	read.Roles(t, Format{}, map[string]format.Role{
		"/.copilot/session-state/s/events.jsonl": format.Candidate, "/.copilot/session-state/s/plan.md": format.Clutter,
	})
}

func TestACommandsStatusIsNotItsSuccess(t *testing.T) {
	bash := func(result string) string { return tool("bash", `{"command":"make"}`, result) }
	const running = "\n<command with shellId: 7 is still running after 30 seconds. Use stop_bash to stop it.>"
	poll := func(name, content string) string { return tool(name, `{"shellId":"7"}`, gave(content)) }
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "in the last line", Records: bash(gave("out\n<shellId: 0 completed with exit code 2>")),
			Want: `command: make → failed, exit 2, "out"`, Body: &replay.Body{Command: "make", Output: "out"}},
		{Name: "in a field", Records: bash(gave("out") + `,"shellExecution":{"exitCode":0}`), Want: `command: make → ok, "out"`},
		{Name: "nowhere", Records: bash(gave("out")), Want: `command: make → ok, exit unknown, "out"`},
		{Name: "denied", Records: bash(failed("denied", "No")), Want: `command: make → refused, "No"`},
		{Name: "still running", Records: bash(gave("a" + running)), Want: `command: make → ok, exit unknown, "a"`},
		{Name: "its shell is used again", Want: `command: make → ok, exit unknown, "a"` + "\n" + `command: make → ok, "b"`,
			Records: bash(gave("a"+running)) + bash(gave(running)) + poll("read_bash", "b\n<shellId: 7 completed with exit code 0>")},
		{Name: "read later", Want: `command: make → failed, exit 1, "abc"`, Body: &replay.Body{Command: "make", Output: "abc"},
			Records: bash(gave("a"+running)) + poll("read_bash", "ab"+running) +
				poll("read_bash", "abc\n<shellId: 7 completed with exit code 1>")},
		{Name: "stopped", Records: bash(gave("a"+running)) + poll("stop_bash", "stopped"),
			Want: `command: make → ok, exit unknown, "a"`},
		{Name: "left running", Records: bash(gave("a"+running)) + shutdown, Want: `command: make → ok, exit unknown, "a"`},
	})
}

func TestADiffLosesTheLineThatIsNotThere(t *testing.T) {
	shown := func(content, before, after, hunk string) string {
		diff := "\ndiff --git a/x b/x\n--- a/" + before + "\n+++ b/" + after + "\n" + hunk
		return fmt.Sprintf(`"success":true,"result":{"content":%q,"detailedContent":%q}`, content, diff)
	}
	const patch = `"*** Begin Patch\n*** %s File: a\n%s*** End Patch"`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "edit", Want: "edit: /p/a → ok, /p/a +1 -1",
			Records: tool("edit", `{"path":"/p/a","old_str":"x","new_str":"y"}`, shown("", "p/a", "p/a", "@@ -4,2 +4,2 @@\n-x\n+y\n \n")),
			Edits: []event.Edit{{
				Path: "/p/a", Replacements: []event.Replacement{{Old: "x", New: "y"}},
				Hunks: replay.Hunks{{OldStart: 4, NewStart: 4, Lines: []string{"-x", "+y"}}},
			}}},
		{Name: "add", Want: "edit: a → ok, a +1 -0", Edits: []event.Edit{{Path: "a", Op: event.Created, After: new("y\n")}},
			Records: tool("apply_patch", fmt.Sprintf(patch, "Add", `+y\n`), shown("", "dev/null", "p/a", "@@ -1,0 +1,2 @@\n+y\n+\n\n"))},
		{Name: "delete", Want: "edit: a → ok, a +0 -1", Edits: []event.Edit{{Path: "a", Op: event.Deleted, Before: new("x\n")}},
			Records: tool("apply_patch", fmt.Sprintf(patch, "Delete", ""), shown("", "p/a", "dev/null", "@@ -1,2 +0,0 @@\n-x\n-\n\n"))},
		{Name: "view", Want: "tool: /p/a → ok", Edits: []event.Edit{{Path: "/p/a", Op: event.Seen, After: new("x\n")}},
			Records: tool("view", `{"path":"/p/a"}`, shown("x\n", "p/a", "p/a", "@@ -1,2 +1,2 @@\n x\n \n"))},
	})
}

func TestTheListIsRightOrSaysThatItIsUncertain(t *testing.T) {
	sql := func(query, result string) string { return tool("sql", fmt.Sprintf(`{"query":%q}`, query), result) }
	planned := sql("INSERT INTO todos (id, title) VALUES ('a', 'A'), ('b', 'B')", gave("2 row(s) inserted."))
	const finishA, finishFirst = "UPDATE todos SET status = 'done' WHERE id = 'a'", "UPDATE todos SET status = 'done' WHERE rowid = 1"
	one, lost := gave("1 row(s) updated."), sql(finishFirst, gave("1 row(s) updated."))
	const insertC = "INSERT INTO todos (id, title) VALUES ('c', 'C')"
	listing := sql("SELECT * FROM todos ORDER BY status DESC", gave("2 row(s) returned:\n\n"+
		"| id | title | status |\n| --- | --- | --- |\n| b | B | pending |\n| a | A | done |"))
	partly := failed("failure", "SQL Error after statement 3 (UPDATE): Error: no\n\nCompleted 2 statement(s) before failure:")
	for name, c := range map[string]struct{ records, want string }{
		"followed":        {sql(finishA, one), "[#a A completed] [#b B pending]"},
		"dependency":      {sql("INSERT INTO todo_deps VALUES ('b', 'a')", one), "[#a A pending] [#b B pending after #a]"},
		"not understood":  {lost, "[#a A pending] [#b B pending] uncertain"},
		"another session": {sql(insertC, gave("1 row(s) inserted. Last inserted row ID: 1.")), "[#c C pending]"},
		"rows from before": {sql(insertC, gave("1 row(s) inserted. Last inserted row ID: 4.")),
			"[#a A pending] [#b B pending] [#c C pending] uncertain"},
		"after a trigger": {sql("CREATE TRIGGER t AFTER INSERT ON notes BEGIN DELETE FROM todos; END", gave("Done")) + listing,
			"[#a A completed] [#b B pending]"},
		"changed nothing":  {sql(finishFirst, gave("0 row(s) updated.")), "[#a A pending] [#b B pending]"},
		"another count":    {sql(finishA, gave("2 row(s) updated.")), "[#a A pending] [#b B pending] uncertain"},
		"failed later":     {sql("SELECT 1;"+finishA+"; DELETE FROM todos", partly), "[#a A completed] [#b B pending]"},
		"in a transaction": {sql("BEGIN;"+finishA+"; DELETE FROM todos", partly), "[#a A completed] [#b B pending] uncertain"},
		"shown again":      {lost + listing, "[#a A completed] [#b B pending] confirmed"},
		"shown in part": {lost + sql("SELECT id FROM todos", gave("2 row(s) returned:\n\n| id |\n| --- |\n| a |\n| b |")),
			"[#a A pending] [#b B pending]"},
		"checklist": {tool("update_todo", `{"todos":"# Plan\n- [x] C\n  - [ ] D"}`, one), "[C completed] [D pending]"},
	} {
		lines := read.Records(t, Format{}, planned+c.records).Lines()
		sample.Equal(t, name+": "+lines[strings.LastIndex(lines, "replace "):], name+": replace "+c.want)
	}
	elsewhere := tool("sql", `{"database":"session_store","query":"DELETE FROM todos"}`, one)
	sample.Equal(t, read.Records(t, Format{}, elsewhere).Lines(), "tool: DELETE FROM todos → ok")
}

func TestPromptsAndEndings(t *testing.T) {
	reply := line("assistant.message", `"content":"Done"`)
	read.Cases(t, Format{}, line("user.message", `"content":"Go"`), []read.Case{
		{Name: "finished", Records: reply + shutdown, Want: "prompt: Go\nreply: Done\nend: finished"},
		{Name: "left before a reply", Records: shutdown, Want: "prompt: Go"},
		{Name: "an error", Records: reply + line("session.error", `"message":"400"`) + shutdown,
			Want: "prompt: Go\nreply: Done\nend: error, 400"},
		{Name: "a stream", Records: `{"type":"result","exitCode":1}`, Want: "prompt: Go\nend: error"},
		{Name: "autopilot", Want: "prompt: Go\nreply: All made\nend: finished", Body: &replay.Body{Text: "All made"},
			Records: line("user.message", `"content":"On","isAutopilotContinuation":true`) +
				tool("task_complete", `{"summary":"All made"}`, gave("")) + shutdown},
	})
}

func TestInputTokensTakeInTheCache(t *testing.T) {
	totals := line("session.shutdown", `"modelMetrics":{"m":{"usage":{"inputTokens":100,"cacheReadTokens":90,"outputTokens":5}}}`)
	sample.Equal(t, read.Records(t, Format{}, totals).Lines(event.Metered), "used: m {10 90 0 5}")
}
