package atif

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// A source is what a step was made from: a step or a call of the trajectory, and any result.
type source struct {
	dialect dialect
	// first and second are the places of the two, with the Blocks that the agent's reader gave them.
	first, second event.Place
	step          step
	call          call
}

func sourceOf(first, second format.Record) *source {
	s := &source{first: first.At, second: second.At}
	s.dialect, _ = splitBlock(cmp.Or(first.At, second.At).Block)
	_, s.first.Block = splitBlock(first.At.Block)
	_, s.second.Block = splitBlock(second.At.Block)
	rawjson.Decode(first.JSON, &s.step)
	if rawjson.Decode(first.JSON, &s.call); second.JSON != nil {
		s.call.result = &result{}
		rawjson.Decode(second.JSON, s.call.result)
	}
	return s
}

// restated returns the call and its result as an agent's own records.
func (s *source) restated(agent format.Restater) (first, second format.Record) {
	x := s.dialect.exchange(&s.call, cmp.Or(s.call.id(), "call"))
	if first = recordOf(agent.RestateCall(x), s.first); s.call.result != nil {
		x.ID = cmp.Or(s.call.result.CallID, x.ID) // which is another if a later call told the result
		second = recordOf(agent.RestateResult(x), s.second)
	}
	return first, second
}

// use is for an agent that has no reader.
func (s *source) use() *format.Use {
	if s.dialect != terminus {
		return useOf(&s.call)
	}
	keys := s.call.keystrokes()
	if typed := orderIn(s.step.text()).keystrokes; int(s.first.Block) < len(typed) {
		keys = typed[s.first.Block]
	}
	return typing(keys, screenOf(s.call.result.text()), int(s.second.Block))
}

func (f Format) Body(of *replay.Step, first, second format.Record) replay.Body {
	s := sourceOf(first, second)
	switch agent, words := f.agentOf(s.dialect), s.step.text(); {
	case of.Kind == replay.ThinkingStep:
		return replay.Body{Text: s.step.thinking()}
	case agent != nil && s.call.tool() != "":
		first, second = s.restated(agent)
		return agent.Body(of, first, second)
	case of.Tool != "":
		return s.use().Body()
	case agent != nil && of.Kind == replay.PromptStep && agent.RestatePrompt(words) != nil:
		return agent.Body(of, recordOf(agent.RestatePrompt(words), s.first), format.Record{})
	case s.dialect == terminus && of.Kind == replay.PromptStep:
		return replay.Body{Text: taskIn(words)}
	case s.dialect == terminus && of.Kind == replay.ReplyStep:
		return replay.Body{Text: orderIn(words).words}
	default:
		return replay.Body{Text: cmp.Or(words, s.call.lastWord())}
	}
}

func (f Format) Edits(of *replay.Step, first, second format.Record) []event.Edit {
	s := sourceOf(first, second)
	if agent := f.agentOf(s.dialect); agent != nil {
		first, second = s.restated(agent)
		isUnsure := func(e event.Edit) bool { return e.Op == event.Seen && dialects[s.dialect].hidesFailedReads }
		return slices.DeleteFunc(agent.Edits(of, first, second), isUnsure)
	}
	return s.use().Changes
}
