package summary

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/text"
)

// The lines about the list, the files, the findings and the cost.

func ending(r *replay.Replay) []line {
	for _, f := range r.Findings {
		if f.Kind == rules.StoppedEarly.Kind {
			return []line{{
				Topic: replay.EndingTopic, Label: "Ended", Mark: replay.WarningMark, Text: f.Sentence(), Step: f.Step,
			}}
		}
	}
	return nil
}

func tasks(r *replay.Replay) []line {
	o := &r.Outcome
	if o.Total == 0 {
		return nil
	}
	l := line{Topic: replay.TasksTopic, Label: "Tasks", Text: replay.Score(o.Done, o.Total)}
	if o.UncertainFrom > 0 {
		l.Text += ", but uncertain from step " + text.Number(o.UncertainFrom)
	}
	open := 0
	for i := range r.Tasks {
		t := &r.Tasks[i]
		last := t.Revisions[len(t.Revisions)-1]
		if l.Step = max(l.Step, last.Step); last.Status.Settled() {
			continue
		}
		if s, _ := t.At(len(r.Steps)); s.Counts() {
			l.Task = cmp.Or(l.Task, t.Key)
			if open++; open <= mostNames {
				l.Names = append(l.Names, text.Title(s.Label())+" ("+s.Status.Words()+")")
			}
		}
	}
	if open > mostNames {
		l.Names = append(l.Names, "and "+text.Number(open-mostNames)+" more")
	}
	if open > 0 {
		// That a task is still open shows at the end, and not at the step that last changed it.
		l.Opens, l.Step = replay.TasksOverview, len(r.Steps)
	}
	if open > 0 && stepOf(r, rules.LeftOpen)+stepOf(r, rules.Vanished) > 0 {
		l.Mark, l.Text = replay.WarningMark, l.Text+", "+text.Number(open)+" left open"
	}
	return []line{l}
}

func changes(r *replay.Replay) []line {
	c := r.Outcome.Changes
	if c == nil {
		return nil
	}
	l := line{Topic: replay.ChangesTopic, Label: "Changed", Text: c.Words(), Step: c.Step, Opens: replay.ChangesOverview}
	if l.Step == 0 && c.Files > 0 { // only commands changed them
		l.Step = len(r.Steps)
	}
	switch {
	case !c.Incomplete || c.Uncounted:
	case c.Files == 0:
		l.Mark, l.Text = replay.UnknownMark, "Unknown: no edit is in what was read, but part of the run is missing"
	default:
		l.Details = []string{"Part of the run is missing, and may have changed more."}
	}
	return []line{l}
}

// findings returns a line for each finding or group of like ones, without the kinds that are Unlisted.
func findings(r *replay.Replay) (lines []line) {
	others := slices.DeleteFunc(slices.Clone(r.Findings), func(f replay.Finding) bool { return rules.Of(f).Unlisted })
	// Notes on tasks are grouped as soon as there are two, and other findings at the usual number.
	groups := rules.GroupFrom(others, func(f replay.Finding) int {
		if f.Level == replay.Note && f.Task != "" {
			return 2
		}
		return replay.Wording.RepeatsFrom
	})
	for i, g := range groups {
		first := g.Findings[0]
		l := line{
			Topic: replay.FindingTopic, Label: "Doubt", Mark: replay.Mark(first.Level), Text: first.Message,
			Code: first.Quote, Step: first.Step,
		}
		if i == mostFindings && len(groups) > mostFindings+1 {
			l.Text, l.Code, l.Opens = "And "+text.Count(len(others), "more finding")+".", "", replay.FindingsOverview
			return append(lines, l)
		} else if g.Title != "" {
			l.Text, l.Code, l.Opens = g.Title+".", "", replay.FindingsOverview
		}
		lines, others = append(lines, l), others[len(g.Findings):]
	}
	return lines
}

func deliveries(all []replay.Delivery) (lines []line) {
	for _, kind := range []struct{ name, label, noun, plural string }{
		{"commit", "Committed", "commit", "commits"}, {"push", "Pushed", "push", "pushes"},
		{"pull-request", "Opened", "pull request", "pull requests"},
	} {
		made := slices.DeleteFunc(slices.Clone(all), func(d replay.Delivery) bool {
			return d.Kind != kind.name
		})
		if len(made) == 0 {
			continue
		}
		l := line{Topic: replay.DeliveryTopic, Label: kind.label, Text: "1 " + kind.noun, Step: made[len(made)-1].Step}
		if len(made) > 1 {
			l.Text = text.Number(len(made)) + " " + kind.plural
		}
		unconfirmed := 0
		for i, d := range made {
			if d.Unconfirmed {
				unconfirmed++
			}
			name := strings.TrimSpace(d.Ref + " " + d.Name)
			if i >= len(made)-mostDeliveries && name != "" && !slices.Contains(l.Names, name) {
				l.Names = append(l.Names, name)
			}
		}
		if unconfirmed > 0 {
			l.Details = []string{"The transcript does not show whether " + text.Number(unconfirmed) + " went through."}
		}
		lines = append(lines, l)
	}
	return lines
}

// effort says what the run took in time, money, tokens and steps.
func effort(r *replay.Replay) []line {
	o := &r.Outcome
	var parts []string
	if active := o.Active(); active > 0 {
		parts = append(parts, text.Duration(active))
		if o.DurationMS-active >= max(60_000, active/10) {
			parts[0] += " active, over " + text.Duration(o.DurationMS)
		}
	}
	if cost := replay.Cost(o.CostUSD, o.EstimatedUSD); cost != "" {
		parts = append(parts, cost)
	}
	if o.Usage != nil {
		parts = append(parts, tokens(o.Usage))
	}
	if parts = append(parts, text.Count(len(r.Steps), "step")); r.AgentName != "" {
		parts[len(parts)-1] += " by " + r.AgentName
	}
	return []line{{
		Topic: replay.EffortTopic, Label: "Took", Text: strings.Join(parts, " · "), Step: len(r.Steps),
		Details: usageDetails(o),
	}}
}
