package codex

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

func prompt(words string) string {
	return happened(fmt.Sprintf(`"type":"user_message","message":%q`, words))
}

// started and noReply take a turn's id, since records that are alike count once.
func started(turn string) string { return happened(`"type":"task_started","turn_id":"` + turn + `"`) }

func noReply(turn string) string {
	return happened(`"type":"task_complete","last_agent_message":null,"turn_id":"` + turn + `"`)
}

func inUsersName(words string) string {
	return rolloutLine("response_item", fmt.Sprintf(`"type":"message","role":"user","content":[{"text":%q}]`, words))
}

func TestATurnWithNoReplyIsAnErrorOnlyIfOneWasDue(t *testing.T) {
	const unnamed, compaction = "end: error, the turn ended with no reply", "compaction: Conversation compacted"
	compacted := rolloutLine("compacted", `"message":"Summary"`)
	summary := happened(`"type":"agent_message","message":"Summary"`)
	proposal := rolloutLine("response_item",
		`"type":"message","role":"assistant","content":[{"text":"<proposed_plan>\nDo A\n</proposed_plan>"}]`)
	failed := started("1") + prompt("Go") + noReply("1")
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "an unnamed error", Records: failed, Want: lines("prompt: Go", unnamed)},
		{Name: "one after a compaction", Records: prompt("Go") + compacted + noReply("1"),
			Want: lines("prompt: Go", compaction, unnamed)},
		{Name: "/compact", Records: started("1") + compacted + noReply("1"), Want: lines(compaction, "end: finished")},
		{Name: "its summary is no reply, and hides no error", Want: lines("prompt: Go", unnamed, compaction),
			Records: failed + started("2") + summary + compacted + noReply("2")},
		{Name: "a reply that no prompt asked for",
			Want: lines("prompt: Go", unnamed, "reply: Summary", "end: finished"),
			Records: failed + started("2") +
				summary + happened(`"type":"task_complete","last_agent_message":"Summary"`)},
		{Name: "a plan", Records: prompt("Go") + completed(`"type":"Plan","text":"Do A"`) + noReply("1"),
			Want: lines("prompt: Go", "reply: Do A", "end: finished"), Body: &replay.Body{Text: "Do A"}},
		{Name: "a plan that only the model's side has", Body: &replay.Body{Text: "Do A"},
			Records: prompt("Go") + proposal + noReply("1"), Want: lines("prompt: Go", "reply: Do A", "end: finished")},
		{Name: "a plan that both have", Want: lines("prompt: Go", "reply: Do A", "end: finished"),
			Records: prompt("Go") + completed(`"type":"Plan","text":"Do A"`) + proposal + noReply("1")},
		{Name: "a plan whose item comes last", Want: lines("prompt: Go", "reply: Do A", "end: finished"),
			Records: prompt("Go") + proposal + completed(`"type":"Plan","text":"Do A\n"`) + noReply("1")},
		{Name: "/compact with only an item", Want: "end: finished",
			Records: started("1") + completed(`"type":"ContextCompaction"`) + noReply("1")},
		{Name: "a review", Records: prompt("Go") + happened(`"type":"exited_review_mode"`) + noReply("1"),
			Want: lines("prompt: Go", "end: finished")},
		{Name: "the user's command", Body: &replay.Body{Command: "make", Output: "no"},
			Want: lines(`command: make (aside) → failed, exit 2, "no"`, "end: finished"),
			Records: inUsersName("<user_shell_command>\n<command>\nmake\n</command>\n<result>\nExit code: 2\n"+
				"Duration: 1 seconds\nOutput:\nno\n</result>\n</user_shell_command>") + noReply("1")},
		{Name: "a late command", Records: failed + commandRecord("e", "make", -1),
			Want: lines("prompt: Go", unnamed, `command: make (aside) → ok, exit unknown, "no"`)},
		{Name: "a rollback", Records: happened(`"type":"thread_rolled_back","num_turns":2`), Want: "rewound 2"},
	})
}

func TestAPromptIsWhatThePersonTyped(t *testing.T) {
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "open tabs", Want: "prompt: Go", Body: &replay.Body{Text: "Go"},
			Records: prompt("# Context from my IDE setup:\n\n## Open tabs:\n- a\n\n## My request for Codex:\nGo\n")},
		{Name: "instructions",
			Records: prompt("# AGENTS.md instructions for /shop\n\n<INSTRUCTIONS>\nA\n</INSTRUCTIONS>")},
		{Name: "a hook", Records: prompt(`<hook_prompt id="1">Run the tests</hook_prompt>`)},
		{Name: "markup of the user's own", Records: prompt("<b>Go</b>"), Want: "prompt: <b>Go</b>"},
		{Name: "the same again", Want: lines("prompt: Go", "end: interrupted", "prompt: Go"),
			Records: prompt("Go") + happened(`"type":"turn_aborted"`) + prompt("Go\n")},
	})
}

func TestARepeatedCountOfTokensCountsOnce(t *testing.T) {
	count := func(at, total int) string {
		const fields = `"type":"token_count","at":%d,
			"info":{"total_token_usage":{"input_tokens":%d},"last_token_usage":{"input_tokens":5}}`
		return happened(fmt.Sprintf(fields, at, total))
	}
	got := read.Records(t, Format{}, count(1, 5)+count(2, 5)+count(3, 10)).Lines(event.Counted)
	sample.Equal(t, got, "tokens: 5\ntokens: 5")
}

