package command

import (
	"slices"

	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
)

// Probes only look, and their status is an answer, not an error.
const (
	probes runners.Words = `which where whereis type command hash test [ grep egrep fgrep rg ag ls stat file find fd
		cat head tail wc diff cmp pgrep pkill kill ps lsof printenv cd echo true sleep sort uniq`
	gitProbes runners.Words = "grep diff status log show rev-parse check-ignore ls-files merge-base"
)

// isProbe reports whether the line can have failed only in a command that looks for something.
func (l *Line) isProbe() bool {
	return len(l.Suspects) > 0 && !slices.ContainsFunc(l.Suspects, func(c *shell.Command) bool { return !isProbe(c) })
}

func isProbe(c *shell.Command) bool {
	if c.Program() == "git" {
		return gitProbes.Has(subcommandOf(c).Words[0])
	}
	writesNothing := c.Stdout() == "" || c.Stdout() == "/dev/null"
	return probes.Has(c.Program()) && writesNothing || slices.Contains(c.Words, "--version")
}
