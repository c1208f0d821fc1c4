package check

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A part is one command of a line that runs a check.
type part struct {
	*shell.Command
	runner
	selection Selection
	// indirect is set where a script stands between the line and the runner, and so can lose its status.
	indirect bool
	loud     bool // see taskRunner
	// several is set where it runs one suite after another, each with its own summary, and goes on after a failure.
	several bool
	// vague is set where only the output can show that it is a check, and of which of its kinds.
	vague bool
}

// recognise returns the check that a command runs, if it runs one.
func recognise(c *shell.Command) (p part, ok bool) {
	p = part{Command: c, selection: Selection{Dir: c.Dir}}
	if slices.ContainsFunc(c.Words, func(word string) bool { return slices.Contains(inert, word) }) {
		return p, false
	}
	ok = p.read(c.Words)
	p.selection.family = p.family
	p.several = slices.ContainsFunc(c.Words, func(word string) bool {
		return slices.Contains(everyPackage, word) || (word == "-r" || word == "--recursive") && c.Program() == "pnpm" || p.family == "dotnet" && strings.HasSuffix(word, ".sln")
	})
	p.loud = p.loud || p.several && p.family == "rust" // cargo ends on a list of what failed
	for _, variable := range c.Env {
		if options, ok := strings.CutPrefix(variable, "PYTEST_ADDOPTS="); ok {
			p.selection.read("pytest", strings.Fields(options))
		}
	}
	return p, ok && p.kinds != 0
}

var versionSuffix = text.Pattern(`^(python|pypy|pytest|php|ruby)[\d.-]+$`)

// lookUp finds the longest start of some words in a table. An option in a name can stand anywhere after the rest of it.
func lookUp[T any](table map[string]T, program string, args []string) (found T, rest []string, ok bool) {
	name := program
	for used := 0; ; used++ {
		if row, known := table[name]; known {
			found, rest, ok = row, args[used:], true
		}
		for _, option := range args[used:] {
			if strings.HasPrefix(option, "-") {
				if row, known := table[name+" "+option]; known {
					return row, args[used:], true
				}
			}
		}
		if used == min(2, len(args)) {
			return found, rest, ok
		}
		name += " " + args[used]
	}
}

// read sees through launchers to a runner, a task or a script.
func (p *part) read(words []string) bool {
	if len(words) == 0 {
		return false
	}
	program, args := shell.Name(words[0]), words[1:]
	if last := len(program) - 1; last > 0 && program[last] >= '0' && program[last] <= '9' {
		program = versionSuffix().ReplaceAllString(program, "$1")
	}
	if program == "cargo" && len(args) > 0 && strings.HasPrefix(args[0], "+") { // a toolchain
		args = args[1:]
	}
	if r, rest, ok := lookUp(runners, strings.TrimSuffix(strings.TrimSuffix(program, ".js"), ".mjs"), args); ok {
		if p.runner = r; program == "tox" || program == "nox" {
			return p.readSessions(rest)
		}
		p.selection.read(program, rest)
		return len(rest) == 0 || !slices.Contains(inertWords, rest[0]) && (rest[0] != "-v" || r.family != "js")
	}
	if own, rest, ok := lookUp(launchers, program, args); ok {
		rest = p.afterOptions(rest)
		rest = p.afterOptions(rest[min(own, len(rest)):])
		for len(rest) > 0 && strings.Contains(rest[0], "=") { // variables
			rest = rest[1:]
		}
		if len(rest) == 1 && args[0] == "run" && runners[rest[0]].kinds == 0 && path.Ext(rest[0]) == "" { // a script of the project
			p.indirect = true
			return p.readName(rest[0])
		}
		return p.read(rest)
	}
	if t, rest, ok := lookUp(taskRunners, program, args); ok {
		return p.readTask(program, t, rest)
	}
	if program == shell.Unknown && len(args) > 0 && args[0] == "-m" {
		program = "python"
	}
	if family, ok := interpreters[program]; ok {
		if at := slices.Index(args, "-m"); at >= 0 && family == "python" {
			return p.read(args[at+1:])
		} else if slices.ContainsFunc(args, func(word string) bool { return word == "-c" || word == "-e" || word == "-n" || word == "-" }) {
			return false
		}
		p.family, args = family, p.afterOptions(args)
		return len(args) > 0 && (p.read(args) || p.readScript(args))
	}
	return strings.Contains(words[0], "/") && p.readScript(words)
}

// afterOptions passes over a launcher's options, and notes the folder that they name.
func (p *part) afterOptions(words []string) []string {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		option, value, joined := strings.Cut(words[0], "=")
		if words = words[1:]; !joined && option != "-r" && slices.Contains(valued, option) && len(words) > 1 {
			value, words = words[0], words[1:]
		}
		if slices.Contains(folderOptions, option) {
			p.selection.Dir = shell.Join(p.selection.Dir, value)
		}
		p.loud = p.loud && option != "-s" && option != "--silent"
	}
	return words
}

