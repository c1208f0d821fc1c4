package run_test

import (
	"encoding/json"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestTheBodiesOfCalls(t *testing.T) {
	cell := func(mode string) sample.M { return sample.M{"new_source": "x=1\ny=2", "edit_mode": mode} }
	for name, c := range map[string]struct {
		call sample.Call
		want replay.Body
	}{
		"escapes that Python writes": {
			sample.Call{Tool: "Mail", Input: sample.M{"to": json.RawMessage(`["J\u00fcrgen \ud83d\ude00 a\/b \\u00fc \u0022\n"]`)}},
			replay.Body{Input: []replay.Field{{Name: "to", Value: "[\n  " + `"Jürgen 😀 a/b \\u00fc \u0022\n"` + "\n]"}}},
		},
		"output that looks like a failure": {
			sample.Call{Tool: "Bash", Text: "Exit code 3 means trouble"}, replay.Body{Output: "Exit code 3 means trouble"}},
		"a write that changed nothing": {
			sample.Call{Tool: "Write", Input: sample.M{"content": "x"}, Text: "Updated", Structured: sample.M{"type": "update", "originalFile": "x"}},
			replay.Body{Output: "Updated"},
		},
		"a replaced cell": {
			sample.Call{Tool: "NotebookEdit", Input: cell("replace"), Structured: sample.M{"old_source": "x=1\ny=1"}},
			replay.Body{Diff: "@@\n x=1\n-y=1\n+y=2"},
		},
		"a deleted cell": {sample.Call{Tool: "NotebookEdit", Input: cell("delete"), Text: "Deleted"}, replay.Body{Output: "Deleted"}},
	} {
		t.Run(name, func(t *testing.T) {
			sample.Equal(t, bodies(t, open.Bytes(t, new(sample.Script).Do(c.call).Bytes()))[0], c.want)
		})
	}
}

func TestAResultNamesTheToolsThatItLoaded(t *testing.T) {
	run := open.Bytes(t, []byte(`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"c",
		"content":[{"type":"tool_reference","tool_name":"TaskCreate"}]}]}}`))
	sample.Equal(t, bodies(t, run)[0].Output, "[tool TaskCreate]")
}

func TestCommandsThatDidNotFailButDidNotExitWithZero(t *testing.T) {
	steps := open.Bytes(t, new(sample.Script).Do(
		sample.Call{Tool: "Bash", Structured: sample.M{"returnCodeInterpretation": "No matches found"}},
		sample.Call{Tool: "Bash", Text: "Command running in background with ID: b1"}).Bytes()).Replay().Steps
	sample.Equal(t, steps[:2], []replay.Step{{Kind: "command", Title: "bash", Tool: "Bash", Exit: 1}, {Kind: "command", Title: "bash", Tool: "Bash", Background: true}})
}

func TestAFileHasOneNameWhereverASubagentBegan(t *testing.T) {
	edit := func(agent, cwd, time string) []byte {
		call := sample.M{"type": "tool_use", "id": time, "name": "Write", "input": sample.M{"file_path": "/p/web/app.js"}}
		return new(sample.Script).Add(sample.M{
			"type": "assistant", "agentId": agent, "cwd": cwd, "timestamp": "2026-01-01T" + time + "Z", "message": sample.M{"content": []sample.M{call}},
		}).Bytes()
	}
	steps := open.Files(t, open.File("agent-a.jsonl", edit("a", "/p/web", "10:01:00")), open.File("main.jsonl", edit("", "/p", "10:00:00"))).Replay().Steps
	sample.Equal(t, []string{steps[0].Title, steps[1].Title}, []string{"web/app.js", "web/app.js"})
}
