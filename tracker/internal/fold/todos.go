package fold

import (
	"cmp"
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
	// names has what each of the items is matched by in the next write.
	names []string
	byID  bool
}

// ownerOf returns the agent whose list a write is to.
func ownerOf(write *event.Change, writer int32) int32 {
	if write.ByID {
		return 0
	}
	return writer
}

// writeList applies a call that writes a whole list, and returns its title.
func (b *Builder) writeList(writer int32, write *event.Change) string {
	b.replaceTodos(ownerOf(write, writer), write)
	if write.Uncertain || write.Confirms || !write.ByID {
		b.doubtList(write.Uncertain)
	}
	return cmp.Or(b.describeWrite(), write.Cause, "Wrote the list again")
}

// mayHaveMissedChange takes the news that a record or a result is lost. Only a list that is written by id rests on all.
func (b *Builder) mayHaveMissedChange() {
	if list := b.tasks.todos[0]; list != nil && list.byID {
		b.doubtList(true)
	}
}

// doubtList notes whether the list is uncertain after the step that is being made.
func (b *Builder) doubtList(uncertain bool) {
	if uncertain {
		b.outcome.uncertainFrom = cmp.Or(b.outcome.uncertainFrom, len(b.steps)+1)
	} else {
		b.outcome.uncertainFrom = 0
	}
}

// replaceTodos applies a write. Its items are matched by subject, unless they keep their ids.
func (b *Builder) replaceTodos(agent int32, write *event.Change) {
	s, written := &b.tasks, write.Tasks
	list := s.todos[agent]
	if list == nil {
		list = &todoList{}
		s.todos[agent] = list
	}
	unmatched := make(map[string][]*task, len(list.items))
	for i, t := range list.items {
		unmatched[list.names[i]] = append(unmatched[list.names[i]], t)
	}
	items, names := make([]*task, len(written)), make([]string, len(written))
	for i := range written {
		w := &written[i]
		if names[i] = *w.Subject; write.ByID {
			names[i] = w.ID
		}
		if same := unmatched[names[i]]; len(same) > 0 {
			// Of twins, an open item goes on from an open one.
			nearest := same[:min(len(same), 16)]
			if twin := slices.IndexFunc(nearest, (*task).Open); twin > 0 && w.Status != replay.Completed {
				same[0], same[twin] = same[twin], same[0]
			}
			items[i], unmatched[names[i]] = same[0], same[1:]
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
	list.items, list.names, list.byID = items, names, write.ByID
	s.connectWritten(items, written)
}

// connectWritten adds the dependencies of a write, whose items name each other by the ids that they have in it.
func (s *tasks) connectWritten(items []*task, written []event.Task) {
	if !slices.ContainsFunc(written, func(w event.Task) bool { return w.BlockedBy != nil }) {
		return
	}
	byID := map[string]*task{}
	for i := range written {
		byID[written[i].ID] = items[i]
	}
	for i := range written {
		for _, id := range written[i].BlockedBy {
			s.connect(byID[id], items[i])
		}
	}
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

// describeWrite names what a write did most to the point, and counts the rest. It returns "" if the write did nothing.
func (b *Builder) describeWrite() string {
	var added, moved []*task
	for _, t := range b.tasks.edited {
		if t.before.Status == "" {
			added = append(added, t)
		} else if t.before.Status != t.Status || t.before.Subject != t.Subject || t.Removed != "" {
			moved = append(moved, t)
		}
	}
	if len(added) > 1 {
		return "Planned " + text.Count(len(added), "task")
	}
	changed := append(moved, added...)
	if len(changed) == 0 {
		return ""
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
