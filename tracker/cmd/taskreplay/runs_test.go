package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/sample"
	"testing"
	"time"
)

// liveIn makes a folder the user's home, and unsets every variable that would lead to an agent's real one.
func liveIn(t *testing.T, home string) {
	t.Setenv("HOME", home)
	t.Setenv("USERPROFILE", home)
	for _, f := range known.Formats {
		for _, place := range f.Describe().Homes {
			if place.Variable != "" {
				t.Setenv(place.Variable, "")
			}
		}
	}
}

// homeWith makes a home of its own, with files of testdata/ in which the project is a new folder, and goes there.
func homeWith(t *testing.T, files map[string]string) (home string) {
	home, _ = filepath.EvalSymlinks(t.TempDir())
	project := filepath.Join(home, "shop")
	os.MkdirAll(filepath.Join(project, ".git"), 0o777)
	for to, from := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(home, to)), 0o777)
		os.WriteFile(filepath.Join(home, to), bytes.ReplaceAll(sample.Read(t, from), []byte("/home/dev/shop"), []byte(project)), 0o666)
	}
	liveIn(t, home)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, "claude"))
	t.Chdir(project)
	return home
}

func rowsOf(t *testing.T, args ...string) (rows []library.Row) {
	if err := json.Unmarshal([]byte(command(t, nil, append([]string{"runs", "--json"}, args...)...).out), &rows); err != nil {
		t.Fatal(err)
	}
	return rows
}

func TestRunsFindsEachAgentsSessions(t *testing.T) {
	files := map[string]string{
		"claude/projects/p/s.jsonl": "recorded/subagents.saved.jsonl", ".codex/sessions/2026/rollout-1.jsonl": "agents/codex-codemode-rough.saved.jsonl",
		".gemini/tmp/p/chats/session-1.jsonl": "agents/gemini-tracker.saved.jsonl", "claude/projects/p/bad.jsonl": "exports/command.txt", "claude/projects/p/x.md": "recorded/checkout.stream.jsonl",
	}
	for _, name := range sample.Names(t, "recorded/subagents.subagents/*") {
		files["claude/projects/p/"+path.Base(name)] = name // as older versions keep them
	}
	homeWith(t, files)
	var producers []string
	for _, row := range rowsOf(t) {
		producers = append(producers, row.Producer)
	}
	sample.Equal(t, slices.Sorted(slices.Values(producers)), []string{"claude-code", "codex", "gemini"})
	sample.Contains(t, command(t, nil, "runs").errOut, "bad.jsonl")
	sample.Contains(t, command(t, nil, "runs", "--needs-look", "--search", "FAILS DISCOUNT").out, "1/3", "failed", "1 run;")
	sample.Contains(t, command(t, nil, "runs", "--search", "no such words").out, "No run passes the filters, of 3.")
	sample.Equal(t, len(rowsOf(t, "--until", "2001-01-01"))+len(rowsOf(t, "--since", "2999-01-01"))+len(rowsOf(t, "--project", "other")), 0)
}

func TestSinceTakesDaysAndHours(t *testing.T) {
	home := homeWith(t, map[string]string{"claude/projects/p/s.jsonl": "cases/example.stream.jsonl"})
	path, then := filepath.Join(home, "claude/projects/p/s.jsonl"), time.Now().Add(-3*time.Hour)
	os.WriteFile(path, new(sample.Script).Prompt("Tidy up").Bytes(), 0o666)
	os.Chtimes(path, then, then)
	for since, want := range map[string]int{"yesterday": 1, "4h": 1, "2h": 0, then.Format("2006-01-02 15:04"): 1} {
		sample.Equal(t, len(rowsOf(t, "--since", since)), want)
	}
	sample.Contains(t, command(t, nil, "runs", "--since", "lately").errOut, "is not a time such as")
}

