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
	Name     string               `json:"name"`
	Producer string               `json:"producer"`
	Outcome  replay.Outcome       `json:"outcome"`
	Summary  []replay.SummaryLine `json:"summary"`
	Steps    int                  `json:"steps"`
	Checks   []CheckAt            `json:"checks"`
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
}

// A FilePair is what each run did to a file, in words. They are empty where it did nothing.
type FilePair struct {
	Path       string    `json:"path"`
	Difference string    `json:"difference" jsonschema:"enum=only-first,enum=only-second,enum=differs,enum=unknown"`
	Changes    [2]string `json:"changes"`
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
		c.Runs[side] = Side{r.Name, r.Producer, r.Outcome, summary.Of(r), len(r.Steps), checksOf(r)}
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
	pair := FilePair{Path: name, Difference: "differs"}
	switch {
	case b == nil:
		pair.Difference = "only-first"
	case a == nil:
		pair.Difference = "only-second"
	case a.Change == replay.FileDeleted && b.Change == replay.FileDeleted, !a.Partial && !b.Partial && (a.Hunks == b.Hunks || a.Text != "" && a.Text == b.Text):
		c.Alike++
		return
	case a.Partial || b.Partial:
		pair.Difference = "unknown"
	}
	for side, d := range []*replay.FileDiff{a, b} {
		if d != nil {
			pair.Changes[side] = fmt.Sprintf("%s, +%d −%d", d.Words(), d.Added, d.Removed)
		}
	}
	c.Files = append(c.Files, pair)
}
