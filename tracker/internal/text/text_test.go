package text

import (
	"strings"
	"testing"

	"pgregory.net/rapid"
)

func TestALineIsTheCleanTextWithSingleSpaces(t *testing.T) {
	pieces := []string{"a", "é", " ", "\t", "\r", "\n", "\v", "\u0085", "\u00a0", "\u2028", "\u202e", "\x00", "\xff", "\x1b[1m"}
	rapid.Check(t, func(t *rapid.T) {
		s := strings.Join(rapid.SliceOf(rapid.SampledFrom(pieces)).Draw(t, "pieces"), "")
		if got, want := Line(s), strings.Join(strings.Fields(Clean(s)), " "); got != want {
			t.Fatalf("got %q, want %q", got, want)
		}
	})
}

func TestAPromptIsKnownByItsTellingLine(t *testing.T) {
	for prompt, want := range map[string]string{
		"Implement the following plan:\n\n# Plan: Round totals\n\n## Context": "Round totals",
		"PLEASE IMPLEMENT THIS PLAN:\n## Summary\n\nRound totals to cents.":   "Round totals to cents.",
		"Execute the plan below\n\n# Implementation Plan\n## Add coupons":     "Add coupons",
		"Review the plan\nand say what is missing":                            "Review the plan",
		"Implement the following plan:":                                       "Implement the following plan:",
		"Fix the totals.\n\n# Notes":                                          "Fix the totals.",
	} {
		if got := TellingLine(prompt); got != want {
			t.Errorf("%q is known by %q, not %q", prompt, got, want)
		}
	}
}
