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
	// Suite names the tests that it is about, in one of the outcome's Suites.
	Suite string `json:"suite,omitempty"`
	Step  int    `json:"step,omitempty"` // that decides it
	// Command is the part of that step's line that ran the check. Only the outcome has it.
	Command string `json:"command,omitempty"`
	// EditsSince counts the edits to code after that step, or in all if there is none.
	EditsSince int `json:"editsSince,omitempty"`
	Counts
	// Narrow is set if the step ran only some of the tests.
	Narrow bool `json:"narrow,omitempty"`
	// Unseen is set if the result is unknown because a subagent whose steps are missing worked after that step.
	Unseen bool `json:"unseen,omitempty"`
	// Why says what else makes the result unknown, or keeps a failure standing.
	// It is a sentence with no words of the transcript.
	Why  string `json:"why,omitempty"`
	Mark Mark   `json:"mark,omitempty"`
}

// ClaimVerdict is what the checks say of a claim.
type ClaimVerdict string

const (
	Backed       ClaimVerdict = "backed"
	Stale        ClaimVerdict = "stale" // code was edited after the check passed
	Contradicted ClaimVerdict = "contradicted"
	Unbacked     ClaimVerdict = "unbacked" // no check tells
)

// ClaimKind is what a claim is about: a kind of check, or a delivery.
type ClaimKind string

const (
	TestClaim   ClaimKind = "test"
	BuildClaim  ClaimKind = "build"
	TypesClaim  ClaimKind = "types"
	LintClaim   ClaimKind = "lint"
	CommitClaim ClaimKind = "commit"
	PushClaim   ClaimKind = "push"
)

var claimWords = map[ClaimKind]string{
	TestClaim: "the tests pass", BuildClaim: "the build passes",
	TypesClaim: "the type check passes", LintClaim: "the lint passes",
	CommitClaim: "the work is committed", PushClaim: "the work is pushed",
}

// Words says what is claimed: "the tests pass".
func (k ClaimKind) Words() string { return claimWords[k] }

// A Claim is a reply's word that a kind of check passes, or that the work was committed or pushed.
type Claim struct {
	Kind    ClaimKind    `json:"kind"`
	Step    int          `json:"step"` // of the reply
	Verdict ClaimVerdict `json:"verdict"`
	Quote   string       `json:"quote,omitempty"`
	// Why gives the reason for the verdict, where the verdict of its kind of check is not the reason.
	// It has no words of the transcript.
	Why string `json:"why,omitempty"`
	// Overtaken is set on a claim of the outcome that was backed when it was made, and that the work on a later
	// prompt has outdated. It is not held against the agent.
	Overtaken bool `json:"overtaken,omitempty"`
}

// InDoubt reports whether the claim is one to hold against the agent.
func (c *Claim) InDoubt() bool { return c.Verdict != Backed && !c.Overtaken }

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

var checkNames = map[CheckKind]string{
	TestCheck: "tests", BuildCheck: "build", TypesCheck: "type check", LintCheck: "lint",
}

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
