package run_test

import (
	"bytes"
	"slices"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

// overwriting wraps a format so that each record's bytes are destroyed as soon as it has been read.
type overwriting struct {
	format.Format
	reader format.Reader
}

func (o overwriting) NewReader(name string, emit func(*event.Event)) format.Reader {
	return overwriting{reader: o.Format.NewReader(name, emit)}
}

func (o overwriting) Read(record format.Record) frame.Verdict {
	record.JSON = bytes.Clone(record.JSON)
	defer copy(record.JSON, bytes.Repeat([]byte("X"), len(record.JSON)))
	return o.reader.Read(record)
}

func (o overwriting) Finish() bool {
	finisher, holdsBack := o.reader.(format.Finisher)
	return holdsBack && finisher.Finish()
}

// Readers decode without copying, so a string that they keep by mistake still points into the input.
func TestNothingKeepsPartOfARecordsBuffer(t *testing.T) {
	runs := append(sample.Runs(t), []string{"cases/scripts.result-before-call.jsonl"}, []string{"cases/scripts.no-structured-results.jsonl"})
	var want []string
	for _, names := range runs {
		want = append(want, asJSON(open.Samples(t, names...).Replay()))
	}
	plain := slices.Clone(known.Formats)
	defer copy(known.Formats, plain)
	for i, f := range plain {
		known.Formats[i] = overwriting{Format: f}
	}
	for i, names := range runs {
		sample.Equal(t, asJSON(open.Samples(t, names...).Replay()), want[i])
	}
}

func TestALiveRunGivesBodiesAtAnyTimeAndGoesOn(t *testing.T) {
	transcript := sample.Read(t, checkout)
	want, lines := bodies(t, open.Bytes(t, transcript)), slices.Collect(bytes.Lines(transcript))
	for name, feed := range map[string]func(*run.Live, []byte) bool{
		"pushed":  (*run.Live).Push,
		"written": (*run.Live).Write,
		"gzipped": func(l *run.Live, line []byte) bool { return l.Write(gzipped(line)) },
	} {
		t.Run(name, func(t *testing.T) {
			live := open.Live()
			for _, line := range lines {
				line = bytes.Clone(line)
				feed(live, line)
				clear(line)
				if got := bodies(t, live.Run); len(got) > 0 {
					sample.Equal(t, got[0], want[0])
				}
			}
			sample.Equal(t, live.End(), nil)
			sample.Equal(t, bodies(t, live.Run), want)
		})
	}
}

func TestARunKeepsNoBodiesUnlessItIsAskedTo(t *testing.T) {
	live := run.Live{Run: run.New(run.Options{})}
	live.Write(sample.Read(t, checkout))
	_, err := live.Body(1)
	sample.Contains(t, err.Error(), "was not kept")
}
