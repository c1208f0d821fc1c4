// Package tracker keeps the task list of a coding agent's run while its messages
// come in. It reads the Agent SDK, Claude Code and the other agents in
// docs/input.md, and applies a task call only once its result says that it went through.
package tracker

import (
	"bytes"
	"encoding/json"
	"io/fs"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/saved"
)

// A Task is one task as it is now. Its JSON is an entry of `taskreplay tasks --json`.
type Task struct {
	// Key is unique in the run. Ids repeat when a new list starts, so the
	// second task with the id "3" has the key "3~2".
	Key         string `json:"key"`
	ID          string `json:"id"`
	Subject     string `json:"subject,omitempty"`
	Description string `json:"description,omitempty"`
	// ActiveForm is the text to show while the task is in progress.
	ActiveForm string `json:"activeForm,omitempty"`
	// Status is "pending", "in_progress", "completed" or, for agents that have it, "cancelled".
	Status string `json:"status"`
	Owner  string `json:"owner,omitempty"`
	// Blocks and BlockedBy hold ids.
	Blocks    []string                   `json:"blocks,omitempty"`
	BlockedBy []string                   `json:"blockedBy,omitempty"`
	Metadata  map[string]json.RawMessage `json:"metadata,omitempty"`
	// Removed is "deleted" or "cleared" once the task has left its list.
	Removed string `json:"removed,omitempty"`
	// List names the subagent whose own TodoWrite list holds the task.
	List string `json:"list,omitempty"`
}

// A Job is a command, monitor or subagent that runs in the background.
type Job struct {
	ID          string `json:"id"`
	Description string `json:"description,omitempty"`
	// Status is "running", "completed", "failed" or "stopped".
	Status  string `json:"status"`
	Summary string `json:"summary,omitempty"`
}

// A Tracker follows one run. It is not safe for concurrent use.
type Tracker struct {
	live   run.Live
	closed bool
}

// New returns an empty Tracker. Close it when the run is over.
func New() *Tracker { return &Tracker{live: run.Live{Run: run.New(run.Options{})}} }

// Push takes one SDK message as JSON, and reports whether the list changed.
// A message that cannot be read is skipped, with a notice in the Replay.
func (t *Tracker) Push(message []byte) (changed bool) { return t.live.Push(message) }

// Write takes the next bytes of a transcript, cut anywhere. It skips what
// cannot be read, and fails only after Close.
func (t *Tracker) Write(p []byte) (int, error) {
	if t.closed {
		return 0, fs.ErrClosed
	}
	t.live.Write(p)
	return len(p), nil
}

// Tasks returns a copy of every task so far, removed ones included.
func (t *Tracker) Tasks() []Task {
	tasks := []Task{}
	for _, s := range replay.WithIDs(t.live.Tasks()) {
		task := Task{
			Key: s.Key, ID: s.ID, Subject: s.Subject, Description: s.Description, ActiveForm: s.ActiveForm,
			Status: string(s.Status), Owner: s.Owner, Blocks: s.Blocks, BlockedBy: s.BlockedBy,
			Removed: string(s.Removed), List: s.List,
		}
		if len(s.Metadata) > 0 {
			task.Metadata = make(map[string]json.RawMessage, len(s.Metadata))
		}
		for name, value := range s.Metadata {
			task.Metadata[name] = bytes.Clone(value)
		}
		tasks = append(tasks, task)
	}
	return tasks
}

// Jobs returns every background job so far.
func (t *Tracker) Jobs() []Job {
	jobs := []Job{}
	for _, j := range t.live.Jobs() {
		jobs = append(jobs, Job{ID: j.ID, Description: j.Description, Status: string(j.Status), Summary: j.Summary})
	}
	return jobs
}

// Replay returns the run so far as the JSON that docs/format.md describes, with
// its findings and notices. It has no step bodies, and is not redacted.
func (t *Tracker) Replay() ([]byte, error) { return saved.JSON(t.live.Replay()) }

// Close ends the input, so that Replay can tell what was left open. The error
// says why, if the input held no run. Tasks, Jobs and Replay still work afterwards.
func (t *Tracker) Close() error {
	t.closed = true
	return t.live.End()
}
