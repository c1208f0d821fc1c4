package share

import (
	"encoding/xml"
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/saved"
)

const (
	checkout = "recorded/checkout.stream.jsonl"
	viewer   = `<!doctype html><meta name="generator" content="taskreplay 0">` + saved.Slot
)

var (
	details  = []replay.Detail{replay.DetailTasks, replay.DetailActivity, replay.DetailFull}
	playable = []string{"html", "json", "link"}
)

func export(t *testing.T, run *run.Run, o Options) string {
	t.Helper()
	o.Viewer, o.BaseURL = viewer, "https://example.com/taskreplay/"
	e, err := Of(run).Make(o)
	if err != nil {
		t.Fatal(err)
	}
	return string(e.Content)
}

// unpacked returns an export as its reader gets it: decompressed, and without Markdown's escapes.
func unpacked(t *testing.T, run *run.Run, o Options) string {
	content := export(t, run, o)
	if saved.Recognise([]byte(content)) {
		data, _ := saved.JSON(open.Bytes(t, []byte(content)).Replay())
		return string(data)
	}
	return strings.NewReplacer("\u2060", "", `\`, "").Replace(content)
}

func TestExportsComeBackWithTheSameLists(t *testing.T) {
	for _, names := range sample.Runs(t) {
		t.Run(names[0], func(t *testing.T) {
			run := open.Samples(t, names...)
			for i, format := range playable {
				back := open.Bytes(t, []byte(export(t, run, Options{Format: format, Detail: details[i]}))).Replay()
				sample.Equal(t, len(back.Steps), len(run.Replay().Steps))
				outcome := run.Replay().Outcome
				if details[i] == replay.DetailTasks {
					outcome.Usage = nil
				}
				sample.Equal(t, back.Outcome, outcome, cmpopts.IgnoreFields(replay.Excerpt{}, "Text"), cmpopts.IgnoreFields(replay.Verdict{}, "Command"),
					cmpopts.IgnoreFields(replay.Claim{}, "Quote"), cmpopts.IgnoreFields(replay.Delivery{}, "Name", "Ref"),
					cmpopts.IgnoreFields(replay.Outcome{}, "Title"))
				sample.Equal(t, back.Tasks, run.Replay().Tasks, cmpopts.EquateEmpty())
			}
		})
	}
}

func plantedIn(text string) []byte {
	s := new(sample.Script).Prompt(text).Reply(text).Plan(text, "other")
	s.Do(sample.Update("1", sample.M{"status": "in_progress", "description": text, "activeForm": text, "owner": text,
		"metadata": sample.M{text: []any{sample.M{"deep": text}}}}),
		sample.Write(text, text),
		sample.Call{Tool: "Fetch", Input: sample.M{"query": text}, Text: text},
		sample.Call{Tool: "Agent", Input: sample.M{"description": text, "prompt": text}},
		sample.Call{Tool: "Bash", Input: sample.M{"command": text}, Text: "Exit code 1\n" + text, IsError: true},
		sample.Set("1", "completed"),
		sample.Call{Tool: "TaskUpdate", Input: sample.M{"taskId": "2"}, Structured: sample.M{"success": false, "error": text}},
		sample.Update("2", sample.M{"status": "in_progress", "subject": text}))
	s.Add(sample.M{"type": "system", "subtype": "task_started", "task_id": "job", "description": text})
	s.Add(sample.M{"type": "system", "subtype": "task_notification", "task_id": "job", "status": "failed", "summary": text})
	return s.Add(sample.M{"type": "result", "subtype": "error_during_execution", "is_error": true, "errors": []string{text}}).Bytes()
}

func TestPlantedSecretsAreInNoExport(t *testing.T) {
	for _, secret := range sample.Secrets() {
		t.Run(secret.Before, func(t *testing.T) {
			// With the padding, a title is cut in the middle of the secret.
			for _, padding := range []int{0, max(0, 148-len(secret.Before))} {
				run := open.Whole(t, plantedIn(strings.Repeat("-", padding)+" "+secret.String()))
				start := secret.Value[:min(9, len(secret.Value))]
				sample.Contains(t, unpacked(t, run, Options{Format: "json", NoRedact: true}), start)
				// The file and the link hold the JSON, and the first also the Summary that is made from it.
				for _, detail := range details {
					for _, format := range []string{"json", "md"} {
						sample.Lacks(t, unpacked(t, run, Options{Format: format, Detail: detail}), start)
					}
				}
				sample.Lacks(t, unpacked(t, run, Options{Format: "html"})+export(t, run, Options{Format: "svg"}), start)
			}
		})
	}
}

func TestAFieldsNameMarksItsValueAsSecret(t *testing.T) {
	run := open.Bytes(t, new(sample.Script).Plan("a").Do(
		sample.Update("1", sample.M{"metadata": sample.M{"password": "marmalade", "db": sample.M{"password": 12345678}}}),
		sample.Call{Tool: "Login", Input: sample.M{"api_key": "it's periwinkle"}}).Bytes())
	sample.Lacks(t, export(t, run, Options{Format: "json", Detail: replay.DetailFull}), "marmalade", "periwinkle", "12345678")
}

func TestHidingWordsLeavesTheRunAndItsReferencesWhole(t *testing.T) {
	run := open.Bytes(t, []byte(export(t, open.Samples(t, checkout), Options{Format: "json", Detail: replay.DetailFull})))
	before, _ := saved.JSON(run.Replay())
	hidden := export(t, run, Options{Format: "json", Words: []string{"coupon", "3"}})
	sample.Lacks(t, strings.ToLower(hidden), "coupon")
	sample.Equal(t, len(open.Bytes(t, []byte(hidden)).Replay().Tasks), 6)
	after, _ := saved.JSON(run.Replay())
	sample.Equal(t, string(after), string(before))
}

func TestEachDetailHoldsItsShareAndNoMore(t *testing.T) {
	run := open.Bytes(t, new(sample.Script).
		Add(sample.M{"type": "system", "subtype": "init", "cwd": "/ENVIRONMENT", "tools": []string{"ENVIRONMENT"}}).
		Add(sample.M{"type": "user", "message": sample.M{"content": []sample.M{{"type": "image", "source": sample.M{"data": "PICTURE"}}}}}).
		Prompt("<system-reminder>SYSTEM</system-reminder>TITLE\nPROSE").Plan("SUBJECT").
		Do(sample.Set("1", "in_progress"), sample.Write("PATH", "DIFF"),
			sample.Call{Tool: "Bash", Input: sample.M{"command": "COMMAND"}, Text: "Exit code 1\nOUTPUT", IsError: true}, sample.Set("1", "completed")).Bytes())
	words := []string{"SUBJECT", "TITLE", "PATH", "DIFF", "COMMAND", "PROSE", "OUTPUT", "SYSTEM", "ENVIRONMENT", "PICTURE"}
	for i, held := range []int{1, 5, 7} {
		content := export(t, run, Options{Format: "json", Detail: details[i]})
		sample.Contains(t, content, words[:held]...)
		sample.Lacks(t, content, words[held:]...)
	}
}

func TestALinkToCheckoutIsShortAndALongOneWarns(t *testing.T) {
	run := open.Samples(t, checkout)
	if link := export(t, run, Options{Format: "link"}); len(link) >= 2000 {
		t.Errorf("the link has %d characters", len(link))
	}
	e, _ := Of(run).Make(Options{Format: "link", Detail: replay.DetailFull, BaseURL: "https://example.com/"})
	sample.Contains(t, strings.Join(e.Warnings, ""), "chat tools cut links over 3000")
}

func TestGoldenCommentsAndPictures(t *testing.T) {
	for _, name := range []string{"checkout", "scripts"} {
		run := open.Samples(t, "recorded/"+name+".stream.jsonl")
		sample.Golden(t, "exports/"+name+".md", export(t, run, Options{Format: "md"}))
		sample.Golden(t, "exports/"+name+".svg", export(t, run, Options{Format: "svg"}))
	}
}

const hostile = "</details><script>x</script> ![i](https://example.com/i.png) www.example.com @team #7 GH-7 | `a` \x1b[31m\ufffe\n# big"

func TestTextStaysTextInMarkdown(t *testing.T) {
	comment := export(t, open.Whole(t, plantedIn(hostile+"\n```\n@escaped")), Options{Format: "md", Detail: replay.DetailFull})
	outsideCode := regexp.MustCompile("(?s)``````.*?``````").ReplaceAllString(comment, "")
	sample.Lacks(t, outsideCode, "<script", "![", "https://", "www.", "@team", "@escaped", "#7", "GH-7", " | `", "\n# big")
	sample.Lacks(t, comment, "\x1b")
}

func TestTextStaysTextInAPicture(t *testing.T) {
	decoder := xml.NewDecoder(strings.NewReader(export(t, open.Whole(t, plantedIn(hostile)), Options{Format: "svg"})))
	for {
		token, err := decoder.Token()
		if err == io.EOF {
			return
		} else if err != nil {
			t.Fatal(err)
		}
		if start, ok := token.(xml.StartElement); ok {
			sample.Contains(t, " svg title style rect text tspan circle path ", " "+start.Name.Local+" ")
		}
	}
}

func TestACommentOnAHugeRunFitsAndSaysWhatItLeftOut(t *testing.T) {
	s, long := new(sample.Script), strings.Repeat("<@>", 200)
	for i := range 600 {
		s.Prompt(long).Plan(long).Do(sample.Write(string(rune('一'+i))+long, long), sample.Bash(long, 1))
	}
	comment := export(t, open.Bytes(t, s.Bytes()), Options{Format: "md", Detail: replay.DetailFull})
	if len(comment) >= 65536 {
		t.Errorf("the comment has %d bytes", len(comment))
	}
	sample.Contains(t, comment, "tasks left out", "files left out", "diffs left out", "600 tasks were still open")
	sample.Equal(t, strings.Count(comment, "<details>"), strings.Count(comment, "</details>"))
}

func TestLessDetailNeverRevealsMore(t *testing.T) {
	for _, secret := range sample.Secrets() {
		run := open.Whole(t, new(sample.Script).Plan("Use "+secret.Value).Do(
			sample.Call{Tool: "Bash", Input: sample.M{"command": "login " + secret.Value}, Text: secret.String()}).Bytes())
		start := secret.Value[:min(9, len(secret.Value))]
		if strings.Contains(unpacked(t, run, Options{Format: "json", Detail: replay.DetailFull}), start) {
			continue // a plain word, which is hidden only where it is assigned
		}
		for _, detail := range details {
			for _, format := range append(playable, "md", "svg") {
				sample.Lacks(t, unpacked(t, run, Options{Format: format, Detail: detail}), start)
			}
		}
	}
	run := open.Whole(t, new(sample.Script).Plan("Use walrus1984").Do(sample.Call{Tool: "Read", Text: "PASSWORD=walrus1984"}).Bytes())
	sample.Lacks(t, export(t, run, Options{Format: "svg", Detail: replay.DetailTasks}), "walrus")
}

func TestOnlyPatternsMakeAnExportRedactedAndItsNameIsToo(t *testing.T) {
	run := open.Files(t, open.File("acme-corp.jsonl", sample.Read(t, checkout)))
	e, _ := Of(run).Make(Options{Format: "json", NoRedact: true, Words: []string{"Acme Corp"}})
	sample.Lacks(t, string(e.Content), `"redacted"`, "acme")
	sample.Equal(t, e.Name, "run.replay.json")
}

func TestALinkOpensWithPunctuationAfterIt(t *testing.T) {
	link := export(t, open.Samples(t, checkout), Options{Format: "link"})
	sample.Equal(t, len(open.Bytes(t, []byte("("+link+").")).Replay().Tasks), 6)
}

func TestMarkdownHeadsEachListAndHasNoEmoji(t *testing.T) {
	sample.Contains(t, export(t, open.Samples(t, "cases/ids-restart.saved.jsonl"), Options{Format: "md"}), "Tasks, list 1 of 2", "Tasks, list 2 of 2")
	sample.Lacks(t, export(t, open.Bytes(t, new(sample.Script).Plan(":bug: :white_check_mark:").Bytes()), Options{Format: "md"}), ":bug:", ":white")
}

func TestAnExportGrowsInProportionToATasksMetadata(t *testing.T) {
	sizes := map[int]int{}
	for _, keys := range []int{1000, 2000} {
		s := new(sample.Script).Plan("a")
		for i := range keys {
			s.Do(sample.Update("1", sample.M{"metadata": sample.M{fmt.Sprint("k", i): i}}))
		}
		content := export(t, open.Bytes(t, s.Do(sample.Update("1", sample.M{"metadata": sample.M{"k0": nil}})).Bytes()), Options{Format: "json"})
		back := open.Bytes(t, []byte(content)).Replay()
		sample.Equal(t, len(back.StatesAt(501)[0].Metadata), 500)
		sample.Equal(t, len(back.StatesAt(len(back.Steps))[0].Metadata), keys-1)
		sizes[keys] = len(content)
	}
	if sizes[2000] > sizes[1000]*5/2 {
		t.Errorf("the sizes are %v", sizes)
	}
}

func TestWordsOfTheSummaryTravelOnlyAsFarAsProse(t *testing.T) {
	sharer := Of(open.Whole(t, sample.Read(t, "cases/example.stream.jsonl")))
	made := func(o Options) string {
		export, err := sharer.Make(o)
		if err != nil {
			t.Fatal(err)
		}
		return string(export.Content)
	}
	const request, name, command = "Add coupon codes to the cart", "takes ten percent off", "npx vitest run"
	for _, format := range []string{"json", "md"} {
		bare := made(Options{Format: format, Detail: replay.DetailTasks})
		sample.Contains(t, bare, "2 tests failed")
		sample.Lacks(t, bare, request, name, command, "All 12 tests pass", "4f2c9d1")
		sample.Lacks(t, made(Options{Format: format}), "4f2c9d1")
		sample.Contains(t, made(Options{Format: format, Detail: replay.DetailTasks, Quote: true}), request, name, "All 12 tests pass")
		sample.Lacks(t, made(Options{Format: format, Detail: replay.DetailFull, Words: []string{"percent", "tests pass", "vitest", "cart"}}), request, name, command, "All 12 tests pass")
	}
}
