package codex

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// payloadOf returns what a record of any form holds, which is empty if there is no record.
func payloadOf(c format.Record) *payload {
	var rec struct{ Payload *payload }
	if rawjson.Decode(c.JSON, &rec); rec.Payload == nil {
		rec.Payload = &payload{}
		rawjson.Decode(c.JSON, rec.Payload)
	}
	return rec.Payload
}

// useAt returns the call that some records hold.
func useAt(first, result format.Record) *format.Use {
	call, answer := payloadOf(first), payloadOf(result)
	u := &format.Use{}
	switch {
	case call.isCall() && first.At.Block > 0:
		u = nestedUse(call, int(first.At.Block-1), answer)
	case call.isCall() && answer.isOutput():
		return answer.outcome().complete(call.call())
	case call.isCall():
		u = call.call()
	case call.Role == "user":
		return userCommand(strings.Join(textsOf(call.Content), "\n"))
	case first.JSON != nil && answer.Item == nil:
		u = call.subject().use()
	case answer.isOutput():
		return answer.outcome().complete(u)
	}
	if it := answer.subject(); it.isWork() || answer.Item != nil && !call.isCall() {
		recorded := it.use()
		keepRewrites(recorded, u)
		return recorded
	}
	return u
}

// nestedUse returns one of a script's calls. The answer may be the script's own, or that of a later wait or poll.
func nestedUse(call *payload, index int, answer *payload) *format.Use {
	whole := call.call()
	s := readScript(whole, argumentsOf(whole).Input)
	if index >= len(s.nested) {
		return whole
	}
	u := s.nested[index].Use
	if !answer.isOutput() {
		return u
	}
	out := answer.scriptOutput()
	outcomes, _ := s.attribute(out.parts, out.completed)
	switch t := outcomes[index]; {
	case u.Step == replay.EditStep && out.failure != "":
		u.Fail(out.failure, true)
	case u.Step == replay.EditStep:
	case out.unclear: // a poll that was made outside any script
		answer.outcome().complete(u)
	case answer.CallID != call.CallID:
		u.Printed = merged(out.parts).output
	case t != nil:
		t.complete(u)
	default:
		u.Printed = out.failure
	}
	return u
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	if step.Tool != "" || first.JSON == nil {
		return useAt(first, result).Body()
	}
	p := payloadOf(first)
	_, prose := p.said()
	if p.Item != nil {
		return replay.Body{Text: cmp.Or(prose, p.Item.Text+rawjson.String(p.Item.Message))}
	}
	return replay.Body{Text: cmp.Or(prose, messageOf(p.Error))}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return useAt(first, result).Changes
}
