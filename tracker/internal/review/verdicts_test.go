package review_test

import (
	"cmp"
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestChecksOfRecordedCommands(t *testing.T) {
	for _, name := range sample.Names(t, "checks/*.jsonl") {
		var truth struct {
			Commands []struct {
				Command string
				Kinds   []string
				Result  replay.CheckResult
				Told    bool
			}
		}
		json.Unmarshal(sample.Read(t, strings.TrimSuffix(name, "jsonl")+"checks.json"), &truth)
		steps := slices.DeleteFunc(open.Samples(t, name).Replay().Steps, func(s replay.Step) bool {
			return s.Kind != replay.CommandStep
		})
		sample.Equal(t, len(steps), len(truth.Commands))
		for i, want := range truth.Commands {
			if got := cmp.Or(steps[i].Check, &replay.Check{}); (want.Told || len(want.Kinds) == 0) && got.Result != want.Result {
				t.Errorf("%s: got %q, want %q", want.Command, got.Result, want.Result)
			}
		}
	}
}

func TestVerdictsOfRecordedRuns(t *testing.T) {
	for _, name := range sample.Names(t, "verdicts/*.stream.jsonl") {
		var want struct {
			Result    replay.CheckResult
			Must, May []string
		}
		json.Unmarshal(sample.Read(t, strings.Replace(name, "stream.jsonl", "verdict.json", 1)), &want)
		r, kinds := open.Samples(t, name).Replay(), []string{}
		for _, f := range r.Findings {
			if !slices.Contains(want.May, f.Kind) {
				kinds = append(kinds, f.Kind)
			}
		}
		sample.Equal(t, []any{name, r.Outcome.Tests.Result, kinds}, []any{name, want.Result, want.Must})
		sample.Equal(t, r.Outcome.Claims[0].Kind, replay.TestClaim)
	}
}

func TestVerdicts(t *testing.T) {
	red, green := sample.Call{
		Tool: "Bash", Input: sample.M{"command": "pytest | tail"}, Text: "1 failed, 2 passed in 1s",
	}, sample.Bash("pytest", 0)
	code, tests := sample.Write("cart.py", "a"), sample.Write("test_cart.py", "a")
	start, finish := sample.Set("1", "in_progress"), sample.Set("1", "completed")
	for want, calls := range map[string][]sample.Call{
		"tests passed []": {
			start, tests, red, finish, code, green, sample.Write("notes.md", "a"), sample.Write("/tmp/a.py", "a"),
		},
		"tests passed, 1 edit since [note untested ]": {
			start, green, sample.Bash("sed -i s/a/b/ cart.py", 0), finish,
		},
		"test result unknown []": {
			start, red, code, sample.Bash("pytest | grep nothing", 1), finish,
		},
		"no test run []": {start, sample.Bash("which guile", 1), finish},
		"tests passed [warning completed-after-failure 1]": {
			start, code, red, sample.Bash("ls", 0), finish, code, green,
		},
		"1 test failed [warning tests-failing ]": {start, tests, red, finish},
	} {
		r := open.Bytes(t, new(sample.Script).Plan("Add totals").Do(calls...).End("success").Bytes()).Replay()
		sample.Equal(t, fmt.Sprint(r.Outcome.Tests.Summary, " ", found(r)), want)
	}
}

func TestTasksThatAreCompletedTogetherGetNoWorkOfTheirOwn(t *testing.T) {
	script := new(sample.Script).Plan("a", "b").Do(sample.Write("a.md", "a")).Turn(sample.Set("1", "completed"), sample.Set("2", "completed"))
	r := open.Bytes(t, script.Bytes()).Replay()
	sample.Equal(t, r.Tasks[0].Work.Evidence(len(r.Steps)), "one of 2 completed together")
	sample.Equal(t, []int{r.Tasks[0].Work.Files, r.Tasks[1].Work.Files, r.Unassigned.Files}, []int{0, 0, 1})
}

func TestARewordedTodoIsNotDropped(t *testing.T) {
	write := func(subjects ...string) sample.Call {
		var items []sample.M
		for _, subject := range subjects {
			items = append(items, sample.M{"content": subject, "status": "pending"})
		}
		return sample.Call{Tool: "TodoWrite", Structured: sample.M{"newTodos": items}}
	}
	script := new(sample.Script).Do(write("Add coupon codes", "Write the docs"), write("Add coupon codes (3 kinds)"))
	sample.Equal(t, found(open.Bytes(t, script.End("success").Bytes()).Replay()), []string{"note dropped 2", "warning left-open 3"})
}

func TestATimeoutBehindAPipeShowsInTheTimes(t *testing.T) {
	for line, output := range map[string]string{"timeout 60 go test ./... | tail": "ok  \tshop/cart\t0.1s", "timeout -k 5 1m bash -c 'npx tsc' | tail": ""} {
		for ended, want := range map[string]replay.CheckResult{"00:59": replay.CheckPassed, "01:00": replay.CheckUnknown} {
			s := new(sample.Script)
			s.Add(sample.M{
				"type": "assistant", "timestamp": "2026-01-01T09:00:00Z",
				"message": sample.M{"content": []sample.M{{"type": "tool_use", "id": "a", "name": "Bash", "input": sample.M{"command": line}}}},
			})
			s.Add(sample.M{
				"type": "user", "timestamp": "2026-01-01T09:" + ended + "Z",
				"message": sample.M{"content": []sample.M{{"type": "tool_result", "tool_use_id": "a", "content": output}}},
			})
			sample.Equal(t, []any{line, open.Bytes(t, s.Bytes()).Replay().Steps[0].Check.Result}, []any{line, want})
		}
	}
}

func TestActiveTimeLeavesOutTheNight(t *testing.T) {
	s := new(sample.Script)
	for i, at := range []string{"01T22:00", "01T22:05", "02T07:00", "02T07:04"} {
		s.Add(sample.M{
			"type": []string{"user", "assistant"}[i%2], "timestamp": "2026-01-" + at + ":00Z",
			"message": sample.M{"content": []sample.M{{"type": "text", "text": "a"}}},
		})
	}
	sample.Equal(t, open.Bytes(t, s.Bytes()).Replay().Outcome.ActiveMS, 9*60_000)
}
