package runners

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// An Invocation is what one command comes to, behind any launchers.
type Invocation struct {
	// Runner is the program that checks or formats. It is nil behind a script, until the output tells.
	Runner *Runner
	// Via runs the script, if there is one and a program such as npm runs it.
	Via      *Runner
	Language string
	// Kinds are those that it runs for certain, and Perhaps says which others its output can show.
	Kinds     Kinds
	Perhaps   Likelihood
	Selection Selection

	// Script is the name of the script that stands between the line and the runner, and can lose its status.
	Script string
	// Args are the runner's, or those that the script passes on to it.
	Args []string
	// Loud is as in Runner, and Several and Resnaps as in Options.
	Loud, Several, Resnaps bool

	Rewrite Rewrite
	// Rewritten has patterns for the files that it may rewrite.
	Rewritten []string

	// withoutArgs is the selection before the script's arguments were guessed at.
	withoutArgs Selection
}

// Likelihood is how much the output must show for a command to count as a check.
type Likelihood uint8

const (
	Never Likelihood = iota
	// IfTestsShow is for any script of the project: it takes the summary of a known test runner.
	IfTestsShow
	// IfAnyShows is for a name such as "check" or "ci": it takes any summary.
	IfAnyShows
	// IfTestsHint is for a file such as test.js that is run by itself: a failed assertion is enough.
	IfTestsHint
)

// Rewrite is what a tool does to the files that it is run on.
type Rewrite uint8

const (
	Formats Rewrite = iota + 1 // it should not change what they do
	Fixes                      // it may
)

// MayCheck reports whether the command is a check, or can turn out to be one.
func (in *Invocation) MayCheck() bool {
	return in.Kinds != 0 || in.Perhaps != Never || in.Runner != nil && in.Runner.Role == ShowsCI
}

// Identify sees through launchers and scripts to what a command runs.
func Identify(c *shell.Command) Invocation {
	in := Invocation{Selection: Selection{Dir: c.Dir}}
	if slices.ContainsFunc(c.Words, Words("--version --help").Has) {
		return in
	}
	in.read(c.Words)
	for _, variable := range c.Env {
		name, options, _ := strings.Cut(variable, "=")
		readsIt := func(r *Runner) bool { return r.Options.Variable == name }
		if at := slices.IndexFunc(All, readsIt); at >= 0 && name != "" {
			in.Selection.read(&All[at].Options, strings.Fields(options))
		}
	}
	return in
}

var versionSuffix = text.Pattern(`^(python|pypy|pytest|php|ruby)[\d.-]+$`)

// programName returns the name under which a program is known: python for /usr/bin/python3.12, jest for jest.js.
func programName(word string) string {
	name := shell.Name(word)
	if last := len(name) - 1; last > 0 && name[last] >= '0' && name[last] <= '9' {
		return versionSuffix().ReplaceAllString(name, "$1")
	}
	if tool := strings.TrimSuffix(strings.TrimSuffix(name, ".js"), ".mjs"); strings.Contains(word, "node_modules") {
		return tool
	}
	return name
}

func (in *Invocation) read(words []string) {
	if len(words) == 0 {
		return
	}
	program, args := programName(words[0]), words[1:]
	if len(args) > 0 && strings.HasPrefix(args[0], "+") { // a toolchain, as in cargo +nightly
		args = args[1:]
	}
	if program == shell.Unknown && len(args) > 0 && args[0] == "-m" {
		program = "python"
	}
	r, rest := lookUp(program, args)
	if r == nil {
		in.readFile(words)
		return
	}
	if r.Options.Inert.HasAny(optionsAndFirst(rest)) {
		return
	}
	in.Language = cmp.Or(r.Language, in.Language)
	switch r.Role {
	case Checks, ShowsCI:
		in.Runner, in.Via, in.Script, in.Language, in.Loud = r, nil, "", r.Language, r.Loud
	case RunsScripts:
		in.Via, in.Script, in.Loud = r, program, r.Loud
	}
	in.Several = in.Several || r.Options.Several.HasAny(rest)
	switch {
	case r.Read != nil:
		r.Read(in, rest)
	case r.Role == Launches:
		in.launch(in.afterOptions(&r.Options, rest))
	case r.Role == RunsScripts:
		in.runScript(in.afterOptions(&r.Options, rest))
	case r.Role == Interprets:
		in.interpret(in.afterOptions(&r.Options, rest))
	default:
		in.check(rest)
	}
}

