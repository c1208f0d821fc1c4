package repository

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// Change returns what a range or a commit changed. Without one it is the current branch and its uncommitted work,
// against the merge base with the default branch.
func (r *Repository) Change(revisions string) (*patch.Change, error) {
	s, err := r.spanOf(revisions)
	if err != nil {
		return nil, err
	}
	args := []string{
		"diff", "--no-ext-diff", "--no-textconv", "--no-color", "--no-relative", "--find-renames", "--unified=3",
		"--src-prefix=a/", "--dst-prefix=b/", "--submodule=short", "--ignore-submodules=dirty",
		cmp.Or(s.base, r.emptyTree()),
	}
	if s.tip != "" {
		args = append(args, s.tip)
	}
	diff, err := r.git(append(args, "--")...)
	if err != nil {
		return nil, err
	}
	change, err := patch.Parse([]byte(diff))
	if err != nil {
		return nil, err
	}
	change.Name, change.Revision = s.name, cmp.Or(s.tip, r.commit("HEAD"))
	r.addTimes(change.Files, s)
	if s.tip == "" {
		untracked, err := r.untracked()
		if err != nil {
			return nil, err
		}
		change.Files = append(change.Files, untracked...)
		slices.SortStableFunc(change.Files, func(a, b patch.File) int { return strings.Compare(a.Path, b.Path) })
	}
	if change.Files == nil {
		return nil, fmt.Errorf("there is nothing to review: %s changes no file", s.name)
	}
	return change, nil
}

// addTimes asks git, on all cores, when each added line was committed.
func (r *Repository) addTimes(files []patch.File, s span) {
	turns := make(chan struct{}, runtime.GOMAXPROCS(0))
	var all sync.WaitGroup
	for i := range files {
		if f := &files[i]; f.Hunks != nil && f.Fate != replay.FileDeleted && !project.IsGeneratedInGit(f.Path) {
			turns <- struct{}{}
			all.Go(func() { f.Committed = r.timesOf(f.Path, s); <-turns })
		}
	}
	all.Wait()
}

// timesOf returns the time of the commit that last changed each line of a file in more than white space. The key
// is the line's number, from 1. A line that is not committed is left out, and so are all if git blame fails.
func (r *Repository) timesOf(name string, s span) map[int]int64 {
	args := []string{"blame", "--incremental", "--no-textconv", "--ignore-revs-file=", "-w"}
	if s.base != "" {
		args = append(args, "^"+s.base)
	}
	if s.tip != "" {
		args = append(args, s.tip)
	}
	out, _ := r.git(append(args, "--", name)...)
	// Each entry is "COMMIT OLD-LINE LINE COUNT", then facts of the commit if it is new, and last "filename PATH".
	times, ofCommit := map[int]int64{}, map[string]int64{}
	var entry []string
	for line := range strings.Lines(out) {
		switch fields := strings.Fields(line); {
		case entry == nil:
			entry = fields
		case len(fields) == 2 && (fields[0] == "committer-time" || fields[0] == "author-time"):
			seconds, _ := strconv.ParseInt(fields[1], 10, 64)
			ofCommit[entry[0]] = max(ofCommit[entry[0]], 1000*seconds)
		case strings.HasPrefix(line, "filename "):
			first, _ := strconv.Atoi(entry[2])
			count, _ := strconv.Atoi(entry[3])
			for i := 0; i < count && strings.Trim(entry[0], "0") != ""; i++ {
				times[first+i] = ofCommit[entry[0]]
			}
			entry = nil
		}
	}
	return times
}

// Place gives a file its path from the repository's top, and its lines the times of their commits.
// The name is the file's as seen from the folder that was opened.
func (r *Repository) Place(f *patch.File, name string) {
	f.Path = r.prefix + name
	f.Committed = r.timesOf(f.Path, span{})
}
