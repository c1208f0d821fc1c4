// Package blame finds, for each line that a change adds, the session and the step that wrote it, and says what a
// reviewer should know of those sessions. It goes by content alone. docs/pulls.md states the rules.
//
// A writing is the lines that one step left in a file, and a block is some lines in a row that a writing and a hunk
// of the change have in common. The work has five stages:
//
//  1. sieve.go rules out, by their bytes, the transcripts that cannot have written any of the change.
//  2. sessions.go reads the others, and match.go finds the blocks of each of their writings.
//  3. settle.go drops the blocks that may be chance, and gives each added line to the best block that has it.
//  4. gaps.go finds writings for what is left: lines that a formatter wrapped anew, and short ones.
//  5. report.go makes the Review, with the answer of tested.go and answer.go.
//
// Lines are compared by their keys, and a match counts for as much as its lines' weight. lines.go defines both.
package blame

import (
	"cmp"
	"maps"
	"slices"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
)

// Options adjust a search.
type Options struct {
	// Run is how the sessions that wrote a line are opened in the end.
	Run run.Options
	// Disk is where those sessions read their steps' bodies from. It may be nil if the Shelf's files are in memory.
	Disk *library.Disk
	// Progress is called from several goroutines. Problem is told of each session that could not be read.
	Progress func(done, total int)
	Problem  func(error)
}

// A Result is a Review, with the run and the files of each of its sessions.
type Result struct {
	Review  *replay.Review
	Runs    []*run.Run
	Volumes []library.Volume
	// Candidates are all the sessions that may have written some line, whether or not they were given one.
	// A search of these alone gives the same origins.
	Candidates []library.Volume
}

// Of reviews a change, with the sessions on a shelf.
func Of(change *patch.Change, shelf *library.Shelf, o Options) (*Result, error) {
	files := make([]*file, len(change.Files))
	for i := range files {
		files[i] = fileOf(&change.Files[i])
	}
	m := matcherOf(files)
	sessions, searched := m.search(shelf, o)
	m.attribute(sessions)
	result, err := report(change, m, searched, o)
	if err != nil {
		return nil, err
	}
	for _, s := range sessions {
		result.Candidates = append(result.Candidates, s.volume)
	}
	return result, nil
}

// attribute gives the change's lines to the sessions' writings.
func (m *matcher) attribute(sessions []*session) {
	slices.SortFunc(sessions, originalFirst)
	var blocks []block
	for i, s := range sessions {
		s.order = i
		for _, w := range s.writings {
			blocks = append(blocks, w.blocks...)
		}
	}
	m.settle(blocks)
	authors := authorsOf(m.files)
	for _, f := range m.files {
		var inFile []*writing
		for _, s := range authors {
			for _, w := range s.writings {
				if f.isNamed(w.Path) {
					inFile = append(inFile, w)
				}
			}
		}
		f.matchRewrapped(inFile)
		for _, s := range f.stretches {
			s.fillGaps(inFile)
		}
	}
}

// authorsOf returns the sessions that have a line, in the order in which they began to write them.
func authorsOf(files []*file) (authors []*session) {
	first := map[*session]int64{}
	for _, f := range files {
		for l := range f.added {
			if l.by == nil {
				continue
			}
			if time, known := first[l.by.session]; !known || l.by.time < time {
				first[l.by.session] = l.by.time
			}
		}
	}
	return slices.SortedFunc(maps.Keys(first), func(a, b *session) int {
		return cmp.Or(cmp.Compare(first[a], first[b]), a.order-b.order)
	})
}
