package share

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func conversation(correction string) []byte {
	refused := sample.Call{Tool: "Bash", Input: sample.M{"command": "npm run e2e"}, IsError: true,
		Text: "The user doesn't want to proceed with this tool use. The user said:\n" + correction}
	return new(sample.Script).Prompt("Round totals.").Do(sample.Bash("npm test", 1)).Reply("Done.\n\nTotals are whole.").
		Prompt("They fail:\nsecond line").Do(refused).Reply("Skipped.\n\nI could not run the browser suite.").Bytes()
}

func TestRemarksWordsTravelOnlyWhenQuotedOrInFull(t *testing.T) {
	run := open.Whole(t, conversation("it takes too long"))
	for _, format := range []string{"html", "json", "link", "md"} {
		plain := unpacked(t, run, Options{Format: format, Detail: replay.DetailActivity})
		sample.Contains(t, plain, "They fail:", "Skipped.")
		quoted := unpacked(t, run, Options{Format: format, Detail: replay.DetailActivity, Quote: true})
		sample.Equal(t, strings.Contains(quoted, "second line") || strings.Contains(quoted, "Totals are whole"), false)
		for _, words := range []string{"takes too long", "browser suite"} {
			sample.Equal(t, strings.Contains(plain, words), false)
			sample.Contains(t, quoted, words)
			sample.Contains(t, unpacked(t, run, Options{Format: format, Detail: replay.DetailFull}), words)
		}
	}
}

func TestASecretTypedWithARefusalIsHidden(t *testing.T) {
	secret := "q7" + "Zx9Lm2" + "Vt4Kp8"
	run := open.Whole(t, conversation("log in first, the password is `"+secret+"`"))
	for _, format := range []string{"html", "md"} {
		shared := unpacked(t, run, Options{Format: format, Quote: true})
		sample.Contains(t, shared, "log in first")
		sample.Equal(t, strings.Contains(shared, secret), false)
	}
}

func TestACommentFoldsTheStoryUnderTheVerdict(t *testing.T) {
	comment := export(t, open.Whole(t, conversation("<b>slow</b>")), Options{Format: "md", Quote: true})
	verdict, story, _ := strings.Cut(comment, "<details><summary>Story, by prompt (2)</summary>")
	sample.Contains(t, verdict, "### ❌ Tests failed")
	sample.Contains(t, story, "1. **Round totals.** · ❌ tests failed", "_You refused_ \\`npm run e2e\\`: “&lt;b&gt;slow&lt;/b&gt;”")
}
