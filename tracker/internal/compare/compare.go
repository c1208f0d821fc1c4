// Package compare sets two runs of one job side by side.
package compare

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// A Run is what a comparison is made from.
type Run interface {
	Replay() *replay.Replay
	Measure() error
	Diff(scope replay.Scope, texts bool) ([]replay.FileDiff, error)
}

// A Comparison has, in each pair, the first run and then the second.
type Comparison struct {
	Runs  [2]Side    `json:"runs"`
	Tasks []TaskPair `json:"tasks"`
	// Files are those that only one run changed, or that are not known to have ended alike.
	Files []FilePair `json:"files"`
	Alike int        `json:"alike"` // the other files
}

// A Side is one of the runs.
type Side struct {
	Name     string `json:"name"`
	Producer string `json:"producer"`
	// AgentName is as in the Replay.
	AgentName string               `json:"agentName,omitempty"`
	Outcome   replay.Outcome       `json:"outcome"`
	Summary   []replay.SummaryLine `json:"summary"`
	Steps     int                  `json:"steps"`
	Checks    []CheckAt            `json:"checks"`
	// Lacks says what is missing from the run as it was read, such as its main file, a subagent or a damaged record.
	Lacks []string `json:"lacks,omitempty"`
}

// CheckAt is a check on a run's lane.
type CheckAt struct {
	Step    int                `json:"step"`
	Result  replay.CheckResult `json:"result"`
	Summary string             `json:"summary"`
}

// A TaskPair is a task and its match by subject. A status is empty where a run has no such task.
type TaskPair struct {
	Subject  string    `json:"subject"`
	Statuses [2]string `json:"statuses"`
	Keys     [2]string `json:"keys"` // of the task in each run
}

// A FilePair is what each run did to a file, in words. They are empty where it did nothing.
type FilePair struct {
	Path       string    `json:"path"`
	Difference string    `json:"difference" jsonschema:"enum=only-first,enum=only-second,enum=differs,enum=unknown"`
	Changes    [2]string `json:"changes"`

	diffs [2]*replay.FileDiff
}

// Of compares two runs.
func Of(first, second Run) (*Comparison, error) {
	c := &Comparison{Files: []FilePair{}}
	files := map[string]*[2]*replay.FileDiff{}
	for side, run := range []Run{first, second} {
		r := run.Replay()
		diffs, err := run.Diff(r.Everything(), true)
		if err = cmp.Or(err, run.Measure()); err != nil {
			return nil, fmt.Errorf("%s: %w", r.Name, err)
		}
		c.Runs[side] = Side{
			r.Name, r.Producer, r.AgentName, r.Outcome, summary.Of(r), len(r.Steps), checksOf(r), lacksOf(r),
		}
		for i := range diffs {
			if d := &diffs[i]; !d.Outside {
				files[d.Path] = cmp.Or(files[d.Path], new([2]*replay.FileDiff))
				files[d.Path][side] = d
			}
		}
	}
	c.Tasks = pairTasks(first.Replay(), second.Replay())
	for _, name := range slices.Sorted(maps.Keys(files)) {
		c.addFile(text.Line(name), files[name][0], files[name][1])
	}
	return c, nil
}

// lacksOf returns the first notice of each kind that shows a run to be only a part of itself.
func lacksOf(r *replay.Replay) (lacks []string) {
	kinds := []string{replay.NoMainNotice, replay.SubagentsNotice, replay.LimitNotice, replay.DamagedNotice}
	for _, kind := range kinds {
		if i := slices.IndexFunc(r.Notices, func(n replay.Notice) bool { return n.Kind == kind }); i >= 0 {
			lacks = append(lacks, text.Line(r.Notices[i].String()))
		}
	}
	return lacks
}

func checksOf(r *replay.Replay) []CheckAt {
	checks := []CheckAt{}
	for i := range r.Steps {
		if c := r.Steps[i].Check; c != nil {
			checks = append(checks, CheckAt{i + 1, c.Result, c.Summary})
		}
	}
	return checks
}

func (c *Comparison) addFile(name string, a, b *replay.FileDiff) {
	pair := FilePair{Path: name, Difference: "differs", diffs: [2]*replay.FileDiff{a, b}}
	switch {
	case b == nil:
		pair.Difference = "only-first"
	case a == nil:
		pair.Difference = "only-second"
	case endAlike(a, b):
		c.Alike++
		return
	case a.Partial || b.Partial:
		pair.Difference = "unknown"
	}
	if whole := textAfter(a); whole != "" && whole == textAfter(b) { // one added what the other rewrote
		c.Alike++
		return
	}
	for side, d := range pair.diffs {
		if d != nil {
			pair.Changes[side] = fmt.Sprintf("%s, +%d −%d", d.Words(), d.Added, d.Removed)
		}
	}
	c.Files = append(c.Files, pair)
}

// endAlike reports whether two runs are known to have left a file the same.
func endAlike(a, b *replay.FileDiff) bool {
	if a.Change == replay.FileDeleted && b.Change == replay.FileDeleted {
		return true
	}
	return !a.Partial && !b.Partial && (a.Hunks.String() == b.Hunks.String() || a.Text != "" && a.Text == b.Text)
}
