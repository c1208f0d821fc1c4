package run_test

import (
	"bytes"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
	"taskreplay/tracker/internal/saved"
)

// TestMain fixes the seed. Pass -rapid.seed=0 for a random one.
func TestMain(m *testing.M) {
	flag.Set("rapid.seed", "1")
	flag.Set("rapid.checks", "300")
	flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

func written(data []byte, size func() int) *replay.Replay {
	live := run.New(run.Options{})
	input := live.Add("run.jsonl", nil)
	for len(data) > 0 {
		chunk := slices.Clone(data[:min(len(data), size())])
		input.Write(chunk)
		data = data[len(chunk):]
		clear(chunk) // nothing may keep the caller's bytes
	}
	live.End()
	return live.Replay()
}

func asJSON(r *replay.Replay) string {
	data, _ := saved.JSON(r)
	return string(data)
}

func TestAnyChunkingGivesTheSameReplay(t *testing.T) {
	names := slices.DeleteFunc(sample.Names(t, "*/*.jsonl", "cases/scripts.*"), func(name string) bool {
		return strings.Contains(name, "truth") || strings.Contains(name, "action-default-log")
	})
	rapid.Check(t, func(rt *rapid.T) {
		data := sample.Read(t, rapid.SampledFrom(names).Draw(rt, "file"))
		sizes, turn := rapid.SliceOfN(rapid.IntRange(1, 5000), 1, 8).Draw(rt, "sizes"), 0
		got := written(data, func() int { turn++; return sizes[turn%len(sizes)] })
		sample.Equal(rt, asJSON(got), asJSON(open.Bytes(t, data).Replay()))
	})
}

func TestTheListAtAStepIsTheListOfTheTranscriptCutThere(t *testing.T) {
	names := sample.Names(t, "*/*.stream.jsonl", "*/*.saved.jsonl")
	rapid.Check(t, func(rt *rapid.T) {
		data := sample.Read(t, rapid.SampledFrom(names).Draw(rt, "file"))
		lines := slices.Collect(bytes.Lines(data))
		// A live tracker leaves a call in flight unanswered, so its steps are the first of the whole run's.
		live := open.Live()
		live.Write(slices.Concat(lines[:rapid.IntRange(0, len(lines)).Draw(rt, "lines")]...))
		got := open.Bytes(t, data).Replay().StatesAt(len(live.Replay().Steps))
		sample.Equal(rt, got, live.Tasks(), cmpopts.EquateEmpty())
		live.End()
	})
}

func FuzzTracker(f *testing.F) {
	for _, name := range []string{"dependencies", "refused", "todowrite", "background", "reminder"} {
		for pair := range slices.Chunk(slices.Collect(bytes.Lines(sample.Read(f, "recorded/"+name+".saved.jsonl"))), 6) {
			f.Add(slices.Concat(pair...), uint8(7))
		}
	}
	f.Add(new(sample.Script).Plan("a", "b").Turn(sample.Set("1", "in_progress"), sample.Update("2", sample.M{"addBlockedBy": []string{"1"}})).
		Do(sample.Bash("make", 1), sample.Set("1", "completed"), sample.Set("2", "deleted")).End("success").Bytes(), uint8(1))
	f.Fuzz(func(t *testing.T, data []byte, size uint8) {
		run, err := open.Try(open.File("run.jsonl", data))
		if err != nil || saved.Recognise(data) {
			return
		}
		// What the tracker makes must be something that it can read back.
		if _, err := saved.Read([]byte(asJSON(run.Replay()))); err != nil {
			t.Fatal(err)
		}
		sample.Equal(t, asJSON(written(data, func() int { return int(size) + 1 })), asJSON(run.Replay()))
		bodies(t, run)
	})
}
