package fold

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// agents ties each subagent to the call that started it. Depending on the
// version, the link is in its records, a side file, the call's result, or
// only in the prompt that both share.
type agents struct {
	list     []replay.Agent
	turns    []*turn // the latest of each agent, the main one first
	byID     map[string]int32
	byCall   map[string]int32
	callOf   map[string]string // by agent id
	names    map[string]string // by agent id
	spawns   map[string]*spawn // by call id
	byPrompt map[string][]*spawn
	groups   map[string]*group
	shifts   map[event.Agent][]replay.Span // see delegated
}

type spawn struct {
	step int
	// returnedAt is the number of steps before the call's result, and 0 until that.
	returnedAt int
	agentID    string
	name       string
	keptIn     string // where its agent's records are, if that is in other files
	unseen     bool   // no file has them
	// unrecorded is set if it never began, or ran on another machine.
	unrecorded bool
}

// A group is the agents that one call started.
type group struct {
	step    int
	members []int32
}

func (a *agents) group(id string) *group {
	if a.groups[id] == nil {
		a.groups[id] = &group{}
	}
	return a.groups[id]
}

func newAgents() agents {
	return agents{
		turns: []*turn{nil}, byID: map[string]int32{}, byCall: map[string]int32{}, callOf: map[string]string{},
		names: map[string]string{}, spawns: map[string]*spawn{}, byPrompt: map[string][]*spawn{},
		groups: map[string]*group{}, shifts: map[event.Agent][]replay.Span{},
	}
}

// number returns the agent's number, counting from 1, or 0 for the main agent.
func (a *agents) number(who event.Agent) int32 {
	if who == (event.Agent{}) {
		return 0
	}
	call := cmp.Or(who.Call, a.callOf[who.ID])
	n := cmp.Or(a.byID[who.ID], a.byCall[call])
	if n == 0 {
		a.list = append(a.list, replay.Agent{ID: cmp.Or(who.ID, who.Call), Name: a.names[who.ID]})
		a.turns = append(a.turns, nil)
		if n = int32(len(a.list)); who.Group != "" {
			g := a.group(who.Group)
			g.members, a.list[n-1].Step = append(g.members, n), g.step
		}
	}
	if who.ID != "" {
		a.byID[who.ID] = n
	}
	if call != "" && a.byCall[call] == 0 {
		a.byCall[call] = n
		a.link(n, a.spawns[call])
	}
	return n
}

func (a *agents) link(n int32, s *spawn) {
	if n > 0 && s != nil {
		a.list[n-1].Step, a.list[n-1].Name = s.step, s.name
	}
}

func (a *agents) introduce(who event.Agent, name string) {
	a.callOf[who.ID], a.names[who.ID] = who.Call, name
}

func (a *agents) spawned(c *call, name string) {
	s := &spawn{step: c.step, name: name, keptIn: c.KeptIn, unseen: c.Unseen}
	a.spawns[c.ID] = s
	a.link(a.byCall[c.ID], s)
	if s.keptIn != "" {
		prompt := strings.Clone(text.Headline(c.Prompt))
		a.byPrompt[prompt] = append(a.byPrompt[prompt], s)
	}
}

// matchPrompt links an agent that has no better link to the earliest call with its
// prompt. A member of a group is named after its own.
func (a *agents) matchPrompt(who event.Agent, n int32, prompt string, shorten func(string) string) {
	switch waiting := a.byPrompt[prompt]; {
	case n == 0:
	case who.Group != "":
		a.list[n-1].Name = cmp.Or(a.list[n-1].Name, shorten(prompt))
	case a.list[n-1].Step == 0 && len(waiting) > 0:
		a.link(n, waiting[0])
		a.byPrompt[prompt] = waiting[1:]
	}
}

func (a *agents) returned(callID string, res *event.Result, steps int) {
	if s := a.spawns[callID]; s != nil {
		s.returnedAt, s.agentID, s.keptIn = steps, res.AgentID, cmp.Or(res.Location, s.keptIn)
		s.unrecorded = res.Fault == replay.Refused || (res.Fault != "" || res.Job != nil) && res.AgentID+res.Group == ""
		if res.Group != "" {
			g := a.group(res.Group)
			g.step = s.step
			for _, n := range g.members {
				a.list[n-1].Step = cmp.Or(a.list[n-1].Step, s.step)
			}
		}
		if res.AgentID != "" {
			a.callOf[res.AgentID] = callID
			a.link(a.byID[res.AgentID], s)
		}
	}
}
