package opencode

import (
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

func line(id, fields string) string {
	return `{"timestamp":1,"sessionID":"ses_1","part":{"id":"` + id + `","messageID":"m",` + fields + `}}`
}

func tool(name, input, state string) string {
	return line("prt_1", `"type":"tool","callID":"c","tool":"`+name+`","state":{"input":{`+input+`},`+state+`}`)
}

func completed(metadata string) string {
	return `"status":"completed","output":"out","metadata":{` + metadata + `}`
}

// export returns an export with one message. It lacks its closing "]}", so that a test can cut it.
func export(role, parts string) string {
	return `{"info":{"id":"ses_1","title":"Coupons","directory":"/shop"},"messages":[
		{"info":{"id":"m","role":"` + role + `"},"parts":[` + parts + `]}`
}

func TestOnlyOpenCodesRecordsAreClaimed(t *testing.T) {
	read.Claims(t, Format{}, `{"timestamp":1,"sessionID":"other","part":{}} {"sessionID":"ses_1","part":{}}
		{"timestamp":1,"sessionID":"ses_1"} {"info":{"id":"msg_1"},"parts":[]}`)
}

func TestACommandsStatusIsInItsMetadata(t *testing.T) {
	bash := func(state string) string { return tool("bash", `"command":"make"`, state) }
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "status 0", Records: tool("bash", `"command":"make","workdir":"/lib"`, completed(`"exit":0`)),
			Want: `command: make in /lib → ok, "out"`},
		{Name: "status 2", Records: bash(completed(`"exit":2`)),
			Want: `command: make → failed, exit 2, "out"`, Body: &replay.Body{Command: "make", Output: "out"}},
		{Name: "no status", Records: bash(completed(`"exit":null`)), Want: `command: make → ok, exit unknown, "out"`},
		{Name: "still running", Records: bash(`"status":"running"`), Want: "command: make → unanswered"},
		{Name: "rejected", Records: bash(`"status":"error","error":"The user rejected permission"`),
			Want: `command: make → refused, "The user rejected permission"`},
		{Name: "two parts with one id of a call", Want: `command: make → ok, "out"` +
			"\ntool: fly → ok",
			Records: bash(completed(`"exit":0`)) +
				line("prt_2", `"type":"tool","callID":"c","tool":"fly","state":{"status":"completed"}`)},
	})
}

func TestAnEditTakesWhatItsMetadataAdds(t *testing.T) {
	edit := func(state string) string {
		return tool("edit", `"filePath":"/a","oldString":"x","newString":"y"`, state)
	}
	const patch = `"patchText":"*** Begin Patch\n*** Update File: a\n@@\n-  x\n+  y\n*** End Patch"`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a diff", Records: edit(completed(`"diff":"--- a\n+++ a\n@@ -3 +3 @@\n-n=x\n+n=y"`)),
			Want: "edit: /a → ok, /a +1 -1", Body: &replay.Body{Diff: "@@ -3,1 +3,1 @@\n-n=x\n+n=y"}},
		{Name: "whole texts", Records: edit(completed(`"filediff":{"before":"x\n","after":"y\n"}`)),
			Want: "edit: /a → ok, /a +1 -1", Edits: []event.Edit{{Path: "/a", Before: new("x\n"), After: new("y\n")}}},
		{Name: "an edit that does not apply", Records: edit(`"status":"error","error":"No match"`),
			Want: "edit: /a → failed", Body: &replay.Body{Diff: "@@\n-x\n+y", Output: "No match"}},
		{Name: "a patch gains a path and a place, and keeps its indentation",
			Records: tool("apply_patch", patch,
				completed(`"files":[{"filePath":"/a","patch":"@@ -3 +3 @@\n-x\n+y"}]`)),
			Want: "edit: /a → ok, /a +1 -1", Body: &replay.Body{Diff: "@@ -3,1 +3,1 @@\n-  x\n+  y"}},
		{Name: "a read to the end", Want: "tool: /a → ok",
			Records: tool("read", `"filePath":"/a"`,
				`"status":"completed","output":"<content>\n1: x\n\n(End of file)"`),
			Edits: []event.Edit{{Path: "/a", Op: event.Seen, After: new("x\n"), Spaced: true}}},
	})
}

func TestAWriteSaysWhetherItsFileWasThere(t *testing.T) {
	for metadata, want := range map[string]event.EditOp{
		`"exists":false`: event.Created, `"exists":true`: event.Changed, "": event.Written,
	} {
		write := format.Record{JSON: []byte(tool("write", `"filePath":"/a","content":"x"`, completed(metadata)))}
		e := Format{}.Edits(&replay.Step{Kind: replay.EditStep}, write, write)[0]
		sample.Equal(t, []any{e.Path, e.Op, *e.After}, []any{"/a", want, "x"})
	}
}

