package pi

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/event"
)

// A tree is the entries of a saved session. Nothing marks the user's going back but an entry whose parent is not the
// entry before it. The files stay as the branch that was left had made them.
type tree struct {
	byID map[string]*entry
	// path leads from the root to the latest entry.
	path []*entry
}

type entry struct {
	id     string
	parent *entry
	depth  int
	next   string // the id of the entry after it in the file
	// list is the tasks as they stood here, which go back with the conversation. It is nil before the first.
	list *event.Change
}

// enter takes the next entry, and reports whether it is new.
func (r *reader) enter(id, parentID string) bool {
	t := &r.tree
	if t.byID == nil {
		t.byID = map[string]*entry{}
	} else if t.byID[id] != nil {
		return false
	}
	e := &entry{id: id, parent: t.byID[parentID]}
	if e.parent == nil && parentID != "" { // its record was lost, which is no jump
		e.parent = t.latest()
	}
	if t.latest() != nil {
		t.latest().next = id
	}
	if e.parent != t.latest() {
		r.jumpTo(e.parent)
	}
	if e.depth = len(t.path); e.parent != nil {
		e.list = e.parent.list
	}
	t.byID[id], t.path = e, append(t.path, e)
	r.Mark(id)
	return true
}

func (t *tree) latest() *entry {
	if len(t.path) == 0 {
		return nil
	}
	return t.path[len(t.path)-1]
}

// jumpTo makes an earlier entry the latest, or with nil goes back to before the first.
func (r *reader) jumpTo(target *entry) {
	t, listBefore := &r.tree, r.tree.latest().list
	shared, retaken := target, []*entry{}
	for shared != nil && (shared.depth >= len(t.path) || t.path[shared.depth] != shared) {
		shared, retaken = shared.parent, append(retaken, shared)
	}
	kept := 0
	if shared != nil {
		kept = shared.depth + 1
	}
	if kept < len(t.path) {
		r.RewindTo(t.path[kept].id, event.FilesKept)
	}
	slices.Reverse(retaken)
	t.path = append(t.path[:kept], retaken...)
	for _, e := range retaken {
		r.Retake(e.id, e.next)
	}

	if list := cmp.Or(target, &entry{}).list; list != listBefore {
		restored := *cmp.Or(list, &event.Change{Op: event.Replace})
		restored.Cause = "The list went back with the conversation"
		r.Send(event.Reminded, func(e *event.Event) { e.Change, e.At = &restored, event.Place{} })
	}
}

// keepList notes the list as the latest entry has left it.
func (r *reader) keepList(list *event.Change) {
	if latest := r.tree.latest(); latest != nil {
		latest.list = list
	}
}
