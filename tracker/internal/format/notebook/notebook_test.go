package notebook_test

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/bridge"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/format/notebook"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func init() { known.Formats = append(known.Formats, notebook.Format{}) }

const transcript = `{
  "notebook": "n1",
  "folder": "/shop",
  "entries": [
    {"asked": "Add coupons"},
    {"plan": [{"text": "Code", "state": "doing"}, {"text": "Migrate"}]},
    {"patch": [{"file": "/shop/a.js", "diff": "@@\n+one\n+two"}, {"file": "/shop/b.js", "diff": "@@\n-three"}]},
    {"run": "ls", "printed": "a.js b.js"},
    {"plan": [{"text": "Code", "state": "done"}, {"text": "Migrate", "state": "dropped"}]}
  ]
}`

// A page is the worker's side of the bridge, with one file.
type page struct{ emitted [][]byte }

func (*page) Open(int) (io.ReadCloser, error) {
	return io.NopCloser(strings.NewReader(transcript)), nil
}
func (*page) Progress(int, int)        {}
func (*page) Append(int, []byte) error { return errors.ErrUnsupported }

func (*page) ReadAt(_ int, p []byte, offset int64) (int, error) {
	return copy(p, transcript[offset:]), nil
}

func (p *page) Emit(part []byte) error {
	p.emitted = append(p.emitted, bytes.Clone(part))
	return nil
}

func TestAMadeUpFormatReplaysThroughThePagesCalls(t *testing.T) {
	host := &page{}
	b := bridge.New(host)
	call := func(method string, number int, request string) string {
		t.Helper()
		answer, err := b.Call(method, number, []byte(request))
		if err != nil {
			t.Fatal(err)
		}
		return string(answer)
	}
	const files = `{"files":[{"name":"anything.txt"}]}`
	call("open", 0, files)
	call("load", 0, files)
	var r replay.Replay
	for _, part := range host.emitted {
		json.Unmarshal(part, &r)
	}
	sample.Equal(t, r.Producer, "notebook")
	sample.Equal(t, r.Outcome.Facts()[0], "1 of 1 done")
	sample.Equal(t, r.StatesAt(5)[1].Status, replay.Cancelled)
	sample.Equal(t, r.Steps[2].Changed(), []replay.FileChange{{Path: "a.js", Added: 2}, {Path: "b.js", Removed: 1}})
	sample.Equal(t, r.Steps[3].ExitUnknown, true)
	sample.Equal(t, r.Tasks[0].Work.Evidence(5), "2 files, 1 command")
	sample.Equal(t, slices.ContainsFunc(r.Findings, func(f replay.Finding) bool { return f.Task != "" }), false)

	sample.Equal(t, call("body", 4, ""), `{"command":"ls","output":"a.js b.js"}`)
	sample.Contains(t, call("records", 1, ""), "Add coupons")
	sample.Lacks(t, call("records", 1, ""), "entries")
	sample.Contains(t, call("search", 0, `{"query":"THREE","first":1,"last":5}`), "3")
	call("export", 0, `{"format":"md"}`)
	sample.Contains(t, string(host.emitted[len(host.emitted)-1]), "Cancelled tasks (1)", "| b.js | modified, partial | +0 | −1 |", "-three")
}
