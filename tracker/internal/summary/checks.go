package summary

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/text"
)

// The lines about checks.

var labels = map[replay.CheckKind]string{
	replay.TestCheck: "Tests", replay.BuildCheck: "Build", replay.TypesCheck: "Types", replay.LintCheck: "Lint",
}

func checks(r *replay.Replay) (lines []line) {
	o := &r.Outcome
	if o.Tests == nil {
		const words = "Unknown: this replay was saved without a verdict"
		return []line{{Topic: replay.CheckTopic, Label: "Tests", Mark: replay.UnknownMark, Text: words}}
	}
	lines = append(lines, check(r, o.Tests))
	for i := range o.Suites {
		lines = append(lines, suite(&o.Suites[i]))
	}
	for i := range o.Checks {
		lines = append(lines, check(r, &o.Checks[i]))
	}
	return lines
}

func check(r *replay.Replay, v *replay.Verdict) line {
	l := line{Topic: replay.CheckTopic, Label: labels[v.Kind], Mark: v.Mark, Step: v.Step, Code: v.Command}
	edits := text.Count(v.EditsSince, "edit") + " to code"
	switch {
	case v.Result == replay.CheckUnknown:
		l.Text = "Unknown: " + whyUnknown(v)
		if v.Unseen && r.Steps[v.Step-1].Check != nil {
			l.Details = append(l.Details, "At that run, "+r.Steps[v.Step-1].Check.Summary+".")
		}
	case v.Step == 0:
		l.Text, l.Step = "None were run", stepOf(r, rules.Untested)
		if empty := lastEmptyRun(r); empty > 0 {
			l.Text, l.Code, l.Step = "The runner ran no test", r.Steps[empty-1].Title, empty
		}
		if v.EditsSince > 0 {
			l.Text += ", for " + edits
		}
	case v.Result == replay.CheckFailed:
		l.Text, l.Names = text.Capital(result(v)), failingNames(r, v)
		if v.Why != "" {
			l.Details = append(l.Details, v.Why)
		}
	default:
		if l.Text = text.Capital(result(v)); v.Narrow {
			l.Details = append(l.Details, "That run was of a selection only.")
		}
	}
	if v.Step > 0 && v.EditsSince > 0 {
		l.Details = append(l.Details, text.Capital(edits)+" came after.")
	}
	return l
}

// suite says how one suite stood: "integration passed, 4 edits ago".
func suite(v *replay.Verdict) line {
	words := v.Suite + ": " + result(v)
	if v.Narrow && v.Result == replay.CheckPassed {
		words += ", in part"
	}
	if v.EditsSince > 0 {
		words += ", " + text.Count(v.EditsSince, "edit") + " ago"
	}
	return line{Topic: replay.CheckTopic, Label: "Suite", Mark: v.Mark, Text: words, Step: v.Step}
}

func whyUnknown(v *replay.Verdict) string {
	switch {
	case v.Why != "":
		return strings.ToLower(v.Why[:1]) + strings.TrimSuffix(v.Why[1:], ".")
	case v.Step == 0:
		return "no test run is in what was read, but part of the run is missing"
	case v.Unseen:
		return "a subagent whose steps are missing may have changed code since the last run"
	}
	return "the transcript has no result for the last run"
}

// result says how a check came out, by its counts if it has any: "2 failed, 10 passed".
func result(v *replay.Verdict) string {
	var counts []string
	for i, n := range []int32{v.Failed, v.Passed, v.Skipped} {
		if n > 0 {
			counts = append(counts, text.Number(int(n))+[]string{" failed", " passed", " skipped"}[i])
		}
	}
	switch {
	case counts == nil:
		return string(v.Result)
	case v.Result == replay.CheckFailed && v.Failed == 0:
		return "failed, with " + strings.Join(counts, ", ")
	}
	return strings.Join(counts, ", ")
}

func failingNames(r *replay.Replay, v *replay.Verdict) []string {
	c := r.Steps[v.Step-1].Check
	if v.Kind != replay.TestCheck || c == nil || len(c.Failing) == 0 {
		return nil
	}
	names := slices.Clip(c.Failing[:min(len(c.Failing), mostNames)])
	if more := max(int(v.Failed), len(c.Failing)) - len(names); more > 0 {
		return append(names, "and "+text.Number(more)+" more")
	}
	return names
}

// lastEmptyRun returns the last step at which a runner found no test, or 0.
func lastEmptyRun(r *replay.Replay) int {
	for i := range slices.Backward(r.Steps) {
		if c := r.Steps[i].Check; c != nil && c.Result == replay.CheckEmpty {
			return i + 1
		}
	}
	return 0
}
