package format_test

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func hunk(oldStart, newStart int, lines ...string) event.Hunk {
	return event.Hunk{OldStart: oldStart, NewStart: newStart, Lines: lines}
}

func TestHunksAreReadFromAUnifiedDiff(t *testing.T) {
	for diff, want := range map[string][]event.Hunk{
		"--- a\n+++ b\n@@ -3,2 +4,2 @@ func f\n a\n-b\n+c\n": {hunk(3, 4, " a", "-b", "+c")},
		"@@ -1 +1 @@\r\n-a\r\n@@\r\n+b\r\n":                  {hunk(1, 1, "-a"), hunk(0, 0, "+b")},
		"@@\n\n+a\n\\ No newline at end of file\nDone.":      {hunk(0, 0, " ", "+a", `\ No newline at end of file`)},
		"+no header\n": nil,
	} {
		sample.Equal(t, replay.ParseHunks(diff), want)
	}
}

func TestAnEditIsShownAndCountedFromWhatItHas(t *testing.T) {
	for _, c := range []struct {
		name           string
		edit           event.Edit
		unified        string
		added, removed int32
	}{
		{"its own hunks come first", event.Edit{Hunks: []event.Hunk{hunk(7, 8, " a", "+b")}, After: new("x\ny\n")},
			"@@ -7,1 +8,2 @@\n a\n+b", 1, 0},
		{"a replacement has no place", event.Edit{Replacements: []event.Replacement{{Old: "a\nb", New: "a\nc\nd"}}},
			"@@\n a\n-b\n+c\n+d", 2, 1},
		{"whole texts keep three lines of context",
			event.Edit{Before: new("1\n2\n3\n4\n5\n"), After: new("1\n2\n3\n4\n")},
			"@@ -2,4 +2,3 @@\n 2\n 3\n 4\n-5", 0, 1},
		{"a new file's last line needs no line feed", event.Edit{After: new("a\nb")}, "@@ -0,0 +1,2 @@\n+a\n+b", 2, 0},
		{"a deleted file loses every line", event.Edit{Before: new("a\nb\n")}, "@@ -1,2 +0,0 @@\n-a\n-b", 0, 2},
		{"an empty file has no lines", event.Edit{After: new("")}, "", 0, 0},
		{"equal texts are no change", event.Edit{Before: new("a\n"), After: new("a\n")}, "", 0, 0},
	} {
		t.Run(c.name, func(t *testing.T) {
			sample.Equal(t, format.Unified(&c.edit), c.unified)
			sample.Equal(t, format.Count(&c.edit), replay.FileChange{Added: c.added, Removed: c.removed})
		})
	}
}

func TestEachReplacementIsShownAsAHunkOfItsOwn(t *testing.T) {
	e := event.Edit{Replacements: []event.Replacement{{Old: "a", New: "b"}, {Old: "c", New: "c"}, {Old: "d"}}}
	sample.Equal(t, format.ShownHunks(&e), []event.Hunk{hunk(0, 0, "-a", "+b"), hunk(0, 0, "-d")})
}

func TestAMovedFileIsCountedUnderItsNewPath(t *testing.T) {
	sample.Equal(t, format.Count(&event.Edit{Path: "old", MovedTo: "new"}).Path, "new")
}

func TestAListingIsAWholeFileOnlyIfNothingIsMissing(t *testing.T) {
	whole := []event.Edit{{Path: "f", Op: event.Seen, Spaced: true, After: new("a\n\tb\n")}}
	part := func(start int) []event.Edit {
		return []event.Edit{{Path: "f", Op: event.Seen, Spaced: true, Hunks: []event.Hunk{hunk(start, 0, " a")}}}
	}
	for _, c := range []struct {
		name, shown string
		all         bool
		want        []event.Edit
	}{
		{"tabs, and a number after the last line feed", "  1\ta\n  2\t\tb\n  3\t", true, whole},
		{"arrows", "1→a\n2→\tb", true, whole},
		{"colons within other text", "<content>\n1: a\n2: \tb\n\n(End)\n3: c", true, whole},
		{"the tool showed a part", "1\ta", false, part(1)},
		{"it begins later", "5| a", true, part(5)},
		{"lines are skipped", "1\ta\n9\tb", true, part(1)},
		{"a line is long enough to have been cut", "1\ta\n2\t" + strings.Repeat("x", 2000), true, part(1)},
		{"nothing is numbered", "No such file", true, nil},
	} {
		t.Run(c.name, func(t *testing.T) { sample.Equal(t, format.Listing("f", c.shown, c.all), c.want) })
	}
}

func TestAPatchGivesAnEditForEachFile(t *testing.T) {
	for files, want := range map[string][]event.Edit{
		"*** Add File: a\r\n+one\r\n+two\r\n*** Delete File: b\r\n": {
			{Path: "a", Op: event.Written, After: new("one\ntwo\n")}, {Path: "b", Op: event.Deleted},
		},
		"*** Update File: a\n*** Move to: b\n@@ class A\n@@ def f\n-x\n\n@@\n+y\n*** End of File\n": {
			{Path: "a", MovedTo: "b", Hunks: []event.Hunk{hunk(0, 0, "-x", " "), hunk(0, 0, "+y")}},
		},
		"*** Update File: a\n+no header\n": {{Path: "a", Hunks: []event.Hunk{hunk(0, 0, "+no header")}}},
		"+no file\n":                       nil,
	} {
		sample.Equal(t, format.Patch("*** Begin Patch\n"+files+"*** End Patch\n"), want)
	}
}
