package run_test

import (
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestATitleIsTheFirstLineThatSaysSomething(t *testing.T) {
	for reply, want := range map[string]string{
		"## Plan\n\nFirst":                 "Plan",
		"---\n\n**Done.** All pass":        "Done. All pass",
		"```json\r\n{\r\n  \"a\": 1\n":     `"a": 1`,
		"═══\n完了":                          "完了",
		"Both **a** and **b**, not 2 ** 3": "Both a and b, not 2 ** 3",
		"`★ Insight ─────`\nIt caches":     "It caches",
		"👍": "👍",
	} {
		sample.Equal(t, open.Bytes(t, new(sample.Script).Reply(reply).Bytes()).Replay().Steps[0].Title, want)
	}
}

func TestTeammatesMessagesAreShownWithoutTheirTags(t *testing.T) {
	const (
		idle   = "<teammate-message teammate_id=\"dev\" color=\"green\">\n{\"type\":\"idle\"}\n</teammate-message>"
		report = "<teammate-message teammate_id=\"qa\" summary=\"Moved a -> b\">\nAll pass.\n</teammate-message>"
		bare   = "<teammate-message>Say \"a\">b"
	)
	run := open.Bytes(t, new(sample.Script).Prompt(report).Prompt(idle+"\n\n"+report+"\nP.S.").Prompt(bare).Bytes())
	var got []string
	for i, body := range bodies(t, run) {
		got = append(got, run.Replay().Steps[i].Title, body.Text)
	}
	sample.Equal(t, got, []string{
		"From qa: Moved a -> b", "All pass.",
		"From dev (1 of 3): idle", "**From dev**\n\n{\"type\":\"idle\"}\n\n**From qa**\n\nAll pass.\n\nP.S.",
		`From a teammate: Say "a">b`, `Say "a">b`,
	})
}

func TestWhatTheUsersOwnCommandPrintedIsShown(t *testing.T) {
	run := open.Bytes(t, new(sample.Script).
		Prompt("<bash-input>make</bash-input>").Prompt("<bash-stdout>  built</bash-stdout><bash-stderr>1 warning\n</bash-stderr>").
		Prompt("<bash-input>true</bash-input>").Prompt("<bash-stdout></bash-stdout><bash-stderr></bash-stderr>").Bytes())
	var got []string
	for i, body := range bodies(t, run) {
		got = append(got, run.Replay().Steps[i].Title, body.Output)
	}
	sample.Equal(t, got, []string{"! make", "", "Output of the user's command", "  built\n1 warning", "! true", ""})
	sample.Equal(t, len(run.Replay().Chapters), 2)
}
