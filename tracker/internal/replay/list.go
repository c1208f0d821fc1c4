package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/text"
)

// The look-ups here have twins in site/src/replay, because scrubbing makes no
// call into Go. site/tests/twins.spec.ts compares them at every step of every sample.

// The groups of the main list. A subagent's own list is a group named by its id.
const (
	CurrentGroup = "~current"
	ClearedGroup = "~cleared"
	DeletedGroup = "~deleted"
)

// A TaskGroup is part of the progress list.
type TaskGroup struct {
	Name    string
	Heading string // empty for the current tasks
	Rows    []Row
}

// A Row is a task as the progress list shows it at one step.
type Row struct {
	State
	Title string
	Notes []string
}

// ListAt returns the progress list at a step, without its empty groups.
func (r *Replay) ListAt(step int) []TaskGroup {
	states := r.StatesAt(step)
	open, work := make(map[string]bool, len(states)), make(map[string]*Work, len(states))
	for i := range states {
		open[states[i].Key] = states[i].Open()
	}
	for _, t := range r.Tasks {
		work[t.Key] = t.Work
	}
	rows := map[string][]Row{}
	for _, s := range states {
		row := Row{State: s, Title: cmp.Or(s.Subject, Wording.NoSubject), Notes: s.notes(open)}
		active := s.Status == InProgress && s.Removed == ""
		if active {
			row.Title = cmp.Or(s.ActiveForm, row.Title)
		}
		if evidence := work[s.Key].Evidence(step); evidence != "" && (!active || step >= len(r.Steps)) {
			row.Notes = append(row.Notes, evidence)
		}
		rows[s.group()] = append(rows[s.group()], row)
	}
	var groups []TaskGroup
	add := func(name, heading string) {
		if rows[name] != nil {
			groups = append(groups, TaskGroup{name, heading, rows[name]})
			delete(rows, name)
		}
	}
	for _, name := range []string{CurrentGroup, ClearedGroup, DeletedGroup} {
		add(name, Wording.Groups[name])
	}
	for i, a := range r.Agents {
		add(a.ID, fmt.Sprintf(Wording.SubagentList, cmp.Or(a.Name, "Subagent "+strconv.Itoa(i+1))))
	}
	return groups
}

func (s *State) group() string {
	switch {
	case s.List != "":
		return s.List
	case s.Removed == Cleared:
		return ClearedGroup
	case s.Removed == Deleted:
		return DeletedGroup
	}
	return CurrentGroup
}

func (s *State) notes(open map[string]bool) (notes []string) {
	if s.Status == Cancelled {
		notes = append(notes, s.Status.Words())
	} else if s.Removed != "" && s.Status != Completed {
		notes = append(notes, fmt.Sprintf(Wording.Was, s.Status.Words()))
	}
	if s.Internal() {
		notes = append(notes, Wording.Internal)
	}
	blockers := slices.DeleteFunc(slices.Clone(s.BlockedBy), func(key string) bool { return !open[key] })
	if s.Open() && len(blockers) > 0 {
		notes = append(notes, fmt.Sprintf(Wording.BlockedBy, References(blockers)))
	}
	if s.Owner != "" {
		notes = append(notes, fmt.Sprintf(Wording.Owner, s.Owner))
	}
	return notes
}

// Evidence is the work in a few words: "2 files, 11 s". It sums all of the
// work, so it is empty at a step before that is over.
func (w *Work) Evidence(step int) string {
	if w == nil || len(w.Spans) > 0 && w.Spans[len(w.Spans)-1][1] > step {
		return ""
	}
	var parts []string
	if w.Files > 0 {
		parts = append(parts, text.Count(w.Files, "file"))
	}
	if w.DurationMS >= 1000 {
		parts = append(parts, text.Duration(w.DurationMS))
	} else if w.Commands > 0 {
		parts = append(parts, text.Count(w.Commands, "command"))
	}
	words := strings.Join(parts, ", ")
	switch {
	case w.Together > 0:
		words = fmt.Sprintf(Wording.Together, text.Number(w.Together+1))
	case words != "" && w.Inferred:
		words = fmt.Sprintf(Wording.Inferred, words)
	case words != "" && w.Shared > 0:
		words = fmt.Sprintf(Wording.Shared, words)
	}
	v := w.Tests
	if v != nil && v.Result == CheckFailed && len(w.Spans) > 0 && v.Step >= w.Spans[0][0] && v.Step <= step {
		return strings.TrimSuffix(v.Summary+" · "+words, " · ")
	}
	return words
}

// JobsAt returns the jobs that had started by a step, as they stood then.
func (r *Replay) JobsAt(step int) (jobs []Job) {
	for _, job := range r.Jobs {
		if job.Ended > step {
			job.Status, job.Summary, job.Ended = JobRunning, "", 0
		}
		if job.Started <= step {
			jobs = append(jobs, job)
		}
	}
	return jobs
}
