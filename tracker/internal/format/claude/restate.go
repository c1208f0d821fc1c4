package claude

import (
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

func restated(kind string, block format.Object) format.Object {
	return format.Object{"type": kind, "message": format.Object{"content": []any{block}}}
}

func (Format) RestatePrompt(message string) format.Object {
	return restated("user", format.Object{"type": "text", "text": message})
}

func (Format) RestateCall(x *format.Exchange) format.Object {
	return restated("assistant", format.Object{"type": "tool_use", "id": x.ID, "name": x.Tool, "input": x.Input})
}

// errorText matches the errors that no output is likely to begin with. "Permission to use" also begins a licence.
var errorText = text.Pattern(`(?i)^(?:<tool_use_error>|Command (?:timed out|was aborted)|\[Request interrupted|` +
	byUser + `)`)

// RestateResult goes by the text where the flag for an error is lost.
func (Format) RestateResult(x *format.Exchange) format.Object {
	hasStatus := kindOf(x.Tool) == replay.CommandStep && exitCode.MatchString(x.Output)
	failed := x.Failed || hasStatus || errorText().MatchString(x.Output)
	record := restated("user", format.Object{
		"type": "tool_result", "tool_use_id": x.ID, "content": x.Output, "is_error": failed,
	})
	if x.Details != nil {
		record["toolUseResult"] = x.Details
	}
	return record
}
