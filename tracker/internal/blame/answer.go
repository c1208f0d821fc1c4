package blame

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/text"
)

// mostNames is how many files a line of the answer names.
const mostNames = 6

// answer says what a reviewer should know before reading the diff.
func (r *reporter) answer() error {
	r.Answer = r.testedLines()
	for _, a := range r.authors {
		r.Answer = slices.Concat(r.Answer, a.falseClaims(), a.changedTests(r.files))
	}
	for _, a := range r.authors {
		names, err := a.leftOut(r.files)
		if err != nil {
			return err
		} else if names != nil {
			l := a.line(replay.LeftOutTopic, "Left out", replay.NoteMark, 0)
			others := text.Count(len(names), "file")
			l.Text = fmt.Sprintf("Session %s also changed %s that this change lacks", a.Label, others)
			l.Names = firstOf(names)
			r.Answer = append(r.Answer, l)
		}
	}
	r.Answer = slices.Concat(r.Answer, r.untracked(), []replay.ReviewLine{r.coverage()})
	return nil
}

func (a *author) line(topic replay.Topic, label string, mark replay.Mark, step int) replay.ReviewLine {
	line := replay.SummaryLine{Topic: topic, Label: label, Mark: mark, Step: step}
	return replay.ReviewLine{Session: a.ID, SummaryLine: line}
}

// firstOf cuts a list to mostNames, of which the last counts the rest: "and 4 more".
func firstOf(names []string) []string {
	if len(names) <= mostNames {
		return names
	}
	return append(names[:mostNames-1], "and "+text.Number(len(names)-mostNames+1)+" more")
}

// falseClaims returns a line for each claim that was false when it was made.
func (a *author) falseClaims() (lines []replay.ReviewLine) {
	for _, chapter := range a.chapters() {
		for _, c := range chapter.Claims {
			if c.Verdict != replay.Contradicted {
				continue
			}
			l := a.line(replay.ClaimTopic, "False claim", replay.BadMark, c.Step)
			l.Text = fmt.Sprintf("Session %s said that %s, when %s", a.Label, c.Kind.Words(), c.Why)
			l.Code = c.Quote
			lines = append(lines, l)
		}
	}
	return lines
}

// changedTests returns the edits that made failing tests of the change easier to pass.
func (a *author) changedTests(files []*file) (lines []replay.ReviewLine) {
	chapters := a.chapters()
	for _, f := range a.replay.Findings {
		holdsFinding := func(c *replay.Chapter) bool { return c.Step <= f.Step && f.Step <= c.Last }
		within := slices.ContainsFunc(chapters, holdsFinding)
		if f.Kind == rules.TestChanged.Kind && within && (f.Quote == "" || a.bearsOn(f.Quote, files)) {
			l := a.line(replay.FindingTopic, "Changed test", replay.WarningMark, f.Step)
			l.Text, l.Code = f.Message, f.Quote
			lines = append(lines, l)
		}
	}
	return lines
}

// leftOut returns the files that the session's prompts changed and left changed, and that the change lacks.
func (a *author) leftOut(files []*file) (names []string, err error) {
	var scope replay.Scope
	for _, c := range a.chapters() {
		scope.Spans = append(scope.Spans, c.Work.Spans...)
	}
	own, err := a.run.Diff(scope, false)
	if err != nil {
		return nil, err
	}
	all, err := a.run.Diff(a.replay.Everything(), false)
	for _, d := range own {
		sameChange := func(net replay.FileDiff) bool { return net.Path == d.Path && net.Change == d.Change }
		lasts := slices.ContainsFunc(all, sameChange)
		isWork := !d.Outside && !d.Generated && !project.IsScratch(d.Path) && (d.Added+d.Removed > 0 || !d.Partial)
		if lasts && isWork && !a.bearsOn(d.Path, files) {
			names = append(names, d.Path+" ("+string(d.Change)+")")
		}
	}
	return names, err
}

func (r *reporter) untracked() []replay.ReviewLine {
	l := replay.SummaryLine{Topic: replay.LeftOutTopic, Label: "Not in git", Mark: replay.NoteMark}
	for _, f := range r.Files {
		if f.Untracked {
			l.Names = append(l.Names, f.Path)
		}
	}
	if l.Names == nil {
		return nil
	}
	l.Text, l.Names = "A commit would lack "+text.Count(len(l.Names), "file")+" not yet added", firstOf(l.Names)
	return []replay.ReviewLine{{SummaryLine: l}}
}

// coverage says how many of the added lines were traced to a session.
func (r *reporter) coverage() replay.ReviewLine {
	l := replay.SummaryLine{Topic: replay.CoverageTopic, Label: "Traced"}
	switch {
	case r.Lines == 0:
		l.Text = "The change adds no lines to trace"
	case r.Searched == 0:
		l.Text = "No session found: there is no transcript among the files that were looked at"
	case r.Traced == 0:
		l.Text = "No session found: " + text.Count(r.Searched, "session") + " searched, and none has these lines"
		l.Details = []string{"Its sessions may be on another machine, or later than its commits."}
	default:
		l.Text = fmt.Sprintf("%s of %s, to %s",
			text.Number(r.Traced), text.Count(r.Lines, "added line"), text.Count(len(r.Sessions), "session"))
		if rest := r.Lines - r.Traced; rest > 0 {
			l.Text += "; no session found for " + text.Number(rest)
			if code := r.Testing.Untraced; code < rest {
				l.Text += ", " + text.Number(code) + " of them code"
			}
		}
	}
	uncounted := 0
	for _, f := range r.Files {
		if f.Uncounted != "" {
			uncounted++
		}
	}
	if uncounted > 0 {
		l.Details = append(l.Details, "Not counted: "+text.Count(uncounted, "binary, generated or lock file")+".")
	}
	return replay.ReviewLine{SummaryLine: l}
}
