package run_test

// What people do every day in the agents: subagents, undoing, compacting and commands of their own.

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func everyday(t *testing.T, name string) *replay.Replay {
	opened := open.Path(t, "readers/"+name)
	if err := opened.Measure(); err != nil {
		t.Fatal(err)
	}
	return opened.Replay()
}

func isPrompt(s replay.Step) bool { return s.Kind == replay.PromptStep }

func TestAPromptIsWhatThePersonTyped(t *testing.T) {
	for name, want := range map[string]string{
		"gemini-user-shell.jsonl": "Raise the tag limit to eight.", "gemini-at-file.jsonl": "Round @fare.js",
		"gemini-sorted-keys.json": "Go", "cursor-saved.jsonl": "Raise the tag limit to eight.",
		"agent-notification.jsonl": "Fix the totals.", "opencode-compact.json": "Round the fare.",
	} {
		r := everyday(t, name)
		sample.Equal(t, titles(r, isPrompt), []string{want})
		sample.Equal(t, r.Outcome.Request.Text, want)
	}
}

func TestASubagentsFileJoinsItsCall(t *testing.T) {
	for _, name := range []string{"gemini-subagent", "opencode-subagent"} {
		r := everyday(t, name)
		sample.Equal(t, r.Steps[r.Agents[0].Step-1].Kind, replay.AgentStep)
		sample.Equal(t, r.Agents[0].Step < r.Outcome.Tests.Step, true)
		sample.Equal(t, r.Outcome.Claims[0].Verdict, replay.Contradicted)
		sample.Equal(t, len(titles(r, isPrompt)), 1)
	}
	sample.Equal(t, everyday(t, "opencode-subagent").Outcome.CostUSD, 2.5)
	sample.Contains(t, fmt.Sprint(everyday(t, "opencode-subagent/main.json").Notices), "opencode export ses_2")
}

func TestASubagentOutOfSightCastsDoubtWhileItMayWork(t *testing.T) {
	launch := sample.Call{Tool: "Agent", Input: sample.M{"prompt": "Go"}, Text: "Async agent launched. agentId: a1"}
	done := "<task-notification><task-id>a1</task-id><status>completed</status></task-notification>"
	tests := sample.Ran("pytest", 0, "")
	verdict := func(s *sample.Script) replay.CheckResult {
		saved := strings.ReplaceAll(s.String(), `"type":"assistant"`, `"sessionId":"s","type":"assistant"`)
		return open.Bytes(t, []byte(saved)).Replay().Outcome.Tests.Result
	}
	sample.Equal(t, verdict(new(sample.Script).Do(launch, tests)), replay.CheckUnknown)
	sample.Equal(t, verdict(new(sample.Script).Do(launch, tests).Prompt(done)), replay.CheckUnknown)
	sample.Equal(t, verdict(new(sample.Script).Do(launch).Prompt(done).Do(tests)), replay.CheckPassed)
}

func TestUndoneWorkLeavesTheDiffAndTheVerdict(t *testing.T) {
	r := everyday(t, "opencode-undo.json")
	sample.Equal(t, titles(r, func(s replay.Step) bool { return isPrompt(s) && s.Rewound }), []string{"Fix it."})
	sample.Equal(t, r.Outcome.Tests.Summary, "1 test failed")
	sample.Equal(t, r.Outcome.Changes.Files, 0)
	sample.Equal(t, r.Outcome.Reply.Text, "One test fails.")
}

func TestARewindThatMayHaveRestoredFilesLeavesThemUnknown(t *testing.T) {
	r := everyday(t, "gemini-rewind.jsonl")
	sample.Equal(t, titles(r, func(s replay.Step) bool { return isPrompt(s) && s.Rewound }), []string{"Fix it."})
	sample.Equal(t, r.Outcome.Tests.Result, replay.CheckUnknown)
	sample.Contains(t, r.Outcome.Tests.Why, "may or may not have restored")
	sample.Equal(t, r.Outcome.Changes.Partial, 1)
}

func TestACompactionsSummaryIsNotTheReply(t *testing.T) {
	sample.Equal(t, everyday(t, "opencode-compact.json").Outcome.Claims[0].Verdict, replay.Contradicted)
}

func TestNothingIsKnownToHavePassedWithoutResults(t *testing.T) {
	for name, files := range map[string]int{"cursor-saved.jsonl": 1, "opencode-sanitized.json": 0} {
		o := everyday(t, name).Outcome
		sample.Equal(t, o.Tests.Result, replay.CheckUnknown)
		sample.Equal(t, []int{o.Changes.Files, o.Changes.Partial}, []int{files, files})
	}
}

func TestACallThatWasDroppedWithAnotherWasNotRefused(t *testing.T) {
	dropped := func(s replay.Step) bool { return s.Fault == replay.CalledOff }
	sample.Equal(t, titles(everyday(t, "sibling-errored.jsonl"), dropped), []string{"round"})
}

