package fold

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// taskCall applies an answered task call, and returns its step.
func (b *Builder) taskCall(c *call, res *event.Result) int {
	change, s := res.Change, &b.tasks
	step := replay.Step{Kind: replay.TaskStep, Tool: c.Tool, Fault: res.Fault}
	named := s.latest[change.Task.ID]
	seen := unseen
	switch {
	case res.Fault != "" || change.NotFound:
		step.Title = b.failedCall(c, res, named)
	case change.Op == event.Create:
		named = b.create(&change.Task, c)
		step.Title = "Created " + named.Label()
		seen = only(named, "")
	case change.Op == event.Update:
		named = b.update(change, c)
		step.Title = replay.Describe(named.before, &named.State)
		if res.Reason != "" {
			step.Title += " (" + res.Reason + ")"
		}
		if !change.Confirms {
			seen = only(named, change.From)
		}
	case change.Op == event.Get:
		b.snapshot([]event.Task{change.Task}, c.clock, b.calls.updating(c), false)
		if named, step.Title = s.latest[change.Task.ID], "Looked up #"+change.Task.ID; named != nil {
			step.Title = "Looked up " + named.Label()
		}
	case change.Op == event.List:
		b.snapshot(change.Tasks, c.clock, b.calls.updating(c), true)
		step.Title = "Listed " + text.Count(len(change.Tasks), "task") + b.corrections()
	case change.Op == event.Replace:
		step.Title = b.writeList(c.agent, change)
		if res.Reason != "" {
			step.Title += " (" + res.Reason + ")"
		}
		seen = func(*task) (replay.Status, bool) { return "", true }
	case change.Op == event.Unread:
		step.Title = change.Cause
		b.doubtList(true)
	case change.Op == event.NewList:
		s.startList(b.clock)
		step.Title = change.Cause + b.corrections()
	}
	if named != nil {
		step.Task = named.Key
	}
	b.commit(facts.Move{CalledAt: c.calledAt, Turn: c.turnNumber(), Agent: c.agent}, seen)
	return b.addStep(c.origin, step)
}

func unseen(*task) (replay.Status, bool) { return "", false }

func only(named *task, from replay.Status) func(*task) (replay.Status, bool) {
	return func(t *task) (replay.Status, bool) { return from, t == named }
}

// failedCall records a refusal, or a look-up that found nothing, and returns its title.
func (b *Builder) failedCall(c *call, res *event.Result, named *task) string {
	change := res.Change
	// A task that was made while the call was in flight is not the one it missed.
	vanished := change.NotFound && named != nil && named.Removed == "" && named.answered < c.clock
	if vanished {
		b.tasks.remove(named, replay.Cleared)
		named.answered = b.clock
	}
	if res.Fault == "" {
		return "Looked up #" + change.Task.ID + ": not found"
	}
	refusal := facts.Refusal{
		Step: len(b.steps) + 1, Tool: c.Tool, ID: change.Task.ID, Reason: b.Shorten(res.Reason),
		Completion: change.Op == event.Update && change.Task.Status == replay.Completed,
		Cancelled:  res.Cancelled, NewList: change.Op == event.NewList, Missed: vanished && !named.Status.Settled(),
	}
	if change.Op == event.Replace {
		named = b.tasks.todos[ownerOf(change, c.agent)].completedBy(change.Tasks)
		refusal.Completion = named != nil
	}
	if named != nil {
		refusal.Task = named.Key
	}
	b.facts.Refusals = append(b.facts.Refusals, refusal)
	if named == nil && change.Task.ID != "" {
		return "Refused: " + res.Reason + " (#" + change.Task.ID + ")"
	}
	return "Refused: " + res.Reason
}

func (b *Builder) create(fields *event.Task, c *call) *task {
	s := &b.tasks
	if s.created[fields.ID] {
		s.restart(c, fields.ID)
	}
	// A snapshot or update can show a task while its create is in flight. One
	// that was known before that is an older task with the same id.
	if t := s.current[fields.ID]; t != nil && t.known < c.clock {
		s.remove(t, replay.Cleared)
	}
	t := s.edit(s.shared(fields.ID, b.clock))
	t.setText(fields)
	t.MergeMetadata(fields.Metadata)
	s.connectAll(t, fields)
	s.created[t.ID], t.answered, t.asked = true, b.clock, c.clock
	return t
}

