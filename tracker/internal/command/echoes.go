package command

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
)

// What a launcher says that it runs outranks what its script is called.

// An echo is a line that a launcher ran.
type echo struct {
	runners.Echo
	*Line
	// cut is set if its end is missing.
	cut bool
}

// readEchoes takes the launchers' prefixes off the output, and interprets the lines that they echo.
func (j *judge) readEchoes() {
	var launchers []*runners.Runner
	for i := range j.line.checks {
		if c := &j.line.checks[i]; (c.Script != "" || c.showsCI()) && !slices.Contains(launchers, c.Via) {
			launchers = append(launchers, c.Via)
		}
	}
	if launchers == nil && !j.line.Unread {
		return
	}
	var echoes []runners.Echo
	j.printed, echoes = runners.Unwrap(j.printed, launchers)
	for _, e := range echoes {
		line, cut := strings.CutSuffix(e.Command, "…")
		if cut {
			line = line[:max(0, strings.LastIndexByte(line, ' '))]
		}
		j.echoes = append(j.echoes, echo{e, j.line.interpreter.Interpret(strings.Clone(line), shell.Bash), cut})
	}
}

func (j *judge) echoedCommands() (commands []string) {
	for _, e := range j.echoes {
		commands = append(commands, e.Echo.Command)
	}
	return commands
}

// echoesOf returns the lines that a script ran. Beside other scripts, those are the ones that bear its name.
func (j *judge) echoesOf(c *check) (own []echo) {
	alone := !slices.ContainsFunc(j.line.checks, func(other check) bool {
		return other.Command != c.Command && other.Script != ""
	})
	for _, e := range j.echoes {
		named := e.Task == c.Script || strings.HasPrefix(e.Task, c.Script+":")
		// An echo with no name can be told by its kind.
		ofItsKind := e.Task == "" && slices.ContainsFunc(e.checks, func(inner check) bool {
			return inner.Kinds&c.Kinds != 0 && !j.isPromisedByOther(inner.Kinds, c)
		})
		if c.Script != "" && (alone || named || ofItsKind) {
			own = append(own, e)
		}
	}
	return own
}

func (j *judge) isPromisedByOther(kinds runners.Kinds, c *check) bool {
	return slices.ContainsFunc(j.line.checks, func(other check) bool {
		return other.Command != c.Command && other.Kinds&kinds != 0
	})
}

// An echoedCheck is a runner that a script called.
type echoedCheck struct {
	check
	in echo
}

// promisedBy returns an attempt for each kind of check that a command's name promises, or its echoes show.
func (j *judge) promisedBy(c check) (attempts []*attempt) {
	echoes := j.echoesOf(&c)
	var called []echoedCheck
	others := 0 // commands that can fail, and are no runners
	for _, e := range echoes {
		for _, inner := range e.Commands {
			at := slices.IndexFunc(e.checks, func(c check) bool { return c.Command == inner })
			if at >= 0 && e.checks[at].Runner != nil && e.checks[at].Kinds != 0 {
				called = append(called, echoedCheck{e.checks[at], e})
			} else if inner.CanFail() {
				others++
			}
		}
	}
	// The whole of the script is known where its own echo has nothing but runners.
	whole := others == 0 && slices.ContainsFunc(called, func(e echoedCheck) bool {
		return e.in.Task == c.Script && !e.in.cut
	})
	for kind := runners.Test; kind <= runners.Lint; kind <<= 1 {
		ofKind := slices.DeleteFunc(slices.Clone(called), func(e echoedCheck) bool { return e.Kinds&kind == 0 })
		named := c.Kinds&kind != 0
		if len(ofKind) == 0 && (!named || whole && kind == runners.Test) {
			continue
		}
		a := &attempt{check: c, kind: kind, oneOfMany: !named && others+len(called) > 1}
		a.learnFrom(ofKind)
		attempts = append(attempts, a)
	}
	return attempts
}

// learnFrom takes the runner and the selection from what a script called.
func (a *attempt) learnFrom(called []echoedCheck) {
	if len(called) == 0 {
		return
	}
	first := &called[0]
	for _, e := range called {
		a.masked = a.masked || !e.in.cut && !slices.Contains(e.in.Succeeded, e.Command)
		a.Several, a.Resnaps = a.Several || e.Several, a.Resnaps || e.Resnaps
		a.Rewrite = max(a.Rewrite, e.Rewrite)
	}
	if !slices.ContainsFunc(called, func(e echoedCheck) bool { return e.Runner != first.Runner }) {
		a.Invocation = a.WithRunner(first.Runner)
	}
	if len(called) == 1 && !first.in.cut && !a.Several {
		dir := project.Join(a.Selection.Dir, first.Selection.Dir)
		suite := cmp.Or(a.Selection.Suite, first.Selection.Suite)
		a.Selection, a.Args = first.Selection, first.Args
		a.Selection.Dir, a.Selection.Suite = dir, suite
		return
	}
	// Of several runners, or of a line that is cut, it is known only what they bring in.
	for _, e := range called {
		a.Selection.Extras = slices.Concat(a.Selection.Extras, e.Selection.Extras)
		a.Selection.Race = a.Selection.Race || e.Selection.Race
	}
}
