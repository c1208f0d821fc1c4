package fold

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// slowestEdit is the longest that an edit takes by itself, hooks and all, in milliseconds. A slower one has waited
// for the user's approval, which few transcripts record in any other way.
const slowestEdit = 60_000

// responded takes what the user did about a call, at the time of its result.
func (b *Builder) responded(c *call, response *event.Response, time int64) {
	if response == nil {
		if c.Step == replay.EditStep && c.time > 0 && time-c.began > slowestEdit {
			b.facts.Waits = append(b.facts.Waits, facts.Wait{From: c.began, Until: time})
		}
		return
	}
	// Of an approved command or subagent, nothing tells the wait from the work.
	if works := c.Step == replay.CommandStep || c.Step == replay.AgentStep; c.time > 0 && (response.Refused || !works) {
		b.facts.Waits = append(b.facts.Waits, facts.Wait{From: c.time, Until: time})
	}
	for _, qa := range response.Answers {
		b.remark(replay.Remark{Kind: replay.Answer, Step: c.step, Quote: qa.Answer, Question: qa.Question})
	}
	if !response.Refused {
		return
	}
	m := replay.Remark{Step: c.step, Quote: strings.TrimSpace(response.Words), Plan: c.Asks == event.AsksForPlan}
	if m.Kind = replay.Correction; m.Quote == "" {
		m.Kind = replay.Refusal
	}
	// Refusing one call of a turn refuses those after it, with the same words.
	if n := len(b.facts.Remarks); n > 0 && c.turn != nil {
		last := b.facts.Remarks[n-1]
		sameTurn := b.facts.Details[last.Step-1].Turn == c.turn.number
		if sameTurn && last.Kind != replay.Answer && (m.Quote == "" || m.Quote == last.Quote) {
			return
		}
	}
	b.remark(m)
}

// remark keeps the remarks in the order of their steps, though results come in any order.
func (b *Builder) remark(m replay.Remark) {
	at := len(b.facts.Remarks)
	for at > 0 && b.facts.Remarks[at-1].Step > m.Step {
		at--
	}
	b.facts.Remarks = slices.Insert(b.facts.Remarks, at, m)
}

// prompted takes note of a prompt that hands over a plan. An agent that is told to start afresh with its plan
// records that as a refusal, and then gives itself the plan as a prompt.
func (b *Builder) prompted(prompt string) {
	n := len(b.facts.Remarks)
	if n == 0 || text.TellingLine(prompt) == text.Headline(prompt) {
		return
	}
	last := b.facts.Remarks[n-1]
	sincePrompt := len(b.standing) == 0 || last.Step > b.standing[len(b.standing)-1]
	if last.Plan && last.Kind == replay.Refusal && sincePrompt {
		b.facts.Remarks = b.facts.Remarks[:n-1]
	}
}
