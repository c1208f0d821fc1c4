package main

import (
	"os"
	"path/filepath"
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/saved"
)

func TestReviewExportsAndSaysWhatTravels(t *testing.T) {
	s := newShop(t)
	s.commit("src/tax.js", "addTax();\n")
	name := filepath.Join(t.TempDir(), "review.json")
	for range 2 { // the second replaces the first
		done := command(t, nil, "review", "-o", name, "--redact", "totals", "--fail-on", "untested")
		sample.Equal(t, []any{done.status, done.out}, []any{1, ""})
		sample.Contains(t, done.errOut, "Session A (“Round [hidden word].”): all of it", "redacted ")
	}
	data, _ := os.ReadFile(name)
	r, err := saved.ReadReview(data)
	sample.Equal(t, err, nil)
	sample.Equal(t, []any{r.Traced, r.Sessions[0].Path}, []any{4, ""})
	for _, other := range []string{"summary", "check", "story"} {
		done := command(t, nil, other, name)
		sample.Equal(t, done.status, 2)
		sample.Contains(t, done.errOut, "review.json: this is a saved review of a change")
	}
	sample.Contains(t, command(t, nil, "review", "--format", "md").out, "### ⚠️ 1 line not known to be tested")
	sample.Contains(t, command(t, nil, "review", "--format", "agent-trace").out, `"vcs":{"type":"git"`)
}

func TestReviewOverwritesNoInput(t *testing.T) {
	s := newShop(t)
	s.write("pr.diff", s.git("diff", "main"))
	for name, cause := range map[string]string{
		"pr.diff": "is an input", filepath.Join(s.sessions, "a.jsonl"): "is an input", "src/cart.js": "is a file of the change",
	} {
		before, _ := os.ReadFile(name)
		done := command(t, nil, "review", "--patch", "pr.diff", "--format", "md", "-o", name)
		after, _ := os.ReadFile(name)
		sample.Equal(t, []any{done.status, string(after)}, []any{2, string(before)})
		sample.Contains(t, done.errOut, cause)
	}
}

func TestReviewRefusesFlagsThatWouldDoNothing(t *testing.T) {
	newShop(t)
	for cause, args := range map[string][]string{
		"are for an export":       {"review", "--json", "--redact", "acme"},
		"--open shows everything": {"review", "--open", "--redact", "acme"},
		"either --json or":        {"review", "--json", "--format", "md"},
	} {
		done := command(t, nil, args...)
		sample.Equal(t, []any{done.status, done.out}, []any{2, ""})
		sample.Contains(t, done.errOut, cause)
	}
}
