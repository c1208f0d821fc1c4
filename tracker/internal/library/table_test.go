package library_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// A day is some work in a folder, on a branch. Its records are ten seconds apart.
type day struct {
	id, folder, branch string
	date               int // of March
	script             *sample.Script
}

func (d day) file() library.File {
	var records strings.Builder
	at := time.Date(2026, 3, d.date, 9, 0, 0, 0, time.UTC)
	for line := range strings.Lines(d.script.String()) {
		at = at.Add(10 * time.Second)
		own := fmt.Sprintf(`"sessionId":%q,"cwd":%q,"gitBranch":%q,"timestamp":%q`, d.id, d.folder, d.branch, at.Format(time.RFC3339))
		line = strings.Replace(line, `"id":"turn`, `"model":"claude-sonnet-4-5","usage":{"input_tokens":1000},"id":"turn`, 1)
		records.WriteString(strings.Replace(line, `"session_id":"session"`, own, 1))
	}
	return library.File{File: open.File(d.id+".jsonl", []byte(records.String()))}
}

func tableOf(q run.Query, days ...day) *library.Table {
	var files []library.File
	for _, d := range days {
		files = append(files, d.file())
	}
	return library.TableOf(library.ShelfOf(files).Runs(library.Wants{Query: q, Claims: true}, func(int, int) {}))
}

func prompted(prompt string) *sample.Script { return new(sample.Script).Prompt(prompt) }

func cents() *sample.Script {
	return prompted("Round totals.\nUse the banker's rule, as in Zürich.").
		Do(sample.Write("src/cart.js", "roundHalfEven(total);\n"), sample.Ran("npm test | tail", 0, "Tests: 8 passed, 8 total\nslowpoke")).
		Reply("All tests pass.")
}

var week = []day{
	{"a", "/home/dev/shop", "cents", 2, cents()},
	{"b", "/home/dev/shop/.worktrees/3", "coupons", 3, prompted("Add coupons.").
		Do(sample.Write("src/minicart.js", "x\n"), sample.Bash("npm test", 1), sample.Bash("cat roundHalfEven.txt", 0)).Reply("All tests pass.")},
}

func idsIn(t *library.Table) (ids string) {
	for _, row := range t.Rows() {
		ids += row.Path[:1]
	}
	return ids
}

func TestGrepGivesEachRunItsBestLine(t *testing.T) {
	for q, want := range map[run.Query]string{
		{Text: "ZÜRICH"}:                  "a prompt 1 Use the banker's rule, as in Zürich.;",
		{Text: "roundhalfeven"}:           "b command 4 cat roundHalfEven.txt;a edit 2 +roundHalfEven(total);;",
		{Text: "tests pass"}:              "b reply 5 All tests pass.;a reply 4 All tests pass.;",
		{Text: "slowpoke"}:                "",
		{Text: "slowpoke", Outputs: true}: "a command 3 slowpoke;",
		{Text: "gitBranch"}:               "",
	} {
		got := ""
		for _, row := range tableOf(q, week...).Rows() {
			got += fmt.Sprintf("%s %s %d %s;", row.Path[:1], row.Match.Kind, row.Match.Step, row.Match.Line)
		}
		sample.Equal(t, got, want)
	}
}

func TestFilters(t *testing.T) {
	table := tableOf(run.Query{}, week...)
	for f, want := range map[library.Filter]string{
		{}:                         "ba",
		{Changed: "cart.js"}:       "a",
		{Changed: `.\src\cart.js`}: "a",
		{Changed: "art.js"}:        "",
		{Changed: "/home/dev/shop/src/minicart.js"}:        "b",
		{Branch: "coupons"}:                                "b",
		{Branch: "coupon"}:                                 "",
		{Search: "TOTALS shop"}:                            "a",
		{Repository: "/home/dev/shop"}:                     "ba",
		{Day: "2026-03-03"}:                                "b",
		{Ran: "npm test"}:                                  "ba",
		{Failed: "npm test"}:                               "b",
		{Model: "claude-sonnet-4-5", Agent: "claude-code"}: "ba",
	} {
		sample.Equal(t, idsIn(table.Select(f, time.UTC)), want)
	}
}

func TestAProjectIsItsRepository(t *testing.T) {
	want := map[string]string{
		"/home/dev/work/shop":                         "shop (work)",
		"/home/dev/work/shop/web":                     "shop (work)",
		"/home/dev/work/shop/.claude/worktrees/fix/x": "shop (work)",
		"/home/dev/work/shop.worktrees/fix":           "shop (work)",
		"/home/dev/play/shop":                         "shop (play)",
		"/home/dev/work/ledger":                       "ledger",
		"/home/dev/.codex/worktrees/1a2b/ledger":      "ledger",
		"/home/dev/trees/ledger-cents":                "ledger",
		`C:\Users\dev\till\.worktrees\3`:              "till",
		"/home/dev":                                   "dev",
	}
	var found []library.Found
	for folder := range want {
		branches := []string{"main"}
		if strings.Contains(folder, "ledger") {
			branches = []string{"dev/ledger-cents"}
		}
		found = append(found, library.Found{Row: &library.Row{Path: folder, Project: folder, Branches: branches}})
	}
	got := map[string]string{}
	for _, row := range library.TableOf(found).Rows() {
		got[row.Project] = row.ProjectName
	}
	sample.Equal(t, got, want)
}

func TestStats(t *testing.T) {
	s := tableOf(run.Query{}, week...).Stats(time.UTC)
	sample.Equal(t, []any{s.Runs, s.ActiveMS, s.Usage.Input, s.EstimatedUSD, s.CostUSD}, []any{2, int64(120_000), int64(5000), 0.015, 0.0})
	sample.Equal(t, []any{s.Days[0].Name, s.Days[0].ActiveMS, s.Projects[0].Name, len(s.Projects)}, []any{"2026-03-02", int64(50_000), "shop", 1})
	m := s.Models[0]
	sample.Equal(t, []int{m.Claims, m.Backed, m.ChangedCode, m.Tested}, []int{2, 1, 2, 1})
	sample.Equal(t, s.Commands[0].Calls, library.Calls{Name: "npm test", Count: 2, MS: 20_000, Failed: 1})
	sample.Equal(t, []any{len(s.Failures), s.Failures[0].Name, s.Commands[0].Runs}, []any{1, "npm test", 2})
}

func TestAForksCopiedHistoryCountsOnce(t *testing.T) {
	fork := day{"f", "/home/dev/shop", "cents", 2, cents().Prompt("Now refunds.").Do(sample.Bash("ls", 0))}
	s := tableOf(run.Query{}, week[0], fork).Stats(time.UTC)
	sample.Equal(t, []any{s.Runs, s.Prompts, s.Usage.Input, s.ActiveMS, s.Claims}, []any{2, 2, int64(3000), int64(70_000), 1})
}

func TestARowIsTheSameWhetherOrNotEveryReplyIsRead(t *testing.T) {
	doubted := 0
	for _, names := range sample.Runs(t) {
		var files []library.File
		for _, name := range names {
			files = append(files, library.File{File: open.File(name, sample.Read(t, name))})
		}
		brief, whole := library.Read(files, "", library.Wants{}), library.Read(files, "", library.Wants{Claims: true})
		sample.Equal(t, brief.Row, whole.Row)
		if brief.Row != nil && slices.Contains(brief.Row.Reasons, "contradicted-claim") {
			doubted++
		}
	}
	sample.Equal(t, doubted > 0, true)
}
