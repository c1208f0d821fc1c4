package library_test

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// The rollouts in testdata/homes, by the times in their names.
const (
	parent           = "codex/sessions/*/*/*/*T10-47-25*" // whose subagent is in the next day's folder
	base, fork       = "codex/sessions/*/*/*/*T10-49-14*", "codex/sessions/*/*/*/*T10-49-35*"
	before, reverted = "codex/sessions/*/*/*/*T10-49-55*", "codex/sessions/*/*/*/*T10-50-17*"
)

// A home is a copy of testdata/homes.
type home struct {
	*testing.T
	root string
}

func newHome(t *testing.T) home {
	h := home{t, t.TempDir()}
	if err := os.CopyFS(h.root, os.DirFS(sample.Path("homes"))); err != nil {
		t.Fatal(err)
	}
	return h
}

func (h home) path(pattern string) string {
	found, _ := filepath.Glob(filepath.Join(h.root, pattern))
	if len(found) != 1 {
		h.Fatalf("%s matches %v", pattern, found)
	}
	return found[0]
}

// derive writes a copy of a file under a name, with pairs of old and new texts replaced.
func (h home) derive(from, name string, pairs ...string) {
	data, _ := os.ReadFile(h.path(from))
	path := filepath.Join(h.root, name)
	os.MkdirAll(filepath.Dir(path), 0o777)
	if err := os.WriteFile(path, []byte(strings.NewReplacer(pairs...).Replace(string(data))), 0o666); err != nil {
		h.Fatal(err)
	}
}

// whole opens a file with all that belongs with it.
func (h home) whole(pattern string) *replay.Replay {
	finder := library.Finder{Disk: &library.Disk{}}
	h.Cleanup(finder.Disk.Close)
	file, _ := finder.Disk.Stat(h.path(pattern))
	return open.Files(h.T, finder.Whole([]run.File{file.File})...).Replay()
}

// runs returns the rows' titles, sorted, and all that is said of other files.
func (h home) runs(folder string) (titles []string, said string) {
	shelf, err := library.Shelve([]string{filepath.Join(h.root, folder)}, nil, func(err error) { h.Error(err) })
	if err != nil {
		h.Fatal(err)
	}
	for _, found := range shelf.Runs(library.Wants{}, func(int, int) {}) {
		if said += found.Problem + found.PassedOver; found.Row != nil {
			titles = append(titles, found.Row.Title)
		}
	}
	return slices.Sorted(slices.Values(titles)), said
}

// prompts returns their titles, with a mark on those that were taken back.
func prompts(r *replay.Replay) (titles []string) {
	for _, step := range r.Steps {
		if step.Kind == replay.PromptStep && step.Rewound {
			titles = append(titles, "rewound: "+step.Title)
		} else if step.Kind == replay.PromptStep {
			titles = append(titles, step.Title)
		}
	}
	return titles
}

func hasNotice(r *replay.Replay, kind string) bool {
	return slices.ContainsFunc(r.Notices, func(n replay.Notice) bool { return n.Kind == kind })
}

func TestAFileLeadsToItsSubagents(t *testing.T) {
	h := newHome(t)
	for _, main := range []string{parent, "gemini/chats/session-*", "opencode/main.json"} {
		r := h.whole(main)
		sample.Equal(t, fmt.Sprint(main, len(r.Files), len(r.Agents), r.Outcome.Tests.Result), fmt.Sprint(main, 2, 1, "failed"))
		sample.Equal(t, hasNotice(r, replay.SessionsNotice), false)
	}
}

func TestASubagentsSubagentJoinsTheRun(t *testing.T) {
	h := newHome(t)
	h.derive("opencode/child.json", "opencode/grandchild.json", "ses_2", "ses_3", "ses_1", "ses_2")
	h.derive("opencode/main.json", "opencode/older-export.json")
	r := h.whole("opencode/main.json")
	sample.Equal(t, len(r.Files), 3)
	sample.Equal(t, hasNotice(r, replay.SessionsNotice), false)
	titles, _ := h.runs("opencode")
	sample.Equal(t, titles, []string{"Round the fare."})
}

