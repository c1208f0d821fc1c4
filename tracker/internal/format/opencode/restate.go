package opencode

import "taskreplay/tracker/internal/format"

func restated(x *format.Exchange, state format.Object) format.Object {
	state["input"] = x.Input
	call := format.Object{"type": "tool", "callID": x.ID, "tool": x.Tool, "state": state}
	return format.Object{"sessionID": "ses", "timestamp": 1, "part": call}
}

func (Format) RestatePrompt(string) format.Object { return nil }

func (Format) RestateCall(x *format.Exchange) format.Object { return restated(x, format.Object{}) }

func (Format) RestateResult(x *format.Exchange) format.Object {
	if x.Failed {
		return restated(x, format.Object{"status": "error", "error": x.Output})
	}
	return restated(x, format.Object{"status": "completed", "output": x.Output})
}
