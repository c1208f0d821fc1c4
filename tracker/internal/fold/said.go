package fold

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// said adds a prompt, a reply or the like. The whole text is kept only of the first prompt and of the main
// agent's replies.
func (b *Builder) said(e *event.Event) {
	if e.Piece && b.goesOn(e) {
		return
	}
	o := b.originOf(e)
	if e.Step == replay.MessageStep {
		b.agents.matchPrompt(e.Agent, o.agent, e.Text, b.Shorten)
	}
	step := b.addStep(o, replay.Step{Kind: e.Step, Title: e.Title()})
	if b.speech = (speech{}); e.Piece {
		b.speech = speech{step, &strings.Builder{}}
		b.speech.words.WriteString(e.Prose)
	}
	whole := facts.Said{Step: step, Text: cmp.Or(e.Prose, e.Text)}
	switch {
	case e.Step == replay.PromptStep:
		b.prompted(whole.Text)
		b.keepLeadIn(whole, e.Title())
		b.standing = append(b.standing, step)
		if b.prompts[e.Key] = step; b.facts.Request.Step == 0 || b.steps[b.facts.Request.Step-1].Rewound {
			b.facts.Request = whole
		}
	case e.Step == replay.ReplyStep && o.agent == 0:
		b.replied(whole)
	}
}

// keepLeadIn keeps the start of a prompt whose title only leads up to the lines after it.
func (b *Builder) keepLeadIn(prompt facts.Said, title string) {
	if !strings.HasSuffix(title, ":") && !strings.HasSuffix(title, ",") {
		return
	}
	if !b.whole {
		prompt.Text = strings.Clone(text.Clip(prompt.Text, titleSource))
	}
	b.facts.LeadIns = append(b.facts.LeadIns, prompt)
}

// replied keeps a reply, or a longer form of the latest.
func (b *Builder) replied(reply facts.Said) {
	if n := len(b.facts.Replies); n > 0 && b.facts.Replies[n-1].Step == reply.Step {
		b.facts.Replies[n-1] = reply
	} else {
		b.facts.Replies = append(b.facts.Replies, reply)
	}
}

// speech is the latest step that came in pieces.
type speech struct {
	step  int
	words *strings.Builder
}

// titleSource is how much of a text in pieces its title is made from, in bytes.
const titleSource = 4096

// goesOn adds a piece to the step before, if it belongs there. A blank one begins no step.
func (b *Builder) goesOn(e *event.Event) bool {
	last := len(b.steps)
	if last == 0 || b.speech.step != last || b.steps[last-1].Kind != e.Step || len(b.calls.unshown) > 0 {
		return strings.TrimSpace(e.Prose) == ""
	}
	words := b.speech.words
	short := words.Len() < titleSource
	words.WriteString(e.Prose)
	b.pieces[last] = append(b.pieces[last], e.At)
	if e.Step == replay.ReplyStep {
		b.replied(facts.Said{Step: last, Text: words.String()})
	}
	if short && (e.Step == replay.ReplyStep || e.Step == replay.ThinkingStep) {
		b.steps[last-1].Title = b.Shorten(text.Headline(words.String()))
	}
	return true
}
