//go:build !js

package changes_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

type tree map[string]string

// gitApply returns what git makes of some files in a subfolder of a repository.
func gitApply(t *testing.T, before tree, patch string) tree {
	t.Helper()
	top := t.TempDir()
	folder := filepath.Join(top, "packages", "web")
	sample.Equal(t, os.MkdirAll(folder, 0o755), nil)
	for name, text := range before {
		sample.Equal(t, os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644), nil)
	}
	for _, words := range [][]string{{"init", "-q", top}, {"apply"}} {
		git := exec.Command("git", words...)
		git.Dir, git.Stdin, git.Env = folder, strings.NewReader(patch), []string{"HOME=" + top}
		if said, err := git.CombinedOutput(); err != nil {
			t.Fatalf("git %s: %s\n%s", words[0], said, patch)
		}
	}
	after := tree{}
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		text, _ := os.ReadFile(filepath.Join(folder, entry.Name()))
		after[entry.Name()] = string(text)
	}
	return after
}

func runOf(t *testing.T, script *sample.Script) *run.Run { return open.Bytes(t, script.Bytes()) }

func patchOf(t *testing.T, r *run.Run, scope string) (patch, remarks string) {
	steps, named := maps.Collect(r.Replay().Scopes())[scope]
	if !named {
		steps = r.Replay().Everything()
	}
	files, err := r.Diff(steps, false)
	sample.Equal(t, err, nil)
	patch, all := changes.Patch(files)
	return patch, strings.Join(all, "\n")
}

func create(name, text string) sample.Call {
	call := sample.Write(name, text)
	call.Structured = sample.M{"type": "create"}
	return call
}

func read(name, text string) sample.Call {
	return sample.Call{
		Tool: "Read", Input: sample.M{"file_path": name}, Structured: sample.M{"file": sample.M{"content": text}},
	}
}

func TestAPatchAppliesInASubfolder(t *testing.T) {
	r := runOf(t, new(sample.Script).Do(
		read("a.js", "one\ntwo\n"), sample.Edit("a.js", "one", "1"), create("new file.js", "x\n"),
		read("old.js", "old\n"), sample.Bash("rm old.js", 0)))
	patch, _ := patchOf(t, r, "")
	sample.Equal(t, gitApply(t, tree{"a.js": "one\ntwo\n", "old.js": "old\n"}, patch),
		tree{"a.js": "1\ntwo\n", "new file.js": "x\n"})
}

func TestCarriageReturnsAreKeptWhereTheyShow(t *testing.T) {
	r := runOf(t, new(sample.Script).Do(
		read("a.bat", "one\r\ntwo\r\n"), sample.Edit("a.bat", "one", "1\n2"), create("b.bat", "x\r\n")))
	patch, remarks := patchOf(t, r, "")
	sample.Equal(t, gitApply(t, tree{"a.bat": "one\r\ntwo\r\n"}, patch), tree{
		"a.bat": "1\r\n2\r\ntwo\r\n", "b.bat": "x\r\n",
	})
	sample.Equal(t, remarks, "")
}

func TestAPausedTasksPatchAppliesToWhereItBegan(t *testing.T) {
	paused := func(resumed sample.Call) *run.Run {
		return runOf(t, new(sample.Script).Plan("First", "Second").Do(
			sample.Set("1", "in_progress"), create("a.js", "one\ntwo\n"), sample.Set("1", "pending"),
			sample.Set("2", "in_progress"), sample.Edit("a.js", "two", "two\nother"), sample.Set("2", "completed"),
			sample.Set("1", "in_progress"), resumed, sample.Set("1", "completed")))
	}
	patch, _ := patchOf(t, paused(sample.Edit("a.js", "one", "1")), "1")
	sample.Equal(t, gitApply(t, nil, patch), tree{"a.js": "1\ntwo\n"})

	patch, remarks := patchOf(t, paused(sample.Edit("a.js", "other", "mine")), "1")
	sample.Equal(t, patch, "")
	sample.Contains(t, remarks, "a.js", "left out", "builds on other work")
}

func TestWhatAPatchAssumesOrLeavesOutIsSaid(t *testing.T) {
	_, remarks := patchOf(t, runOf(t, new(sample.Script).Do(
		sample.Bash("echo hi > note.txt", 0), sample.Bash("rm gone.js", 0), create("/tmp/x", "x\n")).Init()), "")
	sample.Contains(t, remarks, "note.txt: It is taken to be new", "gone.js was deleted, but is left out")
}

func TestWhatAnotherBranchHoldsIsNoEdit(t *testing.T) {
	r := runOf(t, new(sample.Script).Do(
		read("a.js", "main\n"), read("b.js", "b\n"), sample.Bash("git switch other", 0),
		read("a.js", "other\n"), sample.Edit("b.js", "b", "c")))
	sample.Equal(t, fmt.Sprint(len(diffOf(t, r, replay.MaxSteps)), diffOf(t, r, replay.MaxSteps)["b.js"].Added), "1 1")
}

func TestFilesAreInDoubtWhenTheMainTranscriptStopsShort(t *testing.T) {
	script := new(sample.Script).Do(create("a.js", "one\n"))
	script.Agent = "a call that no record has"
	d := diffOf(t, runOf(t, script.Do(sample.Edit("a.js", "one", "1"))), replay.MaxSteps)["a.js"]
	sample.Contains(t, d.Note, "main agent's last steps are missing")
}

func TestEveryCountIsThatOfTheDiff(t *testing.T) {
	for _, names := range sample.Runs(t) {
		r := open.Samples(t, names...)
		sample.Equal(t, r.Measure(), nil)
		for name, scope := range r.Replay().Scopes() {
			if scope.Work == nil {
				continue
			}
			files, _ := r.Diff(scope, false)
			sums := replay.Changes{}.Net(files)
			sample.Equal(t, fmt.Sprint(name, scope.Work.Files, scope.Work.Added, scope.Work.Removed),
				fmt.Sprint(name, sums.Files, sums.Added, sums.Removed))
		}
	}
}