func TestARowSaysWhyAndItsPathLeadsToItsSubagents(t *testing.T) {
	files := map[string]string{"claude/projects/p/s.jsonl": "recorded/checkout.saved.jsonl"}
	for _, name := range sample.Names(t, "recorded/checkout.subagents/*") {
		files["claude/projects/p/s/subagents/"+path.Base(name)] = name
	}
	homeWith(t, files)
	row := rowsOf(t)[0]
	sample.Equal(t, row.Reasons, []string{"left-open"})
	const missing = "is in other files"
	sample.Equal(t, strings.Contains(command(t, nil, "check", row.Path).errOut, missing), false)
	sample.Contains(t, command(t, nil, "check", "--alone", row.Path).errOut, missing)
	whole, _ := os.ReadFile(row.Path)
	os.WriteFile(row.Path, whole[:len(whole)-20], 0o666)
	sample.Equal(t, rowsOf(t)[0].Reasons, []string{"left-open", "damaged"})
}

func TestLastIsTheProjectsNewestRun(t *testing.T) {
	home := homeWith(t, map[string]string{"claude/projects/p/s.jsonl": "recorded/overclaim.saved.jsonl", ".codex/sessions/a.jsonl": "agents/codex-checkout.saved.jsonl"})
	os.Chtimes(filepath.Join(home, ".codex/sessions/a.jsonl"), time.Time{}, time.Now().Add(-time.Hour))
	os.Mkdir("src", 0o777)
	t.Chdir("src")
	sample.Contains(t, command(t, nil, "check", "--last").out, "Fix the rounding test")
	t.Chdir(home)
	sample.Contains(t, command(t, nil, "check", "--last").errOut, "no saved run began in")
	sample.Equal(t, command(t, nil, "check").status, 2)
}

func TestATitleIsTheUsersLastNameForItAndNeverAFormula(t *testing.T) {
	folder := t.TempDir()
	s := new(sample.Script).Prompt("First").Add(sample.M{"type": "custom-title", "customTitle": "Old"}).Add(sample.M{"type": "custom-title", "customTitle": "=cmd()"}).Add(sample.M{"type": "ai-title", "aiTitle": "Made"})
	os.WriteFile(filepath.Join(folder, "a.jsonl"), s.Bytes(), 0o666)
	sample.Contains(t, command(t, nil, "runs", "--csv", folder).out, "path,producer,project,title,", ",'=cmd(),")
}

func TestARowKeepsAnEstimateApartFromARecordedCost(t *testing.T) {
	for name, want := range map[string][3]string{
		"agents/codex-checkout.saved.jsonl": {"≈$0.11", ",,0.105\n", `"estimatedUsd"`},
		"recorded/checkout.stream.jsonl":    {" $0.13", ",0.12924,\n", `"costUsd"`},
	} {
		sample.Contains(t, command(t, nil, "runs", sample.Path(name)).out, want[0])
		sample.Contains(t, command(t, nil, "runs", "--csv", sample.Path(name)).out, "costUsd,estimatedUsd\n", want[1])
		sample.Contains(t, command(t, nil, "runs", "--json", sample.Path(name)).out, want[2])
	}
}

func TestCompare(t *testing.T) {
	var c compare.Comparison
	args := []string{"compare", sample.Path("agents/codex-checkout.saved.jsonl"), sample.Path("agents/opencode-rough.saved.json")}
	sample.Contains(t, command(t, nil, args...).out, "agents/codex-checkout", "✕ 1 failed, 1 passed", "src/discount.js")
	args[2] = sample.Path("agents/opencode-patch.saved.json")
	json.Unmarshal([]byte(command(t, nil, append(args, "--json")...).out), &c)
	sample.Equal(t, c.Tasks[0], compare.TaskPair{
		Subject: "Read the cart code", Statuses: [2]string{"completed", "completed"}, Keys: [2]string{"1", "1"},
	})
	sample.Equal(t, []int{len(c.Files), c.Alike}, []int{0, 3})
}

