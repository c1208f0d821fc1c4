// Package runners knows the programs that run checks, and those that launch them:
// what their options mean, and what their output says. Each has a file of its own
// here, or shares one with its family, and nothing outside that file names it.
package runners

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// Kinds is a set of the kinds of check.
type Kinds uint8

const (
	Test Kinds = 1 << iota
	Build
	Types
	Lint
	AnyKind = Test | Build | Types | Lint
)

// List returns the kinds as a Replay names them.
func (k Kinds) List() (list []replay.CheckKind) {
	for i, kind := range replay.CheckKinds {
		if k&(1<<i) != 0 {
			list = append(list, kind)
		}
	}
	return list
}

// A Role is what a program does with the words that follow its name.
type Role uint8

const (
	Checks      Role = iota // it runs a check or a formatter itself, as jest does
	Launches                // it runs the program that it is given, as npx does
	RunsScripts             // it runs the project's own scripts, whose names tell their kinds, as npm does
	Interprets              // it runs a file, as python does
	ShowsCI                 // it prints how checks went elsewhere, as gh does
)

// A Runner is one program, or a few that behave alike.
type Runner struct {
	// Commands are its spellings, with commas between them: a program with any subcommands, and at most one option.
	Commands string
	// Language is shared by the runners of one ecosystem. A pass in one says nothing of another.
	Language string
	Role     Role
	// Kinds are those of the check that it is. Of one that RunsScripts, they are those that it sums up itself.
	Kinds   Kinds
	Options Options

	// Quiet is set if it need print nothing when it passes, and its Signs know all of its complaints.
	Quiet bool
	// Loud is set if its last lines always say so when anything that it ran has failed.
	Loud bool
	// Suite is that of all its tests, where they stand apart from a project's usual ones.
	Suite string
	// Includes names, with commas between them, the other runners whose failures a pass of this one ends.
	// Overlaps names those whose failures it may end.
	Includes, Overlaps string
	// EmptyStatus, unless it is 0, is its exit status when it finds no test.
	EmptyStatus int
	// Extensions are those of the files that it can rewrite. Empty means any.
	Extensions string

	// Signs are the lines of its output that tell something, and Report is its JSON.
	Signs  []Sign
	Report *Report
	// Echo returns the command that a line of output says is being run for a task, if it says so.
	Echo func(line, above string) (task, command string)
	// Unprefixed returns a line of output without what this program puts before the lines of those that it runs.
	Unprefixed func(line string) string

	// Read, if set, takes the place of the usual reading of its arguments.
	Read func(in *Invocation, args []string)
	// Jobs reads the output of one that ShowsCI.
	Jobs func(output string) []Job

	Samples []Sample
}

// Name returns the first of its spellings.
func (r *Runner) Name() string {
	name, _, _ := strings.Cut(r.Commands, ",")
	return name
}

// Options says what a runner's options mean. Each field has some, with spaces between them.
// An option that is in none takes no value, and changes nothing.
type Options struct {
	// These take a value.
	Valued   Words // and change nothing
	Folder   Words // where it works
	Names    Words // a pattern for the names of the tests to run
	Paths    Words // a file or package to run
	Excludes Words // a test, file or package to leave out
	Filters  Words // some other way to leave tests out
	Adds     Words // tests that a run without the option lacks, as with build tags
	Config   Words // a file of settings, whose name can tell the suite

	// These take none.
	Inert    Words // it does something other than check. These can be subcommands too
	Narrows  Words // it leaves some tests out
	Widens   Words // it brings more in
	Several  Words // it runs one project after another, each with its own summary, and goes on after a failure
	Resnaps  Words // it takes what it gets for what it expects
	Prebuilt Words // it runs what an earlier build has made
	Strict   Words // it fails on warnings too, which its summary does not show
	Ignored  Words // operands that select nothing
	// OperandsAreNames is set if its operands are parts of the names of tests, and no paths.
	OperandsAreNames bool

	// Variable names the one in the environment from which it takes further options.
	Variable string

	// ChecksWith, if set, makes it a check only with one of these.
	ChecksWith Words
	// Formats make it rewrite files without changing what they do, and Fixes in ways that may. "*" means always.
	Formats, Fixes Words
}

// Words has some words, with white space between them.
type Words string

// Has reports whether a word is one of them.
func (w Words) Has(word string) bool {
	if word == "" || !strings.Contains(string(w), word) {
		return false
	}
	for own := range strings.FieldsSeq(string(w)) {
		if own == word {
			return true
		}
	}
	return false
}

// HasAny reports whether one of some arguments is among the words, with or without a value after "=".
func (w Words) HasAny(args []string) bool {
	for _, arg := range args {
		if name, _, _ := strings.Cut(arg, "="); w.Has(name) {
			return true
		}
	}
	return false
}

func (o *Options) takesValue(option string) bool {
	for _, words := range []Words{o.Valued, o.Folder, o.Names, o.Paths, o.Excludes, o.Filters, o.Adds, o.Config} {
		if words.Has(option) {
			return true
		}
	}
	return false
}

// A Sample is a command line with what came of it. The tests of package command hold each to its Want.
type Sample struct {
	Line   string
	Exit   int
	Output string
	// Want is the check's summary, and is empty if the line is no check.
	// "(some)" follows it if that was of a selection, and "(formats)" or "(fixes)" if the line rewrites files.
	Want string
}

// All has every runner, in the order of their files' names.
var All []*Runner

var byCommand = map[string]*Runner{}

// register adds runners to those that are known, and returns the first.
func register(runners ...Runner) *Runner {
	for i := range runners {
		r := &runners[i]
		All = append(All, r)
		for name := range strings.SplitSeq(r.Commands, ",") {
			if name = strings.TrimSpace(name); name != "" {
				byCommand[name] = r
			}
		}
	}
	return &runners[0]
}

// Named returns the runners among some names, such as those of Includes.
func Named(names string) (found []*Runner) {
	for name := range strings.SplitSeq(names, ",") {
		if r := byCommand[strings.TrimSpace(name)]; r != nil {
			found = append(found, r)
		}
	}
	return found
}

// CheckerCalled returns the one runner of a kind of check that people call by a word, or nil.
func CheckerCalled(word string, kind replay.CheckKind) *Runner {
	for _, name := range []string{word, word + " run", word + " check", word + " test"} {
		if r := byCommand[name]; r != nil && r.Role == Checks && slices.Contains(r.Kinds.List(), kind) {
			return r
		}
	}
	return nil
}

// lookUp finds the runner whose spelling is the longest start of a command, and returns the rest of its words.
// An option in a spelling, as in "node --test", can stand anywhere among them.
func lookUp(program string, args []string) (found *Runner, rest []string) {
	const mostSubcommands = 2
	name := program
	for used := 0; ; used++ {
		if r := byCommand[name]; r != nil {
			found, rest = r, args[used:]
		}
		for _, option := range args[used:] {
			if !strings.HasPrefix(option, "-") {
				continue
			}
			if r := byCommand[name+" "+option]; r != nil {
				return r, args[used:]
			}
		}
		if used == min(mostSubcommands, len(args)) {
			return found, rest
		}
		name += " " + args[used]
	}
}
