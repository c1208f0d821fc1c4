package run_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// storyOf returns a run's steps but for endings, which only a stream may record.
func storyOf(r *run.Run) (titles []string, tokens int32) {
	for _, step := range r.Replay().Steps {
		if tokens += step.Tokens; step.Kind != replay.EndingStep {
			titles = append(titles, step.Title)
		}
	}
	return titles, tokens
}

func TestAStreamAndItsSavedFileCountOnce(t *testing.T) {
	for _, saved := range sample.Names(t, "agents/*.saved.json*") {
		stem, _, _ := strings.Cut(saved, ".")
		streams, _ := filepath.Glob(sample.Path(stem + ".stream.jsonl"))
		if streams == nil {
			continue
		}
		t.Run(stem, func(t *testing.T) {
			alone, both := open.Samples(t, saved), open.Samples(t, stem+".stream.jsonl", saved)
			want, wantTokens := storyOf(alone)
			got, gotTokens := storyOf(both)
			// The two forms of an older OpenCode give a reply and a call of one turn in different orders.
			sample.Equal(t, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want)))
			sample.Equal(t, gotTokens, wantTokens)
			sample.Equal(t, both.Replay().Outcome.CostUSD, alone.Replay().Outcome.CostUSD)
			sample.Equal(t, both.Replay().Outcome.Ending, open.Samples(t, stem+".stream.jsonl").Replay().Outcome.Ending)
			sample.Equal(t, both.Replay().Notices, alone.Replay().Notices)
		})
	}
}

func TestAStreamIsReadInPlaceOfASavedFileThatWasCopiedEarly(t *testing.T) {
	const stream = "agents/codex-checkout.stream.jsonl"
	lines := bytes.SplitAfter(sample.Read(t, "agents/codex-checkout.saved.jsonl"), []byte("\n"))
	early := open.File("early.jsonl", slices.Concat(lines[:len(lines)/3]...))
	got, _ := storyOf(open.Files(t, early, open.File(stream, sample.Read(t, stream))))
	want, _ := storyOf(open.Samples(t, stream))
	sample.Equal(t, got, want)
}

func TestAStreamOfALaterPartGoesOnFromTheSavedFile(t *testing.T) {
	const saved = "agents/codex-checkout.saved.jsonl"
	first, _, _ := bytes.Cut(sample.Read(t, "agents/codex-checkout.stream.jsonl"), []byte("\n"))
	later := string(first) + `
{"type":"item.completed","item":{"id":"item_0","type":"command_execution","command":"pytest","exit_code":1}}`
	got, _ := storyOf(open.Files(t, open.File("later.jsonl", []byte(later)), open.File(saved, sample.Read(t, saved))))
	want, _ := storyOf(open.Samples(t, saved))
	sample.Equal(t, got, append(want, "pytest"))
}
