package evidence

import (
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// A failure stays open until a later run is known to have covered it.

// A failure is one that no run is known to have covered.
type failure struct {
	Checked
	// rest is the same run, less what later ones have shown to pass.
	rest *command.Run
	// doubter is the latest run that may have covered it. Its Run is nil if there is none.
	doubter Checked
}

// mostOpen bounds the failures that wait for a pass to cover them, and the passes that are kept for those
// that come late.
const mostOpen = 32

// settled sets a run against each open failure, and returns those. One that it covers has no rest.
func (w *follower) settled(r Checked) []failure {
	for i := range w.open {
		if f := &w.open[i]; f.codeAt < r.codeAt || f.Step < r.Step && f.codeAt == r.codeAt {
			w.settle(f, r)
		}
	}
	return w.open
}

func (w *follower) settle(f *failure, r Checked) {
	edited := w.editsBetween(f.Checked, r) > 0
	covered, rest := cover(r.Run, f.rest)
	if omitsFailingFile(r.Run, f.rest) {
		// Settings can leave a file out. Only one that was moved or taken away need not be listed.
		if moved := w.movedFiles(f.Step, r.Step); moved && showsAllPassing(r.Run, f.rest) {
			covered = yes
		} else if !moved && !w.editedTests(f.Step, r.Step) && !showsAllPassing(r.Run, f.rest) {
			covered = min(covered, maybe)
		}
	}
	switch {
	case f.CI && !r.CI && !edited:
		return // the same code fails there, whatever it does here
	case f.CI && r.CI && r.Result == replay.CheckFailed && !edited && r.FailingFiles == nil && f.FailingFiles != nil:
		return // the log that was seen before says more
	case r.Result == replay.CheckUnknown && r.Scratch:
		if !f.Scratch {
			return
		}
	case r.Result == replay.CheckUnknown:
		// With no edit between, the failure is still the best evidence for this code.
		if edited && covered != no {
			f.doubter = r
		}
		return
	}
	switch {
	case covered == yes:
		if f.rest = nil; r.Result == replay.CheckPassed && w.kind == replay.TestCheck {
			w.findWeakening(f.Checked, r)
		}
	case r.Result != replay.CheckPassed:
	case covered == maybe && (edited || !r.Selection.Narrow()): // that a part of the same code passes is no news
		f.rest, f.doubter = rest, r
	default:
		f.rest = rest
	}
}

// fail opens a failure. If its result came late, or it is of older code, passes that are known already can cover it.
func (w *follower) fail(r Checked) {
	f := failure{Checked: r, rest: r.Run}
	for _, pass := range w.passes {
		if f.rest != nil && pass.codeAt > r.codeAt && pass.Step != r.Step {
			w.settle(&f, pass)
		}
	}
	if f.rest != nil {
		w.open = append(w.open[max(0, len(w.open)-mostOpen):], f)
	}
}

// dropRemovedScratch lets a failure go with the scratch file that it was in.
func (w *follower) dropRemovedScratch(c *facts.Command, step int) {
	for _, write := range c.Writes {
		if write.Op != command.Remove || len(w.open) == 0 {
			continue
		}
		isFile := func(name string) bool { return sameFile(name, write.Path) }
		w.open = slices.DeleteFunc(w.open, func(f failure) bool {
			inIt := allAre(f.Selection.Paths, isFile) || allAre(f.FailingFiles, isFile) || allAre(f.Sources, isFile)
			return inIt && (f.Scratch || project.IsScratch(write.Path))
		})
		w.stand(step)
	}
}

// doubtFormatting takes it that running a formatter may have mended what a check of the format found.
func (w *follower) doubtFormatting(c *facts.Command, step int) {
	if !slices.ContainsFunc(c.Writes, func(write command.Write) bool { return write.Op == command.Format }) {
		return
	}
	for i := range w.open {
		if f := &w.open[i]; f.Step < step && f.Runner != nil && f.Runner.Options.Formats != "" {
			formatter := &command.Run{Command: c.Line, Kind: w.kind, Result: replay.CheckUnknown}
			f.doubter = Checked{Run: formatter, Step: step, codeAt: step, implied: true}
			w.stand(step)
		}
	}
}
