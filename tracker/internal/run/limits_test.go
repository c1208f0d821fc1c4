package run_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func gzipped(data []byte) []byte {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	w.Write(data)
	w.Close()
	return packed.Bytes()
}

// endless repeats its bytes for ever.
type endless struct {
	bytes []byte
	at    int
}

func (e *endless) Read(p []byte) (int, error) {
	n := copy(p, e.bytes[e.at:])
	e.at = (e.at + n) % len(e.bytes)
	return n, nil
}

func pipe(start, repeated []byte) run.File {
	return run.File{Name: "pipe", Open: func() (io.ReadCloser, error) {
		return io.NopCloser(io.MultiReader(bytes.NewReader(start), &endless{bytes: repeated})), nil
	}}
}

func TestARecordPastALimitCostsOnlyItself(t *testing.T) {
	for want, record := range map[string]string{
		"over the limit of 64 MB": `{"type":"user","x":"` + strings.Repeat("a", frame.MaxRecord) + `"}`,
		"nested deeper":           `{"type":"user","x":` + strings.Repeat("[", 50_000) + strings.Repeat("]", 50_000) + `}`,
	} {
		r := open.Bytes(t, slices.Concat([]byte(record+"\n"), sample.Read(t, checkout))).Replay()
		sample.Equal(t, r.Outcome.Done, 4)
		sample.Contains(t, r.Notices[0].String(), "line 1", want)
	}
}

func TestEndlessGzipStopsWithWhatWasRead(t *testing.T) {
	r := open.Files(t, pipe(gzipped(sample.Read(t, checkout)), gzipped(bytes.Repeat([]byte{' '}, 8<<20)))).Replay()
	sample.Equal(t, r.Outcome.Done, 4)
	sample.Contains(t, describe(r), "expands to over 200 times its size")
}

func TestEndlessStepsStopAtTheLimit(t *testing.T) {
	r := open.Files(t, pipe(nil, new(sample.Script).Reply("again").Bytes())).Replay()
	sample.Equal(t, len(r.Steps), replay.MaxSteps)
	sample.Contains(t, r.Notices[0].Message, "over the size limit")
}

func TestWhatWasReadOfADamagedGzipHasItsBodies(t *testing.T) {
	transcript := sample.Read(t, checkout)
	whole, packed := open.Bytes(t, transcript), gzipped(transcript)
	for name, data := range map[string][]byte{
		"cut":          packed[:len(packed)/2],
		"no trailer":   packed[:len(packed)-8],
		"bad checksum": append(bytes.Clone(packed[:len(packed)-8]), make([]byte, 8)...),
	} {
		t.Run(name, func(t *testing.T) {
			want, _ := whole.Body(1)
			got, err := open.Bytes(t, data).Body(1)
			sample.Equal(t, err, nil)
			sample.Equal(t, got, want)
		})
	}
}
