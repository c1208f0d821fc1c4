package blame_test

import (
	"fmt"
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
)

const (
	rounding = `export function roundToCents(amount) {
  if (!amount) return 0;
  const inCents = Math.round(amount * CENTS_PER_UNIT);
  return inCents / CENTS_PER_UNIT;
}
`
	coupons = `export function bestCoupon(coupons) {
  if (!coupons) return null;
  const sorted = coupons.toSorted(byLargestDiscount);
  return sorted.find(isStillValid);
}
`
)

var (
	passing = sample.Ran("npm test", 0, "Tests:       8 passed, 8 total")
	failing = sample.Ran("npm test", 1, "Tests:       2 failed, 6 passed, 8 total")
)

func create(path, text string) sample.Call {
	c := sample.Write(path, text)
	c.Structured = sample.M{"type": "create"}
	return c
}

func asked(prompt string) *sample.Script { return new(sample.Script).Prompt(prompt) }

// session returns a script as a transcript with an id, whose records are a second apart from some hour on.
func session(id string, hour int, script *sample.Script) library.File {
	var records strings.Builder
	at := time.Date(2026, 3, 1, hour, 0, 0, 0, time.UTC)
	for line := range strings.Lines(script.String()) {
		at = at.Add(time.Second)
		own := fmt.Sprintf(`"session_id":%q,"cwd":"/home/dev/shop","timestamp":%q`, id, at.Format(time.RFC3339))
		records.WriteString(strings.Replace(line, `"session_id":"session"`, own, 1))
	}
	return library.File{File: open.File(id+".jsonl", []byte(records.String()))}
}

// adds returns a diff that makes a new file.
func adds(path, text string) string {
	added := "+" + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", "\n+") + "\n"
	return fmt.Sprintf("--- /dev/null\n+++ b/%s\n@@ -0,0 +1,%d @@\n%s", path, strings.Count(added, "\n"), added)
}

func committedAt(hour int, diff string) string {
	return fmt.Sprintf("From %040d Mon Sep 17 00:00:00 2001\nFrom: Dev <dev@example.org>\n"+
		"Date: Sun, 1 Mar 2026 %02d:30:00 +0000\nSubject: [PATCH] Round\n\n---\n%s", 0, hour, diff)
}

func review(t *testing.T, diff string, sessions ...library.File) *replay.Review {
	t.Helper()
	change, err := patch.Parse([]byte(diff))
	sample.Equal(t, err, nil)
	result, err := blame.Of(change, library.ShelfOf(sessions), blame.Options{
		Run: run.Options{NewStore: run.InMemory}, Progress: func(int, int) {}, Problem: func(err error) { t.Error(err) },
	})
	sample.Equal(t, err, nil)
	return result.Review
}

// gutter has a character for each line of a new file: its session's id, which is one letter, or a dash.
func gutter(f replay.ChangedFile) string {
	marks := []byte(strings.Repeat("-", f.Added))
	for _, o := range f.Origins {
		copy(marks[o.Line-1:], strings.Repeat(o.Session, o.Count))
	}
	return string(marks)
}

