package replay

import (
	"strings"
	"taskreplay/tracker/internal/text"
)

// CheckKind is what a check examines.
type CheckKind string

const (
	TestCheck  CheckKind = "test"
	BuildCheck CheckKind = "build"
	TypesCheck CheckKind = "types"
	LintCheck  CheckKind = "lint"
)

// CheckKinds lists the kinds in the order that they are shown.
var CheckKinds = []CheckKind{TestCheck, BuildCheck, TypesCheck, LintCheck}

// CheckResult is how a check came out, or how the checks of one kind stood.
type CheckResult string

const (
	CheckPassed  CheckResult = "passed"
	CheckFailed  CheckResult = "failed"
	CheckEmpty   CheckResult = "empty" // of a check: it found no test to run
	CheckUnknown CheckResult = "unknown"
	CheckNone    CheckResult = "none" // of a verdict: there was no such check
)

// Counts are of tests, as their runner reported them.
type Counts struct {
	Passed  int32 `json:"passed,omitempty"`
	Failed  int32 `json:"failed,omitempty"`
	Skipped int32 `json:"skipped,omitempty"`
}

// Total returns the number of tests.
func (c Counts) Total() int { return int(c.Passed) + int(c.Failed) + int(c.Skipped) }

// A Check is a command that ran tests, a build, a type check or a linter. One that ran several has failed if one did.
type Check struct {
	Kinds  []CheckKind `json:"kinds"`
	Result CheckResult `json:"result"`
	// Summary is the result in a few words, none of them the transcript's.
	Summary string `json:"summary"`
	Counts
	// Failing has the names of the first tests that failed.
	Failing []string `json:"failing,omitempty"`
}

// A Verdict is how the checks of one kind stood at some point.
type Verdict struct {
	Kind   CheckKind   `json:"kind"`
	Result CheckResult `json:"result"`
	// Summary is the verdict in a few words, none of them the transcript's.
	Summary string `json:"summary"`
	Step    int    `json:"step,omitempty"` // that decides it
	// Command is the part of that step's line that ran the check. Only the outcome has it.
	Command string `json:"command,omitempty"`
	// EditsSince counts the edits to code after that step, or in all if there is none.
	EditsSince int `json:"editsSince,omitempty"`
	Counts
	// Narrow is set if the step ran only some of the tests.
	Narrow bool `json:"narrow,omitempty"`
	// Unseen is set if the result is unknown because a subagent whose steps are missing worked after that step.
	Unseen bool `json:"unseen,omitempty"`
	Mark   Mark `json:"mark,omitempty"`
}

// ClaimVerdict is what the checks say of a claim.
type ClaimVerdict string

const (
	Backed       ClaimVerdict = "backed"
	Stale        ClaimVerdict = "stale" // code was edited after the check passed
	Contradicted ClaimVerdict = "contradicted"
	Unbacked     ClaimVerdict = "unbacked" // no check tells
)

// A Claim is the final reply's word that a kind of check passes.
type Claim struct {
	Kind    CheckKind    `json:"kind"`
	Step    int          `json:"step"` // of the reply
	Verdict ClaimVerdict `json:"verdict"`
	Quote   string       `json:"quote,omitempty"`
}

// An Excerpt is the start of a prompt or reply, as plain text on one line.
type Excerpt struct {
	Step int    `json:"step"`
	Text string `json:"text,omitempty"`
}

// ExcerptLength is the most characters that a shortened Excerpt keeps.
const ExcerptLength = 400

// A Delivery is a commit, a push or a new pull request.
type Delivery struct {
	Kind string `json:"kind" jsonschema:"enum=commit,enum=push,enum=pull-request"`
	Step int    `json:"step"`
	// Name is a commit's message, a push's target or a pull request's title.
	Name string `json:"name,omitempty"`
	// Ref is the commit's id or the pull request's address, from the output.
	Ref string `json:"ref,omitempty"`
	// Unconfirmed is set where the transcript does not show that it went through.
	Unconfirmed bool `json:"unconfirmed,omitempty"`
}

var checkNames = map[CheckKind]string{TestCheck: "tests", BuildCheck: "build", TypesCheck: "type check", LintCheck: "lint"}

// Name returns the kind as a sentence has it: "type check".
func (k CheckKind) Name() string { return checkNames[k] }

// Words says how one kind of check came out: "2 tests failed", "lint passed".
func (k CheckKind) Words(result CheckResult, counts Counts) string {
	switch {
	case result == CheckEmpty:
		return "no tests ran"
	case result == CheckNone && k == TestCheck:
		return "no test run"
	case result == CheckNone:
		return "no " + k.Name()
	case result == CheckUnknown:
		return strings.TrimSuffix(k.Name(), "s") + " result unknown"
	case result == CheckFailed && counts.Failed > 0:
		return text.Count(int(counts.Failed), "test") + " failed"
	case result == CheckPassed && counts.Passed > 0:
		return text.Count(int(counts.Passed), "test") + " passed"
	}
	return k.Name() + " " + string(result)
}

// Failed reports whether the step failed, by its result or by the check that it ran.
func (s *Step) Failed() bool {
	return s.Fault == Failed || s.Check != nil && s.Check.Result == CheckFailed
}
