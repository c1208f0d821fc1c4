package command

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// What git does to the files of the work tree.

// subcommandOf returns a git command as if its subcommand were the program. For any other, that is empty.
func subcommandOf(c *shell.Command) *shell.Command {
	if c.Program() != "git" {
		return &shell.Command{Words: []string{""}}
	}
	sub := *c
	for sub.Words = c.Words[1:]; len(sub.Words) > 1 && strings.HasPrefix(sub.Words[0], "-"); sub.Words = sub.Words[1:] {
		switch sub.Words[0] {
		case "-C":
			sub.Dir, sub.Words = project.Join(sub.Dir, sub.Words[1]), sub.Words[1:]
		case "-c":
			sub.Env, sub.Words = append(slices.Clip(sub.Env), sub.Words[1]), sub.Words[1:]
		}
	}
	if len(sub.Words) == 0 {
		sub.Words = []string{""}
	}
	return &sub
}

func (w writer) git(c *shell.Command) {
	w.dir = c.Dir
	switch operands := c.Operands("-s", "--source", "-m", "-b", "-B"); c.Words[0] {
	case "rm":
		if !c.Has("--cached") {
			w.each(Remove, operands...)
		}
	case "mv":
		w.transfer(Move, operands, "")
	case "apply", "am":
		w.each(Alter, patchedFiles(c)...)
	case "restore":
		if !c.Has("--staged", "-S") || c.Has("--worktree", "-W") {
			w.each(Restore, operands...)
		}
	case "checkout":
		files := checkedOutFiles(c, slices.Clone(operands))
		if w.each(Restore, files...); len(files) == 0 && len(operands) > 0 {
			w.each(Switch, project.Anything)
		}
	case "switch":
		if len(c.Operands("-c", "-C", "--create")) > 0 {
			w.each(Switch, project.Anything)
		}
	case "pull", "merge", "rebase", "cherry-pick":
		w.each(Switch, project.Anything)
	case "clean":
		if c.Has("-f", "--force") && !c.Has("-n", "--dry-run") {
			w.each(Clean, project.Anything)
		}
	case "reset":
		if c.Has("--hard") {
			w.each(Restore, project.Anything)
		}
	case "stash":
		if stashChange(c) != 0 {
			w.add(Write{Op: Restore, Path: project.Join(w.dir, project.Anything), Stash: true})
		}
	case "revert":
		w.each(Restore, project.Anything)
	}
}

func checkedOutFiles(c *shell.Command, operands []string) []string {
	if at := slices.Index(c.Words, "--"); at >= 0 {
		return c.Words[at+1:]
	}
	// A branch's name seldom has a dot, but for a version's.
	return slices.DeleteFunc(operands, func(name string) bool {
		return name != "." && strings.Trim(path.Ext(name), ".0123456789x") == ""
	})
}

var cleanedFile = text.Pattern(`(?m)^Removing (.+?)/?$`)

// withCleanedFiles returns the line's writes with the files that git clean says it removed, where it names them all.
func (l *Line) withCleanedFiles(end *Ending) []plannedWrite {
	at := slices.IndexFunc(l.writes, func(w plannedWrite) bool { return w.Op == Clean })
	if at < 0 || end.Output == nil || end.Cut {
		return l.writes
	}
	clean := l.writes[at]
	if clean.by.Has("-q", "--quiet") || clean.by.Into != nil || clean.by.Stdout() != "" {
		return l.writes
	}
	var removed []plannedWrite
	for _, found := range cleanedFile().FindAllStringSubmatch(end.output(), mostWrites) {
		w := Write{Op: Remove, Path: project.Join(path.Dir(clean.Path), found[1]), Certain: true, Guessed: true}
		removed = append(removed, plannedWrite{w, clean.by})
	}
	return slices.Concat(l.writes[:at], removed, l.writes[at+1:])
}

// stashChange returns 1 for a subcommand that puts changes aside, -1 for one that takes them back, and otherwise 0.
func stashChange(c *shell.Command) int {
	if c.Words[0] != "stash" {
		return 0
	}
	if slices.Contains(c.Words, "--") {
		return 1
	}
	return map[string]int{"push": 1, "save": 1, "pop": -1, "apply": -1}[append(c.Operands("-m"), "push")[0]]
}

func (l *Line) stash() (net int) {
	for _, c := range l.Commands {
		if c.Program() == "git" {
			net += stashChange(subcommandOf(c))
		}
	}
	return max(-1, min(net, 1))
}

var olderCommit = text.Pattern(`[~^]\d*$|^[0-9a-f]{7,40}$`)

// visit says where the line's last checkout leaves the work tree; see Outcome.Visit.
func (l *Line) visit() (where int) {
	for _, w := range l.writes {
		if w.Op != Switch {
			continue
		}
		if sub := subcommandOf(w.by); sub.Words[0] == "checkout" || sub.Words[0] == "switch" {
			if where = -1; slices.ContainsFunc(sub.Operands(), olderCommit().MatchString) {
				where = 1
			}
		}
	}
	return where
}

// isInPassingWorktree reports whether a command runs in a worktree that its line adds and removes again.
func (l *Line) isInPassingWorktree(c *shell.Command) bool {
	return slices.ContainsFunc(l.Commands[l.Index(c)+1:], func(later *shell.Command) bool {
		words := subcommandOf(later).Operands()
		return subcommandOf(later).Words[0] == "worktree" && len(words) == 2 && words[0] == "remove" &&
			project.Within(c.Dir, project.Join(later.Dir, words[1]))
	})
}

var mergeReceipt = text.Pattern(`(?m)^(?:Auto-merging |Merge made by |Successfully rebased )`)

func (l *Line) merged(end *Ending) bool {
	return slices.ContainsFunc(l.Commands, func(c *shell.Command) bool {
		if c.Program() != "git" {
			return false
		}
		name := subcommandOf(c).Words[0]
		if name == "cherry-pick" && receipts[Commit]().MatchString(end.output()) {
			return true
		}
		return runners.Words("merge pull rebase cherry-pick").Has(name) && mergeReceipt().MatchString(end.output())
	})
}
