package changes

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"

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
	born, died int  // steps; 0 is before the run, and never
	writer     int  // the step that wrote the line, which can be earlier than born
	loose      bool // its text may have spaces for the file's tabs, or a final line feed that the file lacks
}

const anyLength = -1

type weave struct {
	head item
	live []*item // the file as it is now
}

func linesOf(text string) []string {
	return slices.AppendSeq(make([]string, 0, strings.Count(text, "\n")+1), strings.Lines(strings.ReplaceAll(text, "\r\n", "\n")))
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
		it.died = step
	}
	for _, it := range added {
		it.next, last.next, last = last.next, it, it
	}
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

func (w *weave) hasGaps() bool {
	return slices.ContainsFunc(w.live, func(it *item) bool { return it.gap != 0 })
}

func texts(items []*item) []string {
	all := make([]string, len(items))
	for i, it := range items {
		if all[i] = it.text; it.gap != 0 {
			all[i] = "\x00gap" // which no line equals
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

// A sighting is some lines of a file, as it is now.
type sighting struct {
	first int // the number of the first, from 1
	lines []string
	// loose is set if any line's white space may be wrong, and looseEnd if the last one's line feed may be.
	loose, looseEnd bool
	last            bool // the file ends with them
}

func (s sighting) isLoose(line int) bool { return s.loose || s.looseEnd && line == len(s.lines)-1 }

// find returns the index of the live item that holds a line, and the lines of it before that one.
// Past a gap of any length, which is not at the end, no line can be found.
func (w *weave) find(line int) (at, within int, ok bool) {
	within = line - 1
	for at = range w.live {
		switch size := max(1, w.live[at].gap); {
		case w.live[at].gap == anyLength:
			return at, within, at == len(w.live)-1
		case within < size:
			return at, within, true
		default:
			within -= size
		}
	}
	return len(w.live), 0, within == 0
}

// agrees reports whether a sighting can be of the file as it is held.
func (w *weave) agrees(s sighting) bool {
	at, within, ok := w.find(s.first)
	for i, line := range s.lines {
		if !ok || at == len(w.live) {
			return false
		}
		switch it := w.live[at]; {
		case it.gap == anyLength:
			return at == len(w.live)-1
		case it.gap == 0 && it.text != line && !((it.loose || s.isLoose(i)) && alike(it.text, line)):
			return false
		case within+1 < it.gap:
			within++
		default:
			at, within = at+1, 0
		}
	}
	return ok && (!s.last || at == len(w.live) || at == len(w.live)-1 && w.live[at].gap == anyLength)
}

// learn fills gaps from a sighting that agrees, and returns the index of its first line.
func (w *weave) learn(s sighting) int {
	start, within, _ := w.find(s.first)
	if within > 0 {
		rest := &item{gap: max(anyLength, w.live[start].gap-within)}
		w.reveal(start, []*item{{gap: within}, rest})
		start++
	}
	at := start
	for lines := s.lines; len(lines) > 0; {
		it, taken := w.live[at], 1
		if it.gap != 0 {
			if taken = len(lines); it.gap != anyLength {
				taken = min(taken, it.gap)
			}
			parts := fresh(lines[:taken], 0, s.loose)
			parts[taken-1].loose = s.isLoose(len(s.lines) - len(lines) + taken - 1)
			if it.gap != taken {
				parts = append(parts, &item{gap: max(anyLength, it.gap-taken)})
			}
			w.reveal(at, parts)
		} else if it.loose && !s.isLoose(len(s.lines)-len(lines)) {
			it.text, it.loose = lines[0], false
		}
		at, lines = at+taken, lines[taken:]
	}
	if s.last && at < len(w.live) {
		w.reveal(at, nil)
	}
	return start
}

// replace makes a replacement within the lines that are known, and reports whether it found the text.
func (w *weave) replace(r event.Replacement, step int) (found bool) {
	for end := len(w.live); end > 0; {
		start := end
		for start > 0 && w.live[start-1].gap == 0 {
			start--
		}
		if text, ok := replaced(joined(w.live[start:end]), r); ok {
			w.rewrite(start, end, step, linesOf(text))
			if found = true; !r.All {
				break
			}
		}
		end = start - 1
	}
	return found
}

func replaced(text string, r event.Replacement) (result string, found bool) {
	before, after, found := strings.Cut(text, r.Old)
	if !found {
		return text, false
	} else if r.All && r.Old != "" {
		after = strings.ReplaceAll(after, r.Old, r.New)
	}
	return before + r.New + after, true
}
