package tracker

import (
	"encoding/json"
	"errors"
	"io/fs"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestTasksAreWhatTheCommandPrints(t *testing.T) {
	for _, name := range sample.Names(t, "recorded/*.stream.jsonl") {
		tracker := New()
		tracker.Write(sample.Read(t, name))
		got, _ := json.Marshal(tracker.Tasks())
		want, _ := json.Marshal(replay.WithIDs(open.Samples(t, name).Replay().StatesAt(replay.MaxSteps)))
		sample.Equal(t, string(got), string(want))
		tracker.Close()
	}
}

func TestAWholeGzipFileNeedsNoClose(t *testing.T) {
	tracker := New()
	defer tracker.Close()
	tracker.Write(sample.Read(t, "cases/scripts.gzipped.jsonl.gz"))
	data, _ := tracker.Replay()
	sample.Contains(t, string(data), `"ending":"finished"`)
}

func TestABadMessageBecomesANotice(t *testing.T) {
	tracker := New()
	sample.Equal(t, tracker.Push([]byte(`{"type":`)), false)
	data, _ := tracker.Replay()
	sample.Contains(t, string(data), `"ending":"running"`, "skipped a cut or damaged record")
	if tracker.Close() == nil {
		t.Error("Close found a run")
	}
	if _, err := tracker.Write(nil); !errors.Is(err, fs.ErrClosed) {
		t.Errorf("Write after Close gave %v", err)
	}
}
