package fold

import (
	"slices"
	"strconv"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A todoList is the list of one agent, which it writes whole each time.
type todoList struct {
	items []*task
	ids   int // how many it has given out
}

// replaceTodos applies a write. Items have no ids, so they are matched by subject.
func (b *Builder) replaceTodos(agent int32, written []event.Task) {
	s := &b.tasks
	list := s.todos[agent]
	if list == nil {
		list = &todoList{}
		s.todos[agent] = list
	}
	unmatched := make(map[string][]*task, len(list.items))
	for _, t := range list.items {
		unmatched[t.Subject] = append(unmatched[t.Subject], t)
	}
	items := make([]*task, len(written))
	for i := range written {
		w := &written[i]
		if same := unmatched[*w.Subject]; len(same) > 0 {
			// Of twins, an open item goes on from an open one.
			nearest := same[:min(len(same), 16)]
			if twin := slices.IndexFunc(nearest, (*task).Open); twin > 0 && w.Status != replay.Completed {
				same[0], same[twin] = same[twin], same[0]
			}
			items[i], unmatched[*w.Subject] = same[0], same[1:]
		} else {
			list.ids++
			items[i] = s.add(strconv.Itoa(list.ids), b.clock)
			if agent > 0 {
				items[i].List = b.agents.list[agent-1].ID
			}
		}
		t := s.edit(items[i])
		t.setText(w)
		t.Status, t.Order = w.Status, i+1
	}
	for _, t := range list.items {
		if t.before == nil && t.Status.Settled() {
			s.remove(t, replay.Cleared)
		} else if t.before == nil {
			s.remove(t, replay.Deleted)
		}
	}
	list.items = items
}

// completedBy returns the first open item that a write would complete, if any.
func (l *todoList) completedBy(written []event.Task) *task {
	if l == nil {
		return nil
	}
	done := map[string]bool{}
	for _, w := range written {
		done[*w.Subject] = w.Status == replay.Completed
	}
	if i := slices.IndexFunc(l.items, func(t *task) bool { return t.Open() && done[t.Subject] }); i >= 0 {
		return l.items[i]
	}
	return nil
}

// clearTodos clears the main agent's list.
func (b *Builder) clearTodos() {
	if list := b.tasks.todos[0]; list != nil {
		for _, t := range list.items {
			b.tasks.remove(t, replay.Cleared)
		}
		list.items = nil
	}
}

// describeWrite names what a write did most to the point, and counts the rest.
func (b *Builder) describeWrite() string {
	var added, moved []*task
	for _, t := range b.tasks.edited {
		if t.before.Status == "" {
			added = append(added, t)
		} else if t.before.Status != t.Status || t.Removed != "" {
			moved = append(moved, t)
		}
	}
	if len(added) > 1 {
		return "Planned " + text.Count(len(added), "task")
	}
	changed := append(moved, added...)
	if len(changed) == 0 {
		return "Wrote the list again"
	}
	lead := changed[max(0, slices.IndexFunc(changed, func(t *task) bool {
		return t.Open() && t.Status == replay.InProgress
	}))]
	title := replay.Describe(lead.before, &lead.State)
	var completed []string
	for _, t := range changed {
		if t != lead && t.Status == replay.Completed && t.Removed == "" {
			completed = append(completed, t.Key)
		}
	}
	if completed != nil {
		title = "Completed " + replay.References(completed) + " · " + title
	}
	if others := len(changed) - 1 - len(completed); others > 0 {
		title += " · " + text.Count(others, "more change")
	}
	return title
}
