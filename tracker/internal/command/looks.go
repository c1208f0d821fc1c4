package command

import (
	"slices"

	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

const (
	lookers    runners.Words = "cat head tail nl wc grep egrep fgrep ag ls tree stat file diff cmp which pwd jq cut tr"
	gitLookers runners.Words = "grep diff status log show blame rev-parse ls-files ls-tree merge-base"
	// fillers go with a look, and are none by themselves.
	fillers runners.Words = "cd echo printf true"
)

// printsLines matches a script of sed that only prints lines by their numbers, such as "1,40p;90,$p".
var printsLines = text.Pattern(`^[\d,$p; ]+$`)

// OnlyLooks reports whether the line is known to do nothing but read and search.
func (l *Line) OnlyLooks() bool {
	doesMore := func(c *shell.Command) bool { return !looks(c) && !fillers.Has(c.Program()) }
	return !l.Unread && len(l.writes) == 0 && len(l.checks) == 0 &&
		slices.ContainsFunc(l.Commands, looks) && !slices.ContainsFunc(l.Commands, doesMore)
}

func looks(c *shell.Command) bool {
	switch c.Program() {
	case "git":
		return gitLookers.Has(subcommandOf(c).Words[0]) && !c.Has("--output")
	case "sed":
		return c.Has("-n") && !c.Has("-e", "-f") && printsLines().MatchString(append(c.Operands(), "")[0])
	case "find":
		return !c.Has("-delete", "-exec", "-execdir", "-ok", "-okdir", "-fprint", "-fprint0", "-fprintf", "-fls")
	case "fd":
		return !c.Has("-x", "-X", "--exec", "--exec-batch")
	case "rg":
		return !c.Has("--pre")
	case "sort":
		return !c.Has("-o", "--output")
	case "uniq": // its second operand is a file to write
		return len(c.Operands()) < 2
	}
	return lookers.Has(c.Program())
}
