package fold

import (
	"cmp"
	"math"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// Subagents whose steps are not in the input, and when they may have been at work.

// forever ends the work of a subagent that is not reported done.
const forever = math.MaxInt32

// shiftKey names a subagent by its call where that is known, since its id comes later.
func (a *agents) shiftKey(who event.Agent) event.Agent {
	if who.ID != "" && who.Call != "" && a.callOf[who.ID] == "" {
		a.callOf[who.ID] = who.Call
	}
	if call := cmp.Or(a.callOf[who.ID], who.Call); call != "" {
		return event.Agent{Call: call}
	}
	return event.Agent{ID: who.ID}
}

// delegated begins a shift: a time in which a subagent works beside its parent.
func (a *agents) delegated(who event.Agent, steps int) {
	key := a.shiftKey(who)
	if shifts := a.shifts[key]; shifts == nil || shifts[len(shifts)-1][1] != forever {
		a.shifts[key] = append(shifts, replay.Span{max(1, steps), forever})
	}
}

func (a *agents) reported(who event.Agent, steps int) {
	for _, key := range []event.Agent{a.shiftKey(who), {ID: who.ID}} {
		if shifts := a.shifts[key]; shifts != nil {
			last := &shifts[len(shifts)-1]
			last[1] = min(last[1], steps)
		}
	}
}

// missingSpawns returns, by their calls' ids, those of which the input has no step.
func (b *Builder) missingSpawns() map[string]*spawn {
	seen, unlinked := map[int]bool{}, 0
	for _, a := range b.agents.list {
		if seen[a.Step] = true; a.Step == 0 {
			unlinked++
		}
	}
	missing, elsewhere := map[string]*spawn{}, 0
	for id, s := range b.agents.spawns {
		isSeen := seen[s.step] || b.agents.byID[s.agentID] != 0 // several calls can set one subagent to work
		if !isSeen && !s.unrecorded && (s.unseen || s.keptIn != "") {
			if missing[id] = s; s.keptIn != "" {
				elsewhere++
			}
		}
	}
	// Subagents that could not be tied to their calls are taken to be those of these, if there are enough.
	for id, s := range missing {
		if s.keptIn != "" && unlinked >= elsewhere {
			delete(missing, id)
		}
	}
	return missing
}

// MissingSubagents counts the subagents whose own records are in files that
// were not given, and says where the first one's are, and its id if that is known.
func (b *Builder) MissingSubagents() (missing int, keptIn, id string) {
	first := forever
	for _, s := range b.missingSpawns() {
		if s.keptIn != "" {
			if missing++; s.step < first {
				first, keptIn, id = s.step, s.keptIn, s.agentID
			}
		}
	}
	for _, a := range b.agents.list {
		if a.Step == 0 {
			missing--
		}
	}
	return max(0, missing), keptIn, id
}

// unseenWork returns facts.Run.Unseen.
func (b *Builder) unseenWork() (spans []replay.Span) {
	for call, s := range b.missingSpawns() {
		spans = append(spans, replay.Span{s.step, cmp.Or(s.returnedAt, forever)})
		spans = append(spans, b.agents.shifts[event.Agent{Call: call}]...)
		spans = append(spans, b.agents.shifts[event.Agent{ID: s.agentID}]...)
	}
	slices.SortFunc(spans, func(a, b replay.Span) int { return cmp.Or(a[0]-b[0], a[1]-b[1]) })
	return spans
}
