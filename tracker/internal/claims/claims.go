// Package claims finds where an agent's reply says that checks pass, or that its work is committed or pushed.
//
// A reply is cut into sentences (sentences.go). A sentence makes a claim if it has one of the wordings of a kind
// (wordings.go, git.go), nothing around the wording takes it back (hedges.go), and the reply admits no failure of
// that kind (admissions.go). Only English is read.
//
// It also finds a reply's loose ends: what the agent admits (caveats.go, by the wordings in omissions.go and the
// headings in labels.go, less those in lookalikes.go), and what it asks (questions.go).
//
// A claim may be held against the agent, so the package misses one sooner than it finds one that was not made.
package claims

import (
	"slices"

	"taskreplay/tracker/internal/text"
)

// A Kind is what a claim is about.
type Kind string

// The kinds, in the order that In gives them.
const (
	Tests  Kind = "test"
	Build  Kind = "build"
	Types  Kind = "types"
	Lint   Kind = "lint"
	Commit Kind = "commit"
	Push   Kind = "push"
	// Everything is a claim that names no kind: "Everything passes", "All green", "CI is green".
	Everything Kind = "everything"
)

// A Claim is a sentence which says that something succeeded. Count, Whole, Some and Suites are set for Tests only.
type Claim struct {
	Kind Kind
	// Quote is the sentence, without its Markdown marks.
	Quote string
	// Words are those that make the claim, in lower case. They can name a tool, or say which tests are meant.
	Words []string
	// Count is the number of tests that it says pass, or 0. It is never a number of files, suites or packages.
	Count int
	// All is set if it says "all", "every" or "everything".
	All bool
	// Whole is set if it speaks of the full, whole, entire or complete suite. "All tests pass" does not.
	Whole bool
	// Some is set if it is about some tests only, such as the new ones. Naming a suite does not set it.
	Some bool
	// Suites are those that it names, of unit, integration, e2e, browser, smoke and acceptance, in that order.
	Suites []string
	// CI is set if it is said of continuous integration, and Local if expressly not.
	CI, Local bool
	// Picks are the words, such as "parser", that say which tests are meant.
	Picks []string
	// Compiles is set for a Build claim that is worded as compiling, which a type check can back too.
	Compiles bool
}

// mostTestClaims is how many claims of Tests a reply can make.
const mostTestClaims = 4

// In returns the claims of a reply in Markdown, in the order of the kinds. There is at most one of each kind, except
// that there are up to four of Tests where they differ in Suites, Count or Whole.
func In(reply string) []Claim {
	if !mayClaim(reply) {
		return nil
	}
	sentences := sentencesOf(reply, mayClaim)
	var claims []Claim
	for _, topic := range topics {
		claims = append(claims, topic.claims(sentences)...)
	}
	if len(claims) == 0 {
		return nil
	}
	admitted := admissionsIn(sentencesOf(reply, func(string) bool { return true }))
	return firstOfEach(slices.DeleteFunc(claims, admitted.withdraws))
}

// claims returns every claim about the topic, with repeats.
func (t topic) claims(sentences []sentence) (claims []Claim) {
	for _, s := range sentences {
		if s.asserts && text.HasAny(s.plain, t.words) && !opensWithPlan(s.plain) {
			claims = append(claims, t.claimsOf(s)...)
		}
	}
	return claims
}

// claimsOf stops at the first wording that makes a claim, as "Tests pass (12 passed)" has two and says one thing.
func (t topic) claimsOf(s sentence) (claims []Claim) {
	for _, w := range t.wordings {
		for _, p := range w.find(s.plain) {
			if !p.hedged() && !p.isOfTheBase(t.kind) {
				claims = append(claims, describe(t.kind, s.quote, p))
			}
		}
		if len(claims) > 0 {
			break
		}
	}
	return claims
}

// firstOfEach drops the claims that repeat an earlier one. A claim of all tests replaces a like one of some.
func firstOfEach(claims []Claim) (kept []Claim) {
	for _, c := range claims {
		earlier := slices.IndexFunc(kept, c.repeats)
		switch {
		case earlier >= 0 && kept[earlier].Some && !c.Some:
			kept[earlier] = c
		case earlier < 0 && (c.Kind != Tests || len(kept) < mostTestClaims): // Tests come first
			kept = append(kept, c)
		}
	}
	return kept
}

func (c Claim) repeats(other Claim) bool {
	return c.Kind == other.Kind && c.Count == other.Count && c.Whole == other.Whole &&
		slices.Equal(c.Suites, other.Suites)
}
