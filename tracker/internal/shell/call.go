package shell

import (
	"slices"
	"strings"
	"time"

	"taskreplay/tracker/internal/project"

	"mvdan.cc/sh/v3/syntax"
)

// wrappers run the rest of their words as a command. Each has the options that
// take a value, and the number of operands that are its own.
var wrappers = map[string]struct {
	valued   string
	operands int
}{
	"env": {"-u --unset", 0}, "timeout": {"-s --signal -k --kill-after", 1}, "gtimeout": {"-s -k", 1},
	"time": {"-f -o", 0}, "nice": {"-n", 0}, "nohup": {}, "sudo": {"-u -g", 0}, "exec": {}, "command": {},
	"builtin": {}, "stdbuf": {"-o -e -i", 0},
	"xvfb-run": {"-s -n", 0}, "caffeinate": {}, "unbuffer": {}, "rtk": {}, "xargs": {"-n -I -P -d -L -a", 0},
}

var shells = []string{"sh", "bash", "zsh", "dash", "ksh"}

func (w *walker) call(c *syntax.CallExpr, in context) Status {
	if len(c.Args) == 0 {
		w.inner = nil
		w.assign(c.Assigns)
		if len(w.inner) > 0 { // the status of out=$(…) is the command's
			return w.last
		}
		return Status{}
	}
	var env, words []string
	for _, a := range c.Assigns {
		env = append(env, a.Name.Value+"="+w.word(a.Value))
	}
	previous := w.last
	w.inner = nil
	for _, arg := range c.Args {
		words = append(words, w.word(arg))
	}
	w.last = previous
	words, env = unwrap(words, env, &in)
	w.sawPowerShell = w.sawPowerShell || !in.nested && isOfPowerShell(c.Args[0], words[0])
	if line, rewrite := windowsScript(words); rewrite != nil {
		in.nested = true
		return w.subshell(func() Status { return w.translated(rewrite, line, in) })
	}
	switch program := Name(words[0]); {
	case program == "eval" && !strings.ContainsAny(strings.Join(words, ""), Unknown+StatusMark):
		return w.script(strings.Join(words[1:], " "), in)
	case program == "cd" || program == "pushd" || program == "popd":
		w.changeDir(&Command{Words: words}, in)
	case program == "exit" && len(words) == 2 && words[1] == StatusMark:
		return w.reported
	case program == "set":
		set := &Command{Words: words}
		w.errexit = (w.errexit || set.Has("-e")) && !slices.Contains(words, "+e")
		if slices.Contains(words, "pipefail") {
			w.pipefail = !slices.Contains(words, "+o")
		}
	case slices.Contains(shells, program):
		if script, ok := scriptOf(&Command{Words: words, Input: in.input}); ok && !strings.HasPrefix(script, Unknown) {
			return w.subshell(func() Status {
				shell := &Command{Words: words}
				w.errexit, w.pipefail, in.input = shell.Has("-e"), slices.Contains(words, "pipefail"), nil
				return w.script(strings.NewReplacer(Unknown, "${_}", StatusMark, "${_}").Replace(script), in)
			})
		}
	}
	return w.add(words, env, in)
}

// scriptOf returns the text that a shell is given to run.
func scriptOf(shell *Command) (string, bool) {
	switch operands := shell.Operands("-o", "-eo", "-euo"); {
	case shell.Has("-c") && len(operands) > 0:
		return operands[0], true
	case len(operands) == 0 && shell.Input != nil:
		return *shell.Input, true
	}
	return "", false
}

// Unwrapped returns the line that a shell is given to run, or else the line itself.
func Unwrapped(line string) string {
	file, err := syntax.NewParser().Parse(&shallowReader{unread: line}, "")
	if err != nil || len(file.Stmts) != 1 {
		return line
	}
	if call, ok := file.Stmts[0].Cmd.(*syntax.CallExpr); ok && len(call.Args) == 3 {
		w := newWalker()
		shell := &Command{Words: []string{w.word(call.Args[0]), w.word(call.Args[1]), w.word(call.Args[2])}}
		script, ok := scriptOf(shell)
		if ok && slices.Contains(shells, shell.Program()) && !strings.Contains(script, Unknown) {
			return script
		}
	}
	return line
}

func unwrap(words, env []string, in *context) (inner, allEnv []string) {
	for {
		program := Name(words[0])
		wrapper, wraps := wrappers[program]
		if !wraps || program == "command" && len(words) > 1 && strings.EqualFold(words[1], "-v") {
			return words, env
		}
		rest, own := words[1:], wrapper.operands
		for ; len(rest) > 0; rest = rest[1:] {
			if word := rest[0]; slices.Contains(strings.Fields(wrapper.valued), word) && len(rest) > 1 {
				rest = rest[1:]
			} else if strings.Contains(word, "=") && word[0] != '-' {
				env = append(env, word)
			} else if !strings.HasPrefix(word, "-") {
				if own--; own < 0 {
					break
				}
				in.timeout = durationOf(word) // only timeout has an operand
			}
		}
		if len(rest) == 0 {
			return words, env
		}
		if words = rest; program == "xargs" {
			words, in.maybe = append(slices.Clip(words), Unknown), true
		}
	}
}

// durationOf reads a time such as 90, 90s or 2m. It is 0 for anything else.
func durationOf(word string) time.Duration {
	if strings.TrimLeft(word, "0123456789.") == "" {
		word += "s"
	}
	d, _ := time.ParseDuration(word)
	return d
}

func (w *walker) changeDir(cd *Command, in context) {
	switch to := append(cd.Operands(), "~")[0]; {
	case in.unless != nil: // a second try
	case to == "-" || cd.Program() == "popd":
		w.dir, w.variables["OLDPWD"] = w.variables["OLDPWD"], w.dir
	default:
		w.dir, w.variables["OLDPWD"] = project.Join(w.dir, to), w.dir
	}
}

func (w *walker) assign(assigns []*syntax.Assign) {
	for _, a := range assigns {
		if a.Name != nil && !a.Naked {
			if w.variables[a.Name.Value] = w.word(a.Value); a.Append || a.Array != nil || a.Index != nil {
				w.variables[a.Name.Value] = Unknown
			}
			if strings.Contains(w.variables[a.Name.Value], StatusMark) {
				if w.statuses == nil {
					w.statuses = map[string]Status{}
				}
				w.statuses[a.Name.Value] = w.reported
			}
		}
	}
}

func (w *walker) add(words, env []string, in context) Status {
	c := &Command{
		Words: words, Env: env, Dir: w.dir, Input: in.input, Inner: w.inner, Redirects: in.redirects,
		Captured: in.captured,
		Needs:    in.needs, Unless: in.unless, Maybe: in.maybe, Background: in.background, Timeout: in.timeout,
		Reports: w.reported,
	}
	w.commands, w.inner = append(w.commands, c), nil
	return Status{[]*Command{c}, []*Command{c}}
}
