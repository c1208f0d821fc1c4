package fold

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/text"
)

// taskCall applies an answered task call, and returns its step.
func (f *Folder) taskCall(c *call, res *event.Result) int {
	change, s := res.Change, &f.tasks
	step := replay.Step{Kind: replay.TaskStep, Tool: c.Tool, Fault: res.Fault}
	named := s.latest[change.Task.ID]
	seen := unseen
	switch {
	case res.Fault != "" || change.NotFound:
		step.Title = f.failedCall(c, res, named)
	case change.Op == event.Create:
		named = f.create(&change.Task, c)
		step.Title = "Created " + named.Label()
		seen = only(named, "")
	case change.Op == event.Update:
		named = f.update(change, c)
		step.Title = replay.Describe(named.before, &named.State)
		if res.Reason != "" {
			step.Title += " (" + res.Reason + ")"
		}
		if !change.Confirms {
			seen = only(named, change.From)
		}
	case change.Op == event.Get:
		f.snapshot([]event.Task{change.Task}, c.clock, f.calls.updating(c), false)
		if named, step.Title = s.latest[change.Task.ID], "Looked up #"+change.Task.ID; named != nil {
			step.Title = "Looked up " + named.Label()
		}
	case change.Op == event.List:
		f.snapshot(change.Tasks, c.clock, f.calls.updating(c), true)
		step.Title = "Listed " + text.Count(len(change.Tasks), "task") + f.corrections()
	case change.Op == event.Replace:
		f.replaceOwn(c.agent, change.Tasks)
		step.Title = f.describeWrite()
		seen = func(*task) (replay.Status, bool) { return "", true }
	case change.Op == event.NewList:
		s.startList(f.clock)
		step.Title = "Started a team, with a new list" + f.corrections()
	}
	if named != nil {
		step.Task = named.Key
	}
	f.commit(review.Move{CalledAt: c.calledAt, Turn: c.turnNumber(), Agent: c.agent}, seen)
	return f.addStep(c.origin, step)
}

func unseen(*task) (replay.Status, bool) { return "", false }

func only(named *task, from replay.Status) func(*task) (replay.Status, bool) {
	return func(t *task) (replay.Status, bool) { return from, t == named }
}

// failedCall records a refusal, or a look-up that found nothing, and returns its title.
func (f *Folder) failedCall(c *call, res *event.Result, named *task) string {
	change := res.Change
	// A task that was made while the call was in flight is not the one it missed.
	vanished := change.NotFound && named != nil && named.Removed == "" && named.answered < c.clock
	if vanished {
		f.tasks.remove(named, replay.Cleared)
		named.answered = f.clock
	}
	if res.Fault == "" {
		return "Looked up #" + change.Task.ID + ": not found"
	}
	refusal := review.Refusal{
		Step: len(f.steps) + 1, Tool: c.Tool, ID: change.Task.ID, Reason: f.title(res.Reason),
		Completion: change.Op == event.Update && change.Task.Status == replay.Completed,
	}
	if change.Op == event.Replace {
		named = f.tasks.own[c.agent].completedBy(change.Tasks)
		refusal.Completion = named != nil
	}
	if named != nil {
		refusal.Task = named.Key
	}
	// The task that vanished is the finding there, and a team is no task.
	if !(vanished && named.Status != replay.Completed) && change.Op != event.NewList {
		f.history.Refusals = append(f.history.Refusals, refusal)
	}
	if named == nil && change.Task.ID != "" {
		return "Refused: " + res.Reason + " (#" + change.Task.ID + ")"
	}
	return "Refused: " + res.Reason
}

func (f *Folder) create(fields *event.Task, c *call) *task {
	s := &f.tasks
	if s.created[fields.ID] {
		s.restart(c, fields.ID)
	}
	// A snapshot or update can show a task while its create is in flight. One
	// that was known before that is an older task with the same id.
	if t := s.current[fields.ID]; t != nil && t.known < c.clock {
		s.remove(t, replay.Cleared)
	}
	t := s.edit(s.shared(fields.ID, f.clock))
	t.setText(fields)
	t.mergeMetadata(fields.Metadata)
	s.created[t.ID], t.answered, t.asked = true, f.clock, c.clock
	return t
}

func (f *Folder) update(change *event.Change, c *call) *task {
	s, fields := &f.tasks, &change.Task
	t := s.edit(s.shared(fields.ID, f.clock))
	t.answered = f.clock
	if change.Delete {
		t.Status = cmp.Or(change.From, t.Status)
		s.remove(t, replay.Deleted)
		return t
	}
	if t.overtook(change, c) {
		f.history.Moves = append(f.history.Moves, review.Move{
			Task: t.Key, Step: len(f.steps) + 1, CalledAt: c.calledAt, Turn: c.turnNumber(), Agent: c.agent,
			From: change.From, To: fields.Status, Seen: true, Late: true,
		})
	} else if fields.Status != "" {
		t.Status, t.lastCall = fields.Status, c.clock
	}
	t.setText(fields)
	t.mergeMetadata(fields.Metadata)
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

func (t *task) mergeMetadata(patch replay.Metadata) {
	if len(patch) == 0 {
		return
	}
	merged := replay.Metadata{}
	maps.Copy(merged, t.Metadata)
	for key, value := range patch {
		if string(value) == "null" {
			delete(merged, key)
		} else {
			merged[key] = value
		}
	}
	t.Metadata = merged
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
func (f *Folder) snapshot(entries []event.Task, asked int, updating []string, whole bool) {
	s := &f.tasks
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
		t := s.edit(s.shared(e.ID, f.clock))
		t.Status = cmp.Or(e.Status, t.Status)
		t.setText(e)
		t.readListing(e.Listing)
		if e.Metadata != nil {
			t.Metadata = e.Metadata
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

// readListing takes what a text listing can be trusted for. Brackets at its end
// are an owner only if the subject is known to stop before them.
func (t *task) readListing(listing string) {
	if t.Subject == "" {
		t.Subject = listing
	} else if rest, ok := strings.CutPrefix(listing, t.Subject+" ("); ok && strings.HasSuffix(rest, ")") {
		t.Owner = strings.TrimSuffix(rest, ")")
	}
}

func (f *Folder) reminded(e *event.Event) {
	f.snapshot(e.Change.Tasks, f.clock, nil, true)
	title := "Reminder of the list" + f.corrections()
	if f.commit(review.Move{CalledAt: len(f.steps)}, unseen) > 0 {
		f.addStep(f.originOf(e), replay.Step{Kind: replay.TaskStep, Title: title})
	}
}

func (f *Folder) reset(e *event.Event) {
	f.tasks.startList(f.clock)
	f.clearOwn()
	title := "Conversation cleared" + f.corrections()
	f.commit(review.Move{CalledAt: len(f.steps)}, unseen)
	f.addStep(f.originOf(e), replay.Step{Kind: replay.TaskStep, Title: title})
}

// corrections sums up the edits that a step made in passing: ": 2 new, 1 cleared".
func (f *Folder) corrections() string {
	var added, changed, cleared int
	for _, t := range f.tasks.edited {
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
