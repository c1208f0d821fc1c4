package gemini

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

const header = `{"sessionId":"s","projectHash":"h"}`

func line(kind, fields string) string {
	return `{"type":"` + kind + `","timestamp":"2026-01-02T03:04:05Z",` + fields + `}`
}

// streamed returns a stream's call with its result.
func streamed(tool, parameters, result string) string {
	return line("tool_use", `"tool_id":"c","tool_name":"`+tool+`","parameters":{`+parameters+`}`) +
		line("tool_result", `"tool_id":"c",`+result)
}

// savedWith returns a saved message that has one call.
func savedWith(tool, args, fields string) string {
	return line("gemini",
		`"id":"m","content":"","toolCalls":[{"id":"c","name":"`+tool+`","args":{`+args+`},`+fields+`}]`)
}

func succeeded(output string) string {
	return fmt.Sprintf(`"status":"success","result":[{"functionResponse":{"response":{"output":%q}}}]`, output)
}

func TestOnlyGeminisRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"sessionId":"s"} {"type":"init","session_id":"no time"}`+
		line("message", `"role":"user","content":[]`)+line("error", `"message":"no severity"`)+
		line("user", `"id":"m","content":"Hi","message":{}`))
}

func TestAStreamTellsOnlyWhatWasDisplayed(t *testing.T) {
	const ok, shell, command = `"status":"success"`, "run_shell_command", `"command":"make"`
	read.Cases(t, Format{}, line("init", `"session_id":"s"`), []read.Case{
		{Name: "a prompt and a piece of a reply", Want: "prompt: Fix it\nreply…: Do", Body: &replay.Body{Text: "Do"},
			Records: line("message", `"role":"user","content":"Fix it"`) +
				line("message", `"role":"assistant","content":"Do","delta":true`)},
		{Name: "a command has no status", Records: streamed(shell, command, ok+`,"output":"FAIL"`),
			Want: `command: make → ok, exit unknown, "FAIL"`, Body: &replay.Body{Command: "make", Output: "FAIL"}},
		{Name: "a forbidden command", Want: `command: make → refused, "No"`,
			Records: streamed(shell, command, `"status":"error","error":{"type":"policy_violation","message":"No"}`)},
		{Name: "a replacement", Records: streamed("replace", `"file_path":"a","old_string":"x","new_string":"y"`, ok),
			Want: "edit: a → ok, a +1 -1", Body: &replay.Body{Diff: "@@\n-x\n+y"}},
		{Name: "a write may replace a file", Records: streamed("write_file", `"file_path":"a","content":"x"`, ok),
			Want:  "edit: a → ok, a +1 -0",
			Edits: []event.Edit{{Path: "a", Op: event.Written, MayReplace: true, After: new("x")}}},
		{Name: "todos", Want: "task → ok, replace [A cancelled] [B pending]", Records: streamed("write_todos",
			`"todos":[{"description":"A","status":"cancelled"},{"description":"B","status":"blocked"}]`, ok)},
		{Name: "a new task is given a number", Records: streamed("tracker_create_task", `"title":"A"`, ok),
			Want: "task → ok, create [#1 A]"},
		{Name: "an update cannot be tied to a task", Records: streamed("tracker_update_task", `"id":"f3"`, ok),
			Want: "task → ok, unread"},
		{Name: "a new tool", Records: streamed("fly_away", "", ok), Want: "tool: fly away → ok"},
	})
}

func TestAStreamsResultSaysHowItEnded(t *testing.T) {
	for fields, want := range map[string]string{
		`"success"`:                        "end: finished",
		`"error","error":{"message":"No"}`: "end: error, No",
		`"error","error":{"type":"FatalTurnLimitedError"}`:  "end: turn-limit",
		`"error","error":{"type":"FatalCancellationError"}`: "end: interrupted",
	} {
		sample.Equal(t, read.Records(t, Format{}, line("result", `"status":`+fields)).Lines(), want)
	}
}

func TestOnlyAStreamHasGaps(t *testing.T) {
	stream := read.Records(t, Format{}, streamed("tracker_update_task", `"id":"f3"`, `"status":"success"`))
	sample.Equal(t, stream.Lines(event.Lacks), "gap: gemini\ngap: gemini tracker, no updates")
	chat := read.Records(t, Format{}, header+savedWith("tracker_update_task", `"id":"f3"`, succeeded("Updated")))
	sample.Equal(t, chat.Lines(event.Lacks), "")
}

func TestASavedChatHasWhatTheModelSaw(t *testing.T) {
	shell := func(fields string) string { return savedWith("run_shell_command", `"command":"make"`, fields) }
	reply := line("gemini", `"id":"m","content":"Done","thoughts":[{"subject":"Hmm"}]`)
	read.Cases(t, Format{}, header, []read.Case{
		{Name: "context and results are no prompts", Want: "prompt: Fix it",
			Records: line("user", `"id":"1","content":[{"text":"<session_context>x"}]`) +
				line("user", `"id":"2","content":[{"functionResponse":{}}]`) +
				line("user", `"id":"3","content":[{"text":"Fix "},{"text":"it"}]`) + `{"$patch":{"updates":[]}}`},
		{Name: "a message that is written again counts once", Records: reply + reply,
			Want: "thinking: Hmm\nreply: Done", Body: &replay.Body{Text: "Done"}},
		{Name: "a scheduled call", Records: shell(`"status":"scheduled"`), Want: "command: make → unanswered"},
		{Name: "an exit code follows the output",
			Records: shell(`"status":"scheduled"`) + shell(succeeded("Output: no rule\nExit Code: 2\nSignal: (none)")),
			Want:    `command: make → failed, exit 2, "no rule"`,
			Body:    &replay.Body{Command: "make", Output: "no rule"}},
		{Name: "newer versions leave out a status of 0", Want: `command: make → ok, "built"`,
			Records: shell(succeeded("<untrusted_context>\nOutput: built\n</untrusted_context>"))},
		{Name: "a signal leaves no status",
			Records: shell(succeeded("Output: (empty)\nSignal: 9\nProcess Group PGID: 7")),
			Want:    "command: make → ok, exit unknown"},
		{Name: "a cancelled call", Records: shell(`"status":"cancelled","resultDisplay":"Stopped"`),
			Want: `command: make → refused, cancelled, "Stopped"`},
		{Name: "an edit has whole texts", Want: "edit: a → ok, a +1 -1",
			Records: savedWith("write_file", `"file_path":"a"`,
				succeeded("Written")+`,"resultDisplay":{"originalContent":"x\n","newContent":"y\n"}`),
			Edits: []event.Edit{{Path: "a", Before: new("x\n"), After: new("y\n")}}},
		{Name: "a read", Records: savedWith("read_file", `"file_path":"a"`, succeeded("x\n")),
			Want: "tool: a → ok", Edits: []event.Edit{{Path: "a", Op: event.Seen, After: new("x\n")}}},
		{Name: "a new task has its id", Want: "task → ok, create [#f3 A]",
			Records: savedWith("tracker_create_task", `"title":"A"`, succeeded("Created task f3: A"))},
		{Name: "a closed task is completed", Want: "task → ok, update [#f3 completed]",
			Records: savedWith("tracker_update_task", `"id":"f3","status":"closed"`, succeeded("Updated"))},
	})
}

func TestADocumentIsReadAsFarAsItsMessagesAreWhole(t *testing.T) {
	beginning := `{"sessionId":"s","projectHash":"h","messages":[` + line("user", `"id":"1","content":"Fix it"`) + ","
	read.Cases(t, Format{}, "", []read.Case{{
		Name: "whole", Records: beginning + line("gemini", `"id":"2","content":"Done"`) + "]}",
		Want: "prompt: Fix it\nreply: Done", Body: &replay.Body{Text: "Done"},
	}})
	said := ""
	r := Format{}.NewReader("", func(e *event.Event) { said += e.Prose }).(format.DocumentReader)
	sample.Equal(t, r.ReadCut(format.Record{JSON: []byte(beginning + `{"id":"2","content":"Do`)}), frame.Taken)
	sample.Equal(t, said, "Fix it")
}

func TestOnlyTheChatsInGeminisFolderAreTranscripts(t *testing.T) {
	read.Roles(t, Format{}, map[string]format.Role{
		"/me/.gemini/tmp/shop/chats/session-1.jsonl": format.Candidate,
		"/me/.gemini/tmp/shop/logs.json":             format.Clutter,
		"/shop/logs.json":                            format.Candidate,
	})
}

func said(speaker, id, words string) string {
	return line(speaker, fmt.Sprintf(`"id":%q,"content":[{"text":%q}]`, id, words))
}

func TestAChatsOwnMessagesAreNeitherPromptsNorReplies(t *testing.T) {
	const before = "prompt: Fix it\nreply: Done\ncompaction: Conversation compacted"
	compacted := said("user", "1", "Fix it") + said("gemini", "2", "Done") +
		said("user", "3", "<state_snapshot>x</state_snapshot>") + said("gemini", "4", thanksForSummary) +
		said("user", "5", "Fix it") + said("gemini", "6", "Done")
	history := `{"$set":{"messages":[` + said("user", "1", "Fix it") + "," + said("gemini", "2", "Done") + "]}}"
	read.Cases(t, Format{}, header, []read.Case{
		{Name: "a compaction", Records: compacted, Want: before},
		{Name: "a new prompt after one", Records: compacted + said("user", "7", "Go"), Want: before + "\nprompt: Go"},
		{Name: "an old prompt after one", Records: compacted + history + said("user", "7", "Fix it"),
			Want: before + "\nprompt: Fix it"},
		{Name: "a history that is only restated", Records: history, Want: "prompt: Fix it\nreply: Done",
			Body: &replay.Body{Text: "Done"}},
		{Name: "a hook's note first", Records: said("user", "1", "<hook_context>x</hook_context>\nGo"),
			Want: "prompt: Go"},
		{Name: "a picture alone", Records: line("user", `"id":"1","content":[{"inlineData":{"data":"AA"}}]`),
			Want: "prompt: (an attachment)"},
	})
}

func TestACallThatWasStoppedHasRun(t *testing.T) {
	const stopped = "Command was cancelled by user before it could complete."
	cancelled := func(output string) string {
		const fields = `"status":"cancelled","result":[{"functionResponse":{"response":{"output":%q,"error":"No"}}}]`
		return fmt.Sprintf(fields, output)
	}
	read.Cases(t, Format{}, header, []read.Case{
		{Name: "a command", Records: savedWith("run_shell_command", `"command":"make"`, cancelled(stopped)),
			Want: `command: make → ok, exit unknown, "` + stopped + `"`},
	})
	agent := read.Records(t, Format{}, header+savedWith("invoke_agent", `"prompt":"Go"`, cancelled("")+`,"agentId":"a"`))
	sample.Contains(t, agent.Lines(), "agent: Go", "failed")
}

func TestACallTakesOnlyItsOwnResult(t *testing.T) {
	const results = `"status":"success","result":[{"functionResponse":{"id":"b","response":{"error":"No"}}},
		{"functionResponse":{"id":"c","response":{"output":"Output: built\nExit Code: 0"}}}]`
	got := read.Records(t, Format{}, header+savedWith("run_shell_command", `"command":"make"`, results))
	sample.Equal(t, got.Lines(), `command: make → ok, "built"`)
}

func TestTokensCanComeWhenAMessageIsWrittenAgain(t *testing.T) {
	const reply = `"id":"m","content":"Done"`
	got := read.Records(t, Format{}, header+line("gemini", reply)+line("gemini", reply+`,"tokens":{"input":7}`))
	sample.Equal(t, got.Lines(event.Counted), "tokens: 7")
}