func TestWhoWroteALine(t *testing.T) {
	writes := func(id string, hour int, calls ...sample.Call) library.File {
		return session(id, hour, asked("Go.").Do(calls...))
	}
	a := writes("a", 9, create("src/cart.js", rounding))
	refused := create("src/cart.js", rounding)
	refused.IsError, refused.Text = true, "The user doesn't want to proceed with this tool use."
	rewritten := sample.Write("src/cart.js", rounding+coupons)
	rewritten.Structured = sample.M{"type": "update", "originalFile": rounding}
	heredoc := func(text string) sample.Call { return sample.Bash("cat > src/cart.js <<'EOF'\n"+text+"EOF", 0) }
	type files = []library.File
	for name, c := range map[string]struct {
		diff     string
		sessions files
		want     string
	}{
		"as written":     {adds("src/cart.js", rounding), files{a}, "aaaaa"},
		"by a heredoc":   {adds("src/cart.js", rounding), files{writes("a", 9, heredoc(rounding))}, "aaaaa"},
		"in a worktree":  {adds("src/cart.js", rounding), files{writes("a", 9, create("/tmp/wt/src/cart.js", rounding))}, "aaaaa"},
		"renamed since":  {adds("lib/money.js", rounding), files{a}, "aaaaa"},
		"indented since": {adds("src/cart.js", strings.NewReplacer("  ", "\t", " * ", "*", ";", "").Replace(rounding)), files{a}, "aaaaa"},
		"broken since": {
			adds("src/cart.js", strings.Replace(rounding, "(amount * CENTS_PER_UNIT)", "(\namount * CENTS_PER_UNIT,\n)", 1)),
			files{a}, "aaaaaaa",
		},
		"one line changed since": {adds("src/cart.js", strings.Replace(rounding, "Math.round", "Math.floor", 1)), files{a}, "aa-aa"},
		"a block added since":    {adds("src/cart.js", rounding+"\n"+coupons), files{a}, "aaaaa------"},
		"a stock line alone":     {adds("src/cart.js", "if (!amount) return 0;\n}\n"), files{a}, "--"},
		"one line, elsewhere":    {adds("src/tax.js", "const inCents = Math.round(amount * CENTS_PER_UNIT);\n"), files{a}, "-"},
		"refused":                {adds("src/cart.js", rounding), files{writes("a", 9, refused)}, "-----"},
		"only read":              {adds("src/cart.js", rounding), files{writes("a", 9, sample.Ran("cat src/cart.js", 0, rounding))}, "-----"},
		"only planned":           {adds("src/cart.js", rounding), files{writes("a", 9, create("plan.md", rounding))}, "-----"},
		"after the commit":       {committedAt(8, adds("src/cart.js", rounding)), files{a}, "-----"},
		"before the commit":      {committedAt(9, adds("src/cart.js", rounding)), files{a, writes("b", 10, create("src/cart.js", rounding))}, "aaaaa"},
		"written again":          {adds("src/cart.js", rounding+coupons), files{writes("b", 10, rewritten)}, "-----bbbbb"},
		"written again blindly":  {adds("src/cart.js", rounding+coupons), files{a, writes("b", 10, heredoc(rounding+coupons))}, "aaaaabbbbb"},
		"written twice blindly": {
			adds("src/cart.js", rounding+coupons),
			files{writes("a", 9, heredoc(rounding)), writes("b", 10, heredoc(rounding+coupons))}, "aaaaabbbbb",
		},
		"tried, cleaned and done again": {
			adds("src/cart.js", rounding),
			files{writes("a", 9, create("src/cart.js", rounding), sample.Ran("git clean -fd", 0, "Removing src/cart.js")), writes("b", 10, heredoc(rounding))},
			"bbbbb",
		},
		"a part of a line": {
			adds("src/cart.js", strings.Replace(rounding, "Math.round", "roundHalfToEvenNumber", 1)),
			files{a, writes("b", 10, sample.Edit("src/cart.js", "Math.round", "roundHalfToEvenNumber"))}, "aabaa",
		},
		"another try at the job": {
			adds("src/cart.js", rounding+coupons+"export default { roundToCents, bestCoupon };\n"),
			files{
				writes("a", 9, create("src/cart.js", rounding+"export default { roundToCents, bestCoupon };\n"), sample.Bash("cat >> src/cart.js <<'EOF'\n"+coupons+"EOF", 0)),
				writes("b", 10, create("src/cart.js", "export const MOST_COUPONS = 3;\n"+coupons)),
			}, "aaaaaaaaaaa",
		},
		"a fork": {
			adds("src/cart.js", rounding+coupons),
			files{writes("b", 9, create("src/cart.js", rounding), rewritten), writes("c", 9, create("src/cart.js", rounding))},
			"cccccbbbbb",
		},
	} {
		t.Run(name, func(t *testing.T) { sample.Equal(t, gutter(review(t, c.diff, c.sessions...).Files[0]), c.want) })
	}
}

