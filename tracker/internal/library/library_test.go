package library_test

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func folder(t *testing.T, patterns ...string) (files []library.File) {
	for _, name := range sample.Names(t, patterns...) {
		files = append(files, library.File{File: open.File(name, sample.Read(t, name)), InFolder: true})
	}
	return files
}

func TestStrayFilesInAFolderAreNamedAndLeftOut(t *testing.T) {
	pick := library.PickOne(folder(t, "recorded/subagents.saved.jsonl", "recorded/subagents.subagents/*", "recorded/subagents.truth.json"), true)
	sample.Equal(t, len(pick.Files), 5)
	sample.Equal(t, len(pick.LeftOut), 1)
	sample.Contains(t, pick.LeftOut[0].String(), "subagents.truth.json", "not a transcript of Claude Code")
}

func TestAFolderIsSortedIntoItsRuns(t *testing.T) {
	files := folder(t, "recorded/checkout.subagents/*", "recorded/checkout.saved.jsonl", "recorded/refused.saved.jsonl")
	entries, strays := library.Sort(files)
	found := map[string]int{}
	for _, e := range entries {
		found[files[e.Files[0]].Name] = len(e.Files)
	}
	sample.Equal(t, found, map[string]int{"recorded/checkout.saved.jsonl": 3, "recorded/refused.saved.jsonl": 1})
	sample.Equal(t, strays, nil)
	sample.Equal(t, len(library.PickOne(files, true).Among), 2)
}

func named(files []library.File, shown bool) []library.File {
	for i := range files {
		files[i].InFolder, files[i].Shown = false, shown
	}
	return files
}

func TestUnrelatedSessionsAreAChoiceUnlessMerged(t *testing.T) {
	both := named(folder(t, "recorded/checkout.saved.jsonl", "recorded/refused.saved.jsonl"), false)
	sample.Equal(t, len(library.PickOne(both, false).Among), 2)
	merged := open.Files(t, library.PickOne(both, true).Files...)
	sample.Contains(t, fmt.Sprint(merged.Replay().Notices), "2 different sessions")

	foreign := append(both[1:], folder(t, "recorded/checkout.subagents/*")...)
	sample.Equal(t, len(library.PickOne(foreign, false).Among), 2)
}

func TestSubagentsJoinTheRunThatIsShownIfItIsTheirs(t *testing.T) {
	for shown, want := range map[string][]int{"checkout": {0, 1, 2}, "refused": {1, 2}} {
		files := append(named(folder(t, "recorded/"+shown+".saved.jsonl"), true), folder(t, "recorded/checkout.subagents/*")...)
		pick := library.PickOne(files, false)
		sample.Equal(t, pick.Indexes, want)
		alone := strings.Contains(fmt.Sprint(open.Files(t, pick.Files...).Replay().Notices), "only the work of subagents")
		sample.Equal(t, alone, shown == "refused")
	}
}

func TestWhatAnAgentKeepsBesideATranscriptGivesNoNotice(t *testing.T) {
	files := folder(t, "recorded/refused.saved.jsonl")
	for _, name := range []string{".DS_Store", "memory/MEMORY.md", "recorded/refused/tool-results/a.txt", "x/workflows/wf_1/journal.jsonl"} {
		files = append(files, library.File{File: open.File(name, []byte("text")), InFolder: true})
	}
	pick := library.PickOne(files, false)
	sample.Equal(t, pick.Indexes, []int{0, 3})
	sample.Equal(t, append(pick.LeftOut, open.Files(t, pick.Files...).Replay().Notices...), nil)
}

func TestSubagentsThatAreShownStayWhenMoreOfTheirRunComes(t *testing.T) {
	const main, agents = "recorded/checkout.saved.jsonl", "recorded/checkout.subagents/*"
	pick := func(shown []library.File, fresh ...string) []int {
		return library.PickOne(append(named(folder(t, fresh...), false), named(shown, true)...), false).Indexes
	}
	sample.Equal(t, pick(folder(t, agents), main), []int{0, 1, 2})
	sample.Equal(t, pick(folder(t, agents), main, agents), []int{0, 1, 2})
	sample.Equal(t, pick(folder(t, agents), "recorded/refused.saved.jsonl"), []int{0})

	two := sample.Names(t, "recorded/subagents.subagents/*.jsonl")
	sample.Equal(t, pick(folder(t, two[0]), two[1]), []int{0, 1})
}
