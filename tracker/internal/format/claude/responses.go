package claude

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// What the user did about a call: the words typed with a refusal, the answers to questions, and approvals.

// A decision is Claude Code's record of who let a call run, or did not.
type decision struct {
	// Source is "config" or "hook", or else begins with "user".
	Source string `json:"source"`
}

func (e *envelope) isUsersDecision(b *block) bool {
	source := cmp.Or(e.Decision.Source, e.SavedDecision.Source)
	for _, meta := range e.ResultMeta {
		if meta.ID == b.CallID {
			source = cmp.Or(meta.Decision.Source, source)
		}
	}
	return strings.HasPrefix(source, "user")
}

var (
	refusedByUser = text.Pattern(`^(?:<tool_use_error>)?(?:Error: )?` +
		`(?:The user doesn't want to proceed|User rejected|The agent proposed a plan that was rejected by the user)`)
	typedAfter = text.Pattern(`(?i)\bthe user (?:said:\n|provided the following reason for the rejection:)`)
	// Claude Code puts these in the user's mouth for the choices "Chat about this" and "Skip interview".
	stockWords = text.Pattern(`^The user (?:wants to clarify|has indicated)`)
)

// response returns the user's, if the result shows one.
func (a *answer) response(c *event.Call) *event.Response {
	switch {
	case a.isError:
		return a.refusal()
	case c.Asks == event.AsksQuestion:
		return a.answers(c)
	case a.byUser || c.Asks == event.AsksForPlan:
		return &event.Response{}
	}
	return nil
}

func (a *answer) refusal() *event.Response {
	result := withoutErrorTags(a.text())
	head := result[:min(len(result), 400)]
	byUser := refusedByUser().MatchString(head) || a.byUser && a.denial == denied
	typed := typedAfter().FindStringIndex(head)
	if !byUser && (typed == nil || !rejection.MatchString(head)) {
		return nil
	}
	response := &event.Response{Refused: true}
	if typed != nil {
		words, _, _ := strings.Cut(result[typed[1]:], "\n\nNote: The user's next message")
		if words = strings.TrimSpace(words); !stockWords().MatchString(words) {
			response.Words = strings.Clone(words)
		}
	}
	return response
}

func (a *answer) answers(c *event.Call) *event.Response {
	var chosen map[string]string
	var annotations map[string]struct{ Notes string }
	rawjson.Decode(a.said().Answers, &chosen)
	rawjson.Decode(a.said().Annotations, &annotations)
	return format.Answered(c.Input, func(_ int, q format.Question) string {
		answer := cmp.Or(chosen[q.Question], answerInText(a.text(), q.Question))
		if notes := annotations[q.Question].Notes; notes != "" && notes != answer {
			return strings.TrimPrefix(answer+" — "+notes, " — ")
		}
		return answer
	})
}

var answerEnd = text.Pattern(`"(?:, "|\. You can|\. Read| user notes:| selected preview:|\.?\s*$)`)

// answerInText finds an answer where there is no structured result. The text lists them as "QUESTION"="ANSWER".
func answerInText(result, question string) string {
	_, rest, _ := strings.Cut(result, `"`+question+`"="`)
	if end := answerEnd().FindStringIndex(rest); end != nil {
		return strings.Clone(rest[:end[0]])
	}
	return ""
}
