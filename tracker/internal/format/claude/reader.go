// Package claude reads the records of Claude Code and its Agent SDK. Every
// spelling of theirs is here and nowhere else.
package claude

import (
	"bytes"
	"cmp"
	"hash/maphash"
	"regexp"
	"strings"
	"time"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Format is Claude Code's streams and saved sessions.
type Format struct{}

const primer = `Save a transcript with:

    CLAUDE_CODE_ENABLE_TODO_TOOLS=1 claude -p "..." \
      --output-format stream-json --verbose > run.jsonl

Claude Code keeps its own in ~/.claude/projects/.`

func (Format) Describe() format.Description {
	return format.Description{
		Layout: layout, Primer: primer,
		Producer: "claude-code", Name: "Claude Code",
		RecordWith: "--output-format stream-json --verbose",
		EnableTasks: "Newer models get the task tools only on request: " +
			"set CLAUDE_CODE_ENABLE_TODO_TOOLS=1, or name TaskCreate in allowedTools or tools.",
		Homes: []format.Home{{Variable: "CLAUDE_CONFIG_DIR", Default: ".claude", Sessions: []string{"projects"}}},
	}
}

func (Format) NewReader(fileName string, emit func(*event.Event)) format.Reader {
	return &reader{fileName: fileName, workflow: workflowInName(fileName), emit: emit}
}

var seed = maphash.MakeSeed()

type reader struct {
	branch   string
	fileName string // which identifies the agent of a .meta.json
	workflow string // whose agent the file is of
	emit     func(*event.Event)
	attached func(path string) (string, bool)
	cwd      string // the first that the file names
	// stream is set by the first record that only a stream has. A dump of a saved
	// session can have the same messages, and has no ending to lack.
	stream      bool
	interrupted bool // since the model last spoke
	queue       queue
	hooks       hooks
	meters      meters
	prompts     map[uint64]uint64 // the key of the latest prompt under each parent

	record  record
	last    lastSeen
	buffers buffers
	base    event.Event            // what all events of the current record share
	out     event.Event            // reused, to save an allocation for each event
	roots   map[string]string      // in 1.x, each sidechain record's first ancestor
	turns   map[event.Agent]string // each agent's turn in progress, where messages have no ids
}

func (r *reader) Read(c format.Record) frame.Verdict {
	rec := &r.record
	data := parse(c.JSON, rec, &r.buffers, withoutReports)
	if data == nil {
		return frame.Invalid
	}
	if c.Stub != nil && (rec.conversation() == nil && rec.Subtype == "" || couldHoldRecords(c.Stub)) {
		return frame.Foreign
	}
	r.last.detach(rec)
	r.begin(c)
	if e := rec.conversation(); e != nil {
		if e.Message.Content == nil {
			return frame.Foreign
		}
		r.conversation(e)
	} else if !r.bookkeeping(data) {
		return frame.Foreign
	}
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
func (r *reader) begin(c format.Record) {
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
	if r.cwd == "" {
		r.cwd = strings.Clone(rec.Cwd)
	}
	if rec.Branch != r.branch && rec.Branch != "" {
		r.branch = strings.Clone(rec.Branch)
	}
	if agent.ID != "" {
		agent.Group = r.workflow
	}
	saved := rec.SavedSession != ""
	r.stream = r.stream || !saved && (rec.dataclass || rec.Subtype != "" || rec.Type == "stream_event")
	r.attached = c.Attached
	r.base = event.Event{At: c.At, Agent: agent, Stream: r.stream && !saved, Session: rec.session(), Cwd: r.cwd}
	r.base.Branch = r.branch
	switch {
	case uuid != "":
		r.base.Key = maphash.String(seed, uuid)
	case rec.Type == "cost-state":
		r.base.Key = maphash.Bytes(seed, c.JSON)
	}
	if stamp != "" {
		if t, err := time.Parse(time.RFC3339, stamp); err == nil && t.Unix() > 0 {
			r.base.Time = t.UnixMilli()
		}
	}
}

func (r *reader) rootOf(rec *record) string {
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
func (r *reader) next(kind event.Kind) *event.Event {
	r.out = r.base
	r.out.Kind = kind
	if r.base.Key != 0 {
		r.base.Key++
	}
	return &r.out
}

func (r *reader) say(step replay.StepKind, words string) {
	e := r.next(event.Said)
	e.Step, e.Text = step, words
	r.emit(e)
}

func (r *reader) sayAll(step replay.StepKind, prose string) {
	e := r.next(event.Said)
	e.Step, e.Text, e.Prose = step, text.Headline(prose), prose
	r.emit(e)
}

func (r *reader) end(end event.End) {
	delete(r.turns, r.base.Agent)
	r.interrupted = end.Ending == replay.Interrupted && r.base.Agent == event.Agent{}
	e := r.next(event.Ended)
	e.End = &end
	r.emit(e)
}

func (r *reader) puzzle(recordType string) {
	e := r.next(event.Puzzled)
	e.Text = strings.Clone(recordType)
	r.emit(e)
}

func (r *reader) job(job event.Job) {
	e := r.next(event.JobChanged)
	e.Job = &job
	r.emit(e)
}
