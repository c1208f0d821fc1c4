// Package read lets a reader's tests feed it records directly, and compare its events as short lines.
package read

import (
	"bytes"
	"encoding/json"
	"io"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

// A Transcript is what one reader made of some records. As in fold, a repeated key or call counts once.
type Transcript struct {
	format  format.Format
	records [][]byte
	entries []*entry
	keys    map[uint64]bool
	calls   map[string]*entry
	memo    any
	early   map[string]event.Event // answers whose calls are yet to come
}

// An entry is an event. A call's also has its answer, which is no entry of its own.
type entry struct {
	event.Event
	line       string
	fault      replay.Fault
	answeredAt event.Place
}

// Records reads JSON objects that follow one another, and fails the test unless the reader takes each.
func Records(t testing.TB, f format.Format, records string) *Transcript {
	t.Helper()
	tr := &Transcript{
		format: f, records: Split(t, records),
		keys: map[uint64]bool{}, calls: map[string]*entry{}, early: map[string]event.Event{},
	}
	reader, offset := f.NewReader("run.jsonl", tr.add), 0
	for i, record := range tr.records {
		at := event.Place{Offset: int64(offset), Length: int32(len(record)), Line: int32(i + 1)}
		lent := bytes.Clone(record)
		if reader.Read(format.Record{JSON: lent, At: at}) != frame.Taken {
			t.Fatalf("the reader did not take %s", record)
		}
		clear(lent) // a record's bytes are valid only during the call
		offset += len(record)
	}
	if finisher, holdsBack := reader.(format.Finisher); holdsBack {
		finisher.Finish()
	}
	for id := range tr.early {
		t.Errorf("the answer to %q has no call", id)
	}
	return tr
}

// Split returns the JSON values that follow one another in a text.
func Split(t testing.TB, text string) (records [][]byte) {
	t.Helper()
	for decoder := json.NewDecoder(strings.NewReader(text)); ; {
		var record json.RawMessage
		if err := decoder.Decode(&record); err == io.EOF {
			return records
		} else if err != nil {
			t.Fatalf("record %d of the test is not JSON: %v", len(records)+1, err)
		}
		records = append(records, record)
	}
}

func (tr *Transcript) add(e *event.Event) {
	if e.Key != 0 && tr.keys[e.Key] || e.Kind == event.Called && tr.calls[e.Call.ID] != nil {
		return
	}
	tr.keys[e.Key] = true
	if e.Kind == event.Answered {
		tr.pair(e)
		return
	}
	added := &entry{Event: *e, line: describe(e)}
	tr.entries = append(tr.entries, added)
	if e.Kind == event.Called {
		added.fault, tr.calls[e.Call.ID] = replay.Unanswered, added
		if answer, found := tr.early[e.Call.ID]; found {
			delete(tr.early, e.Call.ID)
			tr.pair(&answer)
		}
	}
}

func (tr *Transcript) pair(e *event.Event) {
	if c := tr.calls[e.CallID]; c == nil {
		e.Answer.Keep()
		tr.early[e.CallID] = *e
	} else if c.fault == replay.Unanswered {
		c.Call.Memo = &tr.memo
		result := e.Answer.Read(c.Call)
		c.line, c.fault, c.answeredAt = describeAnswered(c.Call, &result, e.Answer), result.Fault, e.At
	}
}

// Events returns the events of a kind.
func (tr *Transcript) Events(kind event.Kind) (events []event.Event) {
	for _, e := range tr.entries {
		if e.Kind == kind {
			events = append(events, e.Event)
		}
	}
	return events
}

// background is what comes with nearly every transcript, and would only clutter a test of something else.
var background = []event.Kind{
	event.Began, event.Counted, event.Lacks, event.Marked, event.Metered, event.Retold, event.Titled,
}

// Lines describes the events of some kinds, a line each. With no kinds, it describes all but the background.
func (tr *Transcript) Lines(kinds ...event.Kind) string {
	var lines []string
	for _, e := range tr.entries {
		if slices.Contains(kinds, e.Kind) || kinds == nil && !slices.Contains(background, e.Kind) {
			lines = append(lines, e.line)
		}
	}
	return strings.Join(lines, "\n")
}

// lastStep returns the last thing that was said or called, with the records that its content is rebuilt from.
func (tr *Transcript) lastStep(t testing.TB) (step *replay.Step, first, result format.Record) {
	t.Helper()
	for _, e := range slices.Backward(tr.entries) {
		switch e.Kind {
		case event.Said:
			return &replay.Step{Kind: e.Step, Title: e.Text}, tr.record(e.At), format.Record{}
		case event.Called:
			step = &replay.Step{Kind: e.Call.Step, Tool: e.Call.Tool, Title: e.Call.Title, Fault: e.fault}
			return step, tr.record(e.At), tr.record(e.answeredAt)
		}
	}
	t.Fatal("nothing was said or called")
	return nil, first, result
}

func (tr *Transcript) record(at event.Place) format.Record {
	if at.Line == 0 {
		return format.Record{}
	}
	return format.Record{JSON: at.Item.Of(tr.records[at.Line-1]), At: at}
}

// A Case is some records, and what a reader must make of them.
type Case struct {
	Name    string
	Records string
	Want    string // as Lines gives it
	// Body and Edits are those of the last thing that was said or called. Each is compared only if it is set.
	Body  *replay.Body
	Edits []event.Edit
}

// Cases runs each case as a subtest, with a new reader that is first given the opening records.
func Cases(t *testing.T, f format.Format, opening string, cases []Case) {
	t.Helper()
	for _, c := range cases {
		t.Run(c.Name, func(t *testing.T) {
			tr := Records(t, f, opening+c.Records)
			sample.Equal(t, tr.Lines(), c.Want)
			if c.Body != nil {
				sample.Equal(t, f.Body(tr.lastStep(t)), *c.Body)
			}
			if c.Edits != nil {
				sample.Equal(t, f.Edits(tr.lastStep(t)), c.Edits)
			}
		})
	}
}

// Roles checks what a format says of each path.
func Roles(t testing.TB, f format.Format, want map[string]format.Role) {
	t.Helper()
	got := map[string]format.Role{}
	for path := range want {
		got[path] = f.RoleOf(path)
	}
	sample.Equal(t, got, want)
}

// typical has a few records of each agent, by its Producer. The streams of Cursor, Qwen Code and OpenCode
// are left out, since only the order of the list of formats keeps them from Claude Code's reader.
var typical = map[string]string{
	"claude-code": `{"type":"system","subtype":"init","session_id":"s","uuid":"u","apiKeySource":"none","tools":[]}
		{"type":"user","sessionId":"s","uuid":"u","timestamp":"2026-01-02T03:04:05Z","message":{"content":"Hi"}}
		{"type":"result","subtype":"success","session_id":"s","uuid":"u"}`,
	"codex": `{"type":"thread.started","thread_id":"t"}
		{"timestamp":"2026-01-02T03:04:05Z","type":"session_meta","payload":{"id":"t"}}`,
	"cursor": `{"type":"tool_call","subtype":"started","session_id":"s","call_id":"c","tool_call":{"lsToolCall":{}}}`,
	"gemini": `{"type":"init","timestamp":"2026-01-02T03:04:05Z","session_id":"s"}
		{"type":"user","id":"m","timestamp":"2026-01-02T03:04:05Z","content":"Hi"}`,
	"opencode": `{"info":{"id":"ses_1"},"messages":[]}`,
	"copilot":  `{"type":"session.start","id":"e","parentId":null,"data":{"sessionId":"s"}}`,
	"pi": `{"type":"session","id":"s","cwd":"/shop"} {"type":"agent_start"}
		{"type":"message","id":"e","parentId":null,"message":{"role":"user","content":"Hi"}}`,
	"qwen":   `{"type":"user","sessionId":"s","uuid":"u","message":{"role":"user","parts":[{"text":"Hi"}]}}`,
	"atif":   `{"schema_version":"ATIF-v1.7","agent":{"name":"codex"},"steps":[]}`,
	"vscode": `{"initialLocation":"panel","requests":[]} {"kind":0,"v":{"initialLocation":"panel","requests":[]}}`,
}

// Claims checks that a new reader takes each of its agent's typical records. It must refuse, and
// emit nothing for, those of the other agents, each of the look-alikes, and what is not JSON.
func Claims(t testing.TB, f format.Format, lookAlikes string) {
	t.Helper()
	check := func(record []byte, want frame.Verdict) {
		t.Helper()
		emitted := 0
		got := f.NewReader("run.jsonl", func(*event.Event) { emitted++ }).Read(format.Record{JSON: record})
		if got != want || want != frame.Taken && emitted > 0 {
			t.Errorf("verdict %d with %d events, want verdict %d, for %s", got, emitted, want, record)
		}
	}
	own := f.Describe().Producer
	if typical[own] == "" {
		t.Fatalf("no typical records are listed for %q", own)
	}
	for _, record := range Split(t, typical[own]) {
		check(record, frame.Taken)
	}
	foreign := lookAlikes + `{} {"level":"info","message":"listening"}`
	for producer, records := range typical {
		if producer != own {
			foreign += records
		}
	}
	for _, record := range Split(t, foreign) {
		check(record, frame.Foreign)
	}
	broken := Split(t, typical[own])[0]
	check(append(broken[:len(broken)-1], `,"more": oops}`...), frame.Invalid)
}
