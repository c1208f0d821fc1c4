// Package check tells the commands that run tests, builds, type checks and
// linters, and reads how they came out. docs/checks.md states the rules.
package check

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A Run is one kind of check that a command line ran.
type Run struct {
	// Command is the part of the line that ran it.
	Command string
	Kind    replay.CheckKind
	Result  replay.CheckResult
	replay.Counts
	Failing, FailingFiles []string // the first few
	Selection             Selection
	// Aside is set where the line puts files back afterwards, so that the run was not of the work.
	Aside bool
	// Scratch is set for a file that was run by itself.
	Scratch bool

	// Resnapped is set if the run took what it got for what it expects, as with jest -u.
	Resnapped bool

	raced       bool // what failed shows only under the race detector
	failedFiles int32
	passedFiles []string // all of them, where Go was told which packages to test and listed them
}

// A Line is a command line with the checks that it runs. It can be judged any number of times.
type Line struct {
	*shell.Line
	parts  []part
	wanted kinds // whose signs its output is searched for
}

// Parse finds the checks in a command line.
func Parse(command string) *Line {
	l := &Line{Line: shell.Parse(command)}
	for _, c := range l.Commands {
		if p, ok := recognise(c); ok || p.vague {
			if l.parts, l.wanted = append(l.parts, p), l.wanted|p.kinds; p.vague {
				l.wanted = anyKind
			}
		}
	}
	return l
}

// Judge returns what the line's checks came to, or nil if it has none.
func (l *Line) Judge(end Ending) (*replay.Check, []Run) {
	if l.parts == nil {
		return nil, nil
	}
	j := judge{line: l.Line, parts: l.parts, end: end}
	if end.Output != nil {
		j.output = text.Clean(end.Output())
	}
	j.lines = strings.Count(j.output, "\n") + 1
	j.statuses, j.output = statusesOf(l.Line, end, j.output)
	j.signs = scan(j.output, l.wanted)
	return j.verdict()
}

type judge struct {
	line  *shell.Line
	end   Ending
	parts []part
	statuses
	output string
	lines  int
	signs  []seen
}

// An outcome is what is known of one kind of one part.
type outcome struct {
	*part
	kind kinds
	view view
	reading
	result  replay.CheckResult // empty while it is open
	skipped bool               // it never ran
}

func (j *judge) outcomes() (all []*outcome) {
	for i := range j.parts {
		p := &j.parts[i]
		v := viewOf(p.Command, j.line, j.lines)
		v.cutEnd, v.hidden = v.cutEnd || j.end.Cut || p.Timeout > 0 && j.end.Took >= p.Timeout, v.hidden || j.end.Output == nil
		v.partial = p.several && (v.cutEnd || v.cutStart && (!p.loud || v.greps != nil)) || p.indirect && p.family == "" && v.cutEnd
		for kind := test; kind <= lint; kind <<= 1 {
			if p.kinds&kind == 0 && !p.vague {
				continue
			}
			o := &outcome{part: p, kind: kind, view: v, reading: read(j.signs, kind, v)}
			if p.kinds&kind != 0 || j.shows(o) {
				all = append(all, o)
			}
		}
	}
	return all
}

// shows reports whether the output has a summary that only this kind of check prints.
func (j *judge) shows(o *outcome) bool {
	return (o.kind == test || o.selection.paths == nil) && slices.ContainsFunc(j.signs, func(s seen) bool {
		own := s.kinds == o.kind || s.kinds == types|build && o.kind == types && o.kinds&build == 0
		return own && s.means < partial && (s.means != suggests || o.selection.paths != nil)
	})
}

func (j *judge) verdict() (*replay.Check, []Run) {
	all := j.outcomes()
	if p := j.parts[0]; all == nil && p.selection.paths != nil && j.succeeded[p.Command] {
		// This is no check, but it outdates a failure of the same file.
		return nil, []Run{{Kind: replay.TestCheck, Result: replay.CheckUnknown, Selection: p.selection, Scratch: true}}
	} else if all == nil {
		return nil, nil
	}
	shared := j.lacksSummaries(all)
	for _, o := range all {
		o.passed = o.passed && !(shared && o.kind == test)
		o.result = j.byOwnEvidence(o)
	}
	for _, o := range all {
		o.skipped = !j.succeeded[o.Command] && !o.hasSummary() && slices.ContainsFunc(all, func(earlier *outcome) bool {
			return earlier.result == replay.CheckFailed && slices.Contains(o.Needs, earlier.Command) && earlier.kind != o.kind
		})
		if o.hasSummary() { // so it ran
			j.learn(shell.Status{Succeeded: o.Needs}, 0)
		}
	}
	unplaced := j.placeFailures(all)
	for _, o := range all {
		if o.result == "" && !o.skipped && (j.succeeded[o.Command] || !unplaced && j.isSilentPass(o)) {
			o.result = replay.CheckPassed
		}
	}
	return j.sum(all, unplaced)
}

