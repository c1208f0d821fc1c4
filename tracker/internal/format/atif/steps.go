package atif

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

type step struct {
	Source, Timestamp string
	Message           json.RawMessage
	Reasoning         string `json:"reasoning_content"`
	Model             string `json:"model_name"`
	IsCopied          bool   `json:"is_copied_context"`
	Metrics           metrics
	Extra             struct {
		IsSidechain bool            `json:"is_sidechain"`
		AgentID     string          `json:"agent_id"`
		Compaction  json.RawMessage `json:"context_management"`
		Reasoning   string          `json:"reasoningText"`
	}

	at frame.Span
}

func (s *step) text() string     { return format.TextOf(s.Message) }
func (s *step) thinking() string { return cmp.Or(s.Reasoning, s.Extra.Reasoning) }

// A call has the names of the specification, and those of exporters that stray from it.
type call struct {
	CallID    string `json:"tool_call_id"`
	Function  string `json:"function_name"`
	ID, Name  string
	Arguments json.RawMessage

	at     frame.Span
	result *result // nil if it has none
}

func (c *call) id() string   { return cmp.Or(c.CallID, c.ID) }
func (c *call) tool() string { return cmp.Or(c.Function, c.Name) }

// A result is an item of a step's observation, or a whole step that holds one result.
type result struct {
	CallID         string `json:"source_call_id"`
	Content, Extra json.RawMessage
	Subagents      []struct {
		Session string `json:"session_id"`
		ID      string `json:"trajectory_id"`
		Path    string `json:"trajectory_path"`
	} `json:"subagent_trajectory_ref"`

	Message     json.RawMessage
	Observation struct {
		Content json.RawMessage
		Result  struct{ Success *bool }
	}

	at frame.Span
}

// isEmpty reports whether the result has no content at all, not even an empty text.
func (res *result) isEmpty() bool {
	has := func(content []byte) bool { return content != nil && string(content) != "null" }
	return !has(res.Content) && !has(res.Observation.Content) && res.Subagents == nil
}

// text returns "" for a nil result.
func (res *result) text() string {
	if res == nil {
		return ""
	}
	return format.TextOf(res.Content) + format.TextOf(res.Observation.Content)
}

// A trajectory is the steps of one agent: the whole document's, or those of a subagent that it holds.
type trajectory struct {
	*reader
	dialect dialect
	at      frame.Span
	depth   int // of subagents
	agent   event.Agent
	// inner is the reader of the agent's own format, if it has one.
	inner format.Reader
	// strays are the results that stand in steps of their own, by their calls' ids.
	strays map[string]*result
	// subagents are the trajectories within this one that no call has named yet, by their ids.
	subagents map[string]*header
	// running is Terminus's latest command, while more of its output may come.
	running *running
	// hasSidechains is set if the steps of subagents stand among the main agent's.
	hasSidechains bool
	current       *call // that the inner reader is being given
	prompted      bool
	finished      bool // the agent's latest step said that its task is done
}

func (r *reader) newTrajectory(h *header, depth int) *trajectory {
	t := &trajectory{reader: r, dialect: dialectOf(h.Agent.Name), at: h.at, depth: depth, agent: r.Agent}
	headers, spans := itemsAt[header](r.record.JSON, h.at, "subagent_trajectories")
	t.subagents = map[string]*header{}
	for i, inner := range headers {
		inner.at, t.subagents[inner.ID] = spans[i], inner
	}
	if agent := r.agentOf(t.dialect); agent != nil {
		t.inner = agent.NewReader("", t.relay)
	}
	return t
}

// itemsAt decodes the array under some keys of a part of the record.
func itemsAt[T any](record []byte, within frame.Span, keys ...string) (items []*T, spans []frame.Span) {
	array, found := frame.Member(within.Of(record), keys...)
	if array = array.In(within); found {
		for _, span := range frame.Members(array.Of(record)) {
			items, spans = append(items, new(T)), append(spans, span.In(array))
			rawjson.Decode(span.Of(array.Of(record)), items[len(items)-1])
		}
	}
	return items, spans
}

var strayResult = text.Pattern(`^Tool result for (\S+)$`)

// read reads the steps at some spans, which are counted from the trajectory's start.
func (t *trajectory) read(spans []frame.Span) {
	steps := make([]step, len(spans))
	t.strays = map[string]*result{}
	for i := range steps {
		s := &steps[i]
		s.at = spans[i].In(t.at)
		rawjson.Decode(s.at.Of(t.record.JSON), s)
		t.hasSidechains = t.hasSidechains || s.Extra.IsSidechain
		if found := strayResult().FindStringSubmatch(s.text()); found != nil && s.Source != "agent" {
			t.strays[found[1]], s.Source = &result{at: s.at}, ""
			rawjson.Decode(s.at.Of(t.record.JSON), t.strays[found[1]])
		}
	}
	for i := range steps {
		t.step(&steps[i])
	}
	if finisher, holdsBack := t.inner.(format.Finisher); holdsBack {
		finisher.Finish()
	}
	t.endRunning()
	if t.Agent = t.agent; t.finished {
		t.Send(event.Ended, func(e *event.Event) { e.End, e.At = &event.End{Ending: replay.Finished}, event.Place{} })
	}
}

