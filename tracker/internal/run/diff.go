package run

import (
	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// files returns the history of the run's files. The first call reads back the steps that touched them.
func (r *Run) files() (history *changes.History, err error) {
	if current := r.Replay(); r.historyOf != current {
		if r.history, err = changes.Of(r.builder.Facts(), r.edits); err != nil {
			return nil, err
		}
		r.historyOf = current
	}
	return r.history, nil
}

// Diff returns the net change of some steps. With texts, each file that is wholly known has its text too.
func (r *Run) Diff(scope replay.Scope, texts bool) ([]replay.FileDiff, error) {
	if r.saved != nil {
		return r.saved.SavedDiff(scope)
	}
	history, err := r.files()
	if err != nil {
		return nil, err
	}
	return history.Diff(r.Replay(), scope, texts), nil
}

// Diffs returns the net diff of the run, and then that of each scope.
func (r *Run) Diffs() ([]replay.NetDiff, error) {
	if r.saved != nil {
		return r.saved.Diffs, nil
	}
	history, err := r.files()
	if err != nil {
		return nil, err
	}
	return history.Diffs(r.Replay()), nil
}

// Measure puts the counts of the net diff into the Replay.
func (r *Run) Measure() error {
	if r.saved != nil || r.Replay().Outcome.Changes.Measured {
		return nil
	}
	history, err := r.files()
	if err == nil {
		history.Measure(r.Replay())
	}
	return err
}

// PutOffMeasuring leaves the Replay with no counts of files and lines until Measure is called.
func (r *Run) PutOffMeasuring() {
	if r.saved == nil {
		r.Replay().DropCounts()
	}
}

// ChangedPaths returns those of the files in the net diff, in less time than Diff takes. A saved Replay has none.
func (r *Run) ChangedPaths() ([]string, error) {
	if r.saved != nil {
		return nil, nil
	}
	return changes.Paths(r.builder.Facts(), r.edits, r.Replay())
}

// edits reads back what a step shows of the files that it changed or read.
func (r *Run) edits(step int) ([]event.Edit, error) {
	first, result, err := r.records(step)
	if err != nil {
		return nil, err
	}
	return r.formatOf(first, result).Edits(r.builder.Step(step), first, result), nil
}

// Writings returns what each step wrote. A saved Replay has none.
func (r *Run) Writings() ([]changes.Writing, error) {
	if r.saved != nil {
		return nil, nil
	}
	return changes.Writings(r.builder.Facts(), r.edits)
}

// Facts returns what is known of the run before anything is judged. A saved Replay has none.
func (r *Run) Facts() *facts.Run { return r.builder.Facts() }
