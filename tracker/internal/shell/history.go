package shell

import "slices"

// What a line does with git's history, as far as that decides which code was tested.

// Stash returns 1 if the line leaves changes put aside, -1 if it takes some back, and otherwise 0.
func (l *Line) Stash() (net int) {
	for _, c := range l.Commands {
		if c.Program() != "git" || c.git().Words[0] != "stash" {
			continue
		}
		switch append(c.git().Operands("-m"), "push")[0] {
		case "push", "save":
			net++
		case "pop", "apply":
			net--
		}
	}
	return max(-1, min(net, 1))
}

// Merges reports whether the line can bring in the commits of another branch.
func (l *Line) Merges() bool {
	return slices.ContainsFunc(l.Commands, func(c *Command) bool {
		return c.Program() == "git" && slices.Contains([]string{"merge", "pull", "rebase", "cherry-pick"}, c.git().Words[0])
	})
}
