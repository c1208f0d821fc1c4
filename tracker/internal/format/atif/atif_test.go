package atif_test

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format/atif"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/sample/read"
)

func document(agent, more string, steps ...string) string {
	const layout = `{"schema_version":"ATIF-v1.7","agent":{"name":%q},%s"steps":[%s]}`
	return strings.ReplaceAll(fmt.Sprintf(layout, agent, more, strings.Join(steps, ",")), "\n", "")
}

func said(source, message string) string {
	return fmt.Sprintf(`{"source":%q,"message":%q}`, source, message)
}

func used(tool, arguments, content string) string {
	return fmt.Sprintf(`{"source":"agent","tool_calls":[{"tool_call_id":"c","function_name":%q,"arguments":{%s}}],
		"observation":{"results":[{"source_call_id":"c","content":%q}]}}`, tool, arguments, content)
}

func withoutContent(step string) string { return strings.Replace(step, `,"content":""`, "", 1) }

// stepsOf describes a run that is read with the readers of all agents at hand.
func stepsOf(t *testing.T, trajectory string) string {
	r, lines := open.Bytes(t, []byte(trajectory)), ""
	for i, s := range r.Replay().Steps {
		body, _ := r.Body(i + 1)
		lines += strings.Join(strings.Fields(fmt.Sprintln(s.Agent, s.Kind, s.Title, s.Fault, s.Exit, body.Output)), " ") + "\n"
	}
	return lines
}

func TestOnlyTrajectoriesAreClaimed(t *testing.T) {
	read.Claims(t, atif.Format{}, `{"schema_version":"2","steps":[{}]} {"schema_version":"1.4","agent":{"name":"a"}}`)
}

func TestAnAgentsOwnReaderIsGivenItsCalls(t *testing.T) {
	for _, c := range []struct{ agent, steps, want string }{
		{"claude-code", used("Bash", `"command":"make"`, "Exit code 2\nout\n\n[stdout]\nout\n\n[error] tool reported failure"),
			"0 command make failed 2 out\n"},
		{"copilot-cli", used("bash", `"command":"make"`, "out\n<shellId: 0 completed with exit code 2>\n{\"detailedContent\": \"\"}"),
			"0 command make failed 2 out\n"},
		{"codex", said("user", "<environment_context></environment_context>") + "," + said("user", "Go") + "," +
			used("exec_command", `"cmd":"make"`, "Process running with session ID 7\nOutput:\na") + "," +
			used("write_stdin", `"session_id":7`, "Process exited with code 2\nOutput:\nb"),
			"0 prompt Go 0\n0 command make failed 2 ab\n"},
		{"claude-code", used("Bash", `"command":"make"`, "Command timed out after 2m"), "0 command make failed 0 Command timed out after 2m\n"},
		{"claude-code", used("Bash", `"command":"make"`, "a\n\n[stdout]\nb\n\n[stdout]\na"), "0 command make 0 a [stdout] b\n"},
		{"claude-code", withoutContent(used("Bash", `"command":"make"`, "")), "0 command make unanswered 0\n"},
		{"copilot-cli", used("bash", `"command":"make"`, "a\n<command with shellId: 1 is still running>"), "0 command make 0 a\n"},
		{"gemini-cli", said("user", "\n") + "," + withoutContent(used("replace", `"file_path":"a","old_string":"x"`, "")),
			"0 edit a failed 0 The call did not go through\n"},
		{"qwen-coder", used("edit", `"file_path":"a","old_string":"x"`, "Failed to edit"), "0 edit a failed 0 Failed to edit\n"},
		{"pi", used("bash", `"command":"make"`, "out\n\nCommand exited with code 2"), "0 command make failed 2 out\n"},
		{"claude-code", `{"source":"system","message":"Tool result for c","observation":{"content":"No","result":{"success":false}}},
			{"source":"agent","message":"It failed.","tool_calls":[{"id":"c","name":"Write","arguments":{"file_path":"a"}}]}`,
			"0 edit a failed 0 No\n0 reply It failed. 0\n"},
	} {
		sample.Equal(t, stepsOf(t, document(c.agent, "", c.steps)), c.want)
	}
}

func TestAnAgentWithNoReader(t *testing.T) {
	editor := func(content string) string {
		return used("str_replace_editor", `"command":"str_replace","path":"a","old_str":"x","new_str":"y"`, content)
	}
	cases := []read.Case{
		{Name: "a status", Records: used("execute_bash", `"command":"make"`, "out\n[Command finished with exit code 2]"),
			Want: `command: make → failed, exit 2, "out"`, Body: &replay.Body{Command: "make", Output: "out"}},
		{Name: "no status", Records: used("bash", `"command":"make"`, "out"), Want: `command: make → ok, exit unknown, "out"`},
		{Name: "an edit", Records: editor("The file a has been edited."), Want: "edit: a → ok, a +1 -1",
			Edits: []event.Edit{{Path: "a", Replacements: []event.Replacement{{Old: "x", New: "y"}}}}},
		{Name: "no edit", Records: editor("ERROR: no match"), Want: "edit: a → failed"},
		{Name: "a list", Records: used("task_tracker", `"command":"plan","task_list":[{"title":"A","status":"done"}]`, ""),
			Want: "task → ok, replace [A completed]"},
		{Name: "the last word", Records: used("finish", `"message":"Done"`, ""), Want: "reply: Done\nend: finished",
			Body: &replay.Body{Text: "Done"}},
		{Name: "commands in its words", Records: `{"source":"agent","observation":{"results":[{"content":"out"}]}}`,
			Want: "not understood: observation"},
		{Name: "parts", Records: `{"source":"user","message":[{"type":"text","text":"Go"},{"type":"image"}]}`, Want: "prompt: Go"},
	}
	for i := range cases {
		cases[i].Records = document("openhands", "", cases[i].Records)
	}
	read.Cases(t, atif.Format{}, "", cases)
}