func TestALineHasItsPromptAndStep(t *testing.T) {
	s := asked("Look around.").Reply("Done.").Prompt("Round totals.").Do(create("cart.js", rounding)).
		Reply("I could not run the browser suite.").Prompt("Something else.").Do(create("other.js", coupons))
	r := review(t, adds("cart.js", rounding)+adds("package-lock.json", coupons), session("a", 9, s))
	sample.Equal(t, r.Files[0].Origins, []replay.LineOrigin{{Line: 1, Count: 5, Session: "a", Step: 4, Prompt: 2}})
	sample.Equal(t, r.Sessions[0].Prompts, []replay.SessionPrompt{{Number: 2, Step: 3, Title: "Round totals.", Lines: 5}})
	sample.Equal(t, r.Sessions[0].LooseEnds[0].Text, "“I could not run the browser suite.”")
	sample.Equal(t, []any{r.Lines, r.Traced, r.Files[1].Uncounted}, []any{5, 5, replay.GeneratedFile})
	sample.Lacks(t, fmt.Sprint(r.Answer), "other.js")
}

func TestWasThisCodeTested(t *testing.T) {
	round, add := create("cart.js", rounding), create("coupons.js", coupons)
	both := adds("cart.js", rounding) + adds("coupons.js", coupons)
	one := func(calls ...sample.Call) []library.File {
		return []library.File{session("a", 9, asked("Go.").Do(calls...))}
	}
	for name, c := range map[string]struct {
		diff     string
		sessions []library.File
		want     string
	}{
		"all":               {both, one(round, add, passing), "good tests passed on this code"},
		"by a selection":    {both, one(round, add, sample.Bash("npx jest cart.test.js", 0)), "good a selection of tests passed on this code"},
		"some came after":   {both, one(round, passing, add), "warning 5 lines after the tests"},
		"some from nowhere": {both, one(round, passing), "warning 5 lines not known to be tested"},
		"never":             {both, one(round, add), "warning no passing test run"},
		"failing":           {both, one(round, add, passing, failing), "bad tests failing"},
		"lint failing":      {both, one(round, add, passing, sample.Bash("npm run lint", 1)), "bad lint failing · tests passed on this code"},
		"no session":        {both, nil, "unknown not known to be tested"},
		"prose and comments": {
			adds("cart.js", "// Rounds, as the ledger does.\n"+rounding) + adds("README.md", "Totals are rounded.\n"),
			one(round, passing), "good tests passed on this code",
		},
		"by a later session": {
			both, append(one(round, failing), session("b", 10, asked("Go.").Do(add, passing))), "good tests passed on this code",
		},
		"failing in later work of another kind": {
			adds("cart.js", rounding),
			[]library.File{session("a", 9, asked("Go.").Do(round, passing).Prompt("Now coupons.").Do(add, failing))},
			"good tests passed on this code",
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := review(t, c.diff, c.sessions...)
			sample.Equal(t, fmt.Sprint(r.Testing.Mark, " ", r.Testing.Words), c.want)
			sample.Equal(t, r.Has("untested"), r.Testing.Mark != replay.GoodMark)
		})
	}
	sample.Equal(t, review(t, both, one(round, passing, add)...).Files[1].Untested, []replay.LineRange{{Line: 1, Count: 5}})
}

func TestTheAnswerHasFalseClaimsAndWhatWasLeftOut(t *testing.T) {
	s := asked("Go.").Do(create("cart.js", rounding), create("coupons.js", coupons), failing).Reply("All tests pass.").
		Prompt("They fail.").Do(passing)
	r := review(t, adds("cart.js", rounding), session("a", 9, s))
	sample.Contains(t, fmt.Sprint(r.Answer), "Session A said that the tests pass, when 2 tests failed", "coupons.js (added)")
	sample.Equal(t, r.Has("false-claim"), true)
}

func TestOnlyWhatAToolWroteIsUncounted(t *testing.T) {
	diff := adds("a/yarn.lock", coupons) + adds("b.go", "// Code generated by stringer. DO NOT EDIT.\n") +
		adds("cmd/build/main.js", coupons) + adds("vendor/lib.js", coupons)
	var got []replay.Uncounted
	for _, f := range review(t, diff).Files {
		got = append(got, f.Uncounted)
	}
	sample.Equal(t, got, []replay.Uncounted{"generated", "generated", "", "generated"})
}
