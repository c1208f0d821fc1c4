package vscode

import (
	"cmp"
	"path"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A part is a piece of a response, as the user was shown it. Prose has no kind.
type part struct {
	Kind            string
	Value           json.RawMessage
	BaseURI, URI    uri
	InlineReference struct {
		uri
		Name string // of a symbol
		URI  uri    // of a place in a file
	}

	ToolID, ToolCallID string
	Subagent           string `json:"subAgentInvocationId"`
	// InvocationMessage is a string, or Markdown under "value". IsConfirmed is a boolean, or a reason under "type".
	InvocationMessage, IsConfirmed json.RawMessage
	Specific                       toolData `json:"toolSpecificData"`

	at   event.Place
	call *roundCall // that it shows, if that is known
}

// toolData is what a terminal or a list has in its part.
type toolData struct {
	Kind, Language, Command string
	CommandLine             struct{ Original, ToolEdited, UserEdited string }
	TerminalCommandState    struct{ ExitCode *int }
	TerminalCommandOutput   struct{ Text string }
	TodoList                []todo
}

const invocation, terminalData, listData = "toolInvocationSerialized", "terminal", "todoList"

type uri struct{ FSPath, Path string }

var drivePath = text.Pattern(`^/[A-Za-z]:`)

func (u uri) path() string {
	if drivePath().MatchString(u.Path) {
		return u.Path[1:]
	}
	return cmp.Or(u.Path, u.FSPath)
}

func partsOf(request *node) (parts []*part) {
	for _, n := range request.get("response").all() {
		p := &part{at: n.at}
		rawjson.Decode(n.raw(), p)
		parts = append(parts, p)
	}
	return parts
}

func (p *part) isWork() bool { return p.Kind == invocation || strings.HasSuffix(p.Kind, "EditGroup") }

// words returns a part's prose or thinking.
func (p *part) words() string {
	var pieces []string
	rawjson.Decode(p.Value, &pieces)
	words, ref := cmp.Or(rawjson.String(p.Value), strings.Join(pieces, "")), &p.InlineReference
	switch {
	case p.Kind == "inlineReference":
		return "`" + path.Base(cmp.Or(ref.Name, ref.path(), ref.URI.path(), "?")) + "`"
	case p.Kind != "" && p.Kind != "thinking", strings.Contains(words, "```") && strings.Trim(words, "`\n") == "":
		return "" // a bare fence stands on either side of an edit
	}
	return words
}

func (p *part) isDenied() bool {
	const denied, skipped = 0, 5
	var reason struct{ Type *int }
	rawjson.Decode(p.IsConfirmed, &reason)
	return string(p.IsConfirmed) == "false" || reason.Type != nil && (*reason.Type == denied || *reason.Type == skipped)
}

func (p *part) isEditing() bool { return editTools.Has(toolOf(p.ToolID)) && !p.isDenied() }

func (d *toolData) command() string {
	return cmp.Or(d.CommandLine.UserEdited, d.CommandLine.ToolEdited, d.CommandLine.Original, d.Command)
}

var fileLink = text.Pattern(`\[[^\]]*\]\(file://([^)#]*)[^)]*\)`)

// use describes the work that a part shows, with what the model was told of it, if that is known.
func (p *part) use(output string) *format.Use {
	u := &format.Use{Call: event.Call{Tool: cmp.Or(toolOf(p.ToolID), p.Kind)}, Printed: output}
	switch d := &p.Specific; {
	case p.Kind != invocation: // its edits have the new text by ranges, and never the old
		u.Edit(event.Edit{Path: p.URI.path()})
	case d.Kind == terminalData:
		u.Step, u.Title, u.KeepsDir = replay.CommandStep, d.command(), true
		u.PowerShell = d.Language == "pwsh" || d.Language == "powershell"
		u.Printed = cmp.Or(output, d.TerminalCommandOutput.Text)
		commandEnded(u, d.TerminalCommandState.ExitCode)
	case d.Kind == listData:
		writeList(u, d.TodoList)
		complete(u, output)
	default:
		var message struct{ Value string }
		rawjson.Decode(p.InvocationMessage, &message)
		u.Title = fileLink().ReplaceAllString(cmp.Or(message.Value, rawjson.String(p.InvocationMessage)), "$1")
		u.Searches = searchTools.Has(u.Tool) || u.Tool == "read_file"
		u.Strange = !isHarmless(u.Tool) && format.MayWork(u.Tool, nil)
		if u.Tool == subagentTool {
			u.Step, u.ID, u.Unseen, u.Strange = replay.AgentStep, p.ToolCallID, true, false
		}
	}
	if p.isDenied() {
		u.Fault, u.Response = replay.Refused, &event.Response{Refused: true}
	}
	return u
}
