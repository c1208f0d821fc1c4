package replay

import (
	"bytes"
	"cmp"
	"maps"
	"slices"
	"strings"

	json "github.com/goccy/go-json"
)

// A State is a task at one step. Its JSON is an entry of `tasks --json`.
type State struct {
	// Key is unique in the run. Ids repeat when a new list starts, so a second task "3" has the key "3~2".
	Key         string   `json:"key"`
	ID          string   `json:"id"`
	Subject     string   `json:"subject,omitempty"`
	Description string   `json:"description,omitempty"`
	ActiveForm  string   `json:"activeForm,omitempty"` // the text to show while the task is in progress
	Status      Status   `json:"status"`
	Owner       string   `json:"owner,omitempty"`
	Blocks      []string `json:"blocks,omitempty"`
	BlockedBy   []string `json:"blockedBy,omitempty"`
	Metadata    Metadata `json:"metadata,omitempty"`
	Removed     Removal  `json:"removed,omitempty"` // set once the task has left its list
	List        string   `json:"list,omitempty"`    // the subagent whose own list holds it
	Order       int      `json:"-"`
	// Patched is the latest change to a large Metadata.
	// Once it is set, the map is this state's own and changes in place.
	Patched *Metadata `json:"-"`
}

// Internal reports whether the task is its agent's own bookkeeping, which the
// Replay marks with the metadata key _internal.
func (s *State) Internal() bool {
	switch string(s.Metadata["_internal"]) {
	case "", "false", "null", "0", `""`:
		return false
	}
	return true
}

// Open reports whether the task is on its list, and neither completed nor cancelled.
func (s *State) Open() bool { return s.Removed == "" && !s.Status.Settled() }

// Counts reports whether the task is part of "4 of 5 done". Finished work
// counts however it left the list; a task that was called off does not.
func (s *State) Counts() bool {
	return s.List == "" && !s.Internal() && s.Status != Cancelled && (s.Removed != Deleted || s.Status == Completed)
}

// Apply brings the state up to a revision.
func (s *State) Apply(r *Revision) {
	s.Status, s.Removed = r.Status, r.Removed
	s.Order = cmp.Or(r.Order, s.Order)
	Patch(&s.Subject, r.Subject)
	Patch(&s.Description, r.Description)
	Patch(&s.ActiveForm, r.ActiveForm)
	Patch(&s.Owner, r.Owner)
	Patch(&s.Blocks, r.Blocks)
	Patch(&s.BlockedBy, r.BlockedBy)
	if r.Metadata != nil {
		s.SetMetadata(*r.Metadata)
	} else if r.MetadataPatch != nil {
		s.MergeMetadata(*r.MetadataPatch)
	}
}

// largeMetadata is the number of keys above which a copy for each revision costs too much.
const largeMetadata = 100

// SetMetadata replaces the metadata with a map that others may share.
func (s *State) SetMetadata(all Metadata) { s.Metadata, s.Patched = all, nil }

// MergeMetadata sets some keys, and deletes those that are null.
func (s *State) MergeMetadata(patch Metadata) {
	if len(patch) == 0 {
		return
	}
	large := s.Patched != nil || len(s.Metadata) > largeMetadata
	if s.Patched == nil {
		own := make(Metadata, len(s.Metadata))
		maps.Copy(own, s.Metadata)
		s.Metadata = own
	}
	changed := Metadata{}
	for key, value := range patch {
		old, had := s.Metadata[key]
		if string(value) != "null" && !bytes.Equal(old, value) {
			s.Metadata[key], changed[key] = value, value
		} else if string(value) == "null" && had {
			delete(s.Metadata, key)
			changed[key] = value
		}
	}
	if large {
		s.Patched = &changed
	}
}

// Patch sets a field to a value, if one is given.
func Patch[T any](field, value *T) {
	if value != nil {
		*field = *value
	}
}

// Diff returns the revision that turns before into after, and whether they differ.
func Diff(before, after *State) (Revision, bool) {
	r := Revision{Status: after.Status, Removed: after.Removed}
	unchanged := r
	r.Subject = changedText(before.Subject, after.Subject)
	r.Description = changedText(before.Description, after.Description)
	r.ActiveForm = changedText(before.ActiveForm, after.ActiveForm)
	r.Owner = changedText(before.Owner, after.Owner)
	r.Blocks = changedKeys(before.Blocks, after.Blocks)
	r.BlockedBy = changedKeys(before.BlockedBy, after.BlockedBy)
	switch {
	case after.Patched != nil && after.Patched != before.Patched:
		if len(*after.Patched) > 0 {
			r.MetadataPatch = after.Patched
		}
	case after.Patched != nil:
	case !maps.EqualFunc(before.Metadata, after.Metadata, func(a, b json.RawMessage) bool { return bytes.Equal(a, b) }):
		r.Metadata = &Metadata{}
		maps.Copy(*r.Metadata, after.Metadata)
	}
	if before.Order != after.Order {
		r.Order = after.Order
	}
	return r, r != unchanged || before.Status != after.Status || before.Removed != after.Removed
}

func changedText(before, after string) *string {
	if before == after {
		return nil
	}
	return new(after)
}

func changedKeys(before, after []string) *[]string {
	if slices.Equal(before, after) {
		return nil
	}
	return new(append([]string{}, after...))
}

// At returns the task at a step, and whether it existed by then.
func (t *Task) At(step int) (State, bool) {
	s := State{Key: t.Key, ID: t.ID, List: t.List}
	for i := range t.Revisions {
		if t.Revisions[i].Step > step {
			break
		}
		s.Apply(&t.Revisions[i])
	}
	return s, s.Status != ""
}

// StatesAt returns every task that existed by a step, in display order.
func (r *Replay) StatesAt(step int) []State {
	states := make([]State, 0, len(r.Tasks))
	for i := range r.Tasks {
		if s, ok := r.Tasks[i].At(step); ok {
			states = append(states, s)
		}
	}
	SortForDisplay(states)
	return states
}

// SortForDisplay groups tasks by list, and puts the items of a list that is
// written whole in the order of the latest write.
func SortForDisplay(states []State) {
	place := func(s State) int {
		if s.Removed != "" {
			return 0
		}
		return s.Order
	}
	slices.SortStableFunc(states, func(a, b State) int {
		return cmp.Or(strings.Compare(a.List, b.List), cmp.Compare(place(a), place(b)))
	})
}

// WithIDs rewrites the tasks' dependencies from keys to ids, which is how
// `tasks --json` names them.
func WithIDs(states []State) []State {
	ids := make(map[string]string)
	for i := range states {
		if s := &states[i]; s.Key != s.ID {
			ids[s.Key] = s.ID
		}
	}
	rename := func(keys []string) []string {
		keys = slices.Clone(keys)
		for i, key := range keys {
			keys[i] = cmp.Or(ids[key], key)
		}
		return keys
	}
	for i := range states {
		states[i].Blocks, states[i].BlockedBy = rename(states[i].Blocks), rename(states[i].BlockedBy)
	}
	return states
}

// Progress counts the tasks that are done, in progress, and planned in all.
func Progress(states []State) (done, active, total int) {
	for i := range states {
		if s := &states[i]; s.Counts() {
			total++
			if s.Status == Completed {
				done++
			} else if s.Status == InProgress && s.Removed == "" {
				active++
			}
		}
	}
	return done, active, total
}
