package load_test

import (
	"errors"
	"slices"
	"testing"

	"taskreplay/tracker/internal/load"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func folder(t *testing.T, patterns ...string) (files []load.File) {
	for _, name := range sample.Names(t, patterns...) {
		file := open.File(name, sample.Read(t, name))
		file.InFolder = true
		files = append(files, file)
	}
	return files
}

func TestOrderAndRepeatsOfFilesDoNotMatter(t *testing.T) {
	for _, names := range sample.Runs(t) {
		t.Run(names[0], func(t *testing.T) {
			want := describe(open.Samples(t, names...).Replay)
			shuffled := slices.Concat(names, names)
			slices.Reverse(shuffled)
			sample.Equal(t, describe(open.Samples(t, shuffled...).Replay), want)
		})
	}
}

func TestStrayFilesInAFolderAreNamedAndLeftOut(t *testing.T) {
	r := open.Files(t, folder(t, "recorded/subagents.saved.jsonl", "recorded/subagents.subagents/*", "recorded/subagents.truth.json")...).Replay
	sample.Equal(t, len(r.Notices), 1)
	sample.Contains(t, r.Notices[0].String(), "subagents.truth.json", "not a Claude Code")
	sample.Equal(t, changes(r), changes(open.Samples(t, "recorded/subagents.stream.jsonl").Replay))
}

func TestUnrelatedConversationsAreOfferedAsAChoice(t *testing.T) {
	files := folder(t, "recorded/checkout.saved.jsonl", "recorded/checkout.subagents/*", "recorded/refused.saved.jsonl")
	_, err := open.Try(files...)
	choice, ok := errors.AsType[*load.Choice](err)
	if !ok {
		t.Fatalf("got %v, want a choice", err)
	}
	offered := map[string]int{}
	for _, c := range choice.Conversations {
		offered[files[c.Files[0]].Name] = len(c.Files)
	}
	sample.Equal(t, offered, map[string]int{"recorded/checkout.saved.jsonl": 3, "recorded/refused.saved.jsonl": 1})
}

func TestMissingSubagentsAreNamedWithTheirFolder(t *testing.T) {
	notices := open.Samples(t, "recorded/subagents.saved.jsonl").Replay.Notices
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
	matches, _ := run.Search("needle <b>", 1, len(run.Replay.Steps))
	sample.Equal(t, matches, []int{1, 3, 4})
}