func TestOlderSubagentsOfClaudeCodeAreFoundBesideTheirSession(t *testing.T) {
	h, own := home{t, t.TempDir()}, sample.Names(t, "recorded/subagents.subagents/*")
	for _, name := range slices.Concat(own, sample.Names(t, "recorded/checkout.subagents/*", "recorded/subagents.s*.jsonl")) {
		os.WriteFile(filepath.Join(h.root, filepath.Base(name)), sample.Read(t, name), 0o666)
	}
	sample.Equal(t, len(h.whole("subagents.saved.jsonl").Files), 1+len(own))
}

func TestSubagentsAndReviewersAreNoRows(t *testing.T) {
	h := newHome(t)
	titles, said := h.runs("codex")
	sample.Equal(t, titles, []string{
		"Add the discount.", "Have a subagent add the discount.", "Raise the tag limit to eight.", "Run the tests.",
		"Winter discount", "Write a note.",
	})
	sample.Equal(t, said, "")

	os.Remove(h.path(parent))
	titles, said = h.runs("codex/sessions")
	sample.Equal(t, titles, []string{"Add the discount.", "Winter discount", "Write a note."})
	sample.Contains(t, said, "is only the work of a subagent, and the session 01a2c169-7a3d")
}

func TestAForkTakesItsBaseUpToWhereItBegan(t *testing.T) {
	const (
		baseID, forkID = "01a2c16b-25a3-7251-8c60-d4250de1ded3", "01a2c16b-770f-76d1-9577-77d5af21aa7a"
		otherID        = "01a2c16b-c545-7060-b26b-9d9f0be2ccb1" // which has two prompts, the second from record 19 on
		parentID       = "01a2c169-7a3d-70a3-bdb8-520365b46309"
		cut            = `"end_ordinal_exclusive":`
	)
	h := newHome(t)
	r := h.whole(fork)
	sample.Equal(t, prompts(r), []string{"Add the discount.", "Write a note."})
	sample.Equal(t, []string{r.Name, r.Outcome.Title}, []string{filepath.Base(h.path(fork)), "Write a note."})
	sample.Equal(t, r.Outcome.Tests.Result, "failed")
	sample.Equal(t, r.Notices, nil)
	sample.Equal(t, prompts(h.whole(base)), []string{"Add the discount."})

	const folder = "codex/archived_sessions/"
	h.derive(fork, folder+"early.jsonl", baseID, otherID, forkID, "early", cut+"28", cut+"19", "T10:49", "T10:59")
	sample.Equal(t, prompts(h.whole(folder+"early.jsonl")), []string{"Add A.md.", "Write a note."})

	h.derive(fork, folder+"again.jsonl", baseID, forkID, forkID, "again", cut+"28", cut+"45", "T10:49", "T10:59", "a note", "more")
	sample.Equal(t, prompts(h.whole(folder+"again.jsonl")), []string{"Add the discount.", "Write a note.", "Write more."})

	for records, subagents := range map[string]int{"8": 0, "26": 1} {
		h.derive(fork, folder+"agents.jsonl", baseID, parentID, forkID, "agents", cut+"28", cut+records)
		sample.Equal(t, len(h.whole(folder+"agents.jsonl").Agents), subagents)
	}
}

func TestABaseThatIsTooShortIsMissing(t *testing.T) {
	h := newHome(t)
	data, _ := os.ReadFile(h.path(base))
	os.WriteFile(h.path(base), bytes.Join(bytes.SplitAfter(data, []byte("\n"))[:10], nil), 0o666)
	sample.Equal(t, h.whole(fork).Outcome.Tests.Result, "unknown")
}

func TestEitherFileOfARevertedThreadGivesAllOfIt(t *testing.T) {
	h := newHome(t)
	for _, file := range []string{before, reverted} {
		r := h.whole(file)
		sample.Equal(t, prompts(r), []string{"Add A.md.", "rewound: Add the discount.", "Write a note."})
		sample.Equal(t, r.Outcome.Title, "Winter discount")
	}
}

func TestTheLastNameOfAThreadHolds(t *testing.T) {
	h := newHome(t)
	const index = "codex/session_index.jsonl"
	line, _ := os.ReadFile(h.path(index))
	os.WriteFile(h.path(index), slices.Concat(line, []byte("{cut\n"), bytes.Replace(line, []byte("Winter"), []byte("Spring"), 1)), 0o666)
	sample.Equal(t, h.whole(before).Outcome.Title, "Spring discount")
}
