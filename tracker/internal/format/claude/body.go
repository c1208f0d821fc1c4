package claude

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	var rec record
	data, a := parse(first.JSON, &rec, new(buffers), rawjson.String), answerIn(result)
	var body replay.Body
	switch e, b := rec.block(first.At.Block); {
	case data == nil:
		body.Output = a.Output()
	case b == nil:
		body.Text = bookkeepingText(&rec, data)
	case b.isCall():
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
	return body
}

func answerIn(result format.Record) *answer {
	var rec record
	if parse(result.JSON, &rec, new(buffers), rawjson.String) != nil {
		if e, b := rec.block(result.At.Block); b != nil {
			a := &answer{content: b.Content, structured: e.structured(), isError: b.IsError}
			a.attached = result.Attached
			return a
		}
	}
	return &answer{}
}

func (r *record) block(i int32) (*envelope, *block) {
	if e := r.conversation(); e != nil && int(i) < len(e.Message.Content) {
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
		rawjson.Decode(data, &res)
		return strings.TrimSpace(strings.Join(append(res.errors(), res.Result), "\n\n"))
	case rec.Attachment.Type == "queued_command":
		var a attachmentRecord
		rawjson.Decode(data, &a)
		return userProse(textOf(a.Attachment.Prompt))
	case rec.Type == "queue-operation" || strings.HasPrefix(rec.Subtype, "task_"):
		var job struct{ Summary, Description string }
		rawjson.Decode(data, &job)
		return cmp.Or(job.Summary, job.Description, userProse(textOf(rec.Content)))
	}
	return ""
}

func callBody(step *replay.Step, call *block, a *answer, resultRecord []byte) replay.Body {
	var in toolInput
	rawjson.Decode(call.Input, &in)
	more := detailsIn(resultRecord)
	a.stdout = more.Stdout
	body := replay.Body{Output: a.Output()}
	switch step.Kind {
	case replay.CommandStep:
		body.Command = in.Command
		for _, e := range shellEdits(a.said().ShellDiff) {
			body.Diffs = append(body.Diffs, format.Unified(&e))
		}
		if in.Description != "" {
			body.Input = []replay.Field{{Name: "description", Value: in.Description}}
		}
	case replay.EditStep:
		if body.Diff = format.Unified(&a.Edits(callOf(call))[0]); step.Fault == "" && body.Diff != "" {
			body.Output = ""
		}
	case replay.AgentStep:
		body.Text = in.Prompt
		body.Input = format.Fields(call.Input, "prompt")
		if more.Content != nil {
			body.Output = textOf(more.Content)
		}
	default:
		body.Input = format.Fields(call.Input, "")
	}
	return body
}

// details are the long parts of a structured result, which only a body needs.
type details struct {
	Content json.RawMessage // a subagent's report, or what was written
	Stdout  string
	File    struct { // that was read
		Content                         *string
		StartLine, NumLines, TotalLines int
	}
	NotebookBefore *string `json:"original_file"`
	NotebookAfter  *string `json:"updated_file"`
}

func detailsIn(data []byte) *details {
	type results struct {
		Stream *details `json:"tool_use_result"`
		Saved  *details `json:"toolUseResult"`
	}
	var rec struct {
		results
		Hook *details `json:"tool_response"`
		Data struct{ Message results }
	}
	rawjson.Decode(data, &rec)
	return cmp.Or(rec.Stream, rec.Saved, rec.Hook, rec.Data.Message.Stream, rec.Data.Message.Saved, &details{})
}
