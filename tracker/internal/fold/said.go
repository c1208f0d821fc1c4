package fold

import (
	"cmp"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// said adds a prompt, a reply or the like. The whole text is kept only of the few that a summary quotes.
func (b *Builder) said(e *event.Event) {
	o := b.originOf(e)
	if e.Step == replay.MessageStep {
		b.agents.matchPrompt(e.Agent, o.agent, e.Text, b.Shorten)
	}
	step := b.addStep(o, replay.Step{Kind: e.Step, Title: e.Text})
	whole := facts.Said{Step: step, Text: cmp.Or(e.Prose, e.Text)}
	switch {
	case e.Step == replay.PromptStep:
		if b.prompts[e.Key] = step; b.facts.Request.Step == 0 || b.steps[b.facts.Request.Step-1].Rewound {
			b.facts.Request = whole
		}
	case e.Step == replay.ReplyStep && o.agent == 0:
		b.facts.Reply = whole
	}
}
