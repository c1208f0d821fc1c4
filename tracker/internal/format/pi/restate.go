package pi

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/format"
)

func restated(message format.Object) format.Object {
	return format.Object{"type": "message_end", "message": message}
}

func (Format) RestatePrompt(string) format.Object { return nil }

func (Format) RestateCall(x *format.Exchange) format.Object {
	call := format.Object{"type": "toolCall", "id": x.ID, "name": x.Tool, "arguments": x.Input}
	return restated(format.Object{"role": "assistant", "content": []any{call}})
}

// RestateResult goes by the text where the flag for an error is lost.
func (Format) RestateResult(x *format.Exchange) format.Object {
	failed := x.Failed || neverRan().MatchString(x.Output)
	switch x.Tool {
	case "bash":
		x.Output = cmp.Or(x.Output, "Command aborted") // Pi always gives some text, so how it ended is not known
		failed = failed || endNote().MatchString(end(x.Output))
	case "edit", "write":
		failed = failed || !strings.HasPrefix(x.Output, "Successfully")
	case "read":
		failed = failed || strings.HasPrefix(x.Output, "ENOENT") || strings.HasPrefix(x.Output, "EISDIR")
	}
	return restated(format.Object{
		"role": "toolResult", "toolCallId": x.ID, "toolName": x.Tool, "content": x.Output, "isError": failed,
	})
}