func TestAWriteOfTodosReplacesTheList(t *testing.T) {
	const todos = `"todos":[{"content":"A","status":"cancelled"},{"content":"B","status":"started"}]`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "an unknown status is pending", Records: tool("todowrite", todos, completed("")),
			Want: "task → ok, replace [A cancelled] [B pending]"},
		{Name: "an error is a refusal", Records: tool("todowrite", todos, `"status":"error","error":"Bad list"`),
			Want: "task → refused, Bad list"},
	})
}

func TestARunEndsOnAStopWithoutCallsOrOnAnError(t *testing.T) {
	start, stop := line("start", `"type":"step-start"`), line("stop", `"type":"step-finish","reason":"stop"`)
	call := tool("glob", `"pattern":"*.go"`, completed(""))
	paid := func(id string) string { return line(id, `"type":"step-finish","reason":"tool-calls","cost":0.25`) }
	failure := func(fields string) string { return `{"timestamp":1,"sessionID":"ses_1","error":{` + fields + `}}` }
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a stop after a call", Records: start + call + stop, Want: "tool: *.go → ok"},
		{Name: "a stop in the next step", Records: call + start + stop, Want: "tool: *.go → ok\nend: finished"},
		{Name: "each step is paid for once", Records: paid("1") + paid("1") + paid("2"),
			Want: "cost: 0.25\ncost: 0.5"},
		{Name: "an error", Records: failure(`"name":"APIError","data":{"message":"No"}`), Want: "end: error, No"},
		{Name: "an abort", Records: failure(`"name":"MessageAbortedError"`), Want: "end: interrupted"},
	})
}

func TestAnExportHasPromptsAndThinking(t *testing.T) {
	const quoted = `{"type":"text","text":"\"Say \\\"hi\\\"\""}`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "a prompt loses the quotes of an argument", Records: export("user", quoted) + "]}",
			Want: `prompt: Say "hi"`, Body: &replay.Body{Text: `Say "hi"`}},
		{Name: "two quotations keep theirs", Records: export("user", `{"type":"text","text":"\"a\" or \"b\""}`) + "]}",
			Want: `prompt: "a" or "b"`},
		{Name: "synthetic text is no prompt", Records: export("user", `{"type":"text","text":"x","synthetic":true}`) +
			"]}"},
		{Name: "each part has its own body", Want: "reply: Done\nthinking: Hmm", Body: &replay.Body{Text: "Hmm"},
			Records: export("assistant", `{"type":"text","text":"Done"},{"type":"reasoning","text":"Hmm"}`) + "]}"},
	})
}

func TestACutExportIsReadAsFarAsItsMessagesAreWhole(t *testing.T) {
	cut := export("user", `{"type":"text","text":"Fix it"}`) + `,{"parts":[{"type":"text","text":"Do`
	said := ""
	r := Format{}.NewReader("", func(e *event.Event) { said += e.Prose }).(format.DocumentReader)
	sample.Equal(t, r.ReadCut(format.Record{JSON: []byte(cut)}), frame.Taken)
	sample.Equal(t, said, "Fix it")
}

func TestAStreamHasAGapAndAnExportATitle(t *testing.T) {
	stream := read.Records(t, Format{}, line("1", `"type":"step-start"`)+line("2", `"type":"step-start"`))
	sample.Equal(t, stream.Lines(event.Lacks, event.Titled), "gap: opencode")
	sample.Equal(t, read.Records(t, Format{}, export("user", "")+"]}").Lines(event.Lacks, event.Titled),
		"title: Coupons")
}

func TestAnyFileMayBeATranscript(t *testing.T) {
	read.Roles(t, Format{}, map[string]format.Role{"/shop/opencode.json": format.Candidate})
}

func TestACommandThatWasKilledDidNotFail(t *testing.T) {
	for _, state := range []string{
		`"status":"error","error":"Tool execution aborted"`,
		`"status":"completed","output":"<bash_metadata>\nUser aborted the command","metadata":{"exit":143}`,
	} {
		got := read.Records(t, Format{}, tool("bash", `"command":"make"`, state))
		sample.Contains(t, got.Lines(), "ok, exit unknown")
	}
}

func TestASubagentInTheBackgroundWorksUntilItsReport(t *testing.T) {
	launch := tool("task", `"description":"Go"`, completed(`"sessionId":"ses_2","background":true`))
	report := line("prt_2", `"type":"text","synthetic":true,"text":"<task id=\"ses_2\" state=\"completed\">"`)
	got := read.Records(t, Format{}, launch+report).Lines(event.Delegated, event.Reported)
	sample.Equal(t, got, "at work: ses_2\ndone: ses_2")
}

func TestACompactionThatFailsEndsOnlyARunThatWasGoingOn(t *testing.T) {
	const failed = `,{"info":{"id":"n","summary":true,"error":{"name":"Overflow"}},"parts":[]}]}`
	read.Cases(t, Format{}, "", []read.Case{
		{Name: "after the end", Records: export("assistant", `{"type":"step-finish","reason":"stop"}`) + failed,
			Want: "end: finished"},
		{Name: "before it", Records: export("assistant", "") + failed, Want: "end: error, Overflow"},
	})
}
