package codex

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// A thread is what the first record of a rollout says of its place among others.
type thread struct {
	id       string
	inherits bool // it goes on from another file
	itemized bool // each command gets an item of its own, even in a script
	// namesErrors is set if a turn that an error ends says so.
	namesErrors bool
	reviewer    bool // it only decides whether another thread's calls are allowed

	// A subagent's rollout can begin with a copy of its parent's.
	ownFrom  int   // the ordinal of the first record after that, or 0 if the file does not say
	records  int   // how many have been read
	began    int64 // in Unix milliseconds
	copying  bool
	openTurn bool // the copy is within one of the parent's turns
	datable  bool // the ids of its turns tell when they began
}

// meta is the content of a session_meta record.
type meta struct {
	ID, Cwd      string
	Git          struct{ Branch string }
	Root         string `json:"session_id"`
	Parent       string `json:"parent_thread_id"`
	Source       json.RawMessage
	ThreadSource string `json:"thread_source"`
	OwnFrom      int    `json:"subagent_history_start_ordinal"`
	HistoryMode  string `json:"history_mode"`
	Base         *struct {
		Thread  string `json:"thread_id"`
		Records int    `json:"end_ordinal_exclusive"`
	} `json:"history_base"`
}

// origin returns the thread that started this one, if any, and whether it did so to have its calls approved.
func (m *meta) origin() (parent string, reviewer bool) {
	var source struct{ Subagent, Internal json.RawMessage }
	var subagent struct {
		Other string
		Spawn struct {
			Parent string `json:"parent_thread_id"`
		} `json:"thread_spawn"`
	}
	rawjson.Decode(m.Source, &source)
	rawjson.Decode(source.Subagent, &subagent)
	role := subagent.Other + rawjson.String(source.Subagent) + rawjson.String(source.Internal) + m.ThreadSource
	parent = cmp.Or(m.Parent, subagent.Spawn.Parent)
	if m.Root != "" && m.Root != m.ID && (parent != "" || source.Subagent != nil) {
		parent = m.Root
	}
	return parent, strings.Contains(role, "guardian")
}

// begin reads a session_meta record. Any after the first is of a thread whose history was copied.
func (r *reader) begin(line []byte) {
	if r.thread.id != "" {
		r.thread.copying = r.thread.records == 2 && r.Agent.ID != ""
		return
	}
	var rec struct{ Payload meta }
	rawjson.Decode(line, &rec)
	m := &rec.Payload
	parent, reviewer := m.origin()
	r.thread = thread{id: m.ID, reviewer: reviewer, records: 1, began: r.Time}
	r.thread.inherits, r.thread.itemized = m.Base != nil, m.HistoryMode == "paginated"
	r.thread.namesErrors = r.thread.itemized
	r.Session, r.Cwd, r.Branch = cmp.Or(parent, m.ID), m.Cwd, m.Git.Branch
	if parent != "" || reviewer {
		r.Agent.ID, r.thread.ownFrom = m.ID, m.OwnFrom
	}
	switch {
	case reviewer:
		r.Send(event.Omitted, func(e *event.Event) {
			e.Text = "is the rollout of an approval reviewer, which only judges the calls of another thread"
		})
	case m.Base != nil && parent == "":
		base := &event.Base{Session: m.Base.Thread, Records: m.Base.Records}
		r.requests = base.Records // more than the base can have made
		r.Send(event.Forked, func(e *event.Event) { e.Base = base })
	default:
		r.Send(event.Counted, nil) // so that even an empty rollout tells its session
	}
}

// skips reports whether a record is no part of the thread's own work. It must be given each record in turn.
func (t *thread) skips(rec *record, now int64) bool {
	ordinal := *cmp.Or(rec.Ordinal, new(t.records))
	if t.records++; t.reviewer || t.ownFrom > 0 {
		return t.reviewer || ordinal < t.ownFrom
	}
	t.copying = t.copying && !t.endsCopy(rec.Payload, now)
	return t.copying
}

// datedID matches a UUID of version 7. Those begin with the time, and so sort by it.
var datedID = text.Pattern(`^[0-9a-f]{8}-[0-9a-f]{4}-7`)

// endsCopy reports whether a record is the subagent's first own one, in a file that does not mark it.
// That is the start of a turn which is newer than the thread, or which begins within the parent's last turn.
func (t *thread) endsCopy(p *payload, now int64) bool {
	const longestCopyMS = 5000 // a copy is written all at once
	switch p.Type {
	case "task_started", "turn_started":
		if t.datable = datedID().MatchString(t.id) && datedID().MatchString(p.TurnID); t.datable {
			return p.TurnID[:13] >= t.id[:13]
		} else if t.openTurn {
			return true
		}
		t.openTurn = true
	case "task_complete", "turn_complete":
		t.openTurn = false
	case "function_call":
		t.openTurn = true
	}
	return !t.datable && now-t.began > longestCopyMS
}
