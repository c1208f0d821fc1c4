package blame

import (
	"cmp"
	"slices"
)

// Which blocks count, and which gets a line that several have. docs/pulls.md states the rules.

// The weights that a block needs.
const (
	// sureInPlace is for one in a file of the same name: about two lines.
	sureInPlace = heaviestLine + lightestTelling
	// sureElsewhere is for one in another file, where it must not be taken for the boilerplate of some other work.
	sureElsewhere = 8 * heaviestLine
)

// isSure reports whether a block shows by itself that its step wrote its lines.
func (b *block) isSure() bool {
	if b.sameFile {
		return b.fullWeight >= sureInPlace || b.isWhole && b.ownWeight >= 2*lightestTelling ||
			b.tellingLines > 0 && b.inFile.weight >= sureInPlace && b.isMostlyThere()
	}
	// Most of what a step wrote is found elsewhere if the file was renamed or the code moved.
	return b.ownWeight >= sureElsewhere ||
		b.tellingLines > 0 && b.inFile.lines >= 3 && b.inFile.weight >= 2*heaviestLine && b.isMostlyThere()
}

// isMostlyThere reports whether the block's file gains at least half of what its writing wrote.
func (b *block) isMostlyThere() bool { return 2*b.inFile.weight >= b.weight }

// isLikely reports whether a block that is not sure counts all the same, because its session has sure ones.
// Least is asked of it where one of those took the same route.
func (b *block) isLikely(sure map[route]bool) bool {
	switch {
	case sure[route{b.session, b.Path, b.stretch.file}]:
		return b.tellingLines > 0 || b.hasNeighbours()
	case !sure[route{session: b.session}]:
		return false
	case b.sameFile:
		return b.hasNeighbours() || b.isWhole && b.tellingLines > 0
	}
	return b.tellingLines >= 2 && b.ownWeight >= sureInPlace
}

// hasNeighbours reports whether a block is more than some short lines that could stand anywhere.
func (b *block) hasNeighbours() bool {
	return b.fullWeight >= 3*lightestTelling && b.count > 1 || b.isWhole && b.count >= 3
}

// A route pairs a path that a session wrote to with the file of the change in which those lines are found.
// One with only a session stands for any of its routes.
type route struct {
	session *session
	path    string
	file    *file
}

// score orders blocks: the longer, the better. One in its own file counts double, and so do those of a writing that
// is mostly there, so that a step keeps the short stretches between later changes.
func (b *block) score() int {
	score := b.fullWeight + b.count
	if b.sameFile {
		score *= 2
	}
	if b.isMostlyThere() {
		score *= 2
	}
	return score
}

// settle gives each added line its writing, if it has one. The best blocks go first, and of equals the latest.
func (m *matcher) settle(blocks []block) {
	sure := map[route]bool{}
	for _, b := range blocks {
		if b.isSure() {
			sure[route{b.session, b.Path, b.stretch.file}], sure[route{session: b.session}] = true, true
			b.noteFirstWritten()
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return !b.isSure() && !b.isLikely(sure) })
	slices.SortStableFunc(blocks, func(a, b block) int {
		return cmp.Or(b.score()-a.score(), cmp.Compare(b.time, a.time), a.session.order-b.session.order, b.Step-a.Step)
	})
	for _, b := range blocks {
		b.giveOut()
	}
	m.dropLookAlikes(blocks)
}

// dropLookAlikes takes back the lines of each session that is not needed to explain the change, such as another try
// at the same job. It is not needed if each of its telling lines was also written, in the same file, by a session
// that has more lines. The blocks of the sessions that remain are then given out again.
func (m *matcher) dropLookAlikes(blocks []block) {
	lines, hasTelling := map[*session]int{}, map[*session]bool{}
	for _, f := range m.files {
		for l := range f.added {
			if l.by != nil {
				lines[l.by.session]++
				hasTelling[l.by.session] = hasTelling[l.by.session] || l.isTelling()
			}
		}
	}
	covered := map[*line]bool{}
	for _, b := range blocks {
		for i, l := range b.stretch.lines[b.at : b.at+b.count] {
			if l.by != nil && b.sameFile && b.canGive(i) && lines[b.session] > lines[l.by.session] {
				covered[l] = true
			}
		}
	}
	needed := map[*session]bool{}
	for _, f := range m.files {
		for l := range f.added {
			if l.by != nil && !covered[l] && (l.isTelling() || !hasTelling[l.by.session]) {
				needed[l.by.session] = true
			}
		}
	}
	if len(needed) == len(lines) {
		return
	}
	for _, f := range m.files {
		for l := range f.added {
			l.by = nil
		}
	}
	blocks = slices.DeleteFunc(blocks, func(b block) bool { return !needed[b.session] })
	for _, b := range blocks {
		clear(b.spent[b.from : b.from+b.count])
	}
	for _, b := range blocks {
		b.giveOut()
	}
}

// noteFirstWritten tells the block's lines that they were in their file from its time on.
func (b *block) noteFirstWritten() {
	if !b.sameFile || b.Discarded || !b.isMostlyThere() {
		return
	}
	for i, l := range b.stretch.lines[b.at : b.at+b.count] {
		if b.gives(i) && (l.firstWritten == 0 || b.time < l.firstWritten) {
			l.firstWritten = b.time
		}
	}
}

// canGive reports whether one of the block's lines is its step's own, and has not been given out yet.
func (b *block) canGive(i int) bool {
	first := b.stretch.lines[b.at+i].firstWritten
	// A step that wrote a whole file unseen only repeats the lines that are known to have been there before.
	onlyAgain := b.Blind && 0 < first && first < b.time
	return b.gives(i) && !b.spent[b.from+i] && !onlyAgain
}

// giveOut gives the block's lines that are still free to its writing, each written line once. If better blocks have
// taken all that was telling in it, the rest is not enough.
func (b *block) giveOut() {
	var free []int
	enough := b.tellingLines == 0
	for i, l := range b.stretch.lines[b.at : b.at+b.count] {
		if l.by == nil && b.canGive(i) {
			free, enough = append(free, i), enough || l.isTelling()
		}
	}
	if !enough {
		return
	}
	for _, i := range free {
		// A part of a line is never spent, since an edit that replaces every occurrence puts it in many lines.
		l := b.stretch.lines[b.at+i]
		l.by, b.spent[b.from+i] = b.writing, l.key == b.keys[b.from+i]
	}
}
