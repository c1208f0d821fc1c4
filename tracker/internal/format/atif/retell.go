package atif

import (
	"bytes"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// An agent that has a reader of its own is given its prompts, calls and results as that reader's records. Its events
// are then passed on as the trajectory's.

// recordOf writes a restated record, which stands at the place of what it restates.
func recordOf(restated format.Object, at event.Place) format.Record {
	var written bytes.Buffer
	text.WriteJSON(&written, restated) // its raw parts were decoded as JSON, so this cannot fail
	return format.Record{JSON: bytes.TrimSpace(written.Bytes()), At: at}
}

func (t *trajectory) retell(restated format.Object, at frame.Span) {
	t.At.Item, t.At.Block = at, 0
	t.inner.Read(recordOf(restated, t.At))
}

// retellPrompt reports whether the agent's reader was asked what the user typed of a message.
func (t *trajectory) retellPrompt(message string) bool {
	if t.inner == nil {
		return false
	}
	restated := t.agentOf(t.dialect).RestatePrompt(message)
	if restated != nil {
		t.retell(restated, t.At.Item)
	}
	return restated != nil
}

func (t *trajectory) retellCall(c *call) {
	agent, x := t.agentOf(t.dialect), t.dialect.exchange(c, t.idAt(c.at, 0))
	t.current = c
	t.retell(agent.RestateCall(x), c.at)
	if t.readSubagents(c, x.ID); c.result != nil {
		t.retell(agent.RestateResult(x), c.result.at)
	}
}

// relay passes on an event of the agent's reader if it is about the work. All that surrounds it is the trajectory's.
func (t *trajectory) relay(e *event.Event) {
	switch e.Kind {
	case event.Called:
		if e.Call.Step == replay.AgentStep {
			t.locateSubagent(e.Call, t.current.result)
		}
	case event.Said, event.Answered, event.Printed, event.JobChanged, event.Delegated, event.Reported, event.Puzzled:
	default:
		return
	}
	t.Send(e.Kind, func(out *event.Event) {
		out.At, out.At.Block = e.At, t.dialect.block(e.At.Block)
		out.Step, out.Text, out.Prose = e.Step, e.Text, e.Prose
		out.Call, out.CallID, out.Answer, out.Job, out.Subagent = e.Call, e.CallID, e.Answer, e.Job, e.Subagent
	})
}
