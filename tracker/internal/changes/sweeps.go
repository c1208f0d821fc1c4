package changes

import (
	"path"
	"slices"
	"sort"
	"strings"

	"taskreplay/tracker/internal/project"
)

// A sweep is a kind of step that may have changed any of the files which a pattern stands for, as a formatter may.
type sweep struct {
	pattern string
	why     string
	reach   reach
}

// reach is which of the files that match a sweep it bears on.
type reach uint8

const (
	knownFiles reach = iota // those that the run has touched so far
	everyFile               // and those that it touches later
	addedFiles              // those that the run has added
)

// sweeps are kept, and told to a file only when that is next used. Telling
// each file at once would take quadratic time where a formatter follows every edit.
type sweeps struct {
	count int
	// byFolder has them by the longest start of their patterns that is a plain path.
	byFolder map[string][]*repeatedSweep
	byKind   map[sweep]*repeatedSweep
}

type repeatedSweep struct {
	sweep
	matches func(string) bool
	times   []sweepTime
}

type sweepTime struct {
	number int // among all sweeps, from 0
	step   int
}

// fixedFolderOf returns the part of a pattern before its first wildcard, in whole names.
func fixedFolderOf(pattern string) string {
	for project.IsPattern(pattern) {
		pattern = path.Dir(pattern)
	}
	return pattern
}

func (all *sweeps) add(step int, s sweep) {
	if all.byKind == nil {
		all.byFolder, all.byKind = map[string][]*repeatedSweep{}, map[sweep]*repeatedSweep{}
	}
	r := all.byKind[s]
	if r == nil {
		r = &repeatedSweep{sweep: s, matches: func(string) bool { return true }}
		if project.IsPattern(s.pattern) {
			r.matches = project.Matcher(s.pattern)
		}
		folder := fixedFolderOf(s.pattern)
		all.byKind[s], all.byFolder[folder] = r, append(all.byFolder[folder], r)
	}
	r.times, all.count = append(r.times, sweepTime{all.count, step}), all.count+1
}

// applyTo tells a file of the sweeps since it was last used. Of each kind, only the first and the last matter.
func (all *sweeps) applyTo(f *file) {
	from := f.nextSweep
	if f.nextSweep = all.count; from == all.count || !f.exists {
		return
	}
	var found []doubt
	consider := func(folder string) {
		for _, r := range all.byFolder[folder] {
			first := from
			if r.reach != everyFile {
				first = max(from, f.firstSweep)
			}
			times := r.times[sort.Search(len(r.times), func(i int) bool { return r.times[i].number >= first }):]
			if len(times) > 0 && r.bearsOn(f) {
				found = append(found, doubt{cause: times[0].step, why: r.why}, doubt{
					cause: times[len(times)-1].step, why: r.why,
				})
			}
		}
	}
	consider(f.path)
	for folder := range foldersOf(f.path) {
		consider(folder)
	}
	if strings.HasPrefix(f.path, "/") { // where a pattern that begins with a variable can lead too
		consider(".")
	}
	slices.SortStableFunc(found, func(a, b doubt) int { return a.cause - b.cause })
	for _, d := range found {
		if d.why == bySwitch {
			f.switchedAt = d.cause
		} else {
			f.doubt(d.cause, d.why)
		}
	}
}

func (r *repeatedSweep) bearsOn(f *file) bool {
	if r.reach == addedFiles && f.existed || project.IsOutside(f.path) && !project.IsOutside(r.pattern) {
		return false
	}
	return r.matches(f.path)
}
