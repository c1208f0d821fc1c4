package review

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// Which steps changed code, and so outdate the checks before them.

// editsOf says of each step whether it changed code.
func editsOf(details []facts.Detail) []bool {
	edits, isCode := make([]bool, len(details)), memo(check.IsProjectCode)
	for i := range details {
		d := &details[i]
		edits[i] = slices.ContainsFunc(d.Files, func(file replay.FileChange) bool { return isCode(file.Path) }) ||
			d.Command != nil && (d.Command.Rewrites || slices.ContainsFunc(d.Command.Writes, changesCode))
	}
	return edits
}

// stashed says of each step whether the work was put aside then, to be taken back with no edit between.
// Those two steps together change nothing, so it takes them out of edits.
func stashed(details []facts.Detail, edits []bool) []bool {
	aside, since := make([]bool, len(details)), -1
	for i := range details {
		switch c := details[i].Command; {
		case c != nil && c.Stash > 0:
			since = i
		case c != nil && c.Stash < 0 && since >= 0 && !c.Failed:
			for edits[since], edits[i] = false, false; since < i; since++ {
				aside[since] = true
			}
			since = -1
		case edits[i]:
			since = -1
		}
	}
	return aside
}

func memo(test func(string) bool) func(string) bool {
	known := map[string]bool{}
	return func(s string) bool {
		answer, ok := known[s]
		if !ok {
			answer = test(s)
			known[s] = answer
		}
		return answer
	}
}

var scratchNames = text.Pattern(`(?i)(?:^|[/._-])(?:debug|dbg|scratch|tmp|temp|probe|repro|quick|try)[^/]*$`)

func isScratch(name string) bool { return scratchNames().MatchString(name) }

// changesCode reports whether a command's write is an edit to code. Most of what commands write is output, so only sources count.
func changesCode(w facts.Write) bool {
	if w.Op == shell.Restore && !strings.Contains(w.Path, ".") {
		return true
	}
	return w.Op != shell.Format && check.IsSource(w.Path) && check.IsProjectCode(w.Path) && !check.IsGenerated(w.Path) && (w.Op != shell.Remove || !isScratch(w.Path))
}
