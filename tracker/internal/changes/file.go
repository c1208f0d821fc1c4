package changes

import (
	"cmp"
	"math"
	"slices"
	"strings"
)

// A file is the history of one path.
type file struct {
	weave
	path string
	// events are the steps that changed it, or may have.
	events []presence
	// existed and exists say whether it was there before the run, and is now.
	existed, exists bool
	assumedNew      bool // nothing shows that it was not there before
	skipped         bool // its text lacks some steps; see History.skip
	doubts          []doubt
	crlf            bool // it has been seen with carriage returns
	// switchedAt is the latest step that switched the branch.
	// Those that are known to have changed the file are switches.
	switchedAt int
	switches   []int
	// firstSweep is the number of sweeps before the run touched it, and nextSweep that of those it has been told of.
	firstSweep, nextSweep int
}

type presence struct {
	step   int
	exists bool // afterwards
}

// A doubt is a time in which a file may not have been as it is held.
type doubt struct {
	cause int // the step that it begins at
	until int // the step whose evidence ended it, or 0
	why   string
	// unfit is set if even the lines from before the run may be wrong.
	unfit bool
}

const (
	byCommand      = "A command may have changed it."
	byUnseen       = "It was changed in a way that the transcript does not show."
	noText         = "The transcript does not have the text of an edit."
	noPlace        = "The transcript does not say where in the file an edit was made."
	noTabs         = "The white space of some lines is not known."
	bySubagent     = "A subagent whose steps are missing may have changed it."
	byMainAgent    = "The main agent's last steps are missing, and may have changed it."
	byPuzzle       = "A step that was not understood may have changed it."
	byRewind       = "A rewind may have restored it."
	unconfirmed    = "The transcript does not show whether an edit went through."
	bySwitch       = "The branch was switched, or another was merged into it."
	buildsOnOthers = "It builds on other work that came in between."
	unknownPast    = "What it held before is not known."
	unknownNow     = "What it holds is not known."
	mayReplace     = "The transcript does not say whether it was there before."
	takenAsNew     = "It is taken to be new, since nothing shows that it was there before."
)

func newFile(path string, exists bool) *file {
	f := &file{path: path, existed: exists, exists: exists}
	if exists {
		f.splice(0, 0, 0, []*item{{gap: anyLength}})
	}
	return f
}

func (f *file) touch(step int, exists bool) {
	f.exists, f.events = exists, append(f.events, presence{step, exists})
}

func (f *file) doubt(step int, why string) {
	if n := len(f.doubts); n == 0 || f.doubts[n-1].cause != step || f.doubts[n-1].until != 0 {
		f.doubts = append(f.doubts, doubt{cause: step, why: why})
	}
}

// open returns the doubts that nothing has ended.
func (f *file) open() []doubt {
	first := len(f.doubts)
	for first > 0 && f.doubts[first-1].until == 0 {
		first--
	}
	return f.doubts[first:]
}

// settle ends the open doubts. Where lines were unknown while they lasted, what those were before never will be known.
func (f *file) settle(step int, lasting bool) {
	open := f.open()
	for i := range open {
		if open[i].until = step; lasting {
			open[i].until, open[i].unfit = math.MaxInt, true
		}
	}
}

// hasOldGaps reports whether lines from before the run are still unknown.
func (f *file) hasOldGaps() bool {
	return f.hasGaps() && slices.ContainsFunc(f.live, func(it *item) bool { return it.gap != 0 && it.born == 0 })
}

