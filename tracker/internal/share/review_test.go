package share

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"taskreplay/tracker/internal/blame"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/saved"
)

const (
	rounding = `export function roundToCents(amount) {
  const inCents = Math.round(amount * CENTS_PER_UNIT);
  return inCents / CENTS_PER_UNIT;
}
`
	coupons = `export function bestCoupon(coupons) {
  const sorted = coupons.toSorted(byLargestDiscount);
  return sorted.find(isStillValid);
}
`
)

var (
	reviewFormats = []string{"html", "json", "md", "agent-trace"}
	testsPass     = sample.Ran("npm test", 0, "Tests:       8 passed, 8 total")
)

func create(path, text string) sample.Call {
	c := sample.Write(path, text)
	c.Structured = sample.M{"type": "create"}
	return c
}

// adds returns a diff that makes a new file.
func adds(path, text string) string {
	added := "+" + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n+") + "\n"
	return fmt.Sprintf("--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n%s", path, strings.Count(added, "\n"), added)
}

// reviewOf traces a diff to some sessions, each an hour after the one before.
func reviewOf(t *testing.T, diff string, scripts ...*sample.Script) *ReviewSharer {
	t.Helper()
	var files []library.File
	for i, script := range scripts {
		var records strings.Builder
		at := time.Date(2026, 3, 1, i, 0, 0, 0, time.UTC)
		for line := range strings.Lines(script.String()) {
			at = at.Add(time.Second)
			own := fmt.Sprintf(`"session_id":"s%d","cwd":"/srv/shop","timestamp":%q`, i, at.Format(time.RFC3339))
			records.WriteString(strings.Replace(line, `"session_id":"session"`, own, 1))
		}
		name := fmt.Sprintf("ON-DISK/%d-ON-DISK.jsonl", i)
		files = append(files, library.File{File: open.File(name, []byte(records.String()))})
	}
	change, err := patch.Parse([]byte(diff))
	if err != nil {
		t.Fatal(err)
	}
	result, err := blame.Of(change, library.ShelfOf(files), blame.Options{
		Run:      run.Options{NewStore: run.InMemory, Whole: true},
		Progress: func(int, int) {}, Problem: func(err error) { t.Error(err) },
	})
	if err != nil {
		t.Fatal(err)
	}
	return OfReview(result.Review, result.Runs)
}

