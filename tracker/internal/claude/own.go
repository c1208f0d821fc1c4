package claude

import (
	"strings"
	"unsafe"
)

// A record's strings are decoded without copying, so they point into a buffer
// that the next record overwrites. Most are only compared or hashed. Those that
// events keep are copied here, and most of those repeat and need no new copy.

// lastSeen holds a copy of each repeating field's latest value.
type lastSeen struct {
	agent, call, turn, model, tool string
}

// own makes each field that has a value point to a lasting copy of it.
func own(last *string, fields ...*string) {
	for _, field := range fields {
		if *field == "" {
			continue
		}
		if *field != *last {
			*last = strings.Clone(*field)
		}
		*field = *last
	}
}

func (last *lastSeen) own(r *record) {
	own(&last.agent, &r.AgentID, &r.SavedAgentID, &r.Data.AgentID)
	own(&last.call, &r.ParentCall, &r.ProgressParent)
	if r.IsSidechain {
		r.UUID, r.ParentUUID = strings.Clone(r.UUID), strings.Clone(r.ParentUUID)
	}
	e := r.conversation()
	if e == nil {
		return
	}
	own(&last.turn, &e.Message.ID)
	own(&last.model, &e.Message.Model)
	for i := range e.Message.Content {
		b := &e.Message.Content[i]
		own(&last.tool, &b.Name)
		b.ID, b.CallID, b.Text = strings.Clone(b.ID), strings.Clone(b.CallID), strings.Clone(b.Text)
	}
	if s := e.structured(); s != nil {
		s.Error, s.AgentID = strings.Clone(s.Error), strings.Clone(s.AgentID)
	}
}

// Keep copies the strings that are otherwise only compared.
func (a *answer) Keep() (size int) {
	size = len(a.content)
	s := a.structured
	if s == nil {
		return size
	}
	keep := func(field *string) {
		*field = strings.Clone(*field)
		size += int(unsafe.Sizeof(*field)) + len(*field)
	}
	keep(&s.Type)
	keep(&s.StatusChange.From)
	keep(&s.StatusChange.To)
	for i := range s.UpdatedFields {
		keep(&s.UpdatedFields[i])
	}
	for _, h := range s.Patch {
		size += int(unsafe.Sizeof(h))
		for i := range h.Lines {
			keep(&h.Lines[i])
		}
	}
	return size + len(s.Error) + len(s.Task) + len(s.Tasks) + len(s.NewTodos)
}
