package claude

import (
	"bytes"
	"strings"
	"unsafe"

	json "github.com/goccy/go-json"
)

// A record's strings are decoded without copying, so they point into a buffer
// that the next record overwrites. Most are only compared or hashed. Those that
// events keep are copied here, and most of those repeat and need no new copy.

// buffers are memory that one record after another is decoded into, which saves
// most allocation. They are empty, and a RawMessage appends to its own.
type buffers struct {
	blocks                 [2]block
	structured             structured
	content, result, plain []byte
}

// reclaim takes back a buffer that was lent to a field, which is nil if the record lacked it.
func reclaim(buffer *[]byte, field *json.RawMessage) {
	const worthKeeping = 1 << 20
	if len(*field) == 0 {
		*field = nil
	} else if cap(*field) <= worthKeeping {
		*buffer = (*field)[:0]
	}
}

// lastSeen holds a copy of each repeating field's latest value.
type lastSeen struct {
	session, agent, call, turn, model, tool string
}

// intern makes each field that has a value point to a lasting copy of it.
func intern(last *string, fields ...*string) {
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

// detach replaces the strings of a record that events keep with copies.
func (last *lastSeen) detach(r *record) {
	intern(&last.session, &r.Session, &r.SavedSession)
	intern(&last.agent, &r.AgentID, &r.SavedAgentID, &r.Data.AgentID)
	intern(&last.call, &r.ParentCall, &r.ProgressParent)
	if r.IsSidechain {
		r.UUID, r.ParentUUID = strings.Clone(r.UUID), strings.Clone(r.ParentUUID)
	}
	e := r.conversation()
	if e == nil {
		return
	}
	intern(&last.turn, &e.Message.ID)
	intern(&last.model, &e.Message.Model)
	for i := range e.Message.Content {
		b := &e.Message.Content[i]
		intern(&last.tool, &b.Name)
		b.ID, b.CallID, b.Text = strings.Clone(b.ID), strings.Clone(b.CallID), strings.Clone(b.Text)
	}
	if s := e.structured(); s != nil {
		s.Error, s.AgentID = strings.Clone(s.Error), strings.Clone(s.AgentID)
	}
}

// Keep copies what is otherwise only read before the next record.
func (a *answer) Keep() (size int) {
	a.content = bytes.Clone(a.content)
	size = len(a.content)
	s := new(*a.said())
	a.structured = s
	keep := func(field *string) {
		*field = strings.Clone(*field)
		size += int(unsafe.Sizeof(*field)) + len(*field)
	}
	if len(s.Patch) > 0 {
		s.Original = "" // which only stands in for a patch
	}
	texts := []*string{
		&s.Type, &s.Status, &s.RunID, &s.StoppedID, &s.OldCell, &s.Original, &s.ExitMeaning, &s.Stale, &s.Team,
		&s.StatusChange.From, &s.StatusChange.To,
	}
	for _, field := range texts {
		keep(field)
	}
	for i := range s.UpdatedFields {
		keep(&s.UpdatedFields[i])
	}
	for _, h := range s.Patch {
		size += int(unsafe.Sizeof(h))
		for i := range h.Lines {
			keep(&h.Lines[i])
		}
	}
	size += len(s.Answers) + len(s.Annotations)
	return size + len(s.Error) + len(s.Task) + len(s.Tasks) + len(s.NewTodos) + len(s.ShellDiff)
}
