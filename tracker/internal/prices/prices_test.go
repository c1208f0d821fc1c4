package prices

import (
	"slices"
	"testing"
	"time"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func TestAModelIsKnownHoweverItsHostSpellsIt(t *testing.T) {
	for name, spellings := range map[string][]string{
		"claude-sonnet-4-5": {
			"claude-sonnet-4-5-20250929", "claude-sonnet-4.5", "anthropic/claude-sonnet-4.5",
			"claude-sonnet-4-5-20250929[1m]", "claude-sonnet-4-5@20250929",
			"us.anthropic.claude-sonnet-4-5-20250929-v1:0", "anthropic.claude-sonnet-4-5-20250929-v1:0",
			"arn:aws:bedrock:eu-west-1:1:inference-profile/eu.anthropic.claude-sonnet-4-5-20250929-v1:0",
		},
		"claude-opus-4-6":        {"global.anthropic.claude-opus-4-6-v1", "claude-opus-4-6[1m]"},
		"claude-3-5-sonnet":      {"claude-3-5-sonnet-v2@20241022", "claude-3-5-sonnet-latest"},
		"gpt-5-5":                {"gpt-5.5", "openai/gpt-5.5-2026-04-23"},
		"gemini-2-5-pro":         {"models/gemini-2.5-pro"},
		"gemini-3-1-pro-preview": {"gemini-3.1-pro-preview-customtools"},
		"composer-2-5":           {"Composer 2.5"},
	} {
		sample.Equal(t, Of(name) != nil, true)
		for _, spelling := range spellings {
			sample.Equal(t, Name(spelling), name)
			sample.Equal(t, slices.Equal(Of(spelling), Of(name)), true)
		}
	}
}

func TestANameThatOnlyResemblesAKnownOneHasNoPrice(t *testing.T) {
	for _, name := range []string{
		"", "opus", "auto", "claude-opus-4-10", "claude-opus-4-6-fast", "gpt-5.99", "gpt-5.5-turbo", "gpt-oss-120b",
		"gemini-2.5-pro:free", "my-claude-sonnet-4-5", "date", "#",
	} {
		if Of(name) != nil {
			t.Errorf("%q has a price", name)
		}
	}
}

func TestASnapshotKeepsAPriceOfItsOwn(t *testing.T) {
	sample.Equal(t, Of("gpt-4o-2024-05-13")[0].input, 5.0)
	sample.Equal(t, Of("gpt-4o-2024-08-06")[0].input, 2.5)
}

func TestTheContextChoosesTheTierOfEveryKindOfToken(t *testing.T) {
	const million = 1_000_000
	list := Of("claude-sonnet-4-5")
	used := replay.Usage{Input: million, CacheRead: 10 * million, CacheWrite: 2 * million, Output: million}
	sample.Equal(t, list.Dollars(used, million, 200_000), 3+3+3.75+6+15)
	sample.Equal(t, list.Dollars(used, million, 200_001), 6+6+7.5+12+22.5)
}

func TestTheTableHasADateAndRisingTiers(t *testing.T) {
	if _, err := time.Parse(time.DateOnly, Date()); err != nil {
		t.Error(err)
	}
	for name, list := range loaded().lists {
		for i, tier := range list {
			if i == 0 && tier.above != 0 || i > 0 && tier.above <= list[i-1].above {
				t.Errorf("the tiers of %s are %v", name, list)
			}
		}
	}
}