func TestTheEarliestRolloutsHaveNoPayload(t *testing.T) {
	const again = `{"type":"message","role":"user","content":[{"text":"Go"}]}`
	read.Cases(t, Format{}, `{"id":"t","timestamp":"2025-08-01T00:00:00Z","instructions":null}`, []read.Case{{
		Name: "words and calls", Want: lines("prompt: Go", "reply: No", "prompt: Go", makeFailed),
		Body: &replay.Body{Command: "make", Output: "no"},
		Records: `{"record_type":"state"}
			{"type":"message","role":"user","content":[{"text":"<environment_context>a</environment_context>"}]}` + again +
			`{"type":"message","role":"assistant","content":[{"text":"No"}]}` + again +
			`{"type":"local_shell_call","call_id":"c","action":{"command":["make"]}}
			{"type":"function_call_output","call_id":"c","output":"{\"output\":\"no\",\"metadata\":{\"exit_code\":1}}"}`,
	}})
}

func TestOnlyAShellIsTakenOffACommand(t *testing.T) {
	for given, want := range map[string]string{
		`["bash","-lc","a b"]`: "a b",
		`["gcc","-c","a.c"]`:   "gcc -c a.c",
		`["C:\\PowerShell\\pwsh.exe","-NoProfile","-Command","a b"]`:       "PS a b",
		`["cmd.exe","/c","npm test"]`:                                      "npm test",
		`["cmd","/c","del a"]`:                                             `cmd /c "del a"`,
		`"\"C:\\\\Program Files\\\\pwsh.exe\" -NoProfile -Command 'a $b'"`: "PS a $b",
		`"cmd /c a && b"`:                                                  "cmd /c a && b",
	} {
		line, powerShell := commandOf([]byte(given))
		if powerShell {
			line = "PS " + line
		}
		sample.Equal(t, line, want)
	}
	sample.Equal(t, folderOf("file:///C:/my%20shop"), "C:/my shop")
}

func TestAFileThatIsDeletedAndAddedWasThere(t *testing.T) {
	const patch = "*** Begin Patch\n*** Delete File: a\n*** Add File: a\n+x\n*** End Patch\n"
	const record = `"type":"patch_apply_end","call_id":"c","changes":{"/shop/a":{"type":"add","content":"x\n"}}`
	call := rolloutLine("response_item",
		fmt.Sprintf(`"type":"custom_tool_call","call_id":"c","name":"apply_patch","input":%q`, patch))
	rewritten := func(path string) []event.Edit { return []event.Edit{{Path: path, After: new("x\n")}} }
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "by its call", Records: call + happened(record), Edits: rewritten("/shop/a"),
			Want: "edit: a → ok, /shop/a +1 -0"},
		{Name: "by what it printed", Records: happened(record + `,"stdout":"A a\nD a\n"`), Edits: rewritten("/shop/a"),
			Want: "edit: /shop/a → ok, /shop/a +1 -0"},
		{Name: "in a here-document", Edits: rewritten("src/a"), Want: "edit: src/a → ok, src/a +1 -0",
			Records: function("shell_command",
				fmt.Sprintf(`{"command":%q}`, "cd src && apply_patch <<'EOF'\n"+patch+"EOF\n"), "Success.")},
	})
}

func TestOnlyWhatMayHoldWorkRaisesAnAlarm(t *testing.T) {
	namespaced := func(namespace, name string) string {
		const call = `"type":"function_call","call_id":"c","namespace":%q,"name":%q,"arguments":"{\"cmd\":\"a\"}"`
		return rolloutLine("response_item", fmt.Sprintf(call, namespace, name))
	}
	read.Cases(t, Format{}, sessionMeta, []read.Case{
		{Name: "a new item", Records: completed(`"type":"Shell","command":["make"]`), Want: "not understood: Shell"},
		{Name: "a new kind of call", Records: rolloutLine("response_item", `"type":"action","call_id":"c"`),
			Want: "not understood: action"},
		{Name: "new bookkeeping",
			Records: rolloutLine("weather", `"sky":"blue"`) + completed(`"type":"Mood","id":"m"`)},
		{Name: "a request for approval", Records: happened(`"type":"exec_approval_request","command":["make"]`)},
		{Name: "an MCP tool", Records: namespaced("mcp__box__", "exec_command"), Want: `tool: cmd: "a" → unanswered`},
		{Name: "another namespace", Records: namespaced("box", "run"),
			Want: `tool: cmd: "a" (unknown tool) → unanswered`},
		{Name: "a result in a new form", Records: function("exec_command", `{"cmd":"make"}`, "rc=1"),
			Want: `command: make → ok, not understood, exit unknown, "rc=1"`},
		{Name: "a search for tools", Want: `tool: query: "a" → ok`,
			Records: rolloutLine("response_item", `"type":"tool_search_call","call_id":"c","arguments":{"query":"a"}`) +
				rolloutLine("response_item", `"type":"tool_search_output","call_id":"c"`)},
	})
	read.Cases(t, Format{}, threadStarted, []read.Case{
		{Name: "a stream's new item", Records: streamItem("completed", `"type":"edit","changes":[]`),
			Want: "tool: edit (unknown tool) → ok"},
		{Name: "its bookkeeping", Records: streamItem("completed", `"type":"context_compaction"`)},
	})
}
