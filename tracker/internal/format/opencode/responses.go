package opencode

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

// addResponse notes what a call asks of the user, and what the user did about it.
func (p *part) addResponse(u *format.Use) {
	switch p.Tool {
	case "question":
		format.Ask(&u.Call)
	case "plan_exit":
		u.Asks = event.AsksForPlan
	}
	switch s := &p.State; {
	case strings.Contains(s.Error, "user rejected permission") || strings.Contains(s.Error, "user dismissed this"):
		_, words, _ := strings.Cut(s.Error, "with the following feedback:")
		u.Fault, u.Response = replay.Refused, &event.Response{Refused: true, Words: words}
	case u.Asks != event.AsksNothing && s.Status == "completed":
		u.Response = format.Answered(s.Input, func(i int, _ format.Question) string {
			if i < len(s.Metadata.Answers) {
				return strings.Join(s.Metadata.Answers[i], ", ")
			}
			return ""
		})
	}
}
