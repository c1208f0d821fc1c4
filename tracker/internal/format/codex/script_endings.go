package codex

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// A scriptEnding gives a script's calls their results, in order.
type scriptEnding struct {
	*reader
	run      *scriptRun
	out      scriptOutput
	outcomes map[int]*told
	whole    bool // the output has no other results

	explained bool // the script's failure is that of one of its steps
	unclear   bool // it may have done more than they show
}

func (r *reader) finishScript(s *scriptRun, out scriptOutput) {
	e := &scriptEnding{reader: r, run: s, out: out, unclear: out.unclear}
	e.outcomes, e.whole = s.attribute(s.parts, out.completed)
	for i := range s.nested {
		if n := &s.nested[i]; n.Step == replay.EditStep && !n.done && !e.patch(i) {
			break
		} else if n.Step == replay.CommandStep {
			e.command(i)
		} else if n.isPolled {
			e.poll(i)
		} else if n.Step == replay.AgentStep && !s.spawnRecorded && n.sure && out.completed {
			e.unclear = true
		}
	}
	if e.unclear || !e.whole && !r.thread.itemized || out.failure != "" && !e.explained {
		r.showScript(s)
	}
	if s.shown && (out.completed || out.failure != "" || e.unclear) {
		s.use.Unclear = e.unclear
		if out.failure != "" && !s.wrotePlanBefore(out.failure) {
			s.use.Fail(out.failure, false)
		}
		r.Answered(s.use.ID, func(*event.Call) *format.Use { return s.use })
	}
}

// wrotePlanBefore reports whether a script wrote its plan first, and then failed at something else.
func (s *scriptRun) wrotePlanBefore(failure string) bool {
	isPlan := func(n nestedCall) bool { return n.Step == replay.TaskStep }
	return len(s.nested) > 1 && isPlan(s.nested[0]) && !slices.ContainsFunc(s.nested[1:], isPlan) &&
		!strings.Contains(failure, "failed to parse") && !strings.Contains(failure, "update_plan")
}

// patch takes one that has no record, and reports whether the script went on after it.
func (e *scriptEnding) patch(i int) (wentOn bool) {
	n := &e.run.nested[i]
	isOfPatch := func(message string) bool { return strings.Contains(message, "patch") && isRefusal(message) }
	caught := slices.IndexFunc(e.run.parts, isOfPatch)
	switch {
	case !n.sure:
		return true
	case isOfPatch(e.out.failure) && n.spelled:
		n.Fail(e.out.failure, true)
		e.explained = true
	case !e.out.completed:
		return false
	case caught >= 0:
		n.Fail(e.run.parts[caught], true)
	case !n.spelled:
		e.unclear = true
		return true
	}
	e.showNested(e.run, i)
	e.Answered(n.ID, func(*event.Call) *format.Use { return n.Use })
	return e.out.completed
}

func (e *scriptEnding) command(i int) {
	n, t := &e.run.nested[i], e.outcomes[i]
	if !n.done && n.isPlainCommand() && (e.out.completed || t != nil || !e.thread.itemized) {
		e.showNested(e.run, i)
	}
	switch {
	case !n.done:
		neverBegan := strings.HasPrefix(e.out.failure, "SyntaxError")
		hasEnded := t != nil && t.exit != nil
		e.unclear = e.unclear || !neverBegan && (!e.thread.itemized || hasEnded && !e.run.commandRecorded)
	case !slices.Contains(e.open, n.command): // it had a record
	case t != nil && (t.exit != nil || t.session != "" || !e.thread.itemized):
		e.at(e.run.places[t.part], func() { e.progress(n.command, t.outcome) })
	case e.out.failure != "" && (e.thread.itemized || e.isRefused()):
		if e.explained {
			n.Cancelled = true
		}
		e.explained = true
		e.close(n.ID)
		n.Fail(e.out.failure, true)
		e.Answered(n.ID, func(*event.Call) *format.Use { return n.Use })
	case !e.thread.itemized && (e.out.completed || e.out.failure != ""):
		e.progress(n.command, outcome{ran: true, cut: true, unclear: !e.whole})
	} // otherwise it is still running, and its record may yet come
}

// isRefused reports whether the script failed because its one command without a result was not allowed to run.
func (e *scriptEnding) isRefused() bool {
	without := 0
	for i, n := range e.run.nested {
		if n.isWork() && e.outcomes[i] == nil && (!n.done || n.command != nil) {
			without++
		}
	}
	return without == 1 && isRefusal(e.out.failure) && !strings.Contains(e.out.failure, "patch")
}

func (e *scriptEnding) poll(i int) {
	in, t := argumentsOf(e.run.nested[i].Use), e.outcomes[i]
	c := e.running(rawjson.String(in.Session))
	switch {
	case t != nil && c != nil && (t.exit != nil || t.session != "" || !e.thread.itemized):
		e.at(e.run.places[t.part], func() { e.polled(c, t.outcome, in.Chars) })
	case t != nil && c == nil && !e.thread.itemized:
		e.showScript(e.run) // so that the output can be read
	}
}
