package review

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
	"unicode/utf8"
)

// longestWait is the longest gap between steps, in milliseconds, that counts as work.
const longestWait = 30 * 60 * 1000

// describe gives the outcome what a summary needs beside the verdicts.
func (a *analysis) describe() {
	o := &a.Outcome
	o.Request, o.ActiveMS, o.Deliveries = a.excerpt(a.facts.Request), a.activeTime(), a.facts.Deliveries
	// A reply is final only if the agent did nothing after it.
	goesOn := func(s replay.Step) bool {
		return s.Agent == 0 && (s.Kind == replay.EditStep || s.Kind == replay.CommandStep || s.Kind == replay.AgentStep)
	}
	if reply := a.facts.Reply; !slices.ContainsFunc(a.Steps[reply.Step:], goesOn) {
		o.Reply = a.excerpt(reply)
	}
}

func (a *analysis) excerpt(s facts.Said) *replay.Excerpt {
	if s.Step == 0 {
		return nil
	}
	lines := text.ProseLines(s.Text)
	for i, line := range lines[:max(0, len(lines)-1)] {
		if last, _ := utf8.DecodeLastRuneInString(line); !strings.ContainsRune(".!?:;,。", last) {
			lines[i] += " ·"
		}
	}
	words := cmp.Or(text.Line(strings.Join(lines, " ")), a.Steps[s.Step-1].Title)
	if !a.whole {
		words = text.Clip(words, replay.ExcerptLength)
	}
	return &replay.Excerpt{Step: s.Step, Text: words}
}

// activeTime is the run's duration without the waits for the user.
func (a *analysis) activeTime() int64 {
	active, latest := a.Outcome.DurationMS, a.Outcome.Start
	for i := range a.Steps {
		s := &a.Steps[i]
		if gap := s.Time - latest; s.Time > 0 && gap > 0 {
			waited := s.Agent == 0 && (s.Kind == replay.PromptStep || s.Kind == replay.MessageStep)
			if latest = s.Time; waited && i > 0 || gap > longestWait {
				active -= gap
			}
		}
	}
	// Records that are no steps can be written long after the last one.
	if tail := a.Outcome.Start + a.Outcome.DurationMS - latest; a.Outcome.Start > 0 && latest > a.Outcome.Start && tail > longestWait {
		active -= tail
	}
	return max(0, active)
}
