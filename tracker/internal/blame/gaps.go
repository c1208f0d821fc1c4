package blame

import (
	"cmp"
	"slices"
	"strings"
)

// What is left once the blocks have been given out: lines that a formatter broke in other places, and short ones.

// matchRewrapped finds writings for the lines that have none yet, by comparing text across line breaks. A call that
// a step wrote on one line, and a formatter spread over five, is still that step's.
func (f *file) matchRewrapped(writings []*writing) {
	type start struct {
		*writing
		at int
	}
	const prefix, mostTries = 4, 50
	starts := map[string][]start{}
	for _, w := range slices.Backward(writings) {
		for i, key := range w.keys {
			if w.Lines[i].Own && !w.spent[i] && len(key) >= prefix && len(starts[key[:prefix]]) < mostTries {
				starts[key[:prefix]] = append(starts[key[:prefix]], start{w, i})
			}
		}
	}
	for _, s := range f.stretches {
		for i, l := range s.lines {
			if l.by != nil || !l.added || len(l.key) < prefix {
				continue
			}
			for _, from := range starts[l.key[:prefix]] {
				if n, written := from.matchAcrossBreaks(from.at, s.lines[i:]); n > 0 && l.allows(from.writing) {
					for _, part := range s.lines[i : i+n] {
						part.by = cmp.Or(part.by, from.writing)
					}
					for j := range written {
						from.spent[from.at+j] = true
					}
					break
				}
			}
		}
	}
}

// looseMarks are those that a formatter adds or drops where it breaks lines.
var looseMarks = strings.NewReplacer(",", "", ";", "", "(", "", ")", "")

// matchAcrossBreaks reads some lines of the change beside the writing's from an index on, until both end a line at
// the same point of the same text. It returns how many lines of each that took. Both are 0 if the texts differ, or
// are too short to tell.
func (w *writing) matchAcrossBreaks(at int, lines []*line) (n, written int) {
	const mostLines = 40
	var ours, theirs string // what the other has not matched yet
	weight := 0
	for !w.spent[at] && n < mostLines && written < mostLines {
		if ours == "" {
			if n == len(lines) || !lines[n].added {
				break
			}
			ours, weight, n = looseMarks.Replace(lines[n].key), weight+lines[n].weight, n+1
		} else {
			if at+written == len(w.keys) {
				break
			}
			theirs, written = looseMarks.Replace(w.keys[at+written]), written+1
		}
		common := min(len(ours), len(theirs))
		if ours[:common] != theirs[:common] {
			break
		}
		if ours, theirs = ours[common:], theirs[common:]; ours+theirs == "" && written > 0 {
			if weight < 2*lightestTelling || n+written == 2 {
				break
			}
			return n, written
		}
	}
	return 0, 0
}

// fillGaps gives each run of short lines that has no writing, such as a closing brace, to that of an added line
// beside it. If a line beside it has none either, the run stays without.
func (s *stretch) fillGaps(writings []*writing) {
	isGap := func(l *line) bool { return l.added && l.by == nil && !l.isTelling() }
	for from := 0; from < len(s.all); from++ {
		to := from
		for to < len(s.all) && isGap(&s.all[to]) {
			to++
		}
		var beside []*writing
		for _, i := range []int{from - 1, to} {
			if from < to && i >= 0 && i < len(s.all) && s.all[i].added {
				beside = append(beside, s.all[i].by)
			}
		}
		for i := from; i < to && beside != nil; i++ {
			if l := &s.all[i]; !slices.Contains(beside, nil) {
				l.by = l.writerAmong(beside, writings)
			}
		}
		from = to
	}
}

// writerAmong returns the first of the writings beside a short line whose session has written such a line in the
// file. Any will do for one that has no letters.
func (l *line) writerAmong(beside, writings []*writing) *writing {
	for _, w := range beside {
		has := func(other *writing) bool { return other.session == w.session && slices.Contains(other.keys, l.key) }
		if l.allows(w) && (l.weight == 0 || has(w) || slices.ContainsFunc(writings, has)) {
			return w
		}
	}
	return nil
}
