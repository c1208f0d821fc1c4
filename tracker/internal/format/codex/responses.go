package codex

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// responseTo returns what the user did about a call, if its output shows that.
func responseTo(u *format.Use) *event.Response {
	if u.Fault == replay.Refused && strings.Contains(text.FirstLine(u.Printed), "rejected by user") {
		return &event.Response{Refused: true}
	} else if u.Asks != event.AsksQuestion {
		return nil
	}
	var out struct {
		Answers map[string]struct{ Answers []string }
	}
	if rawjson.Decode([]byte(u.Printed), &out); out.Answers == nil {
		return nil
	}
	return format.Answered(u.Input, func(_ int, q format.Question) string {
		return strings.ReplaceAll(strings.Join(out.Answers[q.ID].Answers, ", "), "user_note: ", "")
	})
}