// lacksSummaries reports whether the line ran the tests of more languages than its output has summaries for.
func (j *judge) lacksSummaries(all []*outcome) bool {
	var families []string
	for _, o := range all {
		if o.kind == test && !o.vague && o.family != "" && !slices.Contains(families, o.family) {
			families = append(families, o.family)
		}
	}
	summaries := map[*sign]bool{}
	for _, s := range j.signs {
		if len(families) > 1 && s.kinds == test && (s.means == counted || s.means == labelled || s.means == passes) {
			summaries[s.sign] = true
		}
	}
	return len(families) > max(1, len(summaries))
}

func (o *outcome) hasSummary() bool {
	return o.kind == test && (o.said[counted] || o.said[labelled] || o.said[units] || o.said[passes])
}

// byOwnEvidence goes by the status where it is the runner's, and otherwise by the runner's summary.
func (j *judge) byOwnEvidence(o *outcome) replay.CheckResult {
	succeeded := j.succeeded[o.Command] || o.said[exitsWell] && !o.said[exitsBadly] && len(j.parts) == 1
	// A script that is there is announced, and one that is not is passed over in silence.
	absent := slices.Contains(o.Words, "--if-present") && o.view.complete() && isBlank(j.output) && j.end.Exit == 0
	switch {
	case o.kind == test && (absent || o.empty && (!o.doubted || succeeded) || j.exitsEmpty(o)):
		return replay.CheckEmpty
	case absent:
		return replay.CheckUnknown
	case succeeded && (!o.indirect || o.kind != test || !o.failed):
		return replay.CheckPassed
	case o.failed, o.doubted && !o.passed && !o.said[counted]:
		return replay.CheckFailed
	case o.passed && !slices.Contains(o.Words, "--deny-warnings"): // under which a summary with no errors can be a failure
		return replay.CheckPassed
	case o.said[cannotRun]:
		return replay.CheckUnknown
	}
	return ""
}

// exitsEmpty reports whether pytest ended the line with its status for no tests.
func (j *judge) exitsEmpty(o *outcome) bool {
	return j.end.Exit == 5 && o.family == "python" && !o.indirect && !o.failed && slices.Equal(j.line.Suspects, []*shell.Command{o.Command})
}

// placeFailures gives each failing status to the check that it must be of. It reports whether a check failed, but not which.
func (j *judge) placeFailures(all []*outcome) (unplaced bool) {
	groups := j.failures
	var wrapped []*shell.Command
	for _, o := range all {
		if o.said[exitsBadly] && !j.succeeded[o.Command] && (o.indirect || len(j.parts) == 1) && !slices.Contains(wrapped, o.Command) {
			wrapped = append(wrapped, o.Command)
		}
	}
	for _, group := range append(groups, wrapped) {
		var open, passed []*outcome
		explained, others := false, len(group)
		for _, c := range group {
			if j.succeeded[c] || slices.ContainsFunc(all, func(o *outcome) bool { return o.Command == c }) {
				others--
			}
		}
		for _, o := range all {
			switch {
			case !slices.Contains(group, o.Command) || j.succeeded[o.Command] || o.skipped:
			case o.result == "":
				open = append(open, o)
			case o.result == replay.CheckPassed:
				passed = append(passed, o)
			default:
				explained = true
			}
		}
		if open == nil {
			open = passed // as when coverage falls short
		}
		switch {
		case explained || open == nil:
		case others == 0 && len(open) == 1:
			open[0].result = replay.CheckFailed
		default:
			unplaced = unplaced || others == 0
			for _, o := range open {
				if o.result == "" || others == 0 {
					o.result = replay.CheckUnknown
				}
			}
		}
	}
	return unplaced
}

