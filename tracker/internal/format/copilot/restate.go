package copilot

import (
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
)

func restated(kind string, data format.Object) format.Object {
	return format.Object{"type": kind, "id": kind, "parentId": nil, "data": data}
}

func (Format) RestatePrompt(string) format.Object { return nil }

func (Format) RestateCall(x *format.Exchange) format.Object {
	return restated("tool.execution_start", format.Object{"toolCallId": x.ID, "toolName": x.Tool, "arguments": x.Input})
}

func (Format) RestateResult(x *format.Exchange) format.Object {
	var details struct{ DetailedContent, Code string }
	rawjson.Decode(x.Details, &details)
	data := format.Object{"toolCallId": x.ID, "success": !x.Failed}
	if x.Failed {
		data["error"] = format.Object{"message": x.Output, "code": details.Code}
	} else {
		data["result"] = format.Object{"content": x.Output, "detailedContent": details.DetailedContent}
	}
	return restated("tool.execution_complete", data)
}
