package share

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// What the review's answer and verdicts may show of the chapters that are not shared.

// addCitedChecks adds the checks of other chapters that a verdict or the answer rests on. Each has only the part of
// its command that ran the check, since the rest of the line and its output can be about anything.
func (p *part) addCitedChecks(review *replay.Review) {
	cite := func(step int, command string) {
		if step == 0 || p.kept[step] || p.cited[step] && command == "" {
			return
		}
		s := &p.whole.Steps[step-1]
		p.cited[step], p.own.Steps[step-1] = true, replay.Step{
			Kind: replay.CommandStep, Title: cmp.Or(command, "A check of a prompt that is not shared"), Check: s.Check,
			Tool: s.Tool, Time: s.Time, Fault: s.Fault, Exit: s.Exit, ExitUnknown: s.ExitUnknown,
		}
	}
	verdicts := p.own.Outcome.Verdicts()
	for _, c := range p.own.Chapters {
		verdicts = append(verdicts, (&replay.Outcome{Tests: c.Tests, Checks: c.Checks}).Verdicts()...)
	}
	for _, v := range verdicts {
		cite(v.Step, v.Command)
	}
	for _, l := range review.Answer {
		if l.Session == p.session.ID && (l.Topic == replay.CheckTopic || l.Topic == replay.TestedTopic) {
			cite(l.Step, l.Code)
		}
	}
}

// narrow takes the words of other chapters out of a line of the review's answer. They are only in its Code and Names.
func (p *part) narrow(l replay.SummaryLine) replay.SummaryLine {
	if !p.kept[l.Step] && !p.cited[l.Step] {
		l.Code = ""
	}
	// A name is that of a file that was left out, as "notes.md (added)", or counts those that did not fit.
	all := l.Names
	l.Names = nil
	for _, name := range all {
		if moreNames().MatchString(name) || p.changed(name[:max(0, strings.LastIndex(name, " ("))]) {
			l.Names = append(l.Names, name)
		}
	}
	if len(l.Names) < len(all) {
		l.Details = append(slices.Clip(l.Details), "Those that only other prompts changed are not named.")
	}
	return l
}

var moreNames = text.Pattern(`^and [\d,]+ more$`)

func (p *part) changed(path string) bool {
	return slices.ContainsFunc(p.own.Diffs[0].Files, func(f replay.FileDiff) bool { return f.Path == path })
}
