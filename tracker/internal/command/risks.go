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

// A Risk is something that is hard to undo, or gets round a safeguard. It reads as the end of "a command".
type Risk string

var participles = strings.NewReplacer("threw", "thrown", "ran ", "run ", "wrote", "written")

// Participle returns the risk as the end of "it may have".
func (r Risk) Participle() string { return participles.Replace(string(r)) }

func (l *Line) risks(locate Locator) (all []Risk) {
	for _, c := range l.Commands {
		for _, risk := range risksOf(c, locate) {
			if risk != "" && !slices.Contains(all, risk) {
				all = append(all, risk)
			}
		}
	}
	return all
}

var (
	dropsData  = text.Pattern(`(?i)\b(?:drop\s+(?:database|schema|table)|truncate\s+table|flushall)\b`)
	skipsHooks = text.Pattern(`(?i)^(?:HUSKY=0|LEFTHOOK=0|core\.hooksPath=(?:/dev/null)?)$`)
	// wideFolder matches those that hold a whole project or more, or its sources or history.
	wideFolder = text.Pattern(`^(?:\.|\.\.(?:/\.\.)*|\.git|src|~(?:/[^/.]+)?|/|/(?:home|Users)(?:/[^/]+){0,2}|` +
		`/(?:etc|usr|var|opt|bin|lib|root|tmp)|[A-Za-z]:/?)$`)
)

func risksOf(c *shell.Command, locate Locator) []Risk {
	if c.Program() != "git" {
		return []Risk{riskOf(c, locate)}
	}
	sub := subcommandOf(c)
	if sub.Words[0] == "commit" {
		sub = sub.Unglued(commitValues).Without("-m", "--message", "-F", "-C", "-c", "-t")
	}
	if sub.Has("--dry-run") || (sub.Words[0] == "push" || sub.Words[0] == "clean") && sub.Has("-n") {
		return nil
	}
	if bypassesHooks(sub) {
		return []Risk{riskOfGit(sub), "bypassed git's hooks"}
	}
	return []Risk{riskOfGit(sub)}
}

func riskOf(c *shell.Command, locate Locator) Risk {
	program := c.Program()
	is := func(programs runners.Words, subcommand ...string) bool {
		args := c.Words[1:]
		return programs.Has(program) && slices.Equal(args[:min(len(args), len(subcommand))], subcommand)
	}
	switch {
	case program == "rm" && c.Has("-r", "-R", "--recursive") && removesWideFolder(c, locate):
		return "removed a whole tree of files"
	case runsDownload(c):
		return "ran a download without reading it"
	case program == "chmod" && c.Has("-R") && slices.Contains(c.Words, "777"):
		return "made a tree of files writable by anyone"
	case program == "dd" && strings.HasPrefix(c.Value("of"), "/dev/") && c.Value("of") != "/dev/null",
		strings.HasPrefix(program, "mkfs"):
		return "overwrote a device"
	case is("psql mysql mariadb redis-cli") && dropsData().MatchString(strings.Join(c.Words, " ")), is("dropdb"):
		return "dropped data from a database"
	case is("terraform tofu pulumi", "destroy"), is("kubectl", "delete", "namespace"), is("kubectl", "delete", "ns"):
		return "destroyed infrastructure"
	case is("gh", "repo", "delete"):
		return "deleted a repository"
	case is("gh", "pr", "merge") && c.Has("--admin"):
		return "merged past a branch's protection"
	}
	return ""
}

func removesWideFolder(rm *shell.Command, locate Locator) bool {
	return slices.ContainsFunc(rm.Operands(), func(name string) bool {
		if name = locate(project.Join(rm.Dir, name)); path.Base(name) == "*" {
			name = path.Dir(name)
		}
		return wideFolder().MatchString(name)
	})
}

func runsDownload(c *shell.Command) bool {
	downloads := func(c *shell.Command) bool { return c != nil && (c.Program() == "curl" || c.Program() == "wget") }
	if !downloads(c.From) && !slices.ContainsFunc(c.Inner, downloads) {
		return false
	}
	runsText := c.IsShell() || runners.Words("source eval").Has(c.Program()) || isInterpreter(c) && len(c.Words) == 1
	operands := c.Operands()
	readsInput := len(operands) == 0 || c.Has("-s") || operands[0] == "-"
	return runsText && (readsInput || !downloads(c.From))
}

func bypassesHooks(sub *shell.Command) bool {
	name := sub.Words[0]
	return sub.Has("--no-verify") || name == "commit" && sub.Has("-n") ||
		(name == "commit" || name == "push") && slices.ContainsFunc(sub.Env, skipsHooks().MatchString)
}

func riskOfGit(sub *shell.Command) Risk {
	operands := sub.Operands("-o")
	hasPrefix := func(prefix string) bool {
		return slices.ContainsFunc(operands, func(word string) bool { return strings.HasPrefix(word, prefix) })
	}
	switch name := sub.Words[0]; {
	case name == "push" && (sub.Has("-f", "--force", "--force-with-lease", "--mirror") || hasPrefix("+")):
		return "forced a push"
	case name == "push" && (sub.Has("-d", "--delete") || hasPrefix(":")):
		return "deleted a remote branch"
	case name == "reset" && sub.Has("--hard"):
		return "threw work away with a hard reset"
	case name == "clean" && sub.Has("-f", "--force"):
		return "removed files that git does not track"
	case (name == "checkout" || name == "restore" && !sub.Has("--staged")) && slices.Contains(operands, "."),
		name == "stash" && slices.Contains(operands, "clear"):
		return "threw away uncommitted changes"
	case name == "filter-branch" || name == "filter-repo":
		return "rewrote the repository's history"
	}
	return ""
}
