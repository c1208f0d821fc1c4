package atif

import (
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// A dialect is an index into dialects.
type dialect int32

// The first two are those of agents that have no reader.
const (
	otherAgent dialect = iota
	terminus
)

// dialects has what is known of how Harbor converts each agent's transcript.
var dialects = []struct {
	// name begins the agent's in a trajectory, and producer is that of its own format.
	name, producer string
	// undo takes off a result what the converter has added to it. It may be nil.
	undo func(x *format.Exchange, extra []byte)
	// dropsErrors is set if a result that has no content was an error. Otherwise it says nothing of its call.
	dropsErrors bool
	// hidesFailedReads is set if the error of a read cannot be told from a file's text.
	hidesFailedReads bool
}{
	{name: "(any other)"},
	{name: "terminus"},
	{name: "claude", producer: "claude-code", undo: undoClaudeCode},
	{name: "codex", producer: "codex"},
	{name: "copilot", producer: "copilot", undo: undoCopilot},
	{name: "gemini", producer: "gemini", dropsErrors: true},
	{name: "opencode", producer: "opencode"},
	{name: "pi", producer: "pi", hidesFailedReads: true},
	{name: "qwen", producer: "qwen", hidesFailedReads: true},
}

// dialectOf goes by the first word of an agent's name, such as "gemini-cli" or "terminus-2".
func dialectOf(agent string) dialect {
	first, _, _ := strings.Cut(strings.NewReplacer("_", "-", " ", "-").Replace(strings.ToLower(agent)), "-")
	for i, d := range dialects {
		if d.name == first {
			return dialect(i)
		}
	}
	return otherAgent
}

// A body is read from a call or a step alone, so the Block of its place holds the dialect as well as a mark within it.

func (d dialect) block(inner int32) int32 { return inner*int32(len(dialects)) + int32(d) }

func splitBlock(block int32) (d dialect, inner int32) {
	return dialect(block % int32(len(dialects))), block / int32(len(dialects))
}

// agentOf returns the format of a dialect's agent, or nil if it has none.
func (f Format) agentOf(d dialect) format.Restater { return f.Agents[dialects[d].producer] }

// exchange returns a call, with any result as the agent itself had it.
func (d dialect) exchange(c *call, id string) *format.Exchange {
	x := &format.Exchange{ID: id, Tool: c.tool(), Input: c.Arguments}
	if res := c.result; res != nil {
		x.Output, x.Failed = res.text(), isFalse(res.Observation.Result.Success) || res.isEmpty() && dialects[d].dropsErrors
		if undo := dialects[d].undo; undo != nil {
			undo(x, res.Extra)
		}
	}
	return x
}

// isFalse reports whether a flag is there, and false.
func isFalse(flag *bool) bool { return flag != nil && !*flag }

var claudeAddition = text.Pattern(`(?:\A|\n\n)\[(?:stdout\]\n|stderr\]\n|exit_code\] |interrupted\] |metadata\] \{|` +
	`error\] tool reported failure)`)

// undoClaudeCode takes off the output's second copy and the notes after it. Newer versions keep the result as it was.
func undoClaudeCode(x *format.Exchange, extra []byte) {
	var kept struct {
		IsError  bool `json:"tool_result_is_error"`
		Metadata struct {
			Details json.RawMessage                   `json:"tool_use_result"`
			Raw     struct{ Content json.RawMessage } `json:"raw_tool_result"`
		} `json:"tool_result_metadata"`
	}
	rawjson.Decode(extra, &kept)
	x.Failed = x.Failed || kept.IsError || strings.HasSuffix(x.Output, "[error] tool reported failure")
	if _, notes, found := strings.Cut(x.Output, "\n\n[metadata] "); found {
		line, _, _ := strings.Cut(notes, "\n")
		x.Details = wholeObject(line)
	}
	for _, at := range claudeAddition().FindAllStringIndex(x.Output, -1) {
		// A command can print "[stdout]" itself. What the converter puts under it has come before.
		before, copied := x.Output[:at[0]], text.FirstLine(x.Output[at[1]:])
		if !strings.Contains(x.Output[at[0]:at[1]], "[std") || strings.Contains(before, copied) {
			x.Output = before
			break
		}
	}
	if kept.Metadata.Raw.Content != nil {
		x.Output = format.TextOf(kept.Metadata.Raw.Content)
	}
	if rawjson.IsObject(kept.Metadata.Details) {
		x.Details = kept.Metadata.Details
	}
}

// undoCopilot takes off the last line, which has the result's other fields.
func undoCopilot(x *format.Exchange, extra []byte) {
	var kept struct{ Success *bool }
	rawjson.Decode(extra, &kept)
	x.Failed = x.Failed || isFalse(kept.Success)
	last := strings.LastIndex(x.Output, "\n") + 1
	if line := x.Output[last:]; format.Mentions([]byte(line), "detailedContent", "contents", "code") {
		if x.Details = wholeObject(line); x.Details != nil {
			x.Output = x.Output[:max(0, last-1)]
		}
	}
}

// wholeObject returns a line if it is a JSON object, and otherwise nil.
func wholeObject(line string) []byte {
	if object := []byte(line); rawjson.IsObject(object) && rawjson.Decode(object, &struct{}{}) {
		return object
	}
	return nil
}
