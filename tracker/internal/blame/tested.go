package blame

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/source"
	"taskreplay/tracker/internal/text"
)

// Was this code tested?

// lastToPass returns the session whose tests passed on the latest code, or nil.
func (r *reporter) lastToPass() (last *author) {
	for _, a := range r.authors {
		if a.pass.Step > 0 && (last == nil || timeOf(a.known.Run, a.tested) >= timeOf(last.known.Run, last.tested)) {
			last = a
		}
	}
	return last
}

// markUntested marks the lines of code that the last passing run of the tests is not known to have seen.
func (r *reporter) markUntested() {
	last := r.lastToPass()
	if last != nil {
		r.Testing.Session, r.Testing.Step = last.ID, last.pass.Step
	}
	for i, f := range r.files {
		for l := range f.added {
			switch {
			case !f.isCode(l):
				continue
			case l.by == nil:
				r.Testing.Untraced++
			case last != nil && last.hasTested(r.authorOf[l.by.session], l.by):
				continue
			default:
				r.Testing.After++
			}
			marked := &r.Files[i].Untested
			if n := len(*marked); n > 0 && (*marked)[n-1].Line+(*marked)[n-1].Count == l.number {
				(*marked)[n-1].Count++
			} else {
				*marked = append(*marked, replay.LineRange{Line: l.number, Count: 1})
			}
		}
	}
	for _, kind := range replay.CheckKinds {
		if _, v := r.latest(kind); v != nil && v.Result == replay.CheckFailed {
			r.Testing.Failing = append(r.Testing.Failing, kind)
		}
	}
	r.Testing.Mark, r.Testing.Words = r.testingAtAGlance()
}

// isCode is false for a line that is blank or a comment, or in prose.
func (f *file) isCode(l *line) bool {
	return l.key != "" && project.IsCode(f.Path) && source.ReachOf(f.Path, "", l.text+"\n") == source.Behaviour
}

// hasTested reports whether a writing came before the session's last pass.
// A writing of another session is compared by time, so without times it does not count as tested.
func (a *author) hasTested(by *author, w *writing) bool {
	if by == a {
		return w.Step <= a.tested
	}
	return w.time > 0 && w.time <= timeOf(a.known.Run, a.tested)
}

// latest returns the verdict of a kind of check in the session that ran it last, or nil.
func (r *reporter) latest(kind replay.CheckKind) (by *author, latest *replay.Verdict) {
	for _, a := range r.authors {
		v := (&replay.Outcome{Tests: a.Tests, Checks: a.Checks}).Verdict(kind)
		if v != nil && v.Step > 0 && (by == nil || timeOf(a.known.Run, v.Step) >= timeOf(by.known.Run, latest.Step)) {
			by, latest = a, v
		}
	}
	return by, latest
}

// mayHaveTested reports whether tests may have run that the transcripts do not show the result of.
func (r *reporter) mayHaveTested() bool {
	return len(r.authors) == 0 || slices.ContainsFunc(r.authors, func(a *author) bool {
		return a.Tests.Result == replay.CheckUnknown
	})
}

// testingAtAGlance returns the mark and the few words that head the review: "12 lines after the tests".
func (r *reporter) testingAtAGlance() (replay.Mark, string) {
	t := &r.Testing
	var parts []string
	for _, kind := range t.Failing {
		parts = append(parts, kind.Name()+" failing")
	}
	mark := replay.WarningMark
	switch {
	case t.After+t.Untraced == 0 && t.Step > 0:
		if mark = replay.GoodMark; !slices.Contains(t.Failing, replay.TestCheck) {
			parts = append(parts, r.lastToPass().testsThatPassed()+" passed on this code")
		}
	case t.After+t.Untraced == 0:
		mark, parts = "", append(parts, "no code added")
	case t.Step == 0 && r.mayHaveTested():
		mark, parts = replay.UnknownMark, append(parts, "not known to be tested")
	case t.Step == 0 && t.Failing == nil:
		parts = append(parts, "no passing test run")
	case t.Step == 0:
	case t.Untraced == 0:
		parts = append(parts, text.Count(t.After, "line")+" after the tests")
	default:
		parts = append(parts, text.Count(t.After+t.Untraced, "line")+" not known to be tested")
	}
	if t.Failing != nil {
		mark = replay.BadMark
	}
	return mark, strings.Join(parts, " · ")
}

// testedLines returns the answer's first lines: what is failing, and then what was tested.
func (r *reporter) testedLines() (lines []replay.ReviewLine) {
	t := &r.Testing
	for _, kind := range t.Failing {
		a, v := r.latest(kind)
		l := a.line(replay.CheckTopic, "Failing", replay.BadMark, v.Step)
		l.Text, l.Code = fmt.Sprintf("%s, in session %s", text.Capital(v.Summary), a.Label), v.Command
		lines = append(lines, l)
	}
	l := replay.ReviewLine{SummaryLine: replay.SummaryLine{Topic: replay.TestedTopic, Label: "Tested", Mark: t.Mark}}
	if t.Failing != nil {
		l.Mark = replay.WarningMark
	}
	code := text.Count(t.After+t.Untraced, "line") + " of code"
	switch last := r.lastToPass(); {
	case last != nil:
		l.Session, l.Step, l.Code = last.ID, last.pass.Step, last.known.Shorten(last.pass.Command)
		l.Text, l.Details = r.sinceLastPass(), last.aboutPass()
	case t.After+t.Untraced == 0:
		l.Mark, l.Text = "", "The change adds no code"
	case len(r.authors) == 0:
		l.Text = "Unknown: no session was found for its " + code
	case r.mayHaveTested():
		l.Text = "Unknown: the transcripts show no passing test run for its " + code + ", but do not show all"
	default:
		l.Text = "No test run passed in these sessions, for " + code
	}
	return append(lines, l)
}

// sinceLastPass says how much of the code the last passing run of the tests is not known to have seen.
func (r *reporter) sinceLastPass() string {
	after, untraced := text.Count(r.Testing.After, "line"), text.Count(r.Testing.Untraced, "line")
	switch {
	case r.Testing.After > 0 && r.Testing.Untraced > 0:
		return after + " of code came after the last passing test run, and no session was found for " + untraced + " more"
	case r.Testing.After > 0:
		return after + " of code came after the last passing test run"
	case r.Testing.Untraced > 0:
		return "No session was found for " + untraced + " of code, which may be untested. Any other code came before a pass"
	}
	return text.Capital(r.lastToPass().testsThatPassed()) + " passed after all of this code was written"
}

// testsThatPassed says whether the last pass was of all, since a selection may not reach the code.
func (a *author) testsThatPassed() string {
	if a.pass.Selection.Narrow() {
		return "a selection of tests"
	}
	return "tests"
}

func (a *author) aboutPass() []string {
	words := fmt.Sprintf("The last pass was in session %s, prompt %d", a.Label, a.replay.ChapterAt(a.pass.Step)+1)
	if a.pass.Passed > 0 {
		words += ", of " + text.Count(int(a.pass.Passed), "test")
	}
	if a.pass.CI {
		words += ", in CI"
	}
	if a.pass.Selection.Narrow() {
		words += ". It ran only a selection"
	}
	return []string{words + "."}
}
