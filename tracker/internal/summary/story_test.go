package summary_test

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/term"
)

func conversation(t *testing.T) *replay.Replay {
	refused := sample.Call{Tool: "Bash", Input: sample.M{"command": "npm run e2e"}, IsError: true,
		Text: "The user doesn't want to proceed with this tool use. The user said:\nit takes too long"}
	s := new(sample.Script).Prompt("Implement the following plan:\n\n# Plan: Round totals to cents\n\n## Context").
		Do(sample.Write("cart.js", "a\n"), sample.Ran("npm test", 1, "Tests: 2 failed, 2 total")).Reply("All tests pass.").
		Prompt("They fail here:\n```\nexpected 3.10\n```").
		Do(sample.Edit("cart.js", "a", "b"), refused, sample.Ran("npm test", 0, "Tests: 2 passed, 2 total")).
		Reply("| File | Change |\n|---|---|\n| cart.js | rounds |").
		Prompt("Why cents?").Reply("Looking.").Prompt("[Request interrupted by user]").
		Prompt("Thanks").Reply("I could not run the browser suite.")
	opened := open.Bytes(t, s.Bytes())
	if err := opened.Measure(); err != nil {
		t.Fatal(err)
	}
	return opened.Replay()
}

func TestTheStoryTellsEachChapter(t *testing.T) {
	sample.Equal(t, strings.Join(term.Screen{}.Story(summary.Story(conversation(t))), "\n"), `1  Round totals to cents (step 1)
   ✕ 2 tests failed · 1 file, +1 −0
   Replied       All tests pass. (step 4)
   Claimed       ✕ “All tests pass.” (step 4)
                   Contradicted: 2 tests failed.

2  They fail here: expected 3.10 (step 5)
   ✓ 2 tests passed · 1 file, +1 −1
   You refused   `+"`npm run e2e`"+`: “it takes too long” (step 7)
   Replied       File, Change · cart.js, rounds (step 9)

3  Why cents? (step 10)
   Replied       Looking. (step 11)
   Ended         Interrupted by the user (step 12)

4  Thanks (step 13)
   Replied       I could not run the browser suite. (step 14)
   Loose end     “I could not run the browser suite.” (step 14)`)
}

func TestTheSummaryKeepsAFalseClaimAndTheLastLooseEnds(t *testing.T) {
	r := conversation(t)
	sample.Equal(t, r.Outcome.Title, "Round totals to cents")
	said := strings.Join(term.Screen{}.Summary(summary.Of(r)), "\n")
	sample.Contains(t, said, "The last of 4 prompts.", "✕ “All tests pass.”", "False when it was said: 2 tests failed.",
		"Loose end     “I could not run the browser suite.”")
	sample.Equal(t, strings.Contains(said, "Backed") || strings.Contains(said, "You refused"), false)
}

func TestAReplaySavedWithoutJudgedChaptersHasNoStory(t *testing.T) {
	r := &replay.Replay{Steps: []replay.Step{{Kind: replay.PromptStep}}, Chapters: []replay.Chapter{{Step: 1}}}
	sample.Equal(t, len(summary.Story(r)), 0)
}

func TestAChapterSaysThatItChangedAnotherCheckout(t *testing.T) {
	s := new(sample.Script).Add(sample.M{"type": "system", "subtype": "init", "cwd": "/home/dev/shop"}).Prompt("Go.").
		Do(sample.Write("/home/dev/shop-2/cart.js", "a\n"), sample.Write("/home/dev/.claude/plans/cart.md", "a\n"))
	opened := open.Bytes(t, s.Bytes())
	sample.Equal(t, opened.Measure(), nil)
	sample.Equal(t, summary.Story(opened.Replay())[0].Changes, "1 file outside the project")
}
