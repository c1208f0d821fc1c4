package changes

import (
	"reflect"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// The diffs and counts of all of a run's scopes. Tasks that are active together each have the others' files too,
// so all their diffs can be far larger than the run. The work is therefore bounded by a multiple of the run's own.

// budget returns the work at which to stop, just after the diff of the whole run has taken some.
func (h *History) budget(whole int) int {
	const times, least = 20, 300_000
	return h.work + max(least, times*whole)
}

// wholeDiff returns that of the whole run, and the budget for the scopes'.
func (h *History) wholeDiff(r *replay.Replay) (files []replay.FileDiff, budget int) {
	start := h.work
	files = h.Diff(r, r.Everything(), false)
	return files, h.budget(h.work - start)
}

// Diffs returns the net diff of the whole run, and then that of each scope. Past the budget, a scope has none.
func (h *History) Diffs(r *replay.Replay) []replay.NetDiff {
	whole, budget := h.wholeDiff(r)
	all := []replay.NetDiff{{Files: whole}}
	for name, scope := range r.Scopes() {
		if h.work > budget {
			break
		}
		d := replay.NetDiff{Scope: name, Files: h.Diff(r, scope, false)}
		if len(whole) > 0 && reflect.DeepEqual(d.Files, whole) {
			d.Files, d.Whole = nil, true
		}
		all = append(all, d)
	}
	return all
}

// Measure gives the outcome and each scope's work the counts of their net diffs. Past the budget, a scope has none.
func (h *History) Measure(r *replay.Replay) {
	whole, budget := h.wholeDiff(r)
	r.DropCounts()
	r.Outcome.Changes = r.Outcome.Changes.Net(whole)
	for _, scope := range r.Scopes() {
		if scope.Work != nil && h.work <= budget {
			files := h.Diff(r, scope, false)
			sums := replay.Changes{}.Net(files)
			scope.Work.Files, scope.Work.Added, scope.Work.Removed = sums.Files, sums.Added, sums.Removed
			scope.Work.Elsewhere, scope.Work.Uncounted = codeOutside(files), false
		}
	}
}

// codeOutside counts the files outside the project that are no notes or scratch, such as those of another checkout.
func codeOutside(files []replay.FileDiff) (count int) {
	for _, f := range files {
		if f.Outside && project.IsCode(f.Path) && project.IsSource(f.Path) {
			count++
		}
	}
	return count
}
