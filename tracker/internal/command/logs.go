package command

import (
	"path"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
)

// Log returns the name of the file into which the line sends its output, or "".
func (l *Line) Log() string {
	for _, c := range slices.Backward(l.Commands) {
		if file := c.Stdout(); file != "" && file != "/dev/null" && !c.Background {
			return path.Base(file)
		}
	}
	return ""
}

// CheckedByLog judges the line's checks by what a later line shows of their log, as if the two were one line.
// It returns nothing unless that tells. Only tests pass by it, since a quiet tool may have complained elsewhere.
func (l *Line) CheckedByLog(next *Line, end Ending, locate Locator) Checked {
	log := l.Log()
	if end.Output == nil || !slices.ContainsFunc(next.Commands, func(c *shell.Command) bool { return reads(c, log) }) {
		return Checked{}
	}
	checked := l.judge(Ending{Output: end.Output, Cut: end.Cut}.cleaned(), next, locate)
	if c := checked.Check; c != nil {
		onlyTests := slices.Equal(c.Kinds, []replay.CheckKind{replay.TestCheck})
		if c.Result == replay.CheckFailed || c.Result == replay.CheckPassed && onlyTests {
			return checked
		}
	}
	return Checked{}
}
