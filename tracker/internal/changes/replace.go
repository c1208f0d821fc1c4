package changes

import (
	"strings"

	"taskreplay/tracker/internal/event"
)

// replace makes a replacement within the lines that are known, and reports whether it found the text.
func (w *weave) replace(r event.Replacement, step int) (found bool) {
	// A text that is replaced once stands only once in its file, so any place that has it will do.
	const near = 50 // lines
	reach := near + strings.Count(r.Old, "\n")
	if !r.All && w.replaceIn(max(0, w.lastChange-reach), min(len(w.live), w.lastChange+reach), r, step) {
		return true
	}
	return w.replaceIn(0, len(w.live), r, step)
}

// replaceIn tries each run of known lines from one index to another, the last first.
func (w *weave) replaceIn(from, to int, r event.Replacement, step int) (found bool) {
	for end := to; end > from; {
		start := end
		for start > from && w.live[start-1].gap == 0 {
			start--
		}
		// A text that loses its line feed joins the line after it, which must then be in sight.
		text, ok := replaced(joined(w.live[start:end]), r)
		if ok && (end < to || to == len(w.live) || strings.HasSuffix(text, "\n")) {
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