func TestTerminusHasOneScreenForAllThatItTyped(t *testing.T) {
	reply := func(message, screen string) string {
		return fmt.Sprintf(`{"source":"agent","message":%q,"observation":{"results":[{"content":%q}]}}`, message, screen)
	}
	const twice = `{"analysis":"Look","commands":[{"keystrokes":"ls\n"},{"keystrokes":"make all\n"},{"keystrokes":"C-c"}]}`
	cases := []read.Case{
		{Name: "the task", Records: said("user", "You are…\nTask Description:\nGo\n\nCurrent terminal state:\n") + "," + said("user", "More"),
			Want: "prompt: Go\nmessage: More"},
		{Name: "in the reply", Records: reply(twice, "root@box:/app# ls\na\nroot@box:/app/b# make a\nll\nmade\n"),
			Want: "reply: Look\n" + `command: ls in /app → ok, exit unknown, "a"` + "\n" +
				`command: make all in /app/b → ok, exit unknown, "made"` + "\ntool: C-c → ok"},
		{Name: "as a call", Records: used("bash_command", `"keystrokes":"ls\n"`, "root@box:~# ls\na\nroot@box:~#"),
			Want: `command: ls → ok, exit unknown, "a"`, Body: &replay.Body{Command: "ls", Output: "a"}},
		{Name: "twice", Want: "reply: Look\n" + `command: ls in /app → ok, exit unknown, "a"` + "\n" + `command: ls in /app → ok, exit unknown, "b"`,
			Records: reply(`{"plan":"Look","commands":[{"keystrokes":"ls"},{"keystrokes":"ls"}]}`,
				"root@box:/app# ls\nold\nroot@box:/app# ls\na\nroot@box:/app# ls\nb"), Body: &replay.Body{Command: "ls", Output: "b"}},
		{Name: "an earlier run in sight", Want: "reply: Look\n" + `command: ls → ok, exit unknown, "a"` + "\ncommand: make all → ok, exit unknown\ntool: C-c → ok",
			Records: reply(twice, "Current Terminal Screen:\nroot@box:~# make all\nmade\nroot@box:~# ls\na")},
		{Name: "slow", Want: `command: make → ok, exit unknown, "a\nb"` + "\nmore output\ntool: Waited for the terminal → ok",
			Records: used("bash_command", `"keystrokes":"make\n"`, "New Terminal Output:\nroot@box:~# make\na\n") + "," +
				used("bash_command", `"keystrokes":""`, "New Terminal Output:\nb\nroot@box:~#")},
		{Name: "never typed", Records: reply(twice, "Previous response had parsing errors:"), Want: "reply: Look"},
		{Name: "another syntax", Records: reply("<keystrokes>ls</keystrokes>", "a"),
			Want: "reply: <keystrokes>ls</keystrokes>\nnot understood: keystrokes"},
		{Name: "complete", Records: used("mark_task_complete", "", ""), Want: "end: finished"},
	}
	for i := range cases {
		cases[i].Records = document("terminus-2", "", cases[i].Records)
	}
	read.Cases(t, atif.Format{}, "", cases)
}

func TestASubagentInTheDocumentIsReadAtItsCall(t *testing.T) {
	inner := document("claude-code", `"trajectory_id":"sub",`, said("user", "Test it"), used("Bash", `"command":"make"`, "ok"))
	call := `{"source":"agent","tool_calls":[{"tool_call_id":"c","function_name":"Agent","arguments":{"description":"Test"}}],
		"observation":{"results":[{"source_call_id":"c","subagent_trajectory_ref":[{"trajectory_id":"sub"}]}]}}`
	whole := document("claude-code", `"subagent_trajectories":[`+inner+`],`, call, said("agent", "Done"))
	sample.Equal(t, stepsOf(t, whole), "0 agent Test 0\n1 message Test it 0\n1 command make 0 ok\n0 reply Done 0\n")
	sample.Lacks(t, fmt.Sprint(open.Bytes(t, []byte(whole)).Replay().Notices), "subagent")
	sample.Contains(t, fmt.Sprint(open.Bytes(t, []byte(document("claude-code", "", call))).Replay().Notices), "1 subagent")
}

func TestAReadThatMayHaveFailedIsNoFilesText(t *testing.T) {
	r := open.Bytes(t, []byte(document("qwen-coder", "", used("read_file", `"file_path":"a"`, "File not found: a"),
		used("write_file", `"file_path":"a","content":"x"`, "Successfully created and wrote to new file"))))
	files, _ := r.Diff(r.Replay().Everything(), false)
	sample.Equal(t, fmt.Sprint(files[0].Change, files[0].Removed), "added0")
}
