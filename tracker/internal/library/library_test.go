package library_test

import (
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
	pick := library.PickOne(folder(t, "recorded/subagents.saved.jsonl", "recorded/subagents.subagents/*", "recorded/subagents.truth.json"))
	sample.Equal(t, len(pick.Files), 5)
	sample.Equal(t, len(pick.LeftOut), 1)
	sample.Contains(t, pick.LeftOut[0].String(), "subagents.truth.json", "not a Claude Code")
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
	sample.Equal(t, len(library.PickOne(files).Among), 2)
}
