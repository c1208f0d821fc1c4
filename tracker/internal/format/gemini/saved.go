package gemini

import (
	"cmp"
	"path"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// A savedCall is a call in a saved message, with its result once it has one.
type savedCall struct {
	ID, Name, Status, Timestamp string
	Args                        json.RawMessage
	Result                      []struct {
		FunctionResponse struct {
			Response struct{ Output, Error string }
		}
	}
	ResultDisplay json.RawMessage
}

// message reads a saved message, and reports whether it is one. It is written again whenever it changes, and counts once.
func (r *reader) message(m *record, inDocument bool) bool {
	step := map[string]replay.StepKind{"user": replay.PromptStep, "gemini": replay.ReplyStep, "info": replay.MessageStep, "warning": replay.MessageStep, "error": replay.MessageStep}[m.Type]
	if step == "" || m.ID == "" || m.Timestamp == "" || m.Content == nil || m.Message != nil {
		return false
	}
	r.SetTime(m.Timestamp)
	r.Stream, r.Model, r.Turn, r.Tokens, r.At.Block = false, m.Model, "", max(0, m.Tokens.Input), 0
	if step == replay.ReplyStep {
		r.Turn = m.ID
	}
	r.Identify("thoughts", m.ID)
	r.Say(replay.ThinkingStep, m.thinking())
	r.Identify(m.ID)
	if prose := m.prose(); !strings.HasPrefix(prose, "<session_context>") {
		r.Say(step, prose)
	}
	for i := range m.ToolCalls {
		c := &m.ToolCalls[i]
		r.At.Block = int32(i)
		// A document adds the calls of a reply without words to the message before it.
		if r.SetTime(c.Timestamp); inDocument && i > 0 && c.Timestamp != m.ToolCalls[i-1].Timestamp {
			r.Turn, r.Tokens = m.ID+c.Timestamp, 0
		}
		u := c.use()
		if r.Cwd = cmp.Or(r.Cwd, c.folder(u)); c.Status == "success" || c.Status == "error" || c.Status == "cancelled" {
			r.Used(u)
		} else {
			r.Called(u)
		}
	}
	return true
}

func (m *record) prose() string {
	var parts []struct {
		Text    string
		Thought bool
	}
	prose := rawjson.String(m.Content)
	rawjson.Decode(m.Content, &parts)
	for _, part := range parts {
		if !part.Thought {
			prose += part.Text
		}
	}
	return prose
}

func (m *record) thinking() string {
	var parts []string
	for _, thought := range m.Thoughts {
		parts = append(parts, strings.TrimSpace(thought.Subject+"\n\n"+thought.Description))
	}
	return strings.Join(parts, "\n\n")
}

type editDisplay struct {
	FilePath                    string
	OriginalContent, NewContent *string
	IsNewFile                   bool
}

// folder returns the project's, if the call names a file both within it and in full.
func (c *savedCall) folder(u *format.Use) string {
	var shown editDisplay
	if u.Step == replay.EditStep && rawjson.Decode(c.ResultDisplay, &shown) {
		if folder, found := strings.CutSuffix(strings.ReplaceAll(shown.FilePath, `\`, "/"), "/"+path.Clean(u.Title)); found {
			return folder
		}
	}
	return ""
}

var (
	createdTask = text.Pattern(`^Created task (\S+):`)
	// trailer is what follows a command's own output.
	trailer = text.Pattern(`(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*)*(?:\n</untrusted_context>)?\s*$`)
	exit    = text.Pattern(`\nExit Code: (\S+)`)
)

func (c *savedCall) use() *format.Use {
	u := callOf(c.ID, c.Name, c.Args)
	reason := ""
	for _, part := range c.Result {
		u.Printed, reason = u.Printed+part.FunctionResponse.Response.Output, reason+part.FunctionResponse.Response.Error
	}
	var shown editDisplay
	switch {
	case c.Status == "error" || c.Status == "cancelled" || reason != "":
		u.Fail(cmp.Or(reason, rawjson.String(c.ResultDisplay), c.Status), c.Status == "cancelled" || strings.HasPrefix(reason, "params"))
		u.Cancelled = c.Status == "cancelled"
	case c.Status != "success":
	case u.Step == replay.CommandStep:
		commandEnded(u)
	case u.Step == replay.EditStep && rawjson.Decode(c.ResultDisplay, &shown) && shown.NewContent != nil:
		e := event.Edit{Path: u.Title, Before: shown.OriginalContent, After: shown.NewContent}
		if shown.IsNewFile || e.Before == nil || strings.HasPrefix(u.Printed, "Successfully created") || strings.HasPrefix(u.Printed, "Created new file") {
			e.Op, e.Before = event.Created, nil
		}
		u.Edit(e)
	case u.Reads && len(u.Changes) > 0 && !strings.Contains(u.Printed[:min(len(u.Printed), 200)], "has been truncated") && !strings.Contains(u.Printed, "... [truncated]") && !strings.HasPrefix(u.Printed, "<untrusted"):
		u.Changes[0].After = &u.Printed
	case c.Name == "tracker_create_task":
		if found := createdTask().FindStringSubmatch(u.Printed); found != nil {
			u.Change.Task.ID = found[1]
		} else {
			u.Fail(u.Printed, true)
		}
	}
	return u
}

// commandEnded takes a command's output and status out of the text that the model saw. Newer versions leave out a status of 0.
func commandEnded(u *format.Use) {
	_, output, framed := strings.Cut("\n"+u.Printed, "\nOutput: ")
	if !framed || strings.HasPrefix(u.Printed, "Command was") {
		u.Exited(nil)
		return
	}
	start := max(0, len(output)-2000)
	end := start + trailer().FindStringIndex(output[start:])[0]
	status, known := 0, !strings.Contains(output[end:], "\nSignal: ") && strings.Contains(output[end:], "PGID") || strings.HasPrefix(output[end:], "\n</")
	if found := exit().FindStringSubmatch(output[end:]); found != nil {
		var err error
		status, err = strconv.Atoi(found[1])
		known = err == nil
	}
	if u.Printed = strings.TrimSuffix(output[:end], "(empty)"); known {
		u.Exited(&status)
	} else {
		u.Exited(nil)
	}
}
