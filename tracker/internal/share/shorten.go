package share

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// shorten cuts the texts that were left whole for redaction.
func shorten(r *replay.Replay, o Options) {
	const sentence = 2 * text.TitleLength
	r.Outcome.Summary = text.Clip(r.Outcome.Summary, sentence)
	for _, words := range quotesIn(&r.Outcome) {
		*words = text.Clip(*words, replay.ExcerptLength)
	}
	// Where only a title's worth may travel, the excerpt is that title.
	for _, e := range []*replay.Excerpt{r.Outcome.Request, r.Outcome.Reply} {
		if e != nil && !o.quotes() {
			e.Text = text.Title(e.Text)
		}
	}
	for i := range r.Steps {
		s := &r.Steps[i]
		if s.Kind != replay.EditStep {
			s.Title = text.Title(s.Title)
		}
		for i, name := range cmp.Or(s.Check, &replay.Check{}).Failing {
			s.Check.Failing[i] = text.Title(name)
		}
	}
	for i := range r.Agents {
		r.Agents[i].Name = text.Title(r.Agents[i].Name)
	}
	for i := range r.Jobs {
		j := &r.Jobs[i]
		j.Description, j.Summary = text.Title(j.Description), text.Title(j.Summary)
	}
	for i := range r.Findings {
		f := &r.Findings[i]
		// The subject can be of any length, and what was found comes after it.
		if at := strings.LastIndex(f.Message, "”"); at > sentence {
			f.Message = text.Clip(f.Message[:at], text.TitleLength) + f.Message[at:]
		}
		f.Quote = text.Title(f.Quote)
	}
}
