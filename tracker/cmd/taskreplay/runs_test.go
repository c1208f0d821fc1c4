package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path"
	"path/filepath"
	"slices"
	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/sample"
	"testing"
	"time"
)

// homeWith makes a home of its own, with files of testdata/ in which the project is a new folder, and goes there.
func homeWith(t *testing.T, files map[string]string) (home string) {
	home, _ = filepath.EvalSymlinks(t.TempDir())
	project := filepath.Join(home, "shop")
	os.MkdirAll(filepath.Join(project, ".git"), 0o777)
	for to, from := range files {
		os.MkdirAll(filepath.Dir(filepath.Join(home, to)), 0o777)
		os.WriteFile(filepath.Join(home, to), bytes.ReplaceAll(sample.Read(t, from), []byte("/home/dev/shop"), []byte(project)), 0o666)
	}
	t.Setenv("HOME", home)
	t.Setenv("CLAUDE_CONFIG_DIR", filepath.Join(home, "claude"))
	t.Setenv("CODEX_HOME", "")
	t.Setenv("GEMINI_CLI_HOME", "")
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
	sample.Contains(t, command(t, nil, "runs", "--needs-look", "--search", "DISCOUNT TEST").out, "1/3", "failed", "1 run;")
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
	sample.Contains(t, command(t, nil, "check", row.Path).errOut, "name "+filepath.Join(filepath.Dir(row.Path), "s", "subagents")+" too")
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

func TestCompare(t *testing.T) {
	var c compare.Comparison
	args := []string{"compare", sample.Path("agents/codex-checkout.saved.jsonl"), sample.Path("agents/opencode-rough.saved.json")}
	sample.Contains(t, command(t, nil, args...).out, "agents/codex-checkout", "✕ 1 failed, 1 passed", "src/discount.js")
	args[2] = sample.Path("agents/opencode-patch.saved.json")
	json.Unmarshal([]byte(command(t, nil, append(args, "--json")...).out), &c)
	sample.Equal(t, c.Tasks[0], compare.TaskPair{Subject: "Read the cart code", Statuses: [2]string{"completed", "completed"}})
	sample.Equal(t, []int{len(c.Files), c.Alike}, []int{0, 3})
}
