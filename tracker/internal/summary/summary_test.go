package summary

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

// shown returns the lines of a topic, each with its mark, names and details.
func shown(r *replay.Replay, topic replay.Topic) (lines []string) {
	for _, l := range Of(r) {
		if l.Topic == topic {
			parts := slices.Concat([]string{l.Label, string(l.Mark), l.Text}, l.Names, l.Details)
			lines = append(lines, strings.Join(slices.DeleteFunc(parts, func(s string) bool { return s == "" }), " | "))
		}
	}
	return lines
}

func withOutcome(o replay.Outcome) *replay.Replay {
	failed := &replay.Check{
		Result: replay.CheckFailed, Summary: "7 tests failed", Failing: strings.Fields("a b c d e f"),
	}
	return &replay.Replay{Outcome: o, Steps: []replay.Step{{Check: failed}}}
}

func TestAVerdictIsPutInWords(t *testing.T) {
	const unknown = replay.CheckUnknown
	for want, v := range map[string]replay.Verdict{
		"Tests | None were run, for 2 edits to code": {Result: replay.CheckNone, EditsSince: 2},
		"Tests | 3 passed, 1 skipped | That run was of a selection only. | 1 edit to code came after.": {
			Result: replay.CheckPassed, Step: 1, Counts: replay.Counts{Passed: 3, Skipped: 1}, Narrow: true,
			EditsSince: 1,
		},
		"Tests | 7 failed | a | b | c | d | e | and 2 more": {
			Result: replay.CheckFailed, Step: 1, Counts: replay.Counts{Failed: 7},
		},
		"Tests | Unknown: the transcript has no result for the last run": {Result: unknown, Step: 1},
		"Tests | Unknown: a record is damaged": {
			Result: unknown, Step: 1, Why: "A record is damaged.",
		},
		"Tests | Unknown: a subagent whose steps are missing may have changed code since the last run | At that run, 7 tests failed.": {
			Result: unknown, Step: 1, Unseen: true,
		},
	} {
		v.Kind = replay.TestCheck
		sample.Equal(t, shown(withOutcome(replay.Outcome{Tests: &v}), replay.CheckTopic), []string{want})
	}
	sample.Contains(t, shown(&replay.Replay{}, replay.CheckTopic)[0], "saved without a verdict")
}

func TestSuitesStandUnderTheTests(t *testing.T) {
	passed := replay.Verdict{Kind: replay.TestCheck, Result: replay.CheckPassed, Step: 1}
	unit, integration, lint := passed, passed, passed
	unit.Suite, unit.Passed = "unit", 97
	integration.Suite, integration.EditsSince = "integration", 4
	lint.Kind, lint.Result = replay.LintCheck, replay.CheckFailed
	r := withOutcome(replay.Outcome{
		Tests: &passed, Suites: []replay.Verdict{unit, integration}, Checks: []replay.Verdict{lint},
	})
	sample.Equal(t, shown(r, replay.CheckTopic), []string{
		"Tests | Passed", "Suite | unit: 97 passed", "Suite | integration: passed, 4 edits ago", "Lint | Failed",
	})
}

func TestASentenceWithSeveralClaimsShowsTheWorst(t *testing.T) {
	const quote = "Tests pass, and it is pushed."
	r := withOutcome(replay.Outcome{
		Tests: &replay.Verdict{Kind: replay.TestCheck, Step: 1, Summary: "3 tests passed"},
		Claims: []replay.Claim{
			{Kind: replay.TestClaim, Verdict: replay.Backed, Quote: quote},
			{Kind: replay.LintClaim, Verdict: replay.Unbacked},
			{Kind: replay.PushClaim, Verdict: replay.Contradicted, Quote: quote, Why: "the push at step 1 failed"},
		},
	})
	sample.Equal(t, shown(r, replay.ClaimTopic), []string{
		"Claimed | bad | “" + quote + "” | Backed: 3 tests passed. | Contradicted: the push at step 1 failed.",
		"Claimed | unknown | The lint passes | Unbacked: no check shows that the lint passes.",
	})
}

func TestOnlyDoubtsThatNoOtherLineTellsAreListed(t *testing.T) {
	r := &replay.Replay{}
	for _, kind := range []string{"tests-failing", "check-failing", "untested", "risky-command", "never-started", "of-a-later-release"} {
		r.Findings = append(r.Findings, replay.Finding{Kind: kind, Level: replay.Note, Message: kind})
	}
	sample.Equal(t, shown(r, replay.FindingTopic), []string{
		"Doubt | note | risky-command", "Doubt | note | of-a-later-release",
	})
}

func TestDeliveriesSayWhatIsNotConfirmed(t *testing.T) {
	r := withOutcome(replay.Outcome{Deliveries: []replay.Delivery{
		{Kind: "commit", Name: "Round", Ref: "1a2b3c4"}, {Kind: "push", Unconfirmed: true}, {Kind: "commit", Name: "Test"},
	}})
	sample.Equal(t, shown(r, replay.DeliveryTopic), []string{
		"Committed | 2 commits | 1a2b3c4 Round | Test",
		"Pushed | 1 push | The transcript does not show whether 1 went through.",
	})
}

func TestALineAboutSeveralThingsOpensThemAll(t *testing.T) {
	task := func(key string, status replay.Status) replay.Task {
		return replay.Task{Key: key, ID: key, Revisions: []replay.Revision{{Step: 1, Status: status}}}
	}
	dropped := replay.Finding{Kind: "dropped", Level: replay.Note, Task: "1", Step: 2}
	r := &replay.Replay{
		Steps:    make([]replay.Step, 9),
		Tasks:    []replay.Task{task("1", replay.Completed), task("2", replay.Pending), task("3", replay.Pending)},
		Findings: []replay.Finding{{Kind: "left-open", Step: 1}, dropped, dropped, {Kind: "risky-command", Step: 4}},
		Outcome:  replay.Outcome{Done: 1, Total: 3, Changes: &replay.Changes{Files: 1, Step: 5}},
	}
	var leads []string
	for _, l := range slices.Concat(tasks(r), changes(r), findings(r)) {
		leads = append(leads, fmt.Sprintf("%d %s %s", l.Step, l.Opens, l.Task))
	}
	sample.Equal(t, leads, []string{"9 tasks 2", "5 changes ", "2 findings ", "4  "})
}
