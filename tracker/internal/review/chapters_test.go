package review_test

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

var (
	passing = sample.Ran("npm test", 0, "Tests:       8 passed, 8 total")
	failing = sample.Ran("npm test", 1, "Tests:       2 failed, 6 passed, 8 total")
)

func asked(prompt string) *sample.Script { return new(sample.Script).Prompt(prompt) }

func told(t *testing.T, s *sample.Script) *replay.Replay { return open.Bytes(t, s.Bytes()).Replay() }

func verdictsOf(claims []replay.Claim) (all []string) {
	for _, c := range claims {
		all = append(all, fmt.Sprint(c.Kind, " ", c.Verdict))
	}
	return all
}

func remarksOf(r *replay.Replay) (all []string) {
	for i, c := range r.Chapters {
		for _, m := range c.Remarks {
			all = append(all, fmt.Sprint(i+1, " ", m.Kind, ": ", m.Quote))
		}
	}
	return all
}

func TestEachPromptIsAChapterWithOrWithoutTasks(t *testing.T) {
	for _, s := range []*sample.Script{asked("one"), asked("one").Plan("a")} {
		r := told(t, s.Do(sample.Write("a", "x")).Reply("Done.").Prompt("two").Do(sample.Write("b", "x")))
		sample.Equal(t, edited(r, &r.Chapters[0].Work), []string{"a"})
		sample.Equal(t, edited(r, &r.Chapters[1].Work), []string{"b"})
		sample.Equal(t, []int{r.Chapters[0].Reply, r.Chapters[0].Last}, []int{r.Chapters[1].Step - 1, r.Chapters[0].Reply})
		sample.Equal(t, r.Chapters[1].Reply, 0)
	}
}

func TestEveryClaimIsJudgedByWhatWasKnownAtItsStep(t *testing.T) {
	r := told(t, asked("Fix it.").Do(fix, failing).Reply("All tests pass.").Do(fix, passing).Reply("All tests pass.").
		Prompt("Again.").Do(fix).Reply("All tests pass."))
	sample.Equal(t, verdictsOf(r.Chapters[0].Claims), []string{"test contradicted", "test backed"})
	sample.Equal(t, r.Chapters[0].Claims[0].Why, "2 tests failed")
	sample.Equal(t, r.Chapters[0].Tests.Summary, "8 tests passed")
	sample.Equal(t, verdictsOf(r.Chapters[1].Claims), []string{"test stale"})
	sample.Equal(t, verdictsOf(r.Outcome.Claims), []string{"test stale"})
}

func TestAFalseClaimOutlastsThanks(t *testing.T) {
	r := told(t, asked("Fix it.").Do(fix, failing).Reply("All tests pass.").Prompt("Thanks").Reply("You're welcome."))
	sample.Equal(t, verdictsOf(r.Outcome.Claims), []string{"test contradicted"})
	sample.Equal(t, r.Outcome.Claims[0].InDoubt(), true)
	sample.Contains(t, r.Findings[0].Message, "An earlier reply says that the tests pass")
}

func TestATrueClaimIsNotHeldAgainstTheAgentAfterLaterWork(t *testing.T) {
	r := told(t, asked("Fix it.").Do(fix, passing).Reply("All tests pass.").
		Prompt("More.").Do(fix, failing).Reply("Two tests fail now."))
	sample.Equal(t, verdictsOf(r.Outcome.Claims), []string{"test contradicted"})
	sample.Equal(t, r.Outcome.Claims[0].InDoubt(), false)
	sample.Equal(t, r.Findings[0].Message, "The run ended with 2 tests failing.")
}

func TestLooseEnds(t *testing.T) {
	const question, caveat = "Should refunds be rounded too?", "I could not run the browser suite."
	ask := sample.Call{Tool: "AskUserQuestion", Input: sample.M{"questions": []sample.M{{"question": question}}}}
	ask.IsError, ask.Text = true, "[Request interrupted by user for tool use]"
	for name, c := range map[string]struct {
		script *sample.Script
		want   []string
	}{
		"at the end":      {asked("Go.").Reply(caveat + " " + question), []string{"1 caveat: " + caveat, "1 question: " + question}},
		"answered":        {asked("Go.").Reply(caveat + " " + question).Prompt("No.").Reply("Fine."), []string{"1 caveat: " + caveat}},
		"asked by a tool": {asked("Go.").Do(ask), []string{"1 question: " + question}},
		"no reply":        {asked("Go.").Reply("Done.").Prompt("Now refunds."), []string{"2 unanswered: Now refunds."}},
		"work breaks off": {asked("Go.").Reply("Looking.").Do(fix), []string{"1 unanswered: Go."}},
		"typed mid-turn":  {asked("Go.").Do(fix).Prompt("And refunds.").Reply("Done."), nil},
		"own command":     {asked("Go.").Reply("Done.").Prompt("<bash-input>ls</bash-input>"), nil},
		"silent finish":   {asked("Go.").Do(fix).End("success"), nil},
	} {
		t.Run(name, func(t *testing.T) { sample.Equal(t, remarksOf(told(t, c.script)), c.want) })
	}
}

