package vscode

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
)

// A roundCall is a call as the model made it.
type roundCall struct {
	ID, Name  string
	Arguments json.RawMessage // a string of JSON

	at      event.Place
	result  *node
	isShown bool // by a part
}

func callsOf(request *node) (calls []*roundCall) {
	metadata := request.get("result", "metadata")
	for _, round := range metadata.get("toolCallRounds").all() {
		for _, n := range round.get("toolCalls").all() {
			c := &roundCall{at: n.at}
			rawjson.Decode(n.raw(), c)
			c.result, calls = metadata.get("toolCallResults", c.ID), append(calls, c)
		}
	}
	return calls
}

func (c *roundCall) output() string { return textIn(c.result.raw()) }

// resultAt returns the zero Place if the call has no result.
func (c *roundCall) resultAt() (at event.Place) {
	if c.result != nil {
		at = c.result.at
	}
	return at
}

func (c *roundCall) use(output string) *format.Use {
	return complete(callOf(c.Name, c.Arguments), output)
}

// textIn joins the text in a result, which is often a tree of the elements that the prompt was rendered from.
func textIn(result []byte) string {
	var all strings.Builder
	var gather func(value []byte, depth int)
	gather = func(value []byte, depth int) {
		for key, span := range frame.Members(value) {
			switch inner := span.Of(value); {
			case inner[0] == '"' && (key == "text" || key == "value"):
				all.WriteString(rawjson.String(inner))
			case key != "references" && key != "props" && depth < rawjson.MaxDepth:
				gather(inner, depth+1)
			}
		}
	}
	gather(result, 0)
	return all.String()
}

// pair gives each part that shows a call that call. As a rule their ids differ, and only their order and tools tell.
func pair(parts []*part, calls []*roundCall) {
	byID, byTool := map[string]*roundCall{}, map[string][]*roundCall{}
	for _, c := range calls {
		id, _, _ := strings.Cut(c.ID, "__vscode-")
		byID[id], byTool[c.Name] = c, append(byTool[c.Name], c)
	}
	for _, p := range parts {
		if p.Kind != invocation || p.Subagent != "" {
			continue
		}
		id, _, _ := strings.Cut(p.ToolCallID, "__vscode-")
		waiting := byTool[toolOf(p.ToolID)]
		for len(waiting) > 0 && waiting[0].isShown {
			waiting = waiting[1:]
		}
		byTool[toolOf(p.ToolID)] = waiting
		if c := cmp.Or(byID[id], p.likeliestOf(waiting)); c != nil && !c.isShown {
			p.call, c.isShown = c, true
		}
	}
}

// likeliestOf returns the first of some calls of the part's tool, unless one soon after it has the part's command.
// A call whose arguments were refused has no part.
func (p *part) likeliestOf(waiting []*roundCall) *roundCall {
	const lookAhead = 4
	command := p.Specific.CommandLine.Original
	for _, c := range waiting[:min(len(waiting), lookAhead)] {
		if !c.isShown && (command == "" || command == callOf(c.Name, c.Arguments).Title) {
			return c
		}
	}
	if len(waiting) == 0 {
		return nil
	}
	return waiting[0]
}
