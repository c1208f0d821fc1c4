package run_test

import (
	"fmt"
	"slices"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestOrderAndRepeatsOfFilesDoNotMatter(t *testing.T) {
	for _, names := range sample.Runs(t) {
		t.Run(names[0], func(t *testing.T) {
			want := describe(open.Samples(t, names...).Replay())
			shuffled := slices.Concat(names, names)
			slices.Reverse(shuffled)
			sample.Equal(t, describe(open.Samples(t, shuffled...).Replay()), want)
		})
	}
}

func TestMissingSubagentsAreNamedWithTheirFolder(t *testing.T) {
	notices := open.Samples(t, "recorded/subagents.saved.jsonl").Replay().Notices
	sample.Equal(t, notices[0].Kind, replay.SubagentsNotice)
	sample.Contains(t, notices[0].Message, "2 subagents", "~/.claude/projects/", "/subagents/")
}

func TestABodyFromAChangedFileSaysSo(t *testing.T) {
	data := sample.Read(t, checkout)
	run := open.Bytes(t, data)
	clear(data)
	if _, err := run.Body(1); err == nil {
		t.Fatal("the body was read")
	} else {
		sample.Contains(t, err.Error(), "has changed")
	}
}

func TestSearchCoversBodiesInAnyCase(t *testing.T) {
	output := sample.Call{Tool: "Bash", Input: sample.M{"command": "make"}, Text: "a \x1b[31mNee\x1b[0mdle <b>"}
	run := open.Bytes(t, new(sample.Script).Reply("First\n\nneedle <b>").Reply("hay").Do(output, sample.Write("a", "NEEDLE <B>")).Bytes())
	matches, _ := run.Search("needle <b>", 1, len(run.Replay().Steps))
	sample.Equal(t, fmt.Sprint(matches), "[{1 1} {3 1} {4 1}]")
}
