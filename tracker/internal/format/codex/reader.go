package codex

import (
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
)

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{
		Emitter:   format.Emitter{Emit: emit},
		subagents: map[string]*subagent{},
		calls:     map[string]string{},
		polls:     map[string]poll{},
	}
}

type reader struct {
	format.Emitter
	subagents map[string]*subagent // by each name that one goes by
	tokens    int                  // the thread's total so far
	// ended is set from a turn's ending until the agent next speaks or acts.
	ended bool

	// Of a stream
	threads  int
	lastPlan string

	// Of a rollout
	thread     thread
	bare       bool // its records have no payload, and there are no events
	powerShell bool // the model was told that its shell is that
	turn       turn
	metered    bool              // the latest request has a record of its tokens
	requests   int               // to the model
	calls      map[string]string // the tool of each call, by its id
	open       []*command        // commands that have no result yet
	polls      map[string]poll   // by call id
	scripts    []*scriptRun      // those that have not finished
}

var rolloutTypes = []string{"session_meta", "turn_context", "response_item", "event_msg", "compacted"}

func (r *reader) Read(c format.Record) frame.Verdict {
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	r.At, r.Key = c.At, 0
	inRollout := r.Session != "" && !r.Stream
	switch {
	case rec.Payload != nil && rec.Timestamp != "" && (inRollout || slices.Contains(rolloutTypes, rec.Type)):
		r.Stream, r.bare = false, false
		r.SetTime(rec.Timestamp)
		r.Identify(string(c.JSON))
		r.rollout(&rec, c.JSON)
	case rec.Type == "" && rec.Timestamp != "" && rec.Instructions != nil && rawjson.String(rec.ID) != "":
		r.Stream, r.bare = false, true
		r.Session = rawjson.String(rec.ID)
		r.thread = thread{id: r.Session}
		r.SetTime(rec.Timestamp)
	case r.bare && rec.RecordType != "":
	case r.bare && rec.Type != "" && rec.Timestamp == "" && !strings.Contains(rec.Type, "."):
		rec = record{Type: "response_item", Payload: &payload{}}
		rawjson.Decode(c.JSON, rec.Payload)
		r.Identify(r.Session, strconv.Itoa(r.thread.records)) // with no times, two records can be alike
		r.rollout(&rec, c.JSON)
	case !r.stream(&rec, c.JSON):
		return frame.Foreign
	}
	return frame.Taken
}

// at sends events as if from an earlier record.
func (r *reader) at(place event.Place, send func()) {
	current := r.At
	r.At = place
	send()
	r.At = current
}
