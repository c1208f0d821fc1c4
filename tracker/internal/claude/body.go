package claude

import (
	"bytes"
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Part is a record that a step was made from, and the block in it.
type Part struct {
	JSON  []byte
	Block int
}

// Body returns the full content of a step: from its record, and for a call
// also from the record of its result. Either may be empty.
func Body(step *replay.Step, first, result Part) replay.Body {
	var rec, resultRec record
	data := parse(first.JSON, &rec, new(scratch), stringOf)
	a := &answer{}
	if parse(result.JSON, &resultRec, new(scratch), stringOf) != nil {
		if e, b := resultRec.block(result.Block); b != nil {
			a = &answer{content: b.Content, structured: e.structured(), isError: b.IsError}
		}
	}
	var body replay.Body
	switch e, b := rec.block(first.Block); {
	case data == nil:
		body.Output = a.text()
	case b == nil:
		body.Text = bookkeepingText(&rec, data)
	case b.Type == "tool_use":
		body = callBody(step, b, a, result.JSON)
	case e.Type == "assistant":
		body.Text = b.Text + b.Thinking
	default:
		if s := withoutContext(joinText(e.Message.Content)); isShellOutput(s) {
			body.Output = shellOutput(s)
		} else {
			body.Text = userProse(s)
		}
	}
	body.Text, body.Command, body.Output = text.Clean(body.Text), text.Clean(body.Command), text.Clean(body.Output)
	body.Diff = text.Clean(strings.ReplaceAll(body.Diff, "\r", ""))
	return body
}

func (r *record) block(i int) (*envelope, *block) {
	if e := r.conversation(); e != nil && i < len(e.Message.Content) {
		return e, &e.Message.Content[i]
	}
	return nil, nil
}

func userProse(s string) string {
	s = withoutContext(s)
	switch leadingTag(s) {
	case "task-notification":
		return strings.TrimSpace(between(s, "<summary>", "</summary>") + "\n\n" + between(s, "<result>", "</result>"))
	case "teammate-message":
		return lettersProse(lettersIn(s))
	}
	return typed(s)
}

func bookkeepingText(rec *record, data []byte) string {
	switch {
	case rec.Type == "result":
		var res resultRecord
		decode(data, &res)
		return strings.TrimSpace(strings.Join(append(res.Errors, res.Result), "\n\n"))
	case rec.Attachment.Type == "queued_command":
		var a attachmentRecord
		decode(data, &a)
		return userProse(textOf(a.Attachment.Prompt))
	case rec.Type == "queue-operation" || strings.HasPrefix(rec.Subtype, "task_"):
		var job struct{ Summary, Description string }
		decode(data, &job)
		return cmp.Or(job.Summary, job.Description, userProse(stringOf(rec.Content)))
	}
	return ""
}

func callBody(step *replay.Step, call *block, a *answer, resultRecord []byte) replay.Body {
	var in toolInput
	decode(call.Input, &in)
	body := replay.Body{Output: withoutErrorTags(a.text())}
	switch step.Kind {
	case replay.CommandStep:
		body.Command = in.Command
		if in.Description != "" {
			body.Input = []replay.Field{{Name: "description", Value: text.Clean(in.Description)}}
		}
		if code := exitCode.FindString(body.Output); code != "" && a.isError {
			body.Output = strings.TrimPrefix(body.Output[len(code):], "\n")
		}
	case replay.EditStep:
		if body.Diff = a.diff(call.Input); !a.isError && body.Diff != "" {
			body.Output = ""
		}
	case replay.AgentStep:
		body.Text = in.Prompt
		body.Input = fieldsOf(call.Input, "prompt")
		if report := reportIn(resultRecord); report != nil {
			body.Output = textOf(report)
		}
	default:
		body.Input = fieldsOf(call.Input, "")
	}
	return body
}

// reportIn returns a subagent's report from the structured result in a record.
func reportIn(data []byte) []byte {
	type report struct{ Content json.RawMessage }
	type results struct {
		Stream *report `json:"tool_use_result"`
		Saved  *report `json:"toolUseResult"`
	}
	var rec struct {
		results
		Data struct{ Message results }
	}
	decode(data, &rec)
	return cmp.Or(rec.Stream, rec.Saved, rec.Data.Message.Stream, rec.Data.Message.Saved, &report{}).Content
}

// fieldsOf lists a call's inputs by name, all but one.
func fieldsOf(input []byte, except string) (fields []replay.Field) {
	var values map[string]json.RawMessage
	if !isObject(input) {
		if input == nil {
			return nil
		}
		values = map[string]json.RawMessage{"input": input}
	} else {
		decode(input, &values)
	}
	for _, name := range slices.Sorted(maps.Keys(values)) {
		if name == except {
			continue
		}
		value := values[name]
		shown := withoutEscapes(Indent(value))
		if bytes.HasPrefix(value, []byte(`"`)) {
			shown = stringOf(value)
		}
		fields = append(fields, replay.Field{Name: text.Line(name), Value: text.Clean(shown)})
	}
	return fields
}

var jsonEscape = regexp.MustCompile(`\\(?:u[dD][89abAB]..\\u....|u....|.)`)

// withoutEscapes writes out the characters that JSON need not escape. Python
// escapes all beyond ASCII, which would hide them from search and redaction.
func withoutEscapes(value string) string {
	return jsonEscape.ReplaceAllStringFunc(value, func(escape string) string {
		if s := stringOf([]byte(`"` + escape + `"`)); s >= " " && s != `"` && s != `\` {
			return s
		}
		return escape
	})
}

// Indent lays JSON out for reading.
func Indent(value []byte) string {
	var out bytes.Buffer
	if frame.Depth(value) > maxShownDepth || json.Indent(&out, value, "", "  ") != nil {
		return string(value)
	}
	return out.String()
}
