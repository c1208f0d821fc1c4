package fold

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
)

// models follows which model each agent runs on. Some formats name it with every turn, and others when it changes.
type models struct {
	// agent is that of the latest event, and current its model. others has those of the agents before it.
	agent    event.Agent
	current  string
	others   map[event.Agent]string
	switches []facts.ModelSwitch
}

func (m *models) observe(e *event.Event) {
	if e.Agent != m.agent {
		m.others[m.agent] = m.current
		m.agent, m.current = e.Agent, m.others[e.Agent]
	}
	if e.Model != "" && e.Model != m.current {
		m.current = strings.Clone(e.Model)
	}
}

// made takes note of a step that the latest event made.
func (m *models) made(step int) {
	if n := len(m.switches); n == 0 || m.switches[n-1].Model != m.current {
		m.switches = append(m.switches, facts.ModelSwitch{Step: step, Model: m.current})
	}
}
