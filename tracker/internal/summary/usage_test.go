package summary

import (
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func TestTokensAreRoundedToAFewFigures(t *testing.T) {
	for n, want := range map[int64]string{
		1: "1 token", 999: "999 tokens", 9_500: "9.5K tokens", 9_960: "10K tokens", 226_400: "226K tokens",
		999_600: "1.0M tokens", 2_300_000_000: "2.3B tokens",
	} {
		sample.Equal(t, tokens(&replay.Usage{Input: n}), want)
	}
}

func TestAnEstimateNamesTheDateThatItWasSavedWith(t *testing.T) {
	o := replay.Outcome{EstimatedUSD: 3.1, PricesDate: "2025-03-04", Usage: &replay.Usage{Output: 12_000}}
	took := effort(&replay.Replay{Outcome: o})[0]
	sample.Equal(t, took.Text, "≈$3.10 · 12K tokens · 0 steps")
	sample.Equal(t, took.Details, []string{"The cost is an estimate at the list prices of 4 March 2025."})
}