func (b *Builder) update(change *event.Change, c *call) *task {
	s, fields := &b.tasks, &change.Task
	t := s.edit(s.shared(fields.ID, b.clock))
	t.answered = b.clock
	if change.Delete {
		t.Status = cmp.Or(change.From, t.Status)
		s.remove(t, replay.Deleted)
		return t
	}
	if t.overtook(change, c) {
		b.facts.Moves = append(b.facts.Moves, facts.Move{
			Task: t.Key, Step: len(b.steps) + 1, CalledAt: c.calledAt, Turn: c.turnNumber(), Agent: c.agent,
			From: change.From, To: fields.Status, Seen: true, Late: true,
		})
	} else if fields.Status != "" {
		t.Status, t.lastCall = fields.Status, c.clock
	}
	t.setText(fields)
	t.MergeMetadata(fields.Metadata)
	s.connectAll(t, fields)
	return t
}

// overtook reports whether the task has already moved on from the status that
// this result reports: two calls of one turn whose results came out swapped.
func (t *task) overtook(change *event.Change, c *call) bool {
	last := &t.lastMove
	return last.Seen && last.Turn == c.turnNumber() && t.lastCall > c.clock &&
		change.From != "" && change.From != t.Status && last.From == change.Task.Status
}

func (t *task) setText(fields *event.Task) {
	replay.Patch(&t.Subject, fields.Subject)
	replay.Patch(&t.Description, fields.Description)
	replay.Patch(&t.ActiveForm, fields.ActiveForm)
	replay.Patch(&t.Owner, fields.Owner)
}

func (s *tasks) connectAll(t *task, fields *event.Task) {
	for _, id := range fields.Blocks {
		s.connect(t, s.current[id])
	}
	for _, id := range fields.BlockedBy {
		s.connect(s.current[id], t)
	}
}

// snapshot corrects the shared list from tasks as they stood at some time
// after the clock asked. If whole, they are the entire list. It is stale for a
// task whose own result came since, or is about to come.
func (b *Builder) snapshot(entries []event.Task, asked int, updating []string, whole bool) {
	s := &b.tasks
	if asked < s.began {
		return
	}
	stale := func(t *task) bool { return t.answered > asked || slices.Contains(updating, t.ID) }
	listed := make(map[string]bool, len(entries))
	var fresh []*event.Task
	for i := range entries {
		e := &entries[i]
		listed[e.ID] = true
		if t := s.latest[e.ID]; t != nil && stale(t) {
			continue
		}
		t := s.edit(s.shared(e.ID, b.clock))
		t.Status = cmp.Or(e.Status, t.Status)
		t.setText(e)
		if e.Refine != nil {
			t.setText(new(e.Refine(t.Subject)))
		}
		if e.Metadata != nil {
			t.SetMetadata(e.Metadata)
		}
		fresh = append(fresh, e)
	}
	if whole {
		s.clearWhere(func(t *task) bool { return !listed[t.ID] && !t.Internal() && !stale(t) })
	}
	for _, e := range fresh {
		s.connectAll(s.current[e.ID], e)
	}
}

func (b *Builder) reminded(e *event.Event) {
	if e.Change.Op == event.Replace {
		b.replaceTodos(0, e.Change)
	} else {
		b.snapshot(e.Change.Tasks, b.clock, nil, true)
	}
	title := cmp.Or(e.Change.Cause, "Reminder of the list") + b.corrections()
	if b.commit(facts.Move{CalledAt: len(b.steps)}, unseen) > 0 {
		b.addStep(b.originOf(e), replay.Step{Kind: replay.TaskStep, Title: title})
	}
}

func (b *Builder) reset(e *event.Event) {
	b.tasks.startList(b.clock)
	b.clearTodos()
	title := "Conversation cleared" + b.corrections()
	b.commit(facts.Move{CalledAt: len(b.steps)}, unseen)
	b.addStep(b.originOf(e), replay.Step{Kind: replay.TaskStep, Title: title})
}

// corrections sums up the edits that a step made in passing: ": 2 new, 1 cleared".
func (b *Builder) corrections() string {
	var added, changed, cleared int
	for _, t := range b.tasks.edited {
		if _, differs := replay.Diff(t.before, &t.State); t.Removed != "" {
			cleared++
		} else if t.before.Status == "" {
			added++
		} else if differs {
			changed++
		}
	}
	var parts []string
	for i, n := range [...]int{added, changed, cleared} {
		if n > 0 {
			parts = append(parts, fmt.Sprint(n, " ", [...]string{"new", "changed", "cleared"}[i]))
		}
	}
	if parts == nil {
		return ""
	}
	return ": " + strings.Join(parts, ", ")
}
