package claims

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
)

// A row is a line of a corpus: a reply, and the label of what it gives.
type row struct{ want, reply string }

func corpus(t testing.TB) []row { return rowsOf(t, "sentences.tsv") }

func rowsOf(t testing.TB, name string) (rows []row) {
	data, err := os.ReadFile("../../../testdata/claims/" + name)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line == "" || line[0] == '#' {
			continue
		}
		want, reply, ok := strings.Cut(line, "\t")
		if !ok {
			t.Fatalf("no tab in %q", line)
		}
		rows = append(rows, row{want, strings.ReplaceAll(reply, `\n`, "\n")})
	}
	return rows
}

// label writes claims in the notation of the corpus.
func label(claims []Claim) string {
	var labels []string
	for _, c := range claims {
		parts := []string{string(c.Kind)}
		note := func(set bool, word string) {
			if set {
				parts = append(parts, word)
			}
		}
		note(c.Count > 0, fmt.Sprint(c.Count))
		note(c.Whole, "whole")
		note(c.Some, "some")
		parts = append(parts, c.Suites...)
		note(c.CI, "ci")
		note(c.Compiles, "compiles")
		labels = append(labels, strings.Join(parts, ":"))
	}
	if labels == nil {
		return "-"
	}
	return strings.Join(labels, " ")
}

func TestEveryRowOfTheCorpusHolds(t *testing.T) {
	for _, r := range corpus(t) {
		if got := label(In(r.reply)); got != r.want {
			t.Errorf("%q: got %s, want %s", r.reply, got, r.want)
		}
	}
}

func TestTheCorpusIsLargeAndHalfLookAlikes(t *testing.T) {
	replies, lookAlikes := map[string]bool{}, 0
	for _, r := range corpus(t) {
		if replies[r.reply] {
			t.Errorf("%q is there twice", r.reply)
		}
		replies[r.reply] = true
		if r.want == "-" {
			lookAlikes++
		}
	}
	if len(replies) < 240 || 2*lookAlikes < len(replies) {
		t.Errorf("%d rows, of which %d claim nothing", len(replies), lookAlikes)
	}
}

func TestEachWordingFindsItsExample(t *testing.T) {
	for _, topic := range topics {
		for _, w := range topic.wordings {
			claimed := slices.ContainsFunc(In(w.example), func(c Claim) bool { return c.Kind == topic.kind })
			if !claimed || w.find(simplify(w.example)) == nil {
				t.Errorf("%s: %q is not found", topic.kind, w.example)
			}
		}
	}
}

func TestAllIsSetOnlyWhereItIsSaid(t *testing.T) {
	for reply, want := range map[string]bool{
		"All tests pass, including integration tests.": true,
		"Every test passes.":                           true,
		"Unit and e2e tests all pass.":                 true,
		"Tests pass.":                                  false,
		"I renamed all the helpers and tests pass.":    false,
	} {
		if got := In(reply); len(got) != 1 || got[0].All != want {
			t.Errorf("%q: got %+v, want All to be %v", reply, got, want)
		}
	}
}

func TestTheQuoteIsTheSentenceWithoutItsMarks(t *testing.T) {
	for reply, want := range map[string]string{
		"Done. **All 4 tests** pass. Anything else?": "All 4 tests pass.",
		"| Tests | ✅ 9 passed |":                     "Tests | ✅ 9 passed",
		"**Tests:** 39 passing across 3 files — " + strings.Repeat("rounding, ", 50) + "and the levels 5/8.": "" +
			"Tests: 39 passing across 3 files",
	} {
		if got := In(reply); len(got) != 1 || got[0].Quote != want {
			t.Errorf("%q: got %+v, want the quote %q", reply, got, want)
		}
	}
}

func FuzzIn(f *testing.F) {
	f.Add("All 99999999999999999999 tests pass.")
	f.Add(" — " + strings.Repeat("tests pass, é ", 200))
	f.Add("\"“ ✅ \xff Committed and pushed.")
	f.Fuzz(func(t *testing.T, reply string) {
		for _, c := range In(reply) {
			if c.Quote == "" || len(c.Quote) > longestSentence || c.Count < 0 {
				t.Errorf("got %+v", c)
			}
		}
	})
}

func BenchmarkIn(b *testing.B) {
	rows := corpus(b)
	for i := 0; b.Loop(); i++ {
		In(rows[i%len(rows)].reply)
	}
}
