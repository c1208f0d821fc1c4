// Package summary answers "is it really done?" in a few lines, from a Replay
// alone. The page, the command and the Markdown export all show these lines.
package summary

import (
	"fmt"
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Bounds that keep the summary to one screen
const (
	mostNames      = 5
	mostFindings   = 5
	mostDeliveries = 4
)

type line = replay.SummaryLine

// Of returns the summary of a Replay, which holds no more than the Replay does.
func Of(r *replay.Replay) []line {
	return slices.Concat(said(r), claims(r), checks(r), ending(r), tasks(r), changes(r), findings(r), deliveries(r), effort(r))
}

func said(r *replay.Replay) (lines []line) {
	excerpt := func(topic replay.Topic, label string, e *replay.Excerpt) {
		if e != nil && e.Text != "" {
			lines = append(lines, line{Topic: topic, Label: label, Text: e.Text, Step: e.Step})
		}
	}
	excerpt(replay.RequestTopic, "Asked", r.Outcome.Request)
	prompts, last := 0, 0
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Kind == replay.PromptStep && !s.Rewound {
			prompts, last = prompts+1, i+1
		}
	}
	if prompts > 1 {
		lines = append(lines, line{Topic: replay.RequestTopic, Label: "Last asked", Text: r.Steps[last-1].Title, Step: last, Details: []string{fmt.Sprintf("The last of %s.", text.Count(prompts, "prompt"))}})
	}
	excerpt(replay.ReplyTopic, "Replied", r.Outcome.Reply)
	return lines
}

var (
	claimMarks = map[replay.ClaimVerdict]replay.Mark{replay.Backed: replay.GoodMark, replay.Stale: replay.WarningMark, replay.Contradicted: replay.BadMark, replay.Unbacked: replay.UnknownMark}
	claimWords = map[replay.CheckKind]string{replay.TestCheck: "The tests pass", replay.BuildCheck: "The build passes", replay.TypesCheck: "The type check passes", replay.LintCheck: "The lint passes"}
	labels     = map[replay.CheckKind]string{replay.TestCheck: "Tests", replay.BuildCheck: "Build", replay.TypesCheck: "Types", replay.LintCheck: "Lint"}
)

func claims(r *replay.Replay) (lines []line) {
	for _, c := range r.Outcome.Claims {
		words, why := claimWords[c.Kind], "no check shows that "+strings.ToLower(claimWords[c.Kind])
		if c.Quote != "" {
			words = "“" + c.Quote + "”"
		}
		if v := r.Outcome.Verdict(c.Kind); v != nil && v.Step > 0 {
			why = v.Summary
		}
		detail := text.Capital(string(c.Verdict)) + ": " + why + "."
		// One sentence can make several claims, and shows the worst.
		if n := len(lines) - 1; n >= 0 && lines[n].Text == words {
			if lines[n].Details = append(lines[n].Details, detail); lines[n].Mark == replay.GoodMark || c.Verdict == replay.Contradicted {
				lines[n].Mark = claimMarks[c.Verdict]
			}
			continue
		}
		lines = append(lines, line{Topic: replay.ClaimTopic, Label: "Claimed", Mark: claimMarks[c.Verdict], Text: words, Details: []string{detail}, Step: c.Step})
	}
	return lines
}

func checks(r *replay.Replay) (lines []line) {
	if r.Outcome.Tests == nil {
		return []line{{Topic: replay.CheckTopic, Label: "Tests", Mark: replay.UnknownMark, Text: "Unknown: this replay was saved without a verdict"}}
	}
	for _, v := range r.Outcome.Verdicts() {
		l := line{Topic: replay.CheckTopic, Label: labels[v.Kind], Mark: v.Mark, Text: text.Capital(string(v.Result)), Step: v.Step}
		edits := text.Count(v.EditsSince, "edit") + " to code"
		switch {
		case v.Step > 0:
			describeCheck(r, v, &l)
			if v.EditsSince > 0 {
				l.Details = append(l.Details, text.Capital(edits)+" came after.")
			}
		case v.Result == replay.CheckUnknown:
			l.Text = "Unknown: no test run is in what was read, but part of the run is missing"
		default:
			l.Text = "None were run"
			if l.Step = lastCheck(r, v.Kind, replay.CheckEmpty); l.Step > 0 {
				l.Text, l.Code = "The runner ran no test", r.Steps[l.Step-1].Title
			}
			if v.EditsSince > 0 {
				l.Text += ", for " + edits
			}
			if l.Step == 0 {
				l.Step = stepOf(r, replay.Untested)
			}
		}
		lines = append(lines, l)
	}
	return lines
}

func describeCheck(r *replay.Replay, v *replay.Verdict, l *line) {
	step := &r.Steps[v.Step-1]
	var counts []string
	for i, n := range []int32{v.Failed, v.Passed, v.Skipped} {
		if n > 0 {
			counts = append(counts, text.Number(int(n))+[]string{" failed", " passed", " skipped"}[i])
		}
	}
	switch l.Code = v.Command; {
	case v.Unseen:
		l.Text = "Unknown: a subagent whose steps are missing worked after the last run"
		if step.Check != nil {
			l.Details = append(l.Details, "At that run, "+step.Check.Summary+".")
		}
	case v.Result == replay.CheckUnknown:
		l.Text = "Unknown: the transcript has no result for the last run"
	case counts != nil && v.Result == replay.CheckFailed && v.Failed == 0:
		l.Text = "Failed, with " + strings.Join(counts, ", ")
	case counts != nil:
		l.Text = strings.Join(counts, ", ")
	}
	if v.Narrow && v.Result == replay.CheckPassed {
		l.Details = append(l.Details, "That run was of a selection only.")
	}
	if v.Result != replay.CheckFailed {
		return
	}
	if v.Kind == replay.TestCheck && step.Check != nil {
		l.Names = step.Check.Failing[:min(len(step.Check.Failing), mostNames)]
		if more := max(int(v.Failed), len(step.Check.Failing)) - len(l.Names); more > 0 && len(l.Names) > 0 {
			l.Names = append(slices.Clip(l.Names), "and "+text.Number(more)+" more")
		}
	}
	if later := lastCheck(r, v.Kind, replay.CheckPassed); later > v.Step {
		l.Details = append(l.Details, fmt.Sprintf("The pass at step %d is not known to cover what failed.", later))
	}
}

// lastCheck returns the last step at which a kind of check had a result, or 0.
func lastCheck(r *replay.Replay, kind replay.CheckKind, result replay.CheckResult) int {
	for i := range slices.Backward(r.Steps) {
		if c := r.Steps[i].Check; c != nil && c.Result == result && slices.Contains(c.Kinds, kind) {
			return i + 1
		}
	}
	return 0
}

func stepOf(r *replay.Replay, finding string) int {
	if i := slices.IndexFunc(r.Findings, func(f replay.Finding) bool { return f.Kind == finding }); i >= 0 {
		return r.Findings[i].Step
	}
	return 0
}
