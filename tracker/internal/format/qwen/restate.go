package qwen

import (
	"cmp"
	"regexp"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/text"
)

func restated(kind string, part format.Object) format.Object {
	return format.Object{"type": kind, "sessionId": "-", "uuid": "-", "message": format.Object{"parts": []any{part}}}
}

func (Format) RestatePrompt(message string) format.Object {
	return restated("user", format.Object{"text": message})
}

func (Format) RestateCall(x *format.Exchange) format.Object {
	call := format.Object{"id": x.ID, "name": x.Tool, "args": x.Input}
	return restated("assistant", format.Object{"functionCall": call})
}

// confirmations match the results of the tools that change something, where they did.
var confirmations = map[string]func() *regexp.Regexp{
	"edit":       text.Pattern(`^(?:The file: .* has been updated|Successfully|Created new file)`),
	"write_file": text.Pattern(`^Successfully`),
	listTool:     text.Pattern(`^Todo(?:s have| list has) been`),
}

// RestateResult goes by the text where the flag for an error is lost.
func (Format) RestateResult(x *format.Exchange) format.Object {
	field := "output"
	if confirms := confirmations[x.Tool]; x.Failed || confirms != nil && !confirms().MatchString(x.Output) {
		field = "error"
	}
	response := format.Object{"id": x.ID, "response": format.Object{field: cmp.Or(x.Output, "(no result)")}}
	return restated("tool_result", format.Object{"functionResponse": response})
}
