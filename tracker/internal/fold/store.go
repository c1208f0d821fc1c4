package fold

import (
	"cmp"
	"maps"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// tasks is the store of every task. A step edits tasks, and commit turns the
// edits into revisions.
type tasks struct {
	all     []*task
	current map[string]*task // the shared list, by id
	byKey   map[string]*task
	latest  map[string]*task // the shared list's last task with each id, current or not
	uses    map[string]int   // how many tasks have had each id
	created map[string]bool  // ids that a create has returned in this list
	todos   map[int32]*todoList
	list    int // counts the shared lists
	began   int // clock when the shared list began
	edited  []*task
	befores []replay.State // of those, in memory that the next step uses again
	changes int            // counts revisions
}

type task struct {
	replay.State
	revisions []replay.Revision
	before    *replay.State // set while the current step is editing it
	list      int
	known     int // clock when it was first heard of
	asked     int // clock of the call that created it
	answered  int // clock of the latest result that named it
	lastMove  facts.Move
	lastCall  int // clock of the call behind lastMove
}

func newTasks() tasks {
	return tasks{
		current: map[string]*task{}, byKey: map[string]*task{}, latest: map[string]*task{},
		uses: map[string]int{}, created: map[string]bool{}, todos: map[int32]*todoList{},
	}
}

// usualRevisions are those of a task that is created, linked to another, started and completed.
const usualRevisions = 4

// add makes a pending task that is on no list yet.
func (s *tasks) add(id string, clock int) *task {
	id = strings.Clone(id)
	key := id
	for s.uses[id]++; s.byKey[key] != nil; {
		s.uses[id] = max(s.uses[id], 2)
		if key = id + "~" + strconv.Itoa(s.uses[id]); s.byKey[key] != nil {
			s.uses[id]++
		}
	}
	t := &task{State: replay.State{Key: key, ID: id}, list: s.list, known: clock}
	t.revisions = make([]replay.Revision, 0, usualRevisions)
	s.all, s.byKey[key] = append(s.all, t), t
	s.edit(t).Status = replay.Pending
	return t
}

// shared returns the current task with an id, adding it if it is unknown.
func (s *tasks) shared(id string, clock int) *task {
	t := s.current[id]
	if t == nil {
		t = s.add(id, clock)
		s.current[t.ID], s.latest[t.ID] = t, t
	}
	return t
}

// edit must precede any change to a task. Its slices are replaced or appended
// to, never written in place.
func (s *tasks) edit(t *task) *task {
	if t.before == nil {
		s.edited, s.befores = append(s.edited, t), append(s.befores, t.State)
		t.before = &s.befores[len(s.befores)-1]
	}
	return t
}

// maxEdges bounds one task's dependencies, each change to which copies them all.
const maxEdges = 1000

// connect stores a dependency on both tasks, if both exist.
func (s *tasks) connect(blocker, blocked *task) {
	if blocker == nil || blocked == nil || len(blocker.Blocks) >= maxEdges || len(blocked.BlockedBy) >= maxEdges {
		return
	}
	if !slices.Contains(blocker.Blocks, blocked.Key) {
		s.edit(blocker).Blocks = append(blocker.Blocks, blocked.Key)
		s.edit(blocked).BlockedBy = append(blocked.BlockedBy, blocker.Key)
	}
}

// remove takes a task and its dependencies off its list. It keeps its status.
func (s *tasks) remove(t *task, how replay.Removal) {
	without := func(keys []string) []string {
		return slices.DeleteFunc(slices.Clone(keys), func(key string) bool { return key == t.Key })
	}
	s.edit(t)
	for _, key := range t.Blocks {
		other := s.edit(s.byKey[key])
		other.BlockedBy = without(other.BlockedBy)
	}
	for _, key := range t.BlockedBy {
		other := s.edit(s.byKey[key])
		other.Blocks = without(other.Blocks)
	}
	t.Removed, t.Blocks, t.BlockedBy = how, nil, nil
	if s.current[t.ID] == t {
		delete(s.current, t.ID)
	}
}

// clearWhere clears tasks from the shared list, in a fixed order.
func (s *tasks) clearWhere(gone func(*task) bool) {
	var leaving []*task
	for _, t := range s.current {
		if gone(t) {
			leaving = append(leaving, t)
		}
	}
	slices.SortFunc(leaving, byPlace)
	for _, t := range leaving {
		s.remove(t, replay.Cleared)
	}
}

func (s *tasks) startList(clock int) {
	s.clearWhere(func(*task) bool { return true })
	s.list, s.began = s.list+1, clock
	s.created, s.latest = map[string]bool{}, map[string]*task{}
}

// restart begins the new list that a create's repeated id reveals. Tasks that
// were asked for after that create, but answered before it, are on the new list.
func (s *tasks) restart(c *call, id string) {
	var early []*task
	for _, t := range s.current {
		if t.asked > c.clock && t.ID != id {
			early = append(early, t)
			delete(s.current, t.ID)
		}
	}
	s.startList(c.clock)
	for _, t := range early {
		t.list, s.current[t.ID], s.latest[t.ID], s.created[t.ID] = s.list, t, t, true
	}
}

// byPlace orders tasks by list, then by id as a number. Ids that are long enough to be random go by age.
func byPlace(a, b *task) int {
	const random = 6 // characters
	if a.list == b.list && min(len(a.ID), len(b.ID)) >= random {
		return cmp.Or(a.known-b.known, len(a.ID)-len(b.ID), strings.Compare(a.ID, b.ID))
	}
	return cmp.Or(a.list-b.list, len(a.ID)-len(b.ID), strings.Compare(a.ID, b.ID), a.known-b.known)
}

func (s *tasks) sorted() []*task {
	if !slices.IsSortedFunc(s.all, byPlace) {
		slices.SortStableFunc(s.all, byPlace)
	}
	return s.all
}

func (s *tasks) histories() []replay.Task {
	histories := make([]replay.Task, len(s.all))
	for i, t := range s.sorted() {
		histories[i] = replay.Task{Key: t.Key, ID: t.ID, List: t.List, Revisions: t.revisions}
		// A reader that knows nothing of patches still ends with the right metadata.
		if t.Patched != nil {
			histories[i].Revisions = slices.Clone(t.revisions)
			histories[i].Revisions[len(t.revisions)-1].Metadata = new(maps.Clone(t.Metadata))
		}
	}
	return histories
}

// States returns every task as it stands now, in display order.
func (b *Builder) States() []replay.State {
	states := make([]replay.State, len(b.tasks.all))
	for i, t := range b.tasks.sorted() {
		states[i] = t.State
	}
	replay.SortForDisplay(states)
	return states
}

// Changes counts the changes to tasks so far.
func (b *Builder) Changes() int { return b.tasks.changes }

// commit records the edits as revisions at the next step, and returns how many
// tasks changed. cause describes the step; seen says whether it is a call that
// set a task's status itself, and from which.
func (b *Builder) commit(cause facts.Move, seen func(*task) (from replay.Status, ok bool)) (changed int) {
	cause.Step = len(b.steps) + 1
	for _, t := range b.tasks.edited {
		before := t.before
		t.before = nil
		r, differs := replay.Diff(before, &t.State)
		if !differs {
			continue
		}
		r.Step = cause.Step
		t.revisions = append(t.revisions, r)
		metadata := *cmp.Or(r.Metadata, r.MetadataPatch, new(replay.Metadata))
		b.weight += 1 + len(t.Blocks) + len(t.BlockedBy) + len(metadata)
		changed++
		if b.Watch != nil {
			b.Watch(replay.Change{Step: r.Step, List: t.List, Words: replay.Describe(before, &t.State)})
		}
		if before.Status != t.Status || before.Removed != t.Removed {
			move := cause
			move.Task, move.From, move.To, move.Removed = t.Key, before.Status, t.Status, t.Removed
			if from, ok := seen(t); ok {
				move.From, move.Seen = cmp.Or(from, move.From), true
			}
			t.lastMove = move
			b.facts.Moves = push(b.facts.Moves, move)
		}
	}
	b.tasks.edited, b.tasks.befores = b.tasks.edited[:0], b.tasks.befores[:0]
	b.tasks.changes += changed
	return changed
}
