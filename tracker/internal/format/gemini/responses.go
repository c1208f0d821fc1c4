package gemini

import (
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// addResponse reads what the user did about a call from its output, or from the reason why it has none.
func addResponse(u *format.Use) {
	switch feedback, rejected := strings.CutPrefix(u.Printed, "Plan rejected."); {
	case u.Fault == replay.Refused && strings.Contains(u.Reason, "User d"): // denied, or did not allow
		u.Response = &event.Response{Refused: true}
	case u.Fault != "":
	case u.Asks == event.AsksForPlan && rejected:
		_, words, _ := strings.Cut(feedback, "User feedback:")
		words, _, _ = strings.Cut(words, "\n\nThe plan is stored at")
		u.Fault, u.Response = replay.Refused, &event.Response{Refused: true, Words: words}
	case u.Asks != event.AsksNothing:
		var out struct{ Answers map[string]string }
		rawjson.Decode([]byte(u.Printed), &out)
		answerTo := func(i int, _ format.Question) string { return out.Answers[strconv.Itoa(i)] }
		u.Response = format.Answered(u.Input, answerTo)
	}
}
