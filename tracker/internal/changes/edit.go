package changes

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
)

// edit applies what a call did to a file that stays where it is.
func (f *file) edit(step int, e *event.Edit) {
	for i := range e.Replacements {
		r := &e.Replacements[i]
		r.Old, r.New = strings.ReplaceAll(r.Old, "\r\n", "\n"), strings.ReplaceAll(r.New, "\r\n", "\n")
	}
	if e.Before != nil {
		f.see(step, *e.Before, false)
	}
	switch {
	case e.After != nil && (e.Hunks == nil || !f.hasGaps()):
		after := *e.After
		// A tool that replaces a part keeps the file's carriage returns, also where it reports none.
		if e.Replacements != nil && f.crlf && !hasCRLF(after) {
			after = strings.ReplaceAll(after, "\n", "\r\n")
		}
		f.write(step, after)
		return
	case len(e.Hunks) > 0 && f.replaceExactly(step, e):
	case len(e.Hunks) > 0:
		f.patch(step, e)
	case e.Replacements == nil:
		f.writeUnknown(step, noText)
		return
	default:
		for _, r := range e.Replacements {
			if r.Old == "" {
				f.write(step, r.New)
			} else if !f.replace(r, step) {
				wholeLines := func(text string) []string { return linesOf(strings.TrimSuffix(text, "\n") + "\n") }
				f.float(step, wholeLines(r.Old), wholeLines(r.New))
			} else if r.All && f.hasGaps() {
				f.doubt(step, noPlace)
			}
		}
	}
	if f.touch(step, true); e.After != nil {
		f.see(step, *e.After, false)
	}
}

// replaceExactly applies an edit's strings to a file that is wholly known, if they give what its Spaced hunks show.
func (f *file) replaceExactly(step int, e *event.Edit) bool {
	if !e.Spaced || e.Replacements == nil || f.hasGaps() {
		return false
	}
	// Only the lines from the first hunk to the last can have changed.
	first, last := &e.Hunks[0], &e.Hunks[len(e.Hunks)-1]
	from, to := max(0, first.OldStart-1), max(0, last.OldStart-1)+last.Count(' ')+last.Count('-')
	if from > to || to > len(f.live) {
		return false
	}
	text := joined(f.live[from:to])
	for _, r := range e.Replacements {
		var found bool
		if text, found = replaced(text, r); !found {
			return false
		}
	}
	lines := linesOf(text)
	for _, h := range e.Hunks {
		shown, start := linesOf(h.After()), h.NewStart-1-from
		end := start + len(shown)
		if start < 0 || end > len(lines) || !slices.EqualFunc(lines[start:end], shown, alike) {
			return false
		}
	}
	f.rewrite(from, to, step, lines)
	return true
}

// float keeps a change whose place is unknown, after all the rest.
func (f *file) float(step int, before, after []string) {
	if f.hasGaps() {
		f.doubt(step, noPlace)
	} else {
		f.doubtUnexplained(step)
	}
	f.open()[0].unfit = true
	// Lines that it did not hold are from before the run, unless it was not there then.
	born := 0
	if !f.existed {
		born = step
	}
	unknown := func() []*item { return []*item{{gap: anyLength, born: born, writer: born}} }
	end := len(f.live)
	f.splice(end, end, 0, slices.Concat(unknown(), fresh(before, born, true), unknown()))
	f.rewrite(end+1, end+1+len(before), step, after)
}

// patch applies hunks, from the last, since each is placed by the lines as they were.
func (f *file) patch(step int, e *event.Edit) {
	for _, h := range slices.Backward(e.Hunks) {
		before, after := linesOf(h.Before()), linesOf(h.After())
		at := -1
		if h.OldStart > 0 && len(before) > 0 {
			at = f.glimpse(step, sighting{first: h.OldStart, lines: before, loose: e.Spaced})
		} else if len(before) > 0 {
			at = f.search(before)
		} else if h.OldStart+h.NewStart > 0 || !f.hasGaps() {
			at = f.insertionPoint(h)
		}
		if at < 0 {
			f.float(step, before, after)
			continue
		}
		held := f.live[at : at+len(before)]
		exact, known := exactLines(held, before, after, e)
		if !known {
			f.doubt(step, noTabs)
			f.open()[0].unfit = true
		}
		if exact != nil {
			f.rewrite(at, at+len(before), step, exact)
			continue
		}
		for _, d := range slices.Backward(differences(before, after)) {
			f.splice(at+d.from, at+d.to, step, fresh(after[d.newFrom:d.newTo], step, e.Spaced))
		}
	}
}

// insertionPoint places a hunk that has no lines from before.
func (f *file) insertionPoint(h event.Hunk) int {
	if s := (sighting{first: max(1, h.NewStart), last: h.NewStart <= 1}); h.NewStart > 0 && f.agrees(s) {
		return f.learn(s)
	}
	return len(f.live)
}

// exactLines returns the lines that a Spaced hunk leaves, where the edit's own strings
// give them. Otherwise it reports whether the hunk's own lines can be trusted.
func exactLines(held []*item, before, after []string, e *event.Edit) (exact []string, known bool) {
	if !e.Spaced || e.After != nil {
		return nil, true
	}
	text := joined(held)
	tabs := strings.Contains(text, "\t")
	for _, r := range e.Replacements {
		text, _ = replaced(text, r)
		tabs = tabs || strings.Contains(r.Old+r.New, "\t")
	}
	// Lines that only a hunk has shown may have had tabs.
	suspect := tabs && slices.ContainsFunc(held, func(it *item) bool {
		return it.loose && strings.HasPrefix(it.text, "  ")
	})
	if exact = linesOf(text); !suspect && slices.EqualFunc(exact, after, alike) {
		return exact, true
	}
	return nil, !tabs && slices.Equal(texts(held), before)
}
