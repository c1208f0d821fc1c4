package blame

import (
	"maps"
	"strings"

	"taskreplay/tracker/internal/changes"
)

// Lines are matched in blocks: as many in a row as a writing and a hunk have alike. settle.go gives them out.

// A writing is what one step left in a file, where that file or those lines are in the change.
type writing struct {
	changes.Writing
	session  *session
	time     int64    // Unix milliseconds, or 0
	keys     []string // one for each of Lines
	blocks   []block
	identity uint64 // see identityOf
	// spent marks each of Lines that has been matched with a line of the change, since it can explain only one.
	spent []bool
	// weight sums the lines that the step wrote, without their neighbours.
	weight int
}

// A place says where a line stands in the change.
type place struct {
	stretch *stretch
	at      int // an index of the stretch's lines
}

// A matcher knows where each line stands in a change, by its key.
type matcher struct {
	files  []*file
	places map[string][]place
}

// mostPlaces is how often a line can be in a change before it counts as stock. It keeps matching linear.
const mostPlaces = 40

func matcherOf(files []*file) *matcher {
	m := &matcher{files, map[string][]place{}}
	for _, f := range files {
		for _, s := range f.stretches {
			for i, l := range s.lines {
				if l.weight > 0 {
					m.places[l.key] = append(m.places[l.key], place{s, i})
				}
			}
		}
	}
	maps.DeleteFunc(m.places, func(_ string, places []place) bool { return len(places) > mostPlaces })
	return m
}

// A block is some lines in a row that a writing and a hunk have alike.
type block struct {
	*writing
	stretch  *stretch
	from, at int // the index of its first line in the writing, and in the stretch
	count    int
	// sameFile is set if the step wrote to the hunk's file, and not to one of another name.
	sameFile bool
	// fullWeight sums all of its lines, and ownWeight only those that the change adds and the step wrote.
	fullWeight, ownWeight int
	// tellingLines counts the telling ones among the latter.
	tellingLines int
	// isWhole is set if it ends on both sides where the writing or the hunk does, and not at a line that differs.
	isWhole bool
	// inFile is shared by all of the writing's blocks in the hunk's file.
	inFile *gain
}

// A gain sums up the telling lines of a writing that one file of the change gains.
type gain struct{ lines, weight int }

// blocksOf returns the blocks in which a writing can account for an added line.
func (m *matcher) blocksOf(w *writing) (blocks []block) {
	// The lines of one block are all the same distance from their places in the writing. reached has the end of the
	// last block at each such distance, so that no block is found twice.
	type diagonal struct {
		stretch *stretch
		shift   int
	}
	reached := map[diagonal]int{}
	for i, key := range w.keys {
		for _, p := range m.places[key] {
			d := diagonal{p.stretch, p.at - i}
			// Only in its own file can a block be of short lines alone.
			if i < reached[d] || !p.stretch.lines[p.at].isTelling() && !p.stretch.file.isNamed(w.Path) {
				continue
			}
			b, accounts := w.blockAround(i, p)
			if reached[d] = b.from + b.count; accounts {
				blocks = append(blocks, b)
			}
		}
	}
	if w.Ragged {
		blocks = append(blocks, m.partsOfLines(w)...)
	}
	sumGains(blocks)
	return blocks
}

// sumGains gives each of one writing's blocks the sums of all that it has in the same file of the change.
func sumGains(blocks []block) {
	type written struct {
		file *file
		line int
	}
	sums, counted := map[*file]*gain{}, map[written]bool{}
	for i := range blocks {
		b, f := &blocks[i], blocks[i].stretch.file
		if sums[f] == nil {
			sums[f] = &gain{}
		}
		for j := range b.count {
			if l := b.stretch.lines[b.at+j]; b.gives(j) && l.isTelling() && !counted[written{f, b.from + j}] {
				counted[written{f, b.from + j}] = true
				sums[f].lines, sums[f].weight = sums[f].lines+1, sums[f].weight+l.weight
			}
		}
		b.inFile = sums[f]
	}
}

// agrees reports whether one of the writing's lines is a line of the change, or at a ragged end a part of it.
func (w *writing) agrees(i int, l *line) bool {
	switch key, last := w.keys[i], len(w.keys)-1; {
	case key == l.key:
		return true
	case !w.Ragged || last == 0:
		return false
	default:
		return i == 0 && strings.HasSuffix(l.key, key) || i == last && strings.HasPrefix(l.key, key)
	}
}

// blockAround grows a block in both directions from the writing's line i, which matches at a place. It also reports
// whether the block accounts for any added line.
func (w *writing) blockAround(i int, p place) (b block, accounts bool) {
	lines := p.stretch.lines
	b = block{writing: w, stretch: p.stretch, from: i, at: p.at, sameFile: p.stretch.file.isNamed(w.Path)}
	for b.from > 0 && b.at > 0 && w.agrees(b.from-1, lines[b.at-1]) {
		b.from, b.at = b.from-1, b.at-1
	}
	for b.from+b.count < len(w.keys) && b.at+b.count < len(lines) {
		l := lines[b.at+b.count]
		if b.from+b.count != i && !w.agrees(b.from+b.count, l) {
			break
		}
		b.fullWeight += l.weight
		if b.gives(b.count) {
			accounts = true
			b.ownWeight += l.weight
			if l.isTelling() {
				b.tellingLines++
			}
		}
		b.count++
	}
	b.isWhole = (b.from == 0 || b.at == 0) && (b.from+b.count == len(w.keys) || b.at+b.count == len(lines))
	return b, accounts
}

// gives reports whether the block's step can have written one of its lines, counting from 0.
func (b *block) gives(i int) bool {
	l := b.stretch.lines[b.at+i]
	return l.added && b.Lines[b.from+i].Own && l.allows(b.writing)
}

// partsOfLines finds, in the writing's own file, the lines of which it replaced only a part.
func (m *matcher) partsOfLines(w *writing) (blocks []block) {
	const mostLines = 2 // a longer writing has a whole line in its middle, by which blocksOf finds it
	if len(w.keys) > mostLines || weightOf(w.keys[0]) < lightestTelling {
		return nil
	}
	for _, f := range m.files {
		if !f.isNamed(w.Path) {
			continue
		}
		for _, s := range f.stretches {
			for i, l := range s.lines {
				if l.key == w.keys[0] || !strings.Contains(l.key, w.keys[0]) {
					continue
				}
				if b, accounts := w.blockAround(0, place{s, i}); accounts {
					b.fullWeight, b.ownWeight = min(b.fullWeight, w.weight), min(b.ownWeight, w.weight)
					blocks = append(blocks, b)
				}
			}
		}
	}
	return blocks
}
