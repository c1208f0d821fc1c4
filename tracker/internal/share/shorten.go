package share

import (
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// shorten cuts the texts that were left whole for redaction.
func shorten(r *replay.Replay) {
	const sentence = 2 * text.TitleLength
	r.Outcome.Summary = text.Clip(r.Outcome.Summary, sentence)
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Kind != replay.EditStep {
			s.Title = text.Title(s.Title)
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
