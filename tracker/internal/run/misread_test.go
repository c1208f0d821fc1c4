package run_test

// What a reader does not understand never passes in silence.

import (
	"regexp"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// workingNames has a sample of each form, with what it calls its commands and edits.
var workingNames = map[string]string{
	"recorded/overclaim.saved.jsonl":          "Bash Edit Write",
	"recorded/overclaim.stream.jsonl":         "Bash Edit Write",
	"agents/hooks-all.stream.jsonl":           "Bash Edit Write",
	"agents/codex-checkout.saved.jsonl":       "exec_command apply_patch CommandExecution FileChange",
	"agents/codex-codemode-rough.saved.jsonl": "exec exec_command apply_patch CommandExecution FileChange",
	"agents/codex-checkout.stream.jsonl":      "command_execution file_change",
	"agents/gemini-rough.saved.jsonl":         "run_shell_command replace write_file",
	"agents/gemini-rough.stream.jsonl":        "run_shell_command replace write_file",
	"agents/opencode-rough.saved.json":        "bash edit write",
	"agents/opencode-patch.stream.jsonl":      "bash apply_patch",
	"agents/cursor-made-up.stream.jsonl":      "shell edit",
	"readers/cursor-saved.jsonl":              "Shell StrReplace",
}

func hasFinding(r *replay.Replay, kind string) bool {
	return slices.ContainsFunc(r.Findings, func(f replay.Finding) bool { return f.Kind == kind })
}

// workOf lists a run's commands and the files that it edited.
func workOf(r *replay.Replay) []string {
	return titles(r, func(s replay.Step) bool {
		return s.Kind == replay.CommandStep && s.Fault != replay.Refused || s.Kind == replay.EditStep && s.Fault == ""
	})
}

func TestRenamedToolsAreStillReadOrElseWarnedOf(t *testing.T) {
	for file, names := range workingNames {
		t.Run(file, func(t *testing.T) {
			original := sample.Read(t, file)
			before := open.Bytes(t, original).Replay()
			sample.Equal(t, hasFinding(before, "not-understood"), false)
			for _, fresh := range []string{"zap", "do_it"} {
				for _, renamed := range append(strings.Fields(names), strings.ReplaceAll(names, " ", "|")) {
					spelled := regexp.MustCompile(`("|tools\.)(?:` + renamed + `)("|\(|ToolCall")`)
					after := open.Bytes(t, spelled.ReplaceAll(original, []byte("${1}"+fresh+"${2}"))).Replay()
					isLost := func(title string) bool { return !slices.Contains(workOf(after), title) }
					if slices.ContainsFunc(workOf(before), isLost) && !hasFinding(after, "not-understood") {
						t.Errorf("%s as %s: %q became %q, with no warning", renamed, fresh, workOf(before), workOf(after))
					}
					if after.Outcome.Tests.Result == replay.CheckNone && before.Outcome.Tests.Result != replay.CheckNone {
						t.Errorf("%s as %s: it says that no test was run", renamed, fresh)
					}
				}
			}
		})
	}
}

func TestOnlyWhatMayBeWorkRaisesAnAlarm(t *testing.T) {
	call := func(tool string, input sample.M) sample.Call {
		return sample.Call{Tool: tool, Input: input, Text: "ok"}
	}
	shell := sample.M{"command": "make"}
	missing := sample.Call{Tool: "Zap", Input: shell, Text: "<tool_use_error>No such tool</tool_use_error>", IsError: true}
	for name, c := range map[string]struct {
		call sample.Call
		want replay.CheckResult
	}{
		"an MCP tool":           {call("mcp__box__run", shell), replay.CheckPassed},
		"a harmless new tool":   {call("Ponder", sample.M{"question": "Why?"}), replay.CheckPassed},
		"a tool that is not on": {missing, replay.CheckPassed},
		"a new shell":           {call("Zap", shell), replay.CheckUnknown},
		"a renamed input":       {call("Bash", sample.M{"line": "make"}), replay.CheckUnknown},
	} {
		r := open.Bytes(t, new(sample.Script).Do(sample.Ran("pytest", 0, ""), c.call).Bytes()).Replay()
		if r.Outcome.Tests.Result != c.want || hasFinding(r, "not-understood") != (c.want == replay.CheckUnknown) {
			t.Errorf("%s: got %s, %v", name, r.Outcome.Tests.Result, r.Findings)
		}
	}
}

func TestARecordOfAnUnknownTypeIsJudgedByWhatItHolds(t *testing.T) {
	stream := string(sample.Read(t, "agents/gemini-rough.stream.jsonl"))
	for extra, alarms := range map[string]bool{
		`{"type":"weather","sky":"blue"}`: false, `{"type":"job","command":"make"}`: true,
	} {
		sample.Equal(t, hasFinding(open.Bytes(t, []byte(stream+extra)).Replay(), "not-understood"), alarms)
	}
}
