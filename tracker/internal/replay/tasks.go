package replay

import json "github.com/goccy/go-json"

// Status is how far a task has come.
type Status string

const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
	Cancelled  Status = "cancelled"
)

// Valid reports whether s is one of the statuses.
func (s Status) Valid() bool { return s == Pending || s == InProgress || s.Settled() }

// Settled reports whether no more work is expected.
func (s Status) Settled() bool { return s == Completed || s == Cancelled }

// Removal is how a task left its list.
type Removal string

const (
	Deleted Removal = "deleted"
	Cleared Removal = "cleared"
)

// Metadata holds a task's free-form values as they were written.
type Metadata = map[string]json.RawMessage

// A Task is one task's whole history.
type Task struct {
	Key       string     `json:"key"`
	ID        string     `json:"id"`
	List      string     `json:"list,omitempty"` // the subagent whose own list holds it
	Revisions []Revision `json:"revisions"`
	Work      *Work      `json:"work,omitempty"`
}

// A Revision is a change to a task. Status and Removed always hold; any other
// field that is nil is unchanged.
type Revision struct {
	Step        int       `json:"step"`
	Status      Status    `json:"status"`
	Removed     Removal   `json:"removed,omitempty"`
	Subject     *string   `json:"subject,omitempty"`
	Description *string   `json:"description,omitempty"`
	ActiveForm  *string   `json:"activeForm,omitempty"`
	Owner       *string   `json:"owner,omitempty"`
	Blocks      *[]string `json:"blocks,omitempty"` // keys
	BlockedBy   *[]string `json:"blockedBy,omitempty"`
	Metadata    *Metadata `json:"metadata,omitempty"`
	// MetadataPatch takes the place of Metadata once that has many keys.
	// It holds those that changed, with null for one that is gone.
	MetadataPatch *Metadata `json:"metadataPatch,omitempty"`
	Order         int       `json:"order,omitempty"` // place in a list that is written whole, from 1; 0 is unchanged
}

// A Span is a range of steps, first and last included.
type Span [2]int

// Work is what happened in some spans of steps. It is attributed by time alone.
type Work struct {
	Spans []Span `json:"spans,omitempty"`
	// Inferred marks a task that was never started. Its span runs from the
	// previous completion.
	Inferred bool `json:"inferred,omitempty"`
	// Together counts the other tasks that were completed at the same time as one that was never started.
	// It then has no span.
	Together   int   `json:"together,omitempty"`
	Files      int   `json:"files,omitempty"`
	Added      int   `json:"added,omitempty"`
	Removed    int   `json:"removed,omitempty"`
	Commands   int   `json:"commands,omitempty"`
	Failures   int   `json:"failures,omitempty"`
	Subagents  int   `json:"subagents,omitempty"`
	Shared     int   `json:"shared,omitempty"` // edits and commands that another task has too
	Tokens     int   `json:"tokens,omitempty"`
	DurationMS int64 `json:"durationMs,omitempty"`
	// Elsewhere counts the files of code that were changed outside the project, and so are not among Files.
	Elsewhere int `json:"elsewhere,omitempty"`
	// Uncounted is set where Files, Added and Removed are not known.
	Uncounted bool `json:"uncounted,omitempty"`
	// Tests is how they stood when the task was completed.
	Tests *Verdict `json:"tests,omitempty"`
}