func made(t *testing.T, s *ReviewSharer, o Options) *Export {
	t.Helper()
	o.Viewer = viewer
	e, err := s.Make(o)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

// readBack returns an export as the page reads it, which it does only if that is sound.
func readBack(t *testing.T, s *ReviewSharer, o Options) *replay.Review {
	t.Helper()
	r, err := saved.ReadReview(made(t, s, o).Content)
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// allThatLeaves returns an export's name and preview, and its content decompressed and without Markdown's escapes.
func allThatLeaves(t *testing.T, s *ReviewSharer, o Options) string {
	t.Helper()
	e := made(t, s, o)
	if o.Format == "html" || o.Format == "json" {
		e.Content, _ = saved.ReviewJSON(readBack(t, s, o))
	}
	return e.Name + e.Preview + strings.NewReplacer("\u2060", "", `\`, "").Replace(string(e.Content))
}

// everyExport yields the options of each format and detail, with and without quotes.
func everyExport(yield func(Options) bool) {
	for _, format := range reviewFormats {
		for _, detail := range details {
			if !yield(Options{Format: format, Detail: detail}) || !yield(Options{Format: format, Detail: detail, Quote: true}) {
				return
			}
		}
	}
}

const marker = "ELSEWHERE"

func jobNews(subtype, id string, more sample.M) sample.M {
	more["type"], more["subtype"], more["task_id"] = "system", subtype, id
	return more
}

// unrelated writes a chapter that has the marker in every kind of field, and leaves a task, a job and a subagent
// going. It returns the id of the call that started that.
func unrelated(s *sample.Script, name string, firstTask int) (agent string) {
	m, task := marker+"-"+name, fmt.Sprint(firstTask)
	s.Prompt(m+" asked\n"+m).Reply(m).Plan(m+" open", m+" done")
	s.Add(sample.M{"type": "assistant", "message": sample.M{"content": []sample.M{{"type": "thinking", "thinking": m}}}})
	s.Do(sample.Update(task, sample.M{
		"status": "in_progress", "description": m, "activeForm": m, "owner": m, "metadata": sample.M{m: m},
	}),
		create("src/"+m+".js", "export const "+m+" = 1;\n"),
		sample.Call{Tool: "Fetch", Input: sample.M{"query": m}, Text: m},
		sample.Ran("npm test -- "+m, 1, "  ● "+m+"\nTests:       1 failed, 1 total"),
		sample.Ran("git push --force origin "+m, 0, m),
		sample.Ran("git commit -m "+m, 0, "[main 1234567] "+m),
		sample.Call{Tool: "Bash", Input: sample.M{"command": "rm " + m}, IsError: true, Text: "The user doesn't want to " +
			"proceed with this tool use. To tell you how to proceed, the user said:\n" + m},
		sample.Set(fmt.Sprint(firstTask+1), "completed"))
	s.Reply("All tests pass, " + m + ".")
	s.Do(sample.Ran("cat "+m+" && npm test", 0, m+"\nTests:       8 passed, 8 total"))
	s.Add(jobNews("task_started", name, sample.M{"description": m}))
	s.Do(sample.Call{Tool: "Agent", Input: sample.M{"description": m, "prompt": m, "run_in_background": true}})
	agent = fmt.Sprint("call", strings.Count(s.String(), `"tool_use"`))
	s.Add(sample.M{"type": "ai-title", "aiTitle": m})
	s.Reply("I could not run " + m + ". Should I go on with " + m + "?")
	return agent
}

// mixedSession has five chapters, of which the second and the fourth write the change.
func mixedSession() *sample.Script {
	s := new(sample.Script)
	agent := unrelated(s, "a", 1)
	s.Prompt("Round the totals to whole cents, please.\nSECOND-LINE of the prompt").Plan("Round totals")
	s.Add(sample.M{"type": "system", "subtype": "compact_boundary"})
	s.Add(sample.M{"type": "user", "isCompactSummary": true, "message": sample.M{"content": "So far: " + marker}})
	s.Add(jobNews("task_progress", "a", sample.M{"description": marker}))
	s.Add(jobNews("task_notification", "a", sample.M{"status": "failed", "summary": marker}))
	s.Add(jobNews("task_notification", "unheard", sample.M{"status": "failed", "summary": marker}))
	s.Prompt(`<teammate-message teammate_id="kim">` + marker + "</teammate-message>")
	s.Agent = agent
	s.Do(create("notes/"+marker+".txt", marker)).Reply(marker).Agent = ""
	s.Do(sample.Call{Tool: "TaskList", Input: sample.M{}, Text: "#1 [in_progress] " + marker + "-a open"},
		sample.Set("1", "completed"), sample.Update("3", sample.M{"status": "in_progress", "addBlockedBy": []string{"2"}}))
	s.Reply("Cents it is.\n\nSECOND-LINE of the reply").Do(create("src/cart.js", rounding), create("docs/cents.md", "Cents\n"))
	s.Reply("Done. I could not run the browser suite.")
	unrelated(s, "b", 4)
	s.Do(sample.Update("3", sample.M{"description": marker, "metadata": sample.M{"note": marker}}))
	s.Prompt("Now pick the best of the coupons.").Do(create("src/coupons.js", coupons))
	s.Do(sample.Update("3", sample.M{"status": "completed", "metadata": sample.M{"more": 1}})).Reply("Picked.")
	s.Prompt(marker).Do(create("docs/"+marker+".md", marker+"\n"), sample.Ran("npm test", 1, "Tests:       1 failed, 1 total"))
	s.Reply("All tests pass, " + marker + ".").Do(sample.Ran("echo "+marker+" && npm test", 0, marker+"\nTests:       9 passed, 9 total"))
	return s.Reply(marker)
}

var bothFiles = adds("src/cart.js", rounding) + adds("src/coupons.js", coupons)

func TestNothingOfOtherChaptersLeaves(t *testing.T) {
	s := reviewOf(t, bothFiles, mixedSession())
	s.runs[0].Measure()
	before, _ := json.Marshal([]any{s.review, s.runs[0].Replay()})
	for o := range everyExport {
		o.NoRedact = true
		all := allThatLeaves(t, s, o)
		for _, leak := range []string{marker, "ON-DISK"} {
			if at := strings.Index(all, leak); at >= 0 {
				t.Errorf("%s at %s, quoted %v, has …%s", o.Format, o.Detail, o.Quote, all[max(0, at-150):at+len(leak)])
			}
		}
	}
	whole := readBack(t, s, Options{Format: "json", Detail: replay.DetailFull, WholeSessions: true})
	r := &whole.Replays[0]
	for name, field := range map[string]any{
		"title": whole.Sessions[0].Title, "answer": whole.Answer, "tasks": r.Tasks, "jobs": r.Jobs, "agents": r.Agents,
		"findings": r.Findings, "claims": r.Chapters[0].Claims, "remarks": r.Chapters[0].Remarks, "diffs": r.Diffs,
		"deliveries": r.Outcome.Deliveries, "reply": r.Outcome.Reply, "summary": r.Summary, "story": r.Story,
	} {
		if data, _ := json.Marshal(field); !strings.Contains(string(data), marker) {
			t.Errorf("the whole session has no marker in its %s, so this test shows nothing of it", name)
		}
	}
	sample.Lacks(t, allThatLeaves(t, s, Options{Format: "json", WholeSessions: true, NoRedact: true}), "ON-DISK")
	after, _ := json.Marshal([]any{s.review, s.runs[0].Replay()})
	sample.Equal(t, string(after), string(before))
}

func TestTheChaptersThatWroteALineTravelWithTheirNumbers(t *testing.T) {
	s := reviewOf(t, bothFiles, mixedSession())
	shared := readBack(t, s, Options{Format: "html"})
	r := &shared.Replays[0]
	var story []string
	for _, entry := range r.Story {
		story = append(story, entry.Title)
	}
	const first, second = "Round the totals to whole cents, please.", "Now pick the best of the coupons."
	sample.Equal(t, story, []string{"Not shared", first, "Not shared", second, "Not shared"})
	for i, f := range shared.Files {
		sample.Equal(t, f.Origins, s.review.Files[i].Origins)
		sample.Equal(t, r.Steps[f.Origins[0].Step-1].Title, f.Path)
	}
	pass := r.Steps[shared.Testing.Step-1]
	sample.Equal(t, []string{pass.Title, pass.Check.Summary}, []string{"npm test", "9 tests passed"})
	sample.Equal(t, []string{r.Tasks[0].Key, *r.Tasks[0].Revisions[0].Subject}, []string{"3", "Round totals"})
	sample.Equal(t, r.Outcome.Changes.Words(), "3 files, +9 −0")
	sample.Equal(t, made(t, s, Options{Format: "md"}).Preview,
		"Session A (“"+first+"”): prompts 2 and 4 of 5, and 3 checks from the others\n")
	sample.Contains(t, made(t, s, Options{Format: "md", WholeSessions: true}).Preview, ": all of it\n")
	sample.Golden(t, "exports/review.md", string(made(t, s, Options{Format: "md", Quote: true}).Content))
}

func TestATaskThatWasPlannedElsewhereBringsOnlyItsName(t *testing.T) {
	script := new(sample.Script).Prompt("Plan it.").Plan(marker, "Round totals").
		Do(sample.Update("2", sample.M{"description": marker})).
		Prompt("Do the second.").Do(sample.Set("2", "in_progress"), create("src/cart.js", rounding))
	all := allThatLeaves(t, reviewOf(t, bothFiles, script), Options{Format: "json", Detail: replay.DetailFull})
	sample.Contains(t, all, `"subject":"Round totals"`)
	sample.Lacks(t, all, marker)
}

func TestAListThatIsWrittenWholeShowsNoOtherTask(t *testing.T) {
	list := func(other, own string) sample.Call {
		todos := []sample.M{{"content": marker, "status": other}, {"content": "Round totals", "status": own}}
		return sample.Call{Tool: "TodoWrite", Input: sample.M{"todos": todos}, Structured: sample.M{"newTodos": todos}}
	}
	script := new(sample.Script).Prompt("Plan it.").Do(list("in_progress", "pending")).
		Prompt("Go on.").Do(list("completed", "in_progress"), create("src/cart.js", rounding), list("completed", "completed"))
	all := allThatLeaves(t, reviewOf(t, bothFiles, script), Options{Format: "json", Detail: replay.DetailFull})
	sample.Contains(t, all, `"subject":"Round totals"`)
	sample.Lacks(t, all, marker)
}

func TestWordsBeyondFirstLinesNeedQuoteOrFull(t *testing.T) {
	s := reviewOf(t, bothFiles, mixedSession())
	beyond := []string{"SECOND-LINE of the prompt", "SECOND-LINE of the reply", "“I could not run the browser suite.”"}
	plain := allThatLeaves(t, s, Options{Format: "html"})
	sample.Contains(t, plain, "Round the totals", "Cents it is.", "The agent admits a limit")
	sample.Lacks(t, plain, beyond...)
	sample.Contains(t, allThatLeaves(t, s, Options{Format: "html", Quote: true}), beyond...)
	sample.Contains(t, allThatLeaves(t, s, Options{Format: "html", Detail: replay.DetailFull}), beyond...)
	sample.Lacks(t, allThatLeaves(t, s, Options{Format: "html", Detail: replay.DetailTasks}), "Round the totals", "Cents it is.")
}

func TestPlantedSecretsAreInNoExportOfAReview(t *testing.T) {
	for i, secret := range sample.Secrets() {
		t.Run(secret.Before, func(t *testing.T) {
			// With the padding, a title is cut in the middle of the secret.
			words := strings.Repeat("-", i%2*max(0, 148-len(secret.Before))) + " " + secret.String()
			script := new(sample.Script).Prompt(words).Reply(words).Do(create("src/cart.js", rounding+words),
				sample.Ran("npm test", 1, "Tests:       1 failed, 1 total")).Reply("All tests pass. I could not use" + words)
			s := reviewOf(t, adds("src/cart.js", rounding+words), script)
			s.review.Name = words
			start := secret.Value[:min(9, len(secret.Value))]
			sample.Contains(t, allThatLeaves(t, s, Options{Format: "json", NoRedact: true}), start)
			for _, format := range []string{"json", "md"} {
				sample.Lacks(t, allThatLeaves(t, s, Options{Format: format, Quote: true}), start)
			}
		})
	}
}

func TestSecretsAreLearntFromAllSessionsAndTheChange(t *testing.T) {
	inSession, inChange := "plum"+"-tart-42", "fig"+"-roll-77"
	announces := new(sample.Script).Prompt("Log in.").Do(sample.Bash("export DB_PASSWORD="+inSession, 0)).
		Prompt("Round.").Do(create("src/cart.js", rounding))
	bare := new(sample.Script).Prompt("Pick a coupon.").Reply("I tried " + inSession + " and " + inChange).
		Do(create("src/coupons.js", coupons))
	diff := bothFiles + adds("docs/"+inSession+".md", "see "+inSession) + adds("app.yml", "password: "+inChange)
	s := reviewOf(t, diff, announces, bare)
	sample.Contains(t, allThatLeaves(t, s, Options{Format: "json", NoRedact: true}), inSession, inChange)
	for o := range everyExport {
		o.Words = []string{"coupons"}
		sample.Lacks(t, allThatLeaves(t, s, o), inSession, inChange, "coupons")
	}
}

func TestOriginsFitTheRedactedHunks(t *testing.T) {
	key := "-----BEGIN " + "PRIVATE KEY-----\nMIIEvQIBADANBgkqhkiG9w0B\r\n\x1b]0;x\nA\rQEFAASCBKcwggSjAgEAAoIB\n-----END " + "PRIVATE KEY-----\n"
	script := new(sample.Script).Prompt("Round.").Do(create("src/cart.js", rounding))
	s := reviewOf(t, adds("src/cart.js", key+rounding), script)
	f := readBack(t, s, Options{Format: "json"}).Files[0]
	sample.Equal(t, f.Origins, s.review.Files[0].Origins)
	sample.Lacks(t, f.Hunks.String(), "MIIEvQ")
	sample.Equal(t, f.Hunks[0].Lines[f.Origins[0].Line-1], "+export function roundToCents(amount) {")
}

func TestTheCommentOfAReviewFitsAndTextStaysText(t *testing.T) {
	const markup = "@team #12 <b>|[x](y)"
	var diff strings.Builder
	script := new(sample.Script)
	for i := range 30 {
		name, code := fmt.Sprintf("src/%d.js", i), strings.ReplaceAll(rounding, "Cents", fmt.Sprint("Cents", i))
		script.Prompt(markup + strings.Repeat("<", 200)).Do(create(name, code)).Reply("I could not run " + markup + ".")
		diff.WriteString(adds(name, code))
	}
	for i := range 900 {
		diff.WriteString(adds(fmt.Sprintf("src/<b>%s%d.js", strings.Repeat("_", 40), i), "untraced();\n"))
	}
	s := reviewOf(t, diff.String(), script)
	s.review.Name = markup
	comment := string(made(t, s, Options{Format: "md", Quote: true}).Content)
	sample.Equal(t, len(comment) <= 65_536, true)
	sample.Contains(t, comment, "files left out to fit a comment", "and 19 more")
	sample.Lacks(t, comment, "@team", "#12", "<b>", "[x](y)")
}

func TestAgentTraceNamesEachTurnsModelAndNoHuman(t *testing.T) {
	byModel := func(s *sample.Script, model string) *sample.Script {
		return s.Add(sample.M{"type": "assistant", "message": sample.M{
			"model": model, "content": []sample.M{{"type": "text", "text": "On it."}},
		}})
	}
	script := byModel(new(sample.Script).Prompt("Round."), "claude-opus-4-5-20251101").Do(create("src/cart.js", rounding))
	byModel(script.Prompt("Pick."), "claude-haiku-4-5").Do(create("src/coupons.js", coupons), testsPass)
	diff := adds("src/cart.js", rounding+"export const writtenByNoSession = true;\n") + adds("src/coupons.js", coupons) +
		adds("package-lock.json", "{}\n")
	s := reviewOf(t, diff, script)
	var got trace
	content := made(t, s, Options{Format: "agent-trace", Version: "1.2.3"}).Content
	sample.Equal(t, json.Unmarshal(content, &got), nil)
	sample.Lacks(t, string(content), "vcs")
	_, err := time.Parse(time.RFC3339, got.Timestamp)
	sample.Equal(t, []any{err, len(got.ID), got.Version, got.Tool}, []any{nil, 36, "0.1.0", traceTool{"taskreplay", "1.2.3"}})
	sample.Equal(t, got.Files, []traceFile{
		{"src/cart.js", []traceConversation{
			{contributor{"ai", "anthropic/claude-opus-4-5-20251101"}, []traceRange{{1, 4}}},
			{contributor{Type: "unknown"}, []traceRange{{5, 5}}},
		}},
		{"src/coupons.js", []traceConversation{{contributor{"ai", "anthropic/claude-haiku-4-5"}, []traceRange{{1, 4}}}}},
	})
	s.review.Revision = strings.Repeat("5e1f", 10)
	sample.Contains(t, allThatLeaves(t, s, Options{Format: "agent-trace"}), `"type":"git","revision":"`+s.review.Revision)
}

func TestModelIDsNameTheirMakers(t *testing.T) {
	for model, want := range map[string]string{
		"us.anthropic.claude-sonnet-4-5-20250929-v1:0": "anthropic/claude-sonnet-4-5-20250929",
		"claude-opus-4-5@20251101":                     "anthropic/claude-opus-4-5-20251101",
		"claude-opus-4-6[1m]":                          "anthropic/claude-opus-4-6",
		"openrouter/openai/gpt-5.1-codex":              "openai/gpt-5.1-codex",
		"o3-mini":                                      "openai/o3-mini",
		"gemini-2.5-pro":                               "google/gemini-2.5-pro",
		"acme/own-model":                               "acme/own-model",
		"":                                             "",
	} {
		sample.Equal(t, modelID(model), want)
	}
}

func TestAChangeWithNoSessionIsExportedToo(t *testing.T) {
	s := reviewOf(t, bothFiles)
	s.review.Files[0].Untracked = true
	sample.Equal(t, readBack(t, s, Options{Format: "html"}).Lines, 8)
	sample.Contains(t, allThatLeaves(t, s, Options{Format: "md"}), "no session found: 4")
	warnings := made(t, s, Options{Format: "html"}).Warnings
	sample.Equal(t, slices.Contains(warnings, "This export has the content of 1 file not added to git: src/cart.js."), true)
}
