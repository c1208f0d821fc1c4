// Package command interprets a command line once: the checks that it runs, the
// files that it writes, its risks and deliveries, and whether it was understood.
// docs/checks.md states the rules. Nothing is ever run.
package command

import (
	"strings"
	"sync"
	"time"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// An Interpreter reads the command lines of one run. The zero value is ready to use.
type Interpreter struct {
	// recent has some short lines. About half of an agent's are ones that it has run before.
	recent map[lineKey]*Line
	// scripts has, by their names, the source files that the agent's own scripts write.
	scripts map[string][]string
}

type lineKey struct {
	text    string
	dialect shell.Dialect
}

// A Line is what a command line says by itself, before anything is known of how it went.
type Line struct {
	*shell.Line
	interpreter *Interpreter
	text        string
	name        string // once it has been asked for
	checks      []check
	writes      []plannedWrite
	deliveries  []plannedDelivery
}

// Interpret reads a line.
func (in *Interpreter) Interpret(line string, dialect shell.Dialect) *Line {
	const mostRecent, longestRecent = 200, 500
	key := lineKey{line, dialect}
	if l := in.recent[key]; l != nil {
		return l
	}
	l := &Line{Line: shell.Parse(line, dialect), interpreter: in, text: line}
	redirected := map[*shell.Redirect]bool{}
	for _, c := range l.Commands {
		runs := runners.Identify(c)
		if runs.MayCheck() {
			l.checks = append(l.checks, check{Command: c, Invocation: runs})
		}
		l.planWrites(c, &runs, redirected)
		l.planDelivery(c)
	}
	if in.recent == nil || len(in.recent) == mostRecent {
		in.recent = map[lineKey]*Line{}
	}
	if len(line) <= longestRecent {
		in.recent[key] = l
	}
	return l
}

// An Ending is what the transcript has of how a command line ended.
type Ending struct {
	// Exited is set if Exit is the line's status.
	Exited bool
	Exit   int
	// Output is called only if it is needed, and at most once. It is nil if the transcript has none.
	Output func() string
	// Cut is set if the output's end is missing, or the command was stopped before it.
	Cut bool
	// Took is the time from the call to its result, or 0. It tells of a timeout whose status a pipe has lost.
	Took time.Duration
}

func (e *Ending) succeeded() bool { return e.Exited && e.Exit == 0 }

// output returns the text without terminal escapes, or "".
func (e *Ending) output() string {
	if e.Output == nil {
		return ""
	}
	return e.Output()
}

func (e Ending) cleaned() Ending {
	if raw := e.Output; raw != nil {
		e.Output = sync.OnceValue(func() string { return text.Clean(raw()) })
	}
	return e
}

// An Outcome is all that a command line did, as far as the transcript tells. Its paths are as seen from the project.
type Outcome struct {
	Checked
	Writes     []Write
	Deliveries []Delivery
	// Risks say, each as the end of "a command", what it did that is hard to undo or gets round a safeguard.
	Risks []Risk
	// Stash is 1 if it leaves changes put aside, -1 if it takes some back, and otherwise 0.
	Stash int
	// Visit is 1 if it checks out an older commit, -1 if it checks out a branch, and otherwise 0.
	Visit int
	// Merged is set if it brought in the commits of another branch.
	Merged bool
	// Probe is set if it failed, and only in a command that looks for something.
	Probe bool
	// Unread is set if some of the line was not understood, so that it may have done anything.
	Unread bool
}

// Checked is what the checks of a line came to. It is zero if there were none.
type Checked struct {
	Check *replay.Check // all of them together
	Runs  []Run
}

// A Locator gives a path of the line, which is relative to where that began, as seen from the project.
type Locator func(name string) string

// Outcome says what the line did.
func (l *Line) Outcome(end Ending, locate Locator) Outcome {
	end = end.cleaned()
	if l.Unread && l.wasRejected(&end) {
		return Outcome{}
	}
	return Outcome{
		Checked:    l.judge(end, nil, locate),
		Writes:     l.madeWrites(&end, locate),
		Deliveries: l.madeDeliveries(&end),
		Risks:      l.risks(locate),
		Stash:      l.stash(),
		Visit:      l.visit(),
		Merged:     l.merged(&end),
		Probe:      !end.succeeded() && l.isProbe(),
		Unread:     l.Unread,
	}
}

// Checked says what the line's checks came to, by an ending that came later, as a job's does.
func (l *Line) Checked(end Ending, locate Locator) Checked {
	return l.judge(end.cleaned(), nil, locate)
}

var syntaxError = text.Pattern(`(?m)^(?:\S*sh: .*(?:syntax error|unexpected EOF)|` +
	`(\(eval\)|zsh):\d+: (?:parse error|unmatched))`)

// wasRejected reports whether the shell could not read the line either, and so ran none of it.
// Bash runs the lines of a script up to the faulty one, and zsh reads them all first.
func (l *Line) wasRejected(end *Ending) bool {
	if !end.Exited || end.Exit == 0 || len(l.Commands) > 0 {
		return false
	}
	found := syntaxError().FindStringSubmatch(end.output())
	return found != nil && (found[1] != "" || !strings.Contains(strings.TrimSpace(l.text), "\n"))
}
