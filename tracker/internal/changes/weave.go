package changes

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff/lcs"
)

// A weave holds every line that a file ever had, in order, each with the steps
// at which it came and went. So any version is a filter of it, and what a later
// Read shows of lines that were unknown holds for every version that had them.

// An item is a line, or a gap of lines whose text is unknown.
type item struct {
	next *item
	text string // with its line feed, if it has one
	// gap is the number of lines in a gap, or anyLength.
	gap        int
	born, died int // steps; 0 is before the run, and never
	writer     int // the step that wrote the line, which can be earlier than born
	ending     ending
	loose      bool // its text may have spaces for the file's tabs, or a final line feed that the file lacks
}

const anyLength = -1

type weave struct {
	head item
	live []*item // the file as it is now
	size int     // of all items
	gaps int     // among those that are live
	// lastChange is the index in live of the latest change. The next is often near it.
	lastChange int
}

func linesOf(text string) []string {
	lines := make([]string, 0, strings.Count(text, "\n")+1)
	return slices.AppendSeq(lines, strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")))
}

func fresh(lines []string, step int, loose bool) []*item {
	block, items := make([]item, len(lines)), make([]*item, 0, len(lines)+1)
	for i, line := range lines {
		block[i] = item{text: line, born: step, writer: step, loose: loose}
		items = append(items, &block[i])
	}
	return items
}

// splice ends the live items from one index to another at a step, and puts others after them.
func (w *weave) splice(from, to, step int, added []*item) {
	last := &w.head
	if to > 0 {
		last = w.live[to-1]
	}
	for _, it := range w.live[from:to] {
		if it.died = step; it.gap != 0 {
			w.gaps--
		}
	}
	for _, it := range added {
		if it.next, last.next, last = last.next, it, it; it.gap != 0 {
			w.gaps++
		}
	}
	w.size, w.lastChange = w.size+len(added), from
	w.live = slices.Replace(w.live, from, to, added...)
}

// reveal puts in place of a gap the items that it stood for.
func (w *weave) reveal(at int, parts []*item) {
	gap := w.live[at]
	for _, it := range parts {
		it.born, it.writer = gap.born, gap.writer
	}
	w.splice(at, at+1, never, parts)
}

// never marks a gap that was revealed, and so is in no version.
const never = -1

func (w *weave) hasGaps() bool { return w.gaps > 0 }

// gapText stands for a gap among texts. No line equals it.
const gapText = "\x00gap"

func texts(items []*item) []string {
	all := make([]string, len(items))
	for i, it := range items {
		if all[i] = it.text; it.gap != 0 {
			all[i] = gapText
		}
	}
	return all
}

// joined returns the text of items that have no gap among them.
func joined(items []*item) string { return strings.Join(texts(items), "") }

// A difference is a range of some lines, and the range of others that takes its place.
type difference struct{ from, to, newFrom, newTo int }

func differences(a, b []string) (all []difference) {
	start := 0
	for start < len(a) && start < len(b) && a[start] == b[start] {
		start++
	}
	for len(a) > start && len(b) > start && a[len(a)-1] == b[len(b)-1] {
		a, b = a[:len(a)-1], b[:len(b)-1]
	}
	if start == len(a) && start == len(b) {
		return nil
	} else if start == len(a) || start == len(b) {
		return []difference{{start, len(a), start, len(b)}}
	}
	for _, d := range lcs.DiffLines(a[start:], b[start:]) {
		all = append(all, difference{start + d.Start, start + d.End, start + d.ReplStart, start + d.ReplEnd})
	}
	return all
}

// rewrite gives a range of live items other lines. Those that stay keep their history.
func (w *weave) rewrite(from, to, step int, lines []string) {
	for _, d := range slices.Backward(differences(texts(w.live[from:to]), lines)) {
		w.splice(from+d.from, from+d.to, step, fresh(lines[d.newFrom:d.newTo], step, false))
	}
}

// fit is rewrite for all of a file that has gaps, which are taken to have held whatever stands in their place.
func (w *weave) fit(step int, lines []string) {
	for _, d := range slices.Backward(differences(texts(w.live), lines)) {
		added := fresh(lines[d.newFrom:d.newTo], step, false)
		for at := d.to - 1; at >= d.from; at-- {
			if w.live[at].gap != 0 {
				w.reveal(at, added)
				added = nil
			} else {
				w.splice(at, at+1, step, nil)
			}
		}
		w.splice(d.from, d.from, step, added)
	}
}

// alike compares lines of which one is loose.
func alike(a, b string) bool {
	return a == b || slices.Equal(strings.Fields(a), strings.Fields(b))
}