// optionsAndFirst returns the arguments that can be inert: the options, and a subcommand.
func optionsAndFirst(args []string) (found []string) {
	for i, arg := range args {
		if i == 0 || strings.HasPrefix(arg, "-") {
			found = append(found, arg)
		}
	}
	return found
}

// afterOptions passes over the options that some words begin with, and notes the folder that they name.
func (in *Invocation) afterOptions(o *Options, words []string) []string {
	for len(words) > 0 && strings.HasPrefix(words[0], "-") {
		option, value, joined := strings.Cut(words[0], "=")
		if words = words[1:]; !joined && len(words) > 0 && o.takesValue(option) {
			value, words = words[0], words[1:]
		}
		if o.Folder.Has(option) {
			in.Selection.Dir = project.Join(in.Selection.Dir, value)
		}
		if option == "-s" || option == "--silent" {
			in.Loud = false
		}
	}
	return words
}

// check reads the arguments of a runner that is called by its own name.
func (in *Invocation) check(args []string) {
	o := &in.Runner.Options
	asked := o.ChecksWith.HasAny(args)
	if o.ChecksWith == "" || asked {
		in.Kinds = in.Runner.Kinds
	}
	in.Args, in.Resnaps = args, o.Resnaps.HasAny(args)
	in.Selection.Spelled, in.Selection.Suite = true, in.Runner.Suite
	in.Selection.read(o, args)
	switch {
	case asked || Words("--diff --dry-run --fix-dry-run").HasAny(args):
	case o.Fixes == "*" || o.Fixes.HasAny(args):
		in.rewrites(Fixes)
	case o.Formats == "*" || o.Formats.HasAny(args):
		in.rewrites(Formats)
	}
}

// rewrites notes that the runner rewrites the files that it was given, or else all that it knows.
func (in *Invocation) rewrites(how Rewrite) {
	in.Rewrite = how
	files := project.Anything
	if extensions := in.Runner.Extensions; extensions != "" {
		files += "/*.{" + strings.ReplaceAll(extensions, " ", ",") + "}"
	}
	targets := in.Selection.Paths
	if targets == nil {
		targets = []string{"."}
	}
	for _, target := range targets {
		if target = strings.TrimSuffix(target, "..."); len(path.Ext(target)) <= 1 {
			target = path.Join(target, files)
		}
		in.Rewritten = append(in.Rewritten, target)
	}
}

// launch reads the command that a launcher is given.
func (in *Invocation) launch(words []string) {
	for len(words) > 0 && (words[0] == "--" || strings.Contains(words[0], "=")) { // variables
		words = words[1:]
	}
	in.read(words)
}

// launchOrRunScript is for a launcher that also runs the project's scripts, as in "pixi run test".
func launchOrRunScript(o Options) func(*Invocation, []string) {
	return func(in *Invocation, args []string) {
		args = in.afterOptions(&o, args)
		if len(args) == 1 && byCommand[programName(args[0])] == nil && path.Ext(args[0]) == "" {
			in.runScript(args)
		} else {
			in.launch(args)
		}
	}
}

// interpret reads the file that an interpreter is given, with its arguments.
func (in *Invocation) interpret(words []string) {
	if len(words) == 0 {
		return
	}
	if r, _ := lookUp(programName(words[0]), words[1:]); r != nil {
		in.read(words)
	} else {
		in.runFile(words, true)
	}
}

// readFile reads a command whose program is not known. One with a path is a file of the project's, or a built one.
func (in *Invocation) readFile(words []string) {
	if strings.ContainsAny(words[0], `/\`+shell.Unknown) {
		in.runFile(words, false)
	}
}

// WithRunner returns a script's invocation, once its output has told which runner got its arguments.
func (in Invocation) WithRunner(r *Runner) Invocation {
	in.Runner, in.Language = r, cmp.Or(r.Language, in.Language)
	if len(in.Args) > 0 {
		in.Selection = in.withoutArgs.clone()
		in.Selection.read(&r.Options, in.Args)
	}
	in.Selection.Suite = cmp.Or(in.Selection.Suite, r.Suite)
	in.Resnaps = in.Resnaps || r.Options.Resnaps.HasAny(in.Args)
	return in
}
