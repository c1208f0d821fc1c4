package vscode

import (
	"slices"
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
			rawjson.Decode(n.json, c)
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
	for _, p := range parts {
		if p.Kind != invocation || p.Subagent != "" {
			continue
		}
		i := slices.IndexFunc(calls, func(c *roundCall) bool {
			return p.ToolCallID != "" && strings.HasPrefix(c.ID+"__", p.ToolCallID+"__")
		})
		if i < 0 {
			i = slices.IndexFunc(calls, func(c *roundCall) bool { return !c.isShown && p.mayShow(c) })
		}
		if i >= 0 && !calls[i].isShown {
			p.call, calls[i].isShown = calls[i], true
		}
	}
}

func (p *part) mayShow(c *roundCall) bool {
	original := p.Specific.CommandLine.Original
	return toolOf(p.ToolID) == c.Name && (original == "" || original == callOf(c.Name, c.Arguments).Title)
}
