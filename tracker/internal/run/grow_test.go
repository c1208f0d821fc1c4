package run_test

import (
	"bytes"
	"fmt"
	"reflect"
	"regexp"
	"slices"
	"testing"
	"time"

	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// watched is some files that are being written, and the run that follows them.
type watched struct {
	t     *testing.T
	names []string
	texts [][]byte
	run   *run.Run
	// grown counts the appends that were read by themselves, and reopened those that were not.
	grown, reopened int
}

const watchedAt = 2e12 // Unix milliseconds

type watchedFile struct {
	*watched
	place int
}

func (f watchedFile) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(f.texts[f.place]).ReadAt(p, offset)
}

// open returns nil if the files hold no run yet.
func (w *watched) open() *run.Run {
	var files []run.File
	for i, name := range w.names {
		files = append(files, open.File(name, w.texts[i]))
		files[i].At = watchedFile{w, i}
	}
	opened, _ := run.Open(files, run.Options{NewStore: run.InMemory, Now: watchedAt, Grew: watchedAt})
	return opened
}

func (w *watched) shown(r *run.Run) string {
	if err := r.Measure(); err != nil {
		w.t.Fatal(err)
	}
	return asJSON(r.Replay())
}

// add appends to a file, and checks the run against a fresh opening.
func (w *watched) add(place int, more []byte) {
	w.texts[place] = append(w.texts[place], more...)
	fresh := w.open()
	if w.run == nil || !w.run.Grow(map[int]int64{place: int64(len(w.texts[place]))}, watchedAt, watchedAt) {
		w.run, w.reopened = fresh, w.reopened+1
		return
	}
	w.grown++
	if sample.Equal(w.t, w.shown(w.run), w.shown(fresh)); w.t.Failed() {
		w.t.Fatalf("after %d bytes of %s", len(w.texts[place]), w.names[place])
	}
}

func watch(t *testing.T, names ...string) *watched {
	return &watched{t: t, names: names, texts: make([][]byte, len(names))}
}

func TestAGrownRunIsWhatAFreshOpeningGives(t *testing.T) {
	runs := sample.Runs(t)
	for _, name := range sample.Names(t, "cases/scripts.*", "faults/*.jsonl", "agents/*.saved.json") {
		runs = append(runs, []string{name})
	}
	for _, names := range runs {
		t.Run(names[0], func(t *testing.T) {
			const appends = 6
			w := watch(t, names...)
			for part := range appends {
				for place, name := range names {
					text := sample.Read(t, name)
					w.add(place, text[len(text)*part/appends:len(text)*(part+1)/appends])
				}
			}
			if w.run != nil {
				sample.Equal(t, reflect.DeepEqual(bodies(t, w.run), bodies(t, w.open())), true)
			}
		})
	}
}

func TestAFileIsNotReadAgainWhereverItsWritesEnd(t *testing.T) {
	for _, name := range []string{checkout, "recorded/checkout.saved.jsonl", "agents/codex-checkout.saved.jsonl"} {
		w, text := watch(t, name), sample.Read(t, name)
		w.add(0, text[:len(text)/4])
		for piece := range slices.Chunk(text[len(text)/4:], len(text)/60) {
			w.add(0, piece)
		}
		sample.Equal(t, fmt.Sprint(name, " ", w.reopened), name+" 1")
	}
}

var timestamp = regexp.MustCompile(`"timestamp":"([^"]+)"`)

func TestSubagentsThatWriteInTurnAreMostlyNotReadAgain(t *testing.T) {
	type line struct {
		place int
		time  time.Time
		text  []byte
	}
	var lines []line
	names := sample.Names(t, "recorded/subagents.saved.jsonl", "recorded/subagents.subagents/*")
	for place, name := range names {
		var at time.Time
		for text := range bytes.Lines(sample.Read(t, name)) {
			if found := timestamp.FindSubmatch(text); found != nil {
				if written, _ := time.Parse(time.RFC3339, string(found[1])); written.After(at) {
					at = written
				}
			}
			lines = append(lines, line{place, at, text})
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return a.time.Compare(b.time) })
	w := watch(t, names...)
	for _, l := range lines {
		w.add(l.place, l.text)
	}
	if w.grown < 2*w.reopened {
		t.Errorf("%d appends were read by themselves, and %d with all the rest", w.grown, w.reopened)
	}
}

func TestOnlyAFileThatHasGrownIsReadOn(t *testing.T) {
	w, text := watch(t, checkout), sample.Read(t, checkout)
	w.add(0, text)
	sample.Equal(t, w.open().Grow(map[int]int64{0: int64(len(text) - 1)}, watchedAt, watchedAt), false)
	sample.Equal(t, w.open().Grow(map[int]int64{1: 100}, watchedAt, watchedAt), false)
}
