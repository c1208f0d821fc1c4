package codex

import "taskreplay/tracker/internal/format"

func restated(kind string, payload format.Object) format.Object {
	return format.Object{"timestamp": format.AnyTime, "type": kind, "payload": payload}
}

func (Format) RestatePrompt(message string) format.Object {
	return restated("event_msg", format.Object{"type": "user_message", "message": message})
}

func (Format) RestateCall(x *format.Exchange) format.Object {
	call := format.Object{"type": "function_call", "call_id": x.ID, "name": x.Tool, "arguments": x.Input}
	return restated("response_item", call)
}

func (Format) RestateResult(x *format.Exchange) format.Object {
	return restated("response_item", format.Object{"type": "function_call_output", "call_id": x.ID, "output": x.Output})
}
