package changes_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"

	udiff "github.com/aymanbagabas/go-udiff"
	"pgregory.net/rapid"
)

// apply is a strict patch program.
func apply(t interface{ Fatalf(string, ...any) }, text string, d replay.FileDiff) string {
	lines := slices.Collect(strings.Lines(text))
	for _, h := range slices.Backward(d.Hunks) {
		before, after := h.Before(), h.After()
		n := len(slices.Collect(strings.Lines(before)))
		at := h.OldStart - min(n, 1)
		if at+n > len(lines) || strings.Join(lines[at:at+n], "") != before {
			t.Fatalf("%s does not fit %q:\n%s", d.Path, text, d.Hunks)
		}
		lines = slices.Replace(lines, at, at+n, after)
	}
	return strings.Join(lines, "")
}

func diffOf(t interface{ Fatalf(string, ...any) }, r *run.Run, until int) map[string]replay.FileDiff {
	files, err := r.Diff(r.Replay().Everything().UpTo(until), false)
	if err != nil {
		t.Fatalf("%v", err)
	}
	byPath := map[string]replay.FileDiff{}
	for _, f := range files {
		byPath[f.Path] = f
	}
	return byPath
}

func TestRandomEditsGiveTheFilesAtEveryStep(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		unique := 0
		someText := func(most int) (text string) {
			for _, line := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "}", "x", "x", "x"}), 1, most).Draw(t, "lines") {
				unique++
				text += strings.Replace(line, "x", fmt.Sprint("w", unique, ";"), 1) + "\n"
			}
			return text
		}
		before := map[string]string{"a": someText(40), "b": strings.TrimSuffix(someText(8), "\n") + "end"}
		now, script := maps.Clone(before), new(sample.Script)
		var versions []map[string]string
		for range rapid.IntRange(1, 12).Draw(t, "steps") {
			name := rapid.SampledFrom([]string{"a", "b", "c"}).Draw(t, "file")
			old, exists := now[name]
			call, lines := sample.Call{Tool: "Edit", Structured: sample.M{}}, slices.Collect(strings.Lines(old))
			from := rapid.IntRange(0, max(0, len(lines)-1)).Draw(t, "from")
			switch part := strings.Join(lines[from:min(len(lines), from+rapid.IntRange(1, 4).Draw(t, "length"))], ""); {
			case !exists:
				now[name] = someText(9)
				call = sample.Write(name, now[name])
				call.Structured = sample.M{"type": "create"}
			case rapid.IntRange(0, 5).Draw(t, "reads") == 0 || part == "" || strings.Index(old, part) != strings.LastIndex(old, part):
				call = sample.Call{
					Tool: "Read", Input: sample.M{"file_path": name},
					Structured: sample.M{"file": sample.M{"content": old}},
				}
			default:
				fresh := someText(3)
				now[name], call.Input = strings.Replace(old, part, fresh, 1), sample.M{
					"file_path": name, "old_string": part, "new_string": fresh,
				}
				unified, _ := udiff.ToUnified("", "", old, udiff.Lines(old, now[name]), 3)
				call.Structured["structuredPatch"] = []replay.Hunk(replay.ParseHunks(unified))
				if part == fresh || rapid.Bool().Draw(t, "has the original") {
					call.Structured["originalFile"] = old
				}
				if part == fresh {
					continue
				}
			}
			script.Do(call)
			versions = append(versions, maps.Clone(now))
		}
		r, err := open.Try(open.File("run.jsonl", script.Init().Bytes()))
		if err != nil {
			t.Fatal(err)
		}
		for i, version := range versions {
			diffs := diffOf(t, r, i+1)
			for name, want := range version {
				if d, listed := diffs[name]; d.Partial || listed == (want == before[name]) || apply(t, before[name], d) != want {
					t.Fatalf("%s is wrong at step %d: %+v", name, i+1, d)
				}
			}
		}
	})
}

