package replay

import (
	"cmp"
	"errors"
	"iter"
	"slices"
	"strconv"
)

// A NetDiff is the net change of some steps, one entry for each file that did not end as it began.
type NetDiff struct {
	// Scope is empty for the whole run.
	// Otherwise it is a task's key, "~N" for the Nth chapter, or "~none" for the work under no task.
	Scope string     `json:"scope,omitempty"`
	Files []FileDiff `json:"files,omitempty"`
	// Whole stands in for Files where they are those of the whole run.
	Whole bool `json:"whole,omitempty"`
}

// FileFate is what became of a file.
type FileFate string

const (
	FileAdded    FileFate = "added"
	FileModified FileFate = "modified"
	FileDeleted  FileFate = "deleted"
)

// A FileDiff is the net change of one file. A rename is a deletion and an addition.
type FileDiff struct {
	Path    string   `json:"path"`
	Change  FileFate `json:"change"`
	Added   int      `json:"added,omitempty"`
	Removed int      `json:"removed,omitempty"`
	// Hunks are unified, without file headers. One whose place is unknown has the header "@@".
	Hunks Hunks `json:"hunks,omitempty"`
	// Origins account for the added lines, in order.
	Origins []Origin `json:"origins,omitempty"`
	// Partial is set if the diff may not be all that changed, or not just so.
	Partial bool `json:"partial,omitempty"`
	// Note is a sentence on what is not known, and Cause the step that it is about.
	Note  string `json:"note,omitempty"`
	Cause int    `json:"cause,omitempty"`

	Test      bool `json:"test,omitempty"`
	Generated bool `json:"generated,omitempty"`
	Outside   bool `json:"outside,omitempty"` // of the project
	// Applies is set if the hunks are known to fit the file as it was.
	Applies bool `json:"applies,omitempty"`
	// MayBeCRLF is set if the transcript does not show how the file's lines ended before.
	MayBeCRLF bool `json:"mayBeCrlf,omitempty"`
	// Text is the whole file afterwards, if that is known. It is never in an export.
	Text string `json:"text,omitempty"`
}

// Words says what became of the file: "added", "modified, partial".
func (d *FileDiff) Words() string {
	if d.Partial {
		return string(d.Change) + ", partial"
	}
	return string(d.Change)
}

// An Origin is some lines in a row that one step wrote last.
type Origin struct {
	Line  int `json:"line"` // of the file afterwards, from 1; 0 if unknown
	Count int `json:"count"`
	Step  int `json:"step"`
}

// A Scope is some of a run's steps.
type Scope struct {
	Spans []Span `json:"spans"`
	// Agent, if set, is the subagent whose steps alone count.
	Agent int32 `json:"agent,omitempty"`
	// Work is the Replay's own, in a scope that Scopes yields.
	Work *Work `json:"-"`
}

// Holds reports whether a step is in the scope.
func (s Scope) Holds(r *Replay, step int) bool {
	i, _ := slices.BinarySearchFunc(s.Spans, step, func(span Span, step int) int { return span[1] - step })
	return step > 0 && i < len(s.Spans) && s.Spans[i][0] <= step && (s.Agent == 0 || r.Steps[step-1].Agent == s.Agent)
}

// UpTo returns the part of the scope up to a step.
func (s Scope) UpTo(step int) Scope {
	cut := Scope{Agent: s.Agent}
	for _, span := range s.Spans {
		if span[0] <= step {
			cut.Spans = append(cut.Spans, Span{span[0], min(span[1], step)})
		}
	}
	return cut
}

// Everything returns the scope of the whole run.
func (r *Replay) Everything() Scope { return Scope{Spans: []Span{{1, len(r.Steps)}}} }

// Scopes yields those of the tasks, the chapters and the work under no task, by their names; see NetDiff.
func (r *Replay) Scopes() iter.Seq2[string, Scope] {
	return func(yield func(string, Scope) bool) {
		agents := map[string]int32{}
		for i, a := range r.Agents {
			agents[a.ID] = int32(i + 1)
		}
		for _, t := range r.Tasks {
			if !yield(t.Key, Scope{cmp.Or(t.Work, &Work{}).Spans, agents[t.List], t.Work}) {
				return
			}
		}
		for i, c := range r.Chapters {
			if !yield("~"+strconv.Itoa(i+1), Scope{Spans: c.Work.Spans, Work: &r.Chapters[i].Work}) {
				return
			}
		}
		if r.Unassigned != nil {
			yield("~none", Scope{Spans: r.Unassigned.Spans, Work: r.Unassigned})
		}
	}
}

// DropCounts takes out the sums of single edits, which those of the net diff would contradict.
func (r *Replay) DropCounts() {
	summed := r.Outcome.Changes
	r.Outcome.Changes = &Changes{Step: summed.Step, Incomplete: summed.Incomplete, Uncounted: true}
	for _, scope := range r.Scopes() {
		if w := scope.Work; w != nil {
			w.Files, w.Added, w.Removed, w.Uncounted = 0, 0, 0, true
		}
	}
}

// Net returns the sums with those of a diff of the whole run in their place. Files outside the project do not count.
func (c Changes) Net(files []FileDiff) *Changes {
	net := &Changes{Step: c.Step, Measured: true, Incomplete: c.Incomplete}
	for _, f := range files {
		if !f.Outside {
			net.Files, net.Added, net.Removed = net.Files+1, net.Added+f.Added, net.Removed+f.Removed
		}
		if !f.Outside && f.Partial {
			net.Partial++
		}
	}
	return net
}

// ErrNoDiff is the answer of a saved Replay for steps whose diff it does not hold.
var ErrNoDiff = errors.New("this saved replay has no net diff of those steps; open its transcript")

// SavedDiff returns the net change of some steps, from the diffs that an export holds.
func (r *Replay) SavedDiff(scope Scope) ([]FileDiff, error) {
	same := func(other Scope) bool { return other.Agent == scope.Agent && slices.Equal(other.Spans, scope.Spans) }
	if len(r.Diffs) == 0 {
		return nil, ErrNoDiff
	} else if same(r.Everything()) {
		return r.Diffs[0].Files, nil
	}
	for name, other := range r.Scopes() {
		if !same(other) {
			continue
		}
		if i := slices.IndexFunc(r.Diffs, func(d NetDiff) bool { return d.Scope == name }); i >= 0 && r.Diffs[i].Whole {
			return r.Diffs[0].Files, nil
		} else if i >= 0 {
			return r.Diffs[i].Files, nil
		}
	}
	return nil, ErrNoDiff
}
