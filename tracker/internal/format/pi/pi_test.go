package pi_test

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format/pi"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/sample/read"
)

const header = `{"type":"session","version":3,"id":"s","cwd":"/shop"}`

func streamed(message string) string { return `{"type":"message_end","message":{` + message + `}}` }

func calling(tool, arguments string) string {
	return `"role":"assistant","content":[{"type":"toolCall","id":"c","name":"` + tool + `","arguments":{` + arguments + `}}]`
}

func answering(output, more string) string {
	return fmt.Sprintf(`"role":"toolResult","toolCallId":"c","content":[{"type":"text","text":%q}],%s`, output, more)
}

func tool(name, arguments, output, more string) string {
	return streamed(calling(name, arguments)) + streamed(answering(output, more))
}

func TestOnlyPisRecordsAreClaimed(t *testing.T) {
	read.Claims(t, pi.Format{}, `{"type":"session","id":"s"} {"type":"turn_start"} {"type":"note","id":"a","parentId":null}`)
}

func TestToolsAreReadByTheirResults(t *testing.T) {
	const ok, failed = `"isError":false`, `"isError":true`
	bash := func(output, more string) string { return tool("bash", `"command":"make"`, output, more) }
	read.Cases(t, pi.Format{}, header, []read.Case{
		{Name: "success", Records: bash("(no output)", ok), Want: "command: make → ok"},
		{Name: "failure", Records: bash("out\n\nCommand exited with code 2", failed), Want: `command: make → failed, exit 2, "out"`},
		{Name: "only printed so", Records: bash("Command exited with code 2", ok),
			Want: `command: make → ok, "Command exited with code 2"`},
		{Name: "timed out", Records: bash("Command timed out after 9 seconds", failed), Want: "command: make → ok, exit unknown"},
		{Name: "never ran", Records: bash("Validation failed for tool", failed),
			Want: `command: make → refused, "Validation failed for tool"`},
		{Name: "the user's", Records: streamed(`"role":"bashExecution","command":"ls","output":"a","exitCode":0`),
			Want: `command: ls (aside) → ok, "a"`, Body: &replay.Body{Command: "ls", Output: "a"}},
		{Name: "whole read", Records: tool("read", `"path":"a"`, "x\n", ok), Want: "tool: a → ok",
			Edits: []event.Edit{{Path: "a", Op: event.Seen, After: new("x\n")}}},
		{Name: "cut read", Records: tool("read", `"path":"a","limit":1`, "x\n\n[3 more lines in file. Use offset=2 to continue.]", ok),
			Want: "tool: a → ok", Edits: []event.Edit{{Path: "a", Op: event.Seen}}},
		{Name: "an older edit", Records: tool("edit", `"path":"a","oldText":"x","newText":"y"`, "", ok), Want: "edit: a → ok, a +1 -1"},
		{Name: "edits at once", Want: "edit: a → ok, a +2 -2",
			Records: tool("edit", `"path":"a","edits":[{"oldText":"x","newText":"y"},{"oldText":"y","newText":"z"}]`, "", ok),
			Edits:   []event.Edit{{Path: "a", Replacements: []event.Replacement{{Old: "y", New: "z"}, {Old: "x", New: "y"}}}}},
		{Name: "a swap", Want: "edit: a → ok, a +0 -0", Edits: []event.Edit{{Path: "a"}},
			Records: tool("edit", `"path":"a","edits":[{"oldText":"x","newText":"y"},{"oldText":"y","newText":"x"}]`, "", ok)},
		{Name: "unknown id", Records: tool("todo", `"id":9`, "Not found", `"details":{"todos":[],"error":"not found"}`),
			Want: "task → refused, Not found"},
		{Name: "another extension's list", Records: tool("todo", "", "", `"details":{"todos":[{"title":"A"}]}`),
			Want: "task → ok, unread"},
		{Name: "broken off", Records: streamed(calling("bash", `"command":"make"`) + `,"stopReason":"aborted"`),
			Want: "end: interrupted"},
	})
}

func TestOnlyTheBranchThatWasLeftIsRewound(t *testing.T) {
	entry := func(id, parent, message string) string {
		return fmt.Sprintf(`{"type":"message","id":%q,"parentId":%q,"message":{%s}}`+"\n", id, parent, message)
	}
	prompt := func(id, parent string) string { return entry(id, parent, `"role":"user","content":"`+id+`"`) }
	planned := entry("call", "b", calling("todo", "")) +
		entry("list", "call", answering("", `"toolName":"todo","details":{"todos":[{"text":"Of b","done":false}]}`))
	standing := func(entries string) (titles []string) {
		r := open.Bytes(t, []byte(header+"\n"+prompt("a", "")+prompt("b", "a")+planned+entries))
		for _, s := range r.Replay().Steps {
			if s.Kind == replay.PromptStep && !s.Rewound {
				titles = append(titles, s.Title)
			}
		}
		for _, task := range r.Tasks() {
			if task.Removed == "" {
				titles = append(titles, task.Subject)
			}
		}
		return titles
	}
	sample.Equal(t, standing(prompt("c", "a")), []string{"a", "c"})
	sample.Equal(t, standing(prompt("c", "")), []string{"c"})
	sample.Equal(t, standing(prompt("c", "lost")), []string{"a", "b", "c", "Of b"})
	sample.Equal(t, standing(prompt("c", "a")+prompt("d", "list")), []string{"a", "b", "d", "Of b"})
	sample.Equal(t, standing(prompt("c", "a")+prompt("d", "list")+prompt("e", "c")), []string{"a", "c", "e"})
}