// see takes the whole text that the file has at a step. If it is loose, its final line feed may be wrong.
func (f *file) see(step int, text string, loose bool) {
	defer f.learnEndings(text)
	lines := linesOf(text)
	s, open, unknown := sighting{first: 1, lines: lines, looseEnd: loose, last: true}, f.open(), f.hasOldGaps()
	// What no known edit explains is put down to the last command that could have done it.
	when, lastChange := step, 0
	if n := len(f.events); n > 0 {
		lastChange = f.events[n-1].step
	}
	if len(open) > 0 && open[len(open)-1].cause >= lastChange {
		when = open[len(open)-1].cause
	}
	if f.exists && f.agrees(s) {
		f.learn(s)
		f.settle(when, unknown)
		return
	}
	if loose && !f.hasGaps() { // keep what is known better
		if n := len(lines) - 1; n >= 0 && len(f.live) > 0 && alike(lines[n], f.live[len(f.live)-1].text) {
			lines[n] = f.live[len(f.live)-1].text
		}
	}
	if unknown && len(open) == 0 {
		f.doubtUnexplained(step)
	}
	if f.switchedAt > lastChange && (len(open) == 0 || f.switchedAt > open[len(open)-1].cause) {
		when, f.switches = f.switchedAt, append(f.switches, f.switchedAt)
	}
	f.fit(when, lines)
	f.touch(when, true)
	f.settle(when, unknown)
}

// glimpse takes some of the lines, and returns the index of the first, or -1 if they have no place.
func (f *file) glimpse(step int, s sighting) int {
	if f.agrees(s) {
		if len(f.open()) > 0 && f.hasOldGaps() {
			f.open()[0].unfit = true
		}
		return f.learn(s)
	}
	if len(f.open()) == 0 {
		f.doubtUnexplained(step)
	}
	return f.search(s.lines)
}

// doubtUnexplained takes it that a step has shown the file to be other than it is held.
func (f *file) doubtUnexplained(step int) {
	if f.switchedAt > 0 {
		f.doubt(step, bySwitch)
	} else {
		f.doubt(step, byUnseen)
	}
}

// search returns the index at which some lines stand, or -1.
func (f *file) search(lines []string) int {
	for _, same := range []func(a, b string) bool{func(a, b string) bool { return a == b }, alike} {
		holds := func(it *item, line string) bool { return it.gap == 0 && same(it.text, line) }
		for at := 0; at+len(lines) <= len(f.live) && len(lines) > 0; at++ {
			if slices.EqualFunc(f.live[at:at+len(lines)], lines, holds) {
				return at
			}
		}
	}
	return -1
}

// write gives the file a whole new text.
func (f *file) write(step int, text string) {
	f.settle(step, f.hasOldGaps())
	f.rewrite(0, len(f.live), step, linesOf(text))
	f.setEndings(step, text)
	f.touch(step, true)
}

// append adds text at the end.
func (f *file) append(step int, text string) {
	if end := len(f.live); end > 0 && f.live[end-1].gap != 0 {
		f.float(step, nil, linesOf(text))
	} else {
		f.rewrite(max(0, end-1), end, step, linesOf(joined(f.live[max(0, end-1):])+text))
	}
	// A shell writes its text as it is, whatever the rest of the file has.
	for _, it := range slices.Backward(f.live) {
		if it.born != step {
			break
		}
		it.ending = endingOf(text)
	}
	f.touch(step, true)
}

// writeUnknown gives it a text that the transcript lacks.
func (f *file) writeUnknown(step int, why string) {
	if !f.exists {
		f.splice(0, 0, step, []*item{{gap: anyLength, born: step, writer: step}})
	}
	f.doubt(step, why)
	f.touch(step, true)
}

func (f *file) remove(step int) {
	f.settle(step, f.hasOldGaps())
	f.splice(0, len(f.live), step, nil)
	f.touch(step, false)
}

// copyFrom gives it the text of another file, whose lines keep their writers.
func (f *file) copyFrom(step int, from *file) {
	f.skipped = f.skipped || from.skipped
	if len(f.live) > 0 && !from.hasGaps() {
		f.write(step, strings.Join(from.compared(from.live, ""), ""))
	} else {
		f.remove(step)
		for _, it := range from.live {
			f.splice(len(f.live), len(f.live), step, []*item{{
				text: it.text, gap: it.gap, loose: it.loose, ending: from.endingAsHeld(it, unknownEnding), born: step,
				writer: cmp.Or(it.writer, step),
			}})
		}
		f.touch(step, true)
	}
	for _, d := range from.open() {
		f.doubt(step, d.why)
	}
}
