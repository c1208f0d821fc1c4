package command

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
)

// Which checks a line ran. results.go says how they came out.

// A check is one command of a line that runs checks, or may.
type check struct {
	*shell.Command
	runners.Invocation
}

func (c *check) showsCI() bool { return c.Runner != nil && c.Runner.Role == runners.ShowsCI }

// An attempt is one kind of check that one command ran.
type attempt struct {
	check
	kind    runners.Kinds
	view    runners.View
	reading runners.Reading
	// unnamed is set if only the output shows it, and not the command's name.
	unnamed bool
	// oneOfMany is set if its script runs other commands too, so that a failing status need not be its own.
	oneOfMany bool
	// masked is set if its script does not pass its status on, as with "jest || true".
	masked bool

	result  replay.CheckResult // empty while it is open
	skipped bool               // it never ran
}

// A judge works out what the checks of one line came to.
type judge struct {
	line *Line
	end  Ending
	statuses
	// readers are the commands that can show a file which a check wrote.
	readers []*shell.Command
	// printed is the output without launchers' prefixes and the line's own echoes, and lines counts it with them.
	printed string
	lines   int
	echoes  []echo
	output  *runners.Output
}

// judge reads the line's checks. If next is set, the output is that of a later line, which shows their log.
func (l *Line) judge(end Ending, next *Line, locate Locator) Checked {
	if l.checks == nil && !l.Unread {
		return Checked{}
	}
	j := judge{line: l, end: end, readers: l.Commands, lines: strings.Count(end.output(), "\n") + 1}
	if next != nil {
		j.readers = slices.Concat(l.Commands, next.Commands)
	}
	j.statuses, j.printed = statusesOf(l.Line, &end)
	j.readEchoes()
	j.output = runners.Scan(j.printed, j.wantedKinds())

	attempts := j.attempts()
	failedSomewhere := j.decide(attempts)
	runs, kinds := j.runsInCI()
	for _, a := range attempts {
		if a.result == "" && a.oneOfMany && a.kind != runners.Test {
			continue // nothing shows that the script came as far as this
		}
		if kinds |= a.kind; !a.skipped {
			runs = append(runs, j.runOf(a, locate))
		}
	}
	if runs == nil {
		return j.withoutChecks(locate)
	}
	checked := sumUp(runs, kinds)
	if failedSomewhere && checked.Check.Result != replay.CheckFailed {
		checked.Check.Result, checked.Check.Summary = replay.CheckFailed, "a check failed"
	}
	return checked
}

// wantedKinds returns those whose signs the output is searched for.
func (j *judge) wantedKinds() (wanted runners.Kinds) {
	for i := range j.line.checks {
		if wanted |= j.line.checks[i].Kinds; j.line.checks[i].Perhaps != runners.Never {
			return runners.AnyKind
		}
	}
	if j.line.Unread || j.echoes != nil {
		return runners.AnyKind
	}
	return wanted
}

// attempts returns the checks that the line's names and its launchers' echoes promise,
// and then those of other kinds that only the output shows.
func (j *judge) attempts() (all []*attempt) {
	var promised runners.Kinds
	for _, c := range j.line.checks {
		for _, a := range j.promisedBy(c) {
			all, promised = append(all, a), promised|a.kind
		}
	}
	for kind := runners.Test; kind <= runners.Lint; kind <<= 1 {
		var likeliest *check
		for i := range j.line.checks {
			c := &j.line.checks[i]
			likelier := likeliest == nil || c.Perhaps > likeliest.Perhaps
			if promised&kind == 0 && likelier && !c.showsCI() && j.output.Shows(kind, &c.Invocation) {
				likeliest = c
			}
		}
		if likeliest != nil {
			all = append(all, &attempt{check: *likeliest, kind: kind, unnamed: true})
		}
	}
	slices.SortStableFunc(all, func(a, b *attempt) int {
		return cmp.Or(j.line.Index(a.Command)-j.line.Index(b.Command), int(a.kind)-int(b.kind))
	})
	for _, a := range all {
		a.view = j.viewOf(a, all)
		a.reading = j.output.Read(a.kind, a.Runner, a.view)
		if a.Runner == nil && (a.Via == nil || a.Via.Kinds == 0) {
			if speaker := j.output.Speaker(a.kind); speaker != nil {
				a.Invocation = a.WithRunner(speaker)
			}
		}
	}
	return all
}

func (j *judge) runOf(a *attempt, locate Locator) Run {
	r := Run{
		Command: a.String(), Kind: a.kind.List()[0], Result: cmp.Or(a.result, replay.CheckUnknown),
		Selection: a.Selection, Runner: a.Runner, Language: a.Language, Script: a.Script,
		Scratch: a.unnamed && a.Perhaps == runners.IfTestsHint,
		Broad:   a.Perhaps == runners.IfAnyShows, Fixes: a.Rewrite == runners.Fixes,
	}
	if r.Runner == nil && a.Via != nil && a.Via.Kinds != 0 {
		r.Runner = a.Via
	}
	r.Prebuilt = a.Runner != nil && a.Runner.Options.Prebuilt.HasAny(a.Args)
	r.Selection.Dir = locate(r.Selection.Dir)
	r.Aside, r.EditedAfter = j.line.afterCheck(a.Command, locate)
	if a.kind != runners.Test || r.Result == replay.CheckUnknown {
		return r
	}
	r.Counts, r.Coverage = a.reading.Counts, a.reading.Coverage
	// Above what a filter has left, a script can have run other tests.
	r.AllCounted = r.AllCounted && (!a.view.CutStart || a.Selection.Spelled && !a.Several)
	if r.Result != replay.CheckFailed {
		r.Failed, r.Failing, r.FailingFiles, r.Sources, r.Resnapped = 0, nil, nil, nil, a.Resnaps
	}
	return r
}

// withoutChecks is for a line in which no check was found. Its output can still say something of the tests.
func (j *judge) withoutChecks(locate Locator) Checked {
	if j.line.Unread && j.output.Shows(runners.Test, &runners.Invocation{Perhaps: runners.IfAnyShows}) {
		// What the line did to the output is not known, so that can prove a failure, and no pass.
		r := Run{Command: j.line.text, Kind: replay.TestCheck, Result: replay.CheckUnknown}
		if reading := j.output.Read(runners.Test, nil, runners.View{Hidden: true}); reading.Failed {
			r.Result, r.Counts, r.Coverage = replay.CheckFailed, reading.Counts, reading.Coverage
		}
		return sumUp([]Run{r}, runners.Test)
	}
	for _, c := range j.line.checks {
		if c.Perhaps == runners.IfTestsHint && j.succeeded[c.Command] {
			// This is no check, but it outdates a failure of the same file.
			r := Run{Kind: replay.TestCheck, Result: replay.CheckUnknown, Selection: c.Selection, Scratch: true}
			r.Selection.Dir = locate(r.Selection.Dir)
			return Checked{Runs: []Run{r}}
		}
	}
	return Checked{}
}
