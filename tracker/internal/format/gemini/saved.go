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
	AgentID, DisplayName        string
	Args                        json.RawMessage
	Result                      []struct {
		FunctionResponse struct {
			ID       string
			Response struct{ Output, Error string }
		}
	}
	ResultDisplay json.RawMessage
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
		fullPath := strings.ReplaceAll(shown.FilePath, `\`, "/")
		if folder, found := strings.CutSuffix(fullPath, "/"+path.Clean(u.Title)); found {
			return folder
		}
	}
	return ""
}

var (
	killed = text.Pattern(`^(?:<untrusted_context>\n)?Command was ` +
		`(?:cancelled by user before it could complete|automatically cancelled)`)
	createdTask = text.Pattern(`^Created task (\S+):`)
	// trailer is what follows a command's own output.
	trailer = text.Pattern(`(?:\n(?:Error|Exit Code|Signal|Background PIDs|Process Group PGID): .*)*` +
		`(?:\n</untrusted_context>)?\s*$`)
	exit = text.Pattern(`\nExit Code: (\S+)`)
)

func (c *savedCall) use() *format.Use {
	u := callOf(c.ID, c.Name, c.Args)
	u.AgentID, u.Strange = c.AgentID, u.Strange && !strings.Contains(c.DisplayName, "MCP Server")
	if c.AgentID != "" { // a subagent can be a tool of its own name
		u.Step, u.Strange = replay.AgentStep, false
	}
	reason, hasOwn := "", false
	for _, part := range c.Result {
		hasOwn = hasOwn || part.FunctionResponse.ID == c.ID
	}
	for _, part := range c.Result {
		// Once a chat has been resumed, a call can have the results of all that were made with it.
		if result := &part.FunctionResponse; result.ID == c.ID || !hasOwn {
			u.Printed, reason = u.Printed+result.Response.Output, reason+result.Response.Error
		}
	}
	var shown editDisplay
	switch {
	case u.Step == replay.CommandStep && killed().MatchString(u.Printed):
		u.ExitUnknown, u.Cut = true, true
	case c.Status == "error" || c.Status == "cancelled" || reason != "":
		badCall := strings.HasPrefix(reason, "params") || strings.HasPrefix(reason, `Tool "`)
		neverRan := c.Status == "cancelled" || badCall
		u.Fail(cmp.Or(reason, rawjson.String(c.ResultDisplay), c.Status), neverRan && c.AgentID == "")
		u.Cancelled = c.Status == "cancelled" && !strings.Contains(reason, "User d") // denied, or did not allow
	case c.Status != "success":
	case u.Step == replay.CommandStep:
		commandEnded(u)
	case u.Step == replay.EditStep && rawjson.Decode(c.ResultDisplay, &shown) && shown.NewContent != nil:
		e := event.Edit{Path: u.Title, Before: shown.OriginalContent, After: shown.NewContent}
		if shown.IsNewFile || e.Before == nil || saysCreated(u.Printed) {
			e.Op, e.Before = event.Created, nil
		}
		u.Edit(e)
	case u.Step == replay.EditStep && len(u.Changes) == 1 && saysCreated(u.Printed):
		u.Changes[0].Op = event.Created
	case u.Reads && len(u.Changes) > 0 && isWholeFile(u.Printed):
		u.Changes[0].After = &u.Printed
	case c.Name == "tracker_create_task":
		if found := createdTask().FindStringSubmatch(u.Printed); found != nil {
			u.Change.Task.ID = found[1]
		} else {
			u.Fail(u.Printed, true)
		}
	}
	addResponse(u)
	return u
}

// saysCreated reports whether the result of an edit says that the file is new.
func saysCreated(result string) bool {
	return strings.HasPrefix(result, "Successfully created") || strings.HasPrefix(result, "Created new file")
}

// isWholeFile reports whether the result of a read is the file as it is, with nothing cut and nothing around it.
func isWholeFile(result string) bool {
	head := result[:min(len(result), 200)]
	isCut := strings.Contains(head, "has been truncated") || strings.Contains(result, "... [truncated]")
	return !isCut && !strings.HasPrefix(result, "<untrusted")
}

// commandEnded takes a command's output and status out of the text that the model saw.
// Newer versions leave out a status of 0.
func commandEnded(u *format.Use) {
	_, output, framed := strings.Cut("\n"+u.Printed, "\nOutput: ")
	if !framed || strings.HasPrefix(u.Printed, "Command was") {
		u.Exited(nil)
		return
	}
	start := max(0, len(output)-2000)
	end := start + trailer().FindStringIndex(output[start:])[0]
	exitedByItself := !strings.Contains(output[end:], "\nSignal: ") && strings.Contains(output[end:], "PGID")
	status, known := 0, exitedByItself || strings.HasPrefix(output[end:], "\n</")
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
