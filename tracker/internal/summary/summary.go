// Package summary answers "is it really done?" in a few lines, and tells the story of a run's chapters, from a Replay
// alone. The page, the command and the Markdown export all show these lines.
package summary

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/text"
)

// Bounds that keep the summary to one screen
const (
	mostNames       = 5
	mostFalseClaims = 3
	mostRemarks     = 4
	mostFindings    = 5
	mostDeliveries  = 4
)

type line = replay.SummaryLine

// Of returns the summary of a Replay, which holds no more than the Replay does.
func Of(r *replay.Replay) []line {
	return slices.Concat(
		said(r), claims(r), checks(r), ending(r), remarks(r), tasks(r), changes(r), findings(r),
		deliveries(r.Outcome.Deliveries), effort(r),
	)
}

// said quotes the first prompt, the last one if there are several, and the closing reply.
func said(r *replay.Replay) (lines []line) {
	excerpt := func(topic replay.Topic, label string, e *replay.Excerpt) {
		if e != nil && e.Text != "" {
			lines = append(lines, line{Topic: topic, Label: label, Text: e.Text, Step: e.Step})
		}
	}
	excerpt(replay.RequestTopic, "Asked", r.Outcome.Request)
	prompts, last := 0, 0
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Kind == replay.PromptStep {
			prompts, last = prompts+1, i+1
		}
	}
	if slices.ContainsFunc(r.Chapters, func(c replay.Chapter) bool { return c.Withheld }) {
		last = 0 // the last that is here need not be the last that was asked
	}
	// The chapters count a first prompt that is not recorded. A replay that was saved with tasks may have none.
	if prompts = max(prompts, len(r.Chapters)); prompts > 1 && last > 0 {
		lines = append(lines, line{
			Topic: replay.RequestTopic, Label: "Last asked", Text: r.Steps[last-1].Title, Step: last,
			Details: []string{fmt.Sprintf("The last of %s.", text.Count(prompts, "prompt"))},
		})
	}
	excerpt(replay.ReplyTopic, "Replied", r.Outcome.Reply)
	return lines
}

// stepOf returns the step of a rule's first finding, or 0 if it has none.
func stepOf(r *replay.Replay, rule *rules.Rule) int {
	if i := slices.IndexFunc(r.Findings, func(f replay.Finding) bool { return f.Kind == rule.Kind }); i >= 0 {
		return r.Findings[i].Step
	}
	return 0
}