// place makes the next events those of a part of the record.
func (t *trajectory) place(at frame.Span, inner int) {
	t.At.Item, t.At.Block = at, t.dialect.block(int32(inner))
}

func (t *trajectory) step(s *step) {
	if t.Agent, t.Turn, t.Tokens = t.agent, "", 0; s.Extra.IsSidechain {
		t.Agent = event.Agent{ID: cmp.Or(s.Extra.AgentID, "subagent")}
	}
	t.place(s.at, 0)
	switch {
	case s.IsCopied:
		t.prompted = true
		return
	case s.Source == "":
		return
	}
	switch t.SetTime(s.Timestamp); s.Source {
	case "user":
		t.prompt(s)
	case "agent":
		t.Model, t.Tokens = cmp.Or(s.Model, t.Model), int(s.Metrics.Input)
		t.Turn = t.idAt(s.at, 0)
		t.reply(s)
	default:
		if s.Extra.Compaction != nil {
			t.Say(replay.CompactionStep, "Conversation compacted")
		}
	}
}

func (t *trajectory) prompt(s *step) {
	message := s.text()
	switch {
	case strings.TrimSpace(message) == "":
	case t.dialect == terminus && t.prompted: // it hands its work over to itself in the user's name
		t.Say(replay.MessageStep, message)
	case t.dialect == terminus:
		t.Say(replay.PromptStep, taskIn(message))
	case t.Agent != (event.Agent{}) || !t.retellPrompt(message):
		t.Say(replay.PromptStep, message)
	}
	t.prompted = true
}

func (t *trajectory) reply(s *step) {
	calls, unclaimed := t.callsOf(s)
	used := format.UsageWithCache(s.Metrics.Input, s.Metrics.Cached, s.Metrics.Extra.Written, s.Metrics.Output)
	t.ofSteps, t.cost, t.finished = t.ofSteps.Plus(used), t.cost+s.Metrics.Cost, false
	t.Say(replay.ThinkingStep, s.thinking())
	t.Meter(event.Meter{Usage: used})
	if t.dialect == terminus {
		t.typeInTerminal(s, calls, unclaimed)
		return
	}
	// An exporter that writes results first gives a step the words that came after its calls.
	speaksLast := len(calls) > 0 && calls[0].result != nil && calls[0].result.at.From < s.at.From
	if !speaksLast {
		t.Say(replay.ReplyStep, s.text())
	}
	for _, c := range calls {
		if t.inner != nil {
			t.retellCall(c)
		} else {
			t.use(c)
		}
	}
	if t.place(s.at, 0); speaksLast {
		t.Say(replay.ReplyStep, s.text())
	} else if calls == nil && unclaimed.text() != "" { // its commands may be in its words
		t.Puzzle("observation")
	}
}

// callsOf returns a step's calls with their results, and the last of its results that names no call.
func (t *trajectory) callsOf(s *step) (calls []*call, unclaimed *result) {
	calls, callSpans := itemsAt[call](t.record.JSON, s.at, "tool_calls")
	results, resultSpans := itemsAt[result](t.record.JSON, s.at, "observation", "results")
	for i, res := range results {
		if res.at = resultSpans[i]; res.CallID == "" {
			unclaimed = res
		}
	}
	for i, c := range calls {
		c.at, c.result = callSpans[i], t.strays[c.id()]
		isOwn := func(res *result) bool { return res.CallID == c.id() && c.id() != "" }
		if own := slices.IndexFunc(results, isOwn); own >= 0 {
			c.result = results[own]
		} else if len(results) == len(calls) && results[i].CallID == "" {
			c.result = results[i]
		}
		if c.result != nil && c.result.isEmpty() && !dialects[t.dialect].dropsErrors {
			c.result = nil
		}
	}
	return calls, unclaimed
}

// idAt returns an id for a call that no other has. Those in a trajectory can repeat.
func (t *trajectory) idAt(at frame.Span, inner int) string {
	return fmt.Sprint(t.Session, " ", path.Base(t.fileName), " ", t.At.Line, " ", at.From, " ", inner)
}

// mostDepth bounds how deeply the trajectories of subagents are followed.
const mostDepth = 8

// readSubagents reads those that a call's result names, if the document holds them.
func (t *trajectory) readSubagents(c *call, callID string) {
	if c.result == nil || c.result.Subagents == nil || t.depth >= mostDepth {
		return
	}
	parent := t.Event
	for _, ref := range c.result.Subagents {
		if h := t.subagents[ref.ID]; h != nil {
			delete(t.subagents, ref.ID)
			t.Agent = event.Agent{ID: ref.ID, Call: callID}
			t.newTrajectory(h, t.depth+1).read(slices.Collect(frame.Items(h.at.Of(t.record.JSON), "steps")))
		}
	}
	parent.Time = t.Time
	t.Event = parent
}

// locateSubagent says of a call that starts one where its steps are.
func (t *trajectory) locateSubagent(started *event.Call, res *result) {
	started.Unseen, started.KeptIn = true, ""
	if t.hasSidechains {
		started.Unseen, started.KeptIn = false, "the trajectories of its subagents"
	} else if res != nil && len(res.Subagents) > 0 && res.Subagents[0].Path != "" {
		started.Unseen, started.KeptIn = false, path.Base(res.Subagents[0].Path)
	}
}