// varied returns the replay of a sample in which some texts are replaced.
func varied(t *testing.T, name string, oldAndNew ...string) *replay.Replay {
	var compact bytes.Buffer
	transcript := sample.Read(t, "readers/"+name)
	if json.Compact(&compact, transcript) == nil {
		transcript = compact.Bytes()
	}
	return open.Bytes(t, []byte(strings.NewReplacer(oldAndNew...).Replace(string(transcript)))).Replay()
}

func TestARewindTakesBackOnlyWhatFollowsItsMessage(t *testing.T) {
	isRewound := func(s replay.Step) bool { return s.Rewound && s.Kind != replay.EndingStep }
	r := varied(t, "opencode-undo.json", `"revert":{"messageID":"msg_082"`, `"revert":{"messageID":"msg_099"`)
	sample.Equal(t, titles(r, isRewound), []string{"The fare is rounded, and all tests pass."})
	sample.Equal(t, r.Outcome.Tests.Result, replay.CheckPassed)
	r = varied(t, "gemini-rewind.jsonl", `"$rewindTo":"m18"`, `"$rewindTo":"m22"`)
	sample.Equal(t, titles(r, isRewound), []string{"npm test", "Fixed."})
}

func TestUndoingACompactionKeepsTheWorkBeforeIt(t *testing.T) {
	r := varied(t, "opencode-compact.json", `"title":"Fares"`, `"revert":{"messageID":"msg_122"}`)
	sample.Equal(t, r.Outcome.Claims[0].Verdict, replay.Contradicted)
}

func TestUndoingTakesBackWhatAScriptOrASubagentDid(t *testing.T) {
	for tool, want := range map[string]replay.CheckResult{"bash": replay.CheckFailed, "task": replay.CheckUnknown} {
		r := varied(t, "opencode-undo.json", `"tool":"edit"`, `"tool":"`+tool+`"`, `"filePath":`, `"command":`)
		sample.Equal(t, r.Outcome.Tests.Result, want)
	}
}

func TestAGeminiSubagentJoinsWithoutItsFolder(t *testing.T) {
	const chats = "readers/gemini-subagent/chats/"
	opened, err := run.Open([]run.File{
		open.File("session.jsonl", sample.Read(t, chats+"session-g-1.jsonl")),
		open.File("g-2.jsonl", sample.Read(t, chats+"g-1/g-2.jsonl")),
	}, run.Options{})
	sample.Equal(t, err, nil)
	sample.Equal(t, opened.Replay().Outcome.Tests.Result, replay.CheckFailed)
	sample.Lacks(t, fmt.Sprint(opened.Replay().Notices), "several sessions")
}

func TestCursorsStreamIsReadInPlaceOfItsTranscript(t *testing.T) {
	const stream = `{"type":"tool_call","subtype":"completed","call_id":"t","session_id":"c1","tool_call":{
		"shellToolCall":{"args":{"command":"pytest"},"result":{"failure":{"exitCode":1,"stdout":"1 failed in 1s"}}}}}`
	const saved = `{"role":"assistant","message":{"content":[` +
		`{"type":"tool_use","name":"Shell","input":{"command":"pytest"}}]}}`
	files := []run.File{open.File("c1.jsonl", []byte(saved)), open.File("run.jsonl", []byte(stream))}
	opened, err := run.Open(files, run.Options{})
	sample.Equal(t, err, nil)
	sample.Equal(t, len(opened.Replay().Steps), 1)
	sample.Equal(t, opened.Replay().Outcome.Tests.Result, replay.CheckFailed)
}

func TestASubagentWithNoTimesWorksWhereItIsCalled(t *testing.T) {
	message := func(role, block string) string {
		return `{"role":"` + role + `","message":{"content":[` + block + "]}}\n"
	}
	says := func(role, words string) string { return message(role, `{"type":"text","text":"`+words+`"}`) }
	calls := func(task string) string {
		return message("assistant",
			`{"type":"tool_use","name":"Task","input":{"description":"Ask","prompt":"`+task+`"}}`)
	}
	opened, err := run.Open([]run.File{
		open.File("c/subagents/a.jsonl", []byte(says("user", "Two")+says("assistant", "2"))),
		open.File("c/subagents/b.jsonl", []byte(says("user", "One")+says("assistant", "1"))),
		open.File("c/c.jsonl", []byte(calls("One")+calls("Two")+says("assistant", "Done"))),
	}, run.Options{})
	sample.Equal(t, err, nil)
	all := titles(opened.Replay(), func(replay.Step) bool { return true })
	sample.Equal(t, all, []string{"Ask", "One", "1", "Ask", "Two", "2", "Done"})
}