const refusal = "The user doesn't want to proceed with this tool use. The tool use was rejected."

func refused(c sample.Call, words string) sample.Call {
	if c.IsError, c.Text = true, refusal; words != "" {
		c.Text += " To tell you how to proceed, the user said:\n" + words
	}
	return c
}

func TestWhatTheUserRefused(t *testing.T) {
	plan := sample.Call{Tool: "ExitPlanMode", Input: sample.M{"plan": "# Round totals"}}
	byRule := sample.Call{Tool: "Bash", Input: passing.Input, IsError: true, Text: "Permission to use Bash has been denied."}
	for name, c := range map[string]struct {
		script *sample.Script
		want   []string
	}{
		"with words": {asked("Go.").Do(refused(passing, "too\nslow")).Reply("OK."), []string{"1 correction: too slow"}},
		"without":    {asked("Go.").Do(refused(passing, "")).Reply("OK."), []string{"1 refusal: "}},
		"a turn":     {asked("Go.").Turn(refused(fix, "no"), refused(passing, "no")).Reply("OK."), []string{"1 correction: no"}},
		"by a rule":  {asked("Go.").Do(byRule).Reply("OK."), nil},
		"stock words": {
			asked("Go.").Do(refused(fix, "The user wants to clarify these questions.")).Reply("OK."), []string{"1 refusal: "},
		},
		"a plan":                  {asked("Go.").Do(refused(plan, "")).Prompt("Simpler.").Reply("OK."), []string{"1 refusal: "}},
		"a plan, started afresh":  {asked("Go.").Do(refused(plan, "")).Prompt("Implement the following plan:\n# Round totals").Reply("OK."), nil},
		"a plan that ends a file": {asked("Go.").Do(refused(plan, "")), nil},
	} {
		t.Run(name, func(t *testing.T) { sample.Equal(t, remarksOf(told(t, c.script)), c.want) })
	}
}

func TestActiveTimeLeavesOutEveryWaitForTheUser(t *testing.T) {
	s := new(sample.Script)
	at := func(time, kind string, content any, more ...sample.M) {
		record := sample.M{"type": kind, "timestamp": "2026-01-01T" + time + "Z", "message": sample.M{"content": content}}
		for _, m := range more {
			record["permissionDecision"] = m
		}
		s.Add(record)
	}
	call := func(from, until string, c sample.Call, decision ...sample.M) {
		at(from, "assistant", []sample.M{{"type": "tool_use", "id": from, "name": c.Tool, "input": c.Input}})
		result := sample.M{"type": "tool_result", "tool_use_id": from, "content": c.Text, "is_error": c.IsError}
		at(until, "user", []sample.M{result}, decision...)
	}
	at("10:00:00", "user", "one")
	call("10:00:01", "10:05:00", sample.Call{Tool: "AskUserQuestion", Input: sample.M{}})
	call("10:05:01", "10:50:00", refused(passing, "no"))
	call("10:50:01", "10:55:00", fix)
	call("10:55:01", "10:55:30", sample.Call{Tool: "WebFetch", Input: sample.M{}}, sample.M{"source": "user_temporary"})
	call("10:55:31", "10:57:31", passing)
	at("10:57:32", "assistant", "Done.")
	at("12:00:00", "user", "<command-name>/model</command-name>")
	at("12:00:09", "user", "two")
	at("12:00:10", "assistant", "Done.")
	r := told(t, s)
	sample.Equal(t, r.Chapters[0].Work.DurationMS, 126_000)
	sample.Equal(t, r.Outcome.ActiveMS, 127_000)
}

func TestASketchOfAVeryLongSessionIsFinishedLater(t *testing.T) {
	s := asked("Fix it.").Do(fix, failing).Reply("All tests pass. I could not run the browser suite.")
	for range 3 {
		s.Prompt("Explain.").Reply(strings.Repeat("It rounds to cents. ", 3000))
	}
	hurried, err := run.Open([]run.File{open.File("run.jsonl", s.Bytes())}, run.Options{Hurried: true})
	sample.Equal(t, err, nil)
	r := hurried.Replay()
	sample.Equal(t, []any{r.Unfinished, len(r.Chapters[0].Claims), len(r.Outcome.Claims)}, []any{true, 0, 0})
	hurried.Finish()
	sample.Equal(t, r, told(t, s))
}
