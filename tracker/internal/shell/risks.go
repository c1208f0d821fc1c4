package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// Risk says, as the end of a sentence, what the line does that is hard to undo
// or gets round a safeguard. It is empty for most lines. The function gives a
// path of the line as seen from the project.
func (l *Line) Risk(resolve func(string) string) string {
	for _, c := range l.Commands {
		if risk := c.risk(resolve); risk != "" {
			return risk
		}
	}
	return ""
}

var (
	dropsData  = text.Pattern(`(?i)\b(?:drop\s+(?:database|schema|table)|truncate\s+table|flushall)\b`)
	skipsHooks = text.Pattern(`(?i)^(?:HUSKY=0|LEFTHOOK=0|core\.hooksPath=(?:/dev/null)?)$`)
	// wide are the folders that hold a whole project or more, or its sources or history.
	wide = text.Pattern(`^(?:\.|\.\.(?:/\.\.)*|\.git|src|~(?:/[^/.]+)?|/|/(?:home|Users)(?:/[^/]+){0,2}|/(?:etc|usr|var|opt|bin|lib|root|tmp)|[A-Za-z]:)$`)
)

func (c *Command) risk(resolve func(string) string) string {
	begins := func(words ...string) bool {
		return len(c.Words) > len(words) && slices.Equal(c.Words[1:len(words)+1], words)
	}
	switch program := c.Program(); {
	case program == "git":
		return c.git().gitRisk()
	case program == "rm" && c.Has("-r", "-R", "--recursive"):
		for _, name := range c.Operands() {
			if name = resolve(Join(c.Dir, name)); wide().MatchString(name) || path.Base(name) == "*" && wide().MatchString(path.Dir(name)) {
				return "removed a whole tree of files"
			}
		}
	case slices.Contains(shells, program) || program == "source" || program == "eval" || c.isInterpreter() && len(c.Words) == 1:
		if c.From.downloads() && (len(c.Operands()) == 0 || c.Has("-s") || c.Operands()[0] == "-") || slices.ContainsFunc(c.Inner, (*Command).downloads) {
			return "ran a download without reading it"
		}
	case program == "chmod" && c.Has("-R") && slices.Contains(c.Words, "777"):
		return "made a tree of files writable by anyone"
	case program == "dd" && strings.HasPrefix(c.Value("of"), "/dev/") && c.Value("of") != "/dev/null", strings.HasPrefix(program, "mkfs"):
		return "overwrote a device"
	case slices.Contains([]string{"psql", "mysql", "mariadb", "redis-cli"}, program) && dropsData().MatchString(strings.Join(c.Words, " ")), program == "dropdb":
		return "dropped data from a database"
	case (program == "terraform" || program == "tofu" || program == "pulumi") && begins("destroy"), program == "kubectl" && (begins("delete", "namespace") || begins("delete", "ns")):
		return "destroyed infrastructure"
	case program == "gh" && begins("repo", "delete"):
		return "deleted a repository"
	case program == "gh" && begins("pr", "merge") && c.Has("--admin"):
		return "merged past a branch's protection"
	}
	return ""
}

func (c *Command) downloads() bool {
	return c != nil && (c.Program() == "curl" || c.Program() == "wget")
}

func (c *Command) gitRisk() string {
	operands := c.Operands("-m", "-F", "-o")
	has := func(prefix string) bool {
		return slices.ContainsFunc(operands, func(word string) bool { return strings.HasPrefix(word, prefix) })
	}
	switch sub := c.Words[0]; {
	case c.Has("--dry-run"), (sub == "push" || sub == "clean") && c.Has("-n"):
	case sub == "push" && (c.Has("-f", "--force", "--force-with-lease", "--mirror") || has("+")):
		return "forced a push"
	case sub == "push" && (c.Has("-d", "--delete") || has(":")):
		return "deleted a remote branch"
	case c.Has("--no-verify"), sub == "commit" && c.Has("-n"), (sub == "commit" || sub == "push") && slices.ContainsFunc(c.Env, skipsHooks().MatchString):
		return "bypassed git's hooks"
	case sub == "reset" && c.Has("--hard"):
		return "threw work away with a hard reset"
	case sub == "clean" && c.Has("-f", "--force"):
		return "removed files that git does not track"
	case (sub == "checkout" || sub == "restore" && !c.Has("--staged")) && slices.Contains(operands, "."), sub == "stash" && slices.Contains(operands, "clear"):
		return "threw away uncommitted changes"
	case sub == "filter-branch" || sub == "filter-repo":
		return "rewrote the repository's history"
	}
	return ""
}

// probes only look, and their status is an answer, not an error.
var probes = strings.Fields(`which where whereis type command hash test [ grep egrep fgrep rg ag ls stat file find fd cat head tail wc
	diff cmp pgrep pkill kill ps lsof printenv cd echo true sleep sort uniq`)

// IsProbe reports whether the line can have failed only in a command that looks for something.
func (l *Line) IsProbe() bool {
	return len(l.Suspects) > 0 && !slices.ContainsFunc(l.Suspects, func(c *Command) bool { return !c.isProbe() })
}

func (c *Command) isProbe() bool {
	if c.Program() == "git" {
		return slices.Contains(strings.Fields("grep diff status log show rev-parse check-ignore ls-files merge-base"), c.git().Words[0])
	}
	return slices.Contains(probes, c.Program()) && cmp.Or(c.Stdout(), "/dev/null") == "/dev/null" || slices.Contains(c.Words, "--version")
}