func TestCompareSaysWhenARunIsOnlyAPart(t *testing.T) {
	args := []string{"compare", sample.Path("recorded/checkout.subagents"), sample.Path("recorded/refused.saved.jsonl")}
	sample.Contains(t, command(t, nil, args...).out, "A is not whole: This is only the work of subagents")
	sample.Contains(t, command(t, nil, append(args, "--json")...).out, `"lacks"`)
}

func TestRunsReadsTextLogsAndCountsWhatItPassedOver(t *testing.T) {
	logs := filepath.Join(homeWith(t, map[string]string{
		"logs/ci.txt": "cases/scripts.actions-log.txt", "logs/run.out": "recorded/checkout.stream.jsonl",
		"logs/truth.json": "recorded/checkout.truth.json", "logs/.DS_Store": "exports/command.txt",
	}), "logs")
	sample.Equal(t, len(rowsOf(t, logs)), 1)
	sample.Contains(t, command(t, nil, "runs", logs).errOut, "passed over 2 other files")
	named := command(t, nil, "runs", "--passed-over", logs).errOut
	sample.Contains(t, named, "run.out is not named like a transcript", "truth.json is JSON, but not a transcript")
}

func TestLinkedFoldersAreEnteredOnce(t *testing.T) {
	home := homeWith(t, map[string]string{
		"all/own/a.jsonl": "recorded/refused.saved.jsonl", "disk/b.jsonl": "recorded/overclaim.saved.jsonl",
		"beside/c.jsonl": "recorded/checkout.saved.jsonl",
	})
	t.Chdir(home)
	os.Mkdir("one", 0o777)
	for link, target := range map[string]string{
		"all/disk": "../disk", "all/again": "own", "all/up": "..", "disk/back": "../disk", "all/gone": "nowhere",
		"one/disk": "../disk",
	} {
		if err := os.Symlink(target, link); err != nil {
			t.Skip(err)
		}
	}
	var paths []string
	for _, row := range rowsOf(t, "all") {
		paths = append(paths, filepath.ToSlash(row.Path))
	}
	sample.Equal(t, slices.Sorted(slices.Values(paths)), []string{"all/disk/b.jsonl", "all/own/a.jsonl"})
	sample.Contains(t, command(t, nil, "runs", "all").errOut, "gone")
	sample.Contains(t, command(t, nil, "check", "one").out, "Fix the rounding test")
}

func TestLastIsNeverASubagent(t *testing.T) {
	files := map[string]string{}
	for _, name := range sample.Names(t, "homes/codex/sessions/*/*/*/*T10-47-*") {
		files[".codex"+strings.TrimPrefix(name, "homes/codex")] = name
	}
	home := homeWith(t, files)
	child, _ := filepath.Glob(filepath.Join(home, ".codex/sessions/2026/12/30/*"))
	os.Chtimes(child[0], time.Time{}, time.Now().Add(time.Hour))
	checked := command(t, nil, "check", "--last")
	sample.Contains(t, checked.errOut, "the last run is", "T10-47-25")
	sample.Contains(t, checked.out, "tests-failing")
}

func TestLastFindsCursorsRunByTheNameOfItsFolder(t *testing.T) {
	home := homeWith(t, nil)
	own := strings.Trim(strings.ReplaceAll(filepath.ToSlash(home), "/", "-"), "-") + "-shop"
	for _, project := range []string{own, own + "-other"} {
		folder := filepath.Join(home, ".cursor/projects", project, "agent-transcripts", project[len(own)-4:])
		os.MkdirAll(folder, 0o777)
		file := filepath.Join(folder, filepath.Base(folder)+".jsonl")
		os.WriteFile(file, sample.Read(t, "readers/cursor-saved.jsonl"), 0o666)
	}
	sample.Equal(t, len(rowsOf(t)), 2)
	sample.Contains(t, command(t, nil, "check", "--last").errOut, "the last run is", "shop.jsonl")
}
