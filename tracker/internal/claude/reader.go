// Package claude reads the records of Claude Code and its Agent SDK into
// events. Every spelling of theirs is here and nowhere else.
package claude

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"path"
	"regexp"
	"strings"
	"time"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
)

var seed = maphash.MakeSeed()

// A Reader turns the records of one file into events.
type Reader struct {
	// Name is the file's name, which identifies the agent of a .meta.json.
	Name string
	// File is copied into each event's place.
	File int
	// Emit receives each event. The event is reused after the call.
	Emit func(*event.Event)
	// KeyAll gives records without a uuid a key too, so that a second copy of
	// the file adds nothing.
	KeyAll bool

	About About

	record record
	last   lastSeen
	spare  scratch
	base   event.Event            // what all events of the current record share
	out    event.Event            // reused, to spare an allocation for each event
	roots  map[string]string      // in 1.x, each sidechain record's first ancestor
	turns  map[event.Agent]string // each agent's turn in progress, where messages have no ids
}

// About is what a Reader has learnt of its file.
type About struct {
	Objects  int  // JSON objects of any kind
	Records  int  // of those, Claude Code's
	Messages int  // of those, the ones that make a run
	Main     bool // the main agent speaks in it
	Sidecar  bool // it describes a subagent whose records are in the file beside it
	Session  string
	Cwd      string
	Title    string
	Start    int64 // Unix milliseconds
}

// Record reads one candidate from the framer.
func (r *Reader) Record(c frame.Record) frame.Verdict {
	rec := &r.record
	data := parse(c.JSON, rec, &r.spare, withoutReports)
	if data == nil {
		return frame.Invalid
	}
	if c.Stub != nil && (rec.conversation() == nil && rec.Subtype == "" || couldHoldRecords(c.Stub)) {
		return frame.Foreign
	}
	r.About.Objects++
	r.last.own(rec)
	r.begin(c)
	if e := rec.conversation(); e != nil {
		if e.Message.Content == nil {
			return frame.Foreign
		}
		r.About.Messages++
		r.About.Main = r.About.Main || r.base.Agent == event.Agent{}
		r.conversation(e)
	} else if !r.bookkeeping(data) {
		return frame.Foreign
	}
	r.About.Records++
	return frame.Taken
}

var (
	freeFormKey = regexp.MustCompile(`"(data|input|toolUseResult|tool_use_result|attachment|event)"`)
	firstType   = regexp.MustCompile(`"type"\s*:\s*"([^"]*)"`)
)

// couldHoldRecords reports whether a cut record has reached a field that can
// hold anything, such as a copy of another record. Plain messages have none.
func couldHoldRecords(stub []byte) bool {
	if freeFormKey.Match(stub) {
		return true
	}
	if found := firstType.FindSubmatch(stub); found != nil {
		switch string(found[1]) {
		case "user", "assistant", "system", "result", "message", "text", "thinking":
			return false
		}
		return true
	}
	return !bytes.Contains(stub, []byte(`"type"`)) && !bytes.Contains(stub, []byte(`"parentUuid"`))
}

// begin works out what the events of the current record have in common.
func (r *Reader) begin(c frame.Record) {
	rec := &r.record
	uuid, stamp := rec.UUID, rec.Timestamp
	agent := event.Agent{ID: cmp.Or(rec.AgentID, rec.SavedAgentID), Call: rec.ParentCall}
	switch inner := rec.Data.Message; {
	case rec.Type == "progress" && inner != nil:
		uuid, stamp = cmp.Or(inner.UUID, uuid), cmp.Or(inner.Timestamp, stamp)
		agent = event.Agent{ID: rec.Data.AgentID, Call: rec.ProgressParent}
	case rec.IsSidechain && agent.ID == "":
		agent.ID = r.rootOf(rec)
	}
	r.base = event.Event{
		At:     event.Place{Offset: c.Offset, Length: int32(c.Length), Line: int32(c.Line), File: int32(r.File)},
		Agent:  agent,
		Stream: rec.Session != "" || rec.dataclass,
	}
	switch {
	case uuid != "":
		r.base.Key = maphash.String(seed, uuid)
	case rec.Type == "cost-state":
		r.base.Key = maphash.Bytes(seed, c.JSON)
	case r.KeyAll:
		r.base.Key = maphash.Bytes(seed, c.JSON) + uint64(c.Line)<<32
	}
	if stamp != "" {
		if t, err := time.Parse(time.RFC3339, stamp); err == nil && t.Unix() > 0 {
			r.base.Time = t.UnixMilli()
		}
	}
	if r.About.Session == "" {
		r.About.Session = strings.Clone(rec.session())
	}
	if r.About.Cwd == "" {
		r.About.Cwd = strings.Clone(rec.Cwd)
	}
	r.base.Cwd = r.About.Cwd
	r.About.Start = cmp.Or(r.About.Start, r.base.Time)
}

func (r *Reader) rootOf(rec *record) string {
	if r.roots == nil {
		r.roots = map[string]string{}
	}
	root := cmp.Or(r.roots[rec.ParentUUID], rec.ParentUUID, rec.UUID, "subagent")
	if rec.UUID != "" {
		r.roots[rec.UUID] = root
	}
	return root
}

// next returns a new event of the current record, to be filled in and emitted.
func (r *Reader) next(kind event.Kind) *event.Event {
	r.out = r.base
	r.out.Kind = kind
	if r.base.Key != 0 {
		r.base.Key++
	}
	return &r.out
}

func (r *Reader) say(step replay.StepKind, words string) {
	e := r.next(event.Said)
	e.Step, e.Text = step, words
	r.Emit(e)
}

func (r *Reader) end(end event.End) {
	delete(r.turns, r.base.Agent)
	e := r.next(event.Ended)
	e.End = &end
	r.Emit(e)
}

func (r *Reader) job(job event.Job) {
	e := r.next(event.JobChanged)
	e.Job = &job
	r.Emit(e)
}

// agentInName returns the id in a name like agent-ID.meta.json.
func agentInName(name string) (string, bool) {
	id, _, _ := strings.Cut(path.Base(strings.ReplaceAll(name, `\`, "/")), ".")
	return strings.CutPrefix(id, "agent-")
}

var notAlphanumeric = regexp.MustCompile(`[^a-zA-Z0-9]`)

// SubagentFolder returns where Claude Code saves the subagents of a session.
func (a *About) SubagentFolder() string {
	project := cmp.Or(notAlphanumeric.ReplaceAllString(a.Cwd, "-"), "PROJECT")
	return "~/.claude/projects/" + project + "/" + cmp.Or(a.Session, "ID") + "/subagents/"
}
