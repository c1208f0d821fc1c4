package changes

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
)

// How lines end. Their texts are held with a line feed alone, since many tools
// show a file so whatever it has, and the carriage returns are kept beside them.

type ending uint8

const (
	unknownEnding ending = iota
	lf
	crlf
)

func endingOf(line string) ending {
	if strings.HasSuffix(line, "\r\n") {
		return crlf
	}
	return lf
}

func hasCRLF(text string) bool { return strings.Contains(text, "\r\n") }

// showsCRLF reports whether the parts of a file that an edit shows have carriage returns.
func showsCRLF(e *event.Edit) bool {
	return slices.ContainsFunc(e.Replacements, func(r event.Replacement) bool { return hasCRLF(r.Old) }) ||
		slices.ContainsFunc(e.Hunks, func(h event.Hunk) bool {
			return slices.ContainsFunc(h.Lines, func(line string) bool { return strings.HasSuffix(line, "\r") })
		})
}

// learnEndings takes those of a sighting of the whole file. One with no carriage return says nothing.
func (f *file) learnEndings(text string) {
	if !hasCRLF(text) {
		return
	}
	f.crlf = true
	for i, line := range slices.Collect(strings.Lines(text)) {
		if i < len(f.live) && f.live[i].ending == unknownEnding {
			f.live[i].ending = endingOf(line)
		}
	}
}

// setEndings takes those of the text that the file was just given. A line whose ending has changed is a new line.
func (f *file) setEndings(step int, text string) {
	i := 0
	for line := range strings.Lines(text) {
		it, now := f.live[i], endingOf(line)
		if it.born != step && strings.HasSuffix(line, "\n") && f.endingAsHeld(it, now) != now {
			it = fresh([]string{it.text}, step, false)[0]
			f.splice(i, i+1, step, []*item{it})
		}
		// That a line was written with no carriage return does not show how it was before.
		if i++; it.born == step || now == crlf {
			it.ending = now
		}
	}
	f.crlf = hasCRLF(text) || f.crlf && f.existed
}

// endingAsHeld returns how a line ends: as is known of it or of its file, or else as is guessed.
func (f *file) endingAsHeld(it *item, guess ending) ending {
	switch {
	case it.ending != unknownEnding:
		return it.ending
	case f.crlf:
		return crlf
	}
	return guess
}

// spelled returns a line with its own ending.
func (f *file) spelled(it *item) string {
	if body, ends := strings.CutSuffix(it.text, "\n"); ends && f.endingAsHeld(it, lf) == crlf {
		return body + "\r\n"
	}
	return it.text
}