func (p *part) readTask(program string, t taskRunner, args []string) bool {
	p.family, p.indirect, p.loud = t.family, true, t.loud
	if t.many {
		return p.readTargets(program, t, args)
	}
	switch args = p.afterOptions(args); {
	case len(args) > 2 && args[0] == "workspace":
		p.selection.Dir, args = shell.Join(p.selection.Dir, args[1]), args[2:]
	case len(args) > 2 && args[0] == "workspaces":
		args = slices.DeleteFunc(slices.Clone(args[1:]), func(word string) bool { return word == "foreach" })
	case len(args) > 1 && (args[0] == "run-many" || args[0] == "affected"):
		p.loud = true
		return p.readName(p.Value("-t", "--target", "--targets"))
	}
	if args = p.afterOptions(args); len(args) > 0 && (args[0] == "run" || args[0] == "run-script" || args[0] == "exec") {
		args = p.afterOptions(args[1:])
	}
	if len(args) == 0 || args[0] == "ci" || args[0] == "check" && program == "yarn" {
		return false
	}
	if _, _, direct := lookUp(runners, args[0], args[1:]); direct && t.family == "js" {
		p.indirect, p.loud = false, false
		return p.read(args)
	}
	if workspace := p.Value("-w", "--workspace"); program == "npm" && workspace != "" && p.selection.Dir == p.Dir && !strings.HasPrefix(workspace, "-") {
		p.selection.Dir = shell.Join(p.Dir, workspace)
	}
	p.selection.read(program, args[1:])
	return p.readName(args[0])
}

var pythonVersion = text.Pattern(`^(?:py|\d|unit|integration|cov)`)

// readSessions takes the kinds from the names of the environments that tox or nox is told to run.
func (p *part) readSessions(args []string) bool {
	if at := slices.Index(args, "--"); at >= 0 {
		p.selection.read("pytest", args[at+1:])
	}
	names := p.Value("-e", "-s", "--session", "--sessions")
	if names == "" {
		return true
	}
	p.kinds = 0
	for name := range strings.SplitSeq(names, ",") {
		if !p.readName(name) && pythonVersion().MatchString(name) {
			p.kinds |= test
		}
	}
	p.vague, p.selection.suite, p.selection.extras = p.kinds == 0, "", strings.Split(names, ",")
	return true
}

// resnaps reports whether the runner was told to update its snapshots.
func (p *part) resnaps() bool {
	return slices.ContainsFunc(p.Words, func(word string) bool {
		return slices.Contains(resnapping, word) || word == "-u" && p.family == "js"
	})
}

func (p *part) readTargets(program string, t taskRunner, args []string) bool {
	if slices.Contains(args, "-n") || slices.Contains(args, "-v") && len(args) == 1 {
		return false
	}
	var options []string
	targets := 0
	for ; len(args) > 0; args = args[1:] {
		rest := p.afterOptions(args)
		if options, args = append(options, args[:len(args)-len(rest)]...), rest; len(args) == 0 {
			break
		}
		switch target, maven := args[0], strings.HasPrefix(program, "mvn"); {
		case len(options) > 0 && slices.Contains([]string{"--tests", "-x"}, options[len(options)-1]), strings.Contains(target, "="):
			options = append(options, target)
			continue
		case maven && slices.Contains(mavenPhases, target), t.family == "jvm" && target == "build":
			p.kinds, p.vague = p.kinds|build, true
		case target == "all":
			p.kinds |= build
		case strings.HasPrefix(program, "gradle") && strings.LastIndex(target, ":") > 0:
			at := strings.LastIndex(target, ":")
			if task := target[at+1:]; task == "build" {
				p.kinds, p.vague = p.kinds|build, true
			} else {
				p.readName(task)
			}
			p.selection.paths = append(p.selection.paths, strings.TrimPrefix(target[:at], ":"))
		default:
			p.readName(target)
		}
		targets++
	}
	if p.selection.read(program, options); targets == 0 {
		p.kinds = t.bare
	}
	return true
}

var nameWords = text.Pattern(`[A-Za-z][a-z\d]*`)

// readName takes the kind from the name of a script or target.
func (p *part) readName(name string) bool {
	var kind kinds
	var others []string
	vague := false
	for _, word := range nameWords().FindAllString(name, 8) {
		switch word = strings.ToLower(word); {
		case slices.Contains(choreNames, word):
			return false
		case nameKinds[word] != 0 && (kind == 0 || kind == test) && (word != "t" || name == "t"):
			if kind = nameKinds[word]; word == "e2e" {
				others = append(others, word)
			}
		case slices.Contains(vagueNames, word):
			vague = true
		case word != "run":
			others = append(others, word)
		}
	}
	if kind == 0 && vague {
		p.vague = true
	}
	p.kinds |= kind
	p.selection.suite = cmp.Or(strings.Join(others, ":"), p.selection.suite)
	return kind != 0 || vague
}

func (p *part) readScript(words []string) bool {
	name := shell.Name(words[0])
	extension := path.Ext(name)
	p.indirect = true
	if extension != ".sh" && extension != ".bash" && extension != ".ps1" && extension != "" {
		// A file of tests can be run by itself, but so can any scratch file with such a name.
		p.vague, p.selection.paths = true, []string{words[0]}
		return strings.Contains(strings.ToLower(words[0]), "test") || strings.Contains(name, "spec")
	}
	if p.selection.read("", words[1:]); len(words) > 1 && nameKinds[words[1]] != 0 { // ./build.sh test
		p.selection.paths = p.selection.paths[1:]
		return p.readName(words[1])
	}
	return p.readName(strings.TrimSuffix(name, extension))
}
