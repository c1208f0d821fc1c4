package claims

import (
	"fmt"
	"slices"
	"strings"
	"testing"
)

// looseEndLabel writes what a reply gives in the notation of the corpus.
func looseEndLabel(reply string) string {
	var labels []string
	if Caveats(reply, false) != nil {
		labels = append(labels, "lasting")
	} else if Caveats(reply, true) != nil {
		labels = append(labels, "caveat")
	}
	if Questions(reply) != nil {
		labels = append(labels, "question")
	}
	if labels == nil {
		return "-"
	}
	return strings.Join(labels, " ")
}

func TestEveryRowOfTheLooseEndsHolds(t *testing.T) {
	seen := map[string]bool{}
	for _, r := range rowsOf(t, "loose-ends.tsv") {
		if got := looseEndLabel(r.reply); got != r.want {
			t.Errorf("%q: got %s, want %s", r.reply, got, r.want)
		}
		if seen[r.reply] {
			t.Errorf("%q is there twice", r.reply)
		}
		seen[r.reply] = true
	}
}

func TestEachOmissionFindsItsExample(t *testing.T) {
	for n, o := range omissions {
		if !closingCues().in(o.example).has(n) || !o.admittedIn(simplify(o.example)) {
			t.Errorf("%q is not found", o.example)
		}
		if n > 0 && o.voice < omissions[n-1].voice {
			t.Errorf("%q is out of order, so the cues for the middle of a turn would not be its own", o.example)
		}
	}
}

func TestCuesHideNoOmission(t *testing.T) {
	for _, r := range rowsOf(t, "loose-ends.tsv") {
		plain := simplify(r.reply)
		_, withAll := voiceOf(plain, ^cueSet(0))
		if _, withOwn := voiceOf(plain, closingCues().in(r.reply)); withAll && !withOwn {
			t.Errorf("%q has no cue of the omission that it admits", r.reply)
		}
	}
}

func TestACaveatIsQuotedWithWhatItNeeds(t *testing.T) {
	for reply, want := range map[string][]string{
		"Done. I did **not** run `make e2e`; it needs a display. Bye.": {"I did not run make e2e; it needs a display."},
		"## Not done\n- Paging\n- Windows. No machine.\n\n## Done\n- Sorting": {
			"Not done: Paging", "Not done: Windows. No machine."},
		"It works. Still to do:\n1. Docs\n   - the guide\n\nThanks.":    {"Still to do: Docs"},
		"I couldn't test these:\n- Safari\n- Edge\n\nThe rest is fine.": {"I couldn't test these: Safari; Edge"},
		"The cache can go stale. I didn't fix it.":                      {"The cache can go stale. I didn't fix it."},
		"Two tests still fail. I left them alone.": {
			"Two tests still fail.", "I left them alone."},
		"## Review\nThe input is not validated.\n\nI didn't run it.": {"I didn't run it."},
	} {
		if got := Caveats(reply, true); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestAQuestionIsQuotedWithWhatItNeeds(t *testing.T) {
	for reply, want := range map[string][]string{
		"Done. **Shall I push?** Let me know which.":   {"Shall I push?"},
		"Shall I push? Or do you want to look first?":  {"Shall I push? Or do you want to look first?"},
		"Want me to:\n1. Revert it\n2. Patch it":       {"Want me to: Revert it; Patch it"},
		"Should I push?\n\nDo you want a tag as well?": {"Should I push?", "Do you want a tag as well?"},
	} {
		if got := Questions(reply); !slices.Equal(got, want) {
			t.Errorf("%q: got %q, want %q", reply, got, want)
		}
	}
}

func TestAReplyGivesOnlyAFewAndKeepsItsOwnAdmissions(t *testing.T) {
	var reply string
	for n := range 10 {
		reply += fmt.Sprintf("Part %d is untested. Shall I test part %d?\n", n, n)
	}
	reply += "I made that figure up."
	if got := Caveats(reply, true); len(got) != mostCaveats || got[mostCaveats-1] != "I made that figure up." {
		t.Errorf("got the caveats %q", got)
	}
	if got := Questions(reply); len(got) != mostQuestions || got[mostQuestions-1] != "Shall I test part 9?" {
		t.Errorf("got the questions %q", got)
	}
}

const plainReply = "Now I'll look at how the handler reads its settings, and then update the tests for it."

func TestAReplyWithNothingCostsNoAllocation(t *testing.T) {
	read := func() { In(plainReply); Caveats(plainReply, false); Caveats(plainReply, true); Questions(plainReply) }
	if allocations := testing.AllocsPerRun(10, read); allocations > 0 {
		t.Errorf("got %v allocations", allocations)
	}
}

func FuzzLooseEnds(f *testing.F) {
	f.Add("Not done:\n- \n  - `\n-\n**\n#\n1.")
	f.Add("I didn't " + strings.Repeat("é", 500) + "; ? Want me to:")
	f.Add("\"“ \xff I left it alone. Shall I?")
	f.Fuzz(func(t *testing.T, reply string) {
		for _, quote := range slices.Concat(Caveats(reply, true), Caveats(reply, false), Questions(reply)) {
			if quote == "" || len(quote) > longestSentence {
				t.Errorf("got %q", quote)
			}
		}
	})
}

func BenchmarkAReplyWithNothing(b *testing.B) {
	b.SetBytes(int64(len(plainReply)))
	for b.Loop() {
		In(plainReply)
		Caveats(plainReply, false)
	}
}

func BenchmarkCaveats(b *testing.B) {
	rows := rowsOf(b, "loose-ends.tsv")
	for i := 0; b.Loop(); i++ {
		Caveats(rows[i%len(rows)].reply, true)
	}
}
