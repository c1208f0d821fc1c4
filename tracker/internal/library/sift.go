package library

import (
	"slices"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/run"
)

// A Volume is one run on a Shelf, which can be opened any number of times.
type Volume struct {
	// Files are indexes among the Shelf's, the main one first.
	Files []int
	Start int64 // Unix milliseconds, if known
	shelf *Shelf
}

// Open reads the run. Its bodies can be read for as long as the Disk is open.
func (v Volume) Open(d *Disk, options run.Options) (*run.Run, error) {
	var files []run.File
	for _, file := range v.shelf.files(d, v.Files) {
		files = append(files, file.File)
	}
	return run.Open(files, options)
}

// Path returns that of its main file.
func (v Volume) Path() string { return v.shelf.paths[v.Files[0]] }

// Sift visits the runs of which some transcript passes a test, and returns how many runs there are in all. The test
// is to be far cheaper than reading the file as a run. All three functions are called from several goroutines.
func (s *Shelf) Sift(wanted func(run.File) bool, visit func(*Disk, Volume), progress func(done, total int)) int {
	defer collectLess()()
	cards, passed := make([]*Card, len(s.paths)), make([]bool, len(s.paths))
	onAllCores(len(s.clusters), progress, func(d *Disk, i int) {
		for j, file := range s.files(d, s.clusters[i]) {
			at := s.clusters[i][j]
			if cards[at], _, _ = survey(file.File); cards[at] != nil && known.RoleOf(file.Name) == format.Candidate {
				passed[at] = wanted(file.File)
			}
		}
	})
	entries := slices.DeleteFunc(join(cards), func(e *Entry) bool { return !e.hasMain })
	total := len(entries)
	entries = slices.DeleteFunc(entries, func(e *Entry) bool {
		return !slices.ContainsFunc(e.Files, func(file int) bool { return passed[file] })
	})
	onAllCores(len(entries), progress, func(d *Disk, i int) { visit(d, Volume{entries[i].Files, entries[i].Start, s}) })
	return total
}
