package gemini

import (
	"cmp"

	"taskreplay/tracker/internal/format"
)

func restated(speaker, content string, calls ...format.Object) format.Object {
	return format.Object{"type": speaker, "id": "-", "timestamp": format.AnyTime, "content": content, "toolCalls": calls}
}

func (Format) RestatePrompt(message string) format.Object { return restated("user", message) }

func (Format) RestateCall(x *format.Exchange) format.Object {
	return restated("gemini", "", format.Object{"id": x.ID, "name": x.Tool, "args": x.Input})
}

func (Format) RestateResult(x *format.Exchange) format.Object {
	status, response := "success", format.Object{"output": x.Output}
	if x.Failed {
		status, response = "error", format.Object{"error": cmp.Or(x.Output, "The call did not go through")}
	}
	result := []any{format.Object{"functionResponse": format.Object{"id": x.ID, "response": response}}}
	return restated("gemini", "", format.Object{
		"id": x.ID, "name": x.Tool, "args": x.Input, "status": status, "result": result,
	})
}