func TestRecordedEdits(t *testing.T) {
	for _, name := range sample.Names(t, "changes/*.jsonl") {
		var truth struct {
			Before, After map[string]string
			Shell         []string
		}
		json.Unmarshal(sample.Read(t, name[:strings.Index(name, ".")]+".files.json"), &truth)
		diffs := diffOf(t, open.Samples(t, name), replay.MaxSteps)
		for file, want := range truth.After {
			d, before := diffs[file], truth.Before[file]
			if d.MayBeCRLF {
				before, want = strings.ReplaceAll(before, "\r\n", "\n"), strings.ReplaceAll(want, "\r\n", "\n")
			}
			if !d.Partial || !slices.Contains(truth.Shell, file) {
				sample.Equal(t, apply(t, before, d), want)
			}
		}
	}
}

func TestWhatIsNotKnownIsPartial(t *testing.T) {
	create := sample.Call{
		Tool: "Write", Input: sample.M{"file_path": "a.js", "content": "one\ntwo\n"}, Text: "File created",
	}
	read := sample.Call{Tool: "Read", Input: sample.M{"file_path": "a.js"}, Text: "1\tone\n2\t2\n3\t"}
	edit := sample.Call{Tool: "Edit", Input: sample.M{"file_path": "a.js", "old_string": "one", "new_string": "1"}}
	bash := func(line string) sample.Call { return sample.Bash(line, 0) }
	for want, calls := range map[string][]sample.Call{
		"a.js added, partial 2 [{1 2 1}]":    {create, bash("sed -i s/two/2/ a.js")},
		"a.js added 0 [{1 1 1} {2 1 2}]":     {create, bash("sed -i s/two/2/ a.js"), read},
		"a.js added, partial 3 [{1 2 1}]":    {create, bash("ls"), bash("npx prettier --write .")},
		"a.js modified, partial 1 [{0 1 1}]": {edit},
		"a.js modified 0 [{1 1 2}]":          {read, edit},
		"a.js modified, partial 1 [{1 1 3}]": {bash("sed -i s/two/2/ a.js"), read, edit},
		"a.js deleted, partial 1 []":         {bash("rm a.js")},
		"src/b.js added 0 [{1 2 1} {3 1 3}]": {
			create, bash("mkdir src && mv a.js src/b.js && cd src"), bash("echo three >> b.js"),
		},
		"a.js added, partial 2 [{1 1 3} {2 1 1}]": {create, sample.Bash("make && rm a.js", 2), edit},
		"": {create, bash("rm -rf a.js node_modules")},
	} {
		var got []string
		for _, d := range diffOf(t, open.Bytes(t, new(sample.Script).Do(calls...).Bytes()), len(calls)) {
			got = append(got, fmt.Sprint(d.Path, " ", d.Words(), " ", d.Cause, " ", d.Origins))
		}
		sample.Equal(t, strings.Join(got, "; "), want)
	}
}

func TestATasksDiffHasOnlyItsOwnLines(t *testing.T) {
	r := open.Samples(t, "cases/example.stream.jsonl")
	files, _ := r.Diff(maps.Collect(r.Replay().Scopes())["4"], false)
	patch, remarks := changes.Patch(files)
	sample.Contains(t, patch, "--- a/src/cart.ts\n", "\n-  return goods - discount", "\n+  return Math.round(")
	sample.Equal(t, []int{len(files), files[0].Added, files[0].Removed}, []int{1, 1, 1})
	sample.Contains(t, strings.Join(remarks, "\n"), "CRLF")
}

func TestCountingFilesAgreesWithTheDiff(t *testing.T) {
	agree := func(r *run.Run) int {
		paths, err := r.ChangedPaths()
		count := len(slices.DeleteFunc(paths, project.IsOutside))
		sample.Equal(t, errors.Join(err, r.Measure()), nil)
		sample.Equal(t, count, r.Replay().Outcome.Changes.Files)
		return count
	}
	for _, names := range sample.Runs(t) {
		agree(open.Samples(t, names...))
	}
	// A draft is edited until it equals the file that it is then moved over.
	overwrite := sample.Write("a.js", "two\n")
	overwrite.Structured = sample.M{"type": "update", "originalFile": "one\n"}
	script := new(sample.Script).Do(
		overwrite, sample.Write("b.js", "draft\n"), sample.Write("b.js", "one\n"), sample.Bash("mv b.js a.js", 0))
	sample.Equal(t, agree(open.Bytes(t, script.Bytes())), 0)
}