// banner is the line in which a task runner shows what it runs.
var banner = text.Pattern(`(?m)^(?:[>$] .*|npm (?:warn|WARN|notice).*|Done in .*)$`)

func isBlank(output string) bool {
	output = strings.TrimSpace(output)
	return output == "" || output == "(Bash completed with no output)"
}

// isSilentPass reports whether a check that would have complained has not.
func (j *judge) isSilentPass(o *outcome) bool {
	ran := !o.Maybe && !slices.ContainsFunc(o.Needs, func(c *shell.Command) bool {
		return c.CanFail() && !j.succeeded[c] && !slices.ContainsFunc(j.parts, func(p part) bool { return p.Command == c })
	})
	if o.kind == test || !ran || !o.view.complete() || o.said[exitsBadly] || o.doubted || j.end.Exited && j.end.Exit >= 124 {
		return false
	}
	alone := !slices.ContainsFunc(j.line.Commands, func(c *shell.Command) bool {
		return c != o.Command && c.CanFail() && c.From == nil
	})
	blank := isBlank(banner().ReplaceAllString(j.output, ""))
	return blank || o.loud || !alone && (o.quiet || j.showsQuietRunner(o.kind))
}

func (j *judge) showsQuietRunner(kind kinds) bool {
	return slices.ContainsFunc(banner().FindAllString(j.output, 20), func(shown string) bool {
		p, ok := recognise(&shell.Command{Words: append(strings.Fields(shown)[1:], "")})
		return ok && p.quiet && p.kinds == kind
	})
}

// gravity orders results by which one speaks for a line that has both.
var gravity = []replay.CheckResult{replay.CheckPassed, replay.CheckEmpty, replay.CheckUnknown, replay.CheckFailed}

func (j *judge) sum(all []*outcome, unplaced bool) (*replay.Check, []Run) {
	c := &replay.Check{Result: replay.CheckPassed}
	var runs []Run
	var present kinds
	for _, o := range all {
		if present |= o.kind; o.skipped {
			continue
		}
		r := Run{Command: o.String(), Kind: o.kind.list()[0], Result: cmp.Or(o.result, replay.CheckUnknown), Selection: o.selection, Aside: j.putsBack(o.Command), Scratch: o.vague && o.selection.paths != nil}
		if o.kind == test && r.Result != replay.CheckUnknown {
			if r.Counts = o.Counts; r.Result == replay.CheckFailed {
				r.Failing, r.FailingFiles, r.failedFiles = cloned(o.names), cloned(o.files), o.failedFiles
				r.raced = o.selection.race && (strings.Contains(j.output, "DATA RACE") || strings.Contains(j.output, "race detected"))
			} else {
				r.Failed, r.Resnapped = 0, o.resnaps()
			}
			if o.family == "go" && !o.selection.deep && o.view.complete() && !o.view.cutStart && len(o.passedFiles) <= mostNames {
				r.passedFiles = cloned(o.passedFiles)
			}
			c.Counts, c.Failing = r.Counts, r.Failing
		}
		if slices.Index(gravity, r.Result) > slices.Index(gravity, c.Result) {
			c.Result = r.Result
		}
		runs = append(runs, r)
	}
	var words []string
	for _, r := range runs {
		if said := r.Kind.Words(r.Result, r.Counts); r.Result == c.Result && !slices.Contains(words, said) {
			words = append(words, said)
		}
	}
	if c.Kinds, c.Summary = present.list(), strings.Join(words, ", "); unplaced && c.Result != replay.CheckFailed {
		c.Result, c.Summary = replay.CheckFailed, "a check failed"
	}
	return c, runs
}

// putsBack reports whether the line restores files after a command, as it does to try the tests on other code.
func (j *judge) putsBack(c *shell.Command) bool {
	at := slices.Index(j.line.Commands, c)
	return slices.ContainsFunc(j.line.Effects, func(e shell.Effect) bool {
		return slices.Index(j.line.Commands, e.By) > at && (e.Op == shell.Restore || (e.Op == shell.Move || e.Op == shell.Copy || e.Op == shell.Alter) && IsSource(e.Path))
	})
}

// cloned returns strings that do not keep an output alive.
func cloned(parts []string) (copies []string) {
	for _, s := range parts {
		copies = append(copies, strings.Clone(s))
	}
	return copies
}
