package summary

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Story tells each chapter of a Replay. It is empty for one that was saved before chapters were judged.
func Story(r *replay.Replay) (story []replay.StoryEntry) {
	before := &replay.Chapter{Tests: &replay.Verdict{}}
	for i := range r.Chapters {
		c := &r.Chapters[i]
		if c.Withheld {
			story = append(story, replay.StoryEntry{Step: c.Step, Title: "Not shared"})
			continue
		} else if c.Tests == nil {
			return nil
		}
		entry := replay.StoryEntry{
			Step: c.Step, Title: titleOf(r, c), Rewound: r.Steps[c.Step-1].Rewound, Effort: chapterEffort(c),
			Changes: chapterChanges(&c.Work), Lines: chapterLines(r, c),
		}
		entry.Mark, entry.Verdict = chapterVerdict(c, before)
		story, before = append(story, entry), c
	}
	return story
}

func titleOf(r *replay.Replay, c *replay.Chapter) string {
	if c.Request != nil && c.Request.Text != "" {
		return text.Title(c.Request.Text)
	} else if s := &r.Steps[c.Step-1]; s.Kind == replay.PromptStep {
		return s.Title
	}
	return "Prompt not recorded"
}

func chapterChanges(w *replay.Work) string {
	var parts []string
	if w.Files > 0 {
		parts = append(parts, (&replay.Changes{Files: w.Files, Added: w.Added, Removed: w.Removed}).Words())
	}
	if w.Elsewhere > 0 {
		parts = append(parts, text.Count(w.Elsewhere, "file")+" outside the project")
	}
	return strings.Join(parts, ", ")
}

func chapterEffort(c *replay.Chapter) string {
	var parts []string
	if c.Work.DurationMS > 0 {
		parts = append(parts, text.Duration(c.Work.DurationMS))
	}
	if c.EstimatedUSD > 0 {
		parts = append(parts, replay.Cost(0, c.EstimatedUSD))
	} else if c.Usage != nil {
		parts = append(parts, tokens(c.Usage))
	}
	return strings.Join(parts, " · ")
}

// chapterVerdict says how the tests stood, and which other checks failed. It says nothing of a chapter that left
// all of that as it was, such as one that only answers a question.
func chapterVerdict(c, before *replay.Chapter) (mark replay.Mark, words string) {
	tests := c.Tests
	var parts, passed []string
	isNews := tests.Step != before.Tests.Step || tests.EditsSince != before.Tests.EditsSince
	for _, v := range c.Checks {
		isNews = isNews || v.Step >= c.Step
		if v.Result == replay.CheckFailed {
			mark, parts = replay.BadMark, append(parts, v.Kind.Words(v.Result, replay.Counts{}))
		} else if v.Mark == replay.GoodMark && v.Step >= c.Step {
			passed = append(passed, v.Summary)
		}
	}
	if !isNews {
		return "", ""
	}
	if mark == "" {
		mark = tests.Mark
	}
	switch {
	case tests.Result == replay.CheckNone:
		parts = slices.Concat(parts, passed, []string{tests.Summary})
	case tests.Narrow && tests.Result == replay.CheckPassed && tests.EditsSince == 0:
		parts = append(parts, tests.Summary+", of a selection")
	default:
		parts = append(parts, tests.Summary)
	}
	return mark, strings.Join(parts, " · ")
}

// chapterLines returns what was said, delivered, claimed and left open in a chapter, in the order of their steps.
func chapterLines(r *replay.Replay, c *replay.Chapter) []line {
	var reply []line
	if c.Gist != nil && c.Gist.Text != "" {
		reply = []line{{Topic: replay.ReplyTopic, Label: "Replied", Text: c.Gist.Text, Step: c.Reply}}
	}
	lines := slices.Concat(
		remarkLines(r, c.Remarks, false), deliveries(c.Deliveries), reply, stoppedEarly(r, c),
		claimLines(worthTelling(c.Claims), ""), remarkLines(r, c.Remarks, true),
	)
	for i := range lines {
		// A story is read in a minute, so what only repeats is left out.
		switch l := &lines[i]; {
		case l.Mark == replay.GoodMark && slices.Equal(l.Details, []string{"Backed: " + c.Tests.Summary + "."}):
			l.Details = nil
		case l.Topic == replay.DeliveryTopic && len(l.Names) == 1 && strings.HasPrefix(l.Text, "1 "):
			l.Text, l.Names = l.Names[0], nil
		}
	}
	slices.SortStableFunc(lines, func(a, b line) int { return a.Step - b.Step })
	return lines
}

// stoppedEarly tells of an interruption or an error that a chapter ends in. After a refusal, that goes without saying.
func stoppedEarly(r *replay.Replay, c *replay.Chapter) []line {
	for step := c.Last; step > max(c.Step, c.Reply); step-- {
		s, before := &r.Steps[step-1], &r.Steps[step-2]
		if s.Agent > 0 || s.Kind != replay.EndingStep && s.Tool == "" {
			continue
		}
		if s.Kind == replay.EndingStep && s.Title != replay.FinishedTitle && before.Fault != replay.Refused {
			return []line{{Topic: replay.EndingTopic, Label: "Ended", Text: s.Title, Step: step}}
		}
		break
	}
	return nil
}

// worthTelling returns each claim that was false, the last of each kind if it is in doubt, and the last claim
// that the tests pass. The others only repeat the chapter's verdict.
func worthTelling(all []replay.Claim) (told []replay.Claim) {
	seen := map[replay.ClaimKind]bool{}
	for _, c := range slices.Backward(all) {
		if c.Verdict == replay.Contradicted || !seen[c.Kind] && (c.InDoubt() || c.Kind == replay.TestClaim) {
			told = append(told, c)
		}
		seen[c.Kind] = true
	}
	slices.Reverse(told)
	return told
}
