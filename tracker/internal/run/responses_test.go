package run_test

import (
	"fmt"
	"testing"

	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

func TestEachAgentsUserIsQuoted(t *testing.T) {
	const questions = `{"questions":[{"id":"stack","question":"Do coupons stack?"}]}`
	for agent, c := range map[string]struct{ transcript, refusal string }{
		"Claude Code": {`{"type":"user","session_id":"s","message":{"content":"Go."}}
{"type":"assistant","session_id":"s","message":{"id":"1","content":[{"type":"tool_use","id":"a","name":"AskUserQuestion","input":` + questions + `}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"a","content":"User has answered your questions: \"Do coupons stack?\"=\"Best one only\". You can now continue."}]}}
{"type":"assistant","session_id":"s","message":{"id":"2","content":[{"type":"tool_use","id":"b","name":"ExitPlanMode","input":{"plan":"# Coupons"}}]}}
{"type":"user","session_id":"s","message":{"content":[{"type":"tool_result","tool_use_id":"b","is_error":true,"content":"The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\nsimpler"}]}}
`, "correction simpler true"},
		"Codex": {`{"timestamp":"2026-01-01T10:00:00Z","type":"session_meta","payload":{"id":"s","cwd":"/p"}}
{"timestamp":"2026-01-01T10:00:01Z","type":"event_msg","payload":{"type":"user_message","message":"Go."}}
{"timestamp":"2026-01-01T10:00:02Z","type":"response_item","payload":{"type":"function_call","call_id":"a","name":"request_user_input","arguments":` + fmt.Sprintf("%q", questions) + `}}
{"timestamp":"2026-01-01T10:00:02Z","type":"response_item","payload":{"type":"function_call_output","call_id":"a","output":"{\"answers\":{\"stack\":{\"answers\":[\"Best one only\"]}}}"}}
{"timestamp":"2026-01-01T10:00:02Z","type":"response_item","payload":{"type":"function_call","call_id":"b","name":"exec_command","arguments":"{\"cmd\":\"npm test\"}"}}
{"timestamp":"2026-01-01T10:00:02Z","type":"response_item","payload":{"type":"function_call_output","call_id":"b","output":"exec command rejected by user"}}
`, "refusal  false"},
		"Gemini CLI": {`{"sessionId":"s","projectHash":"h","startTime":"2026-01-01T10:00:00Z"}
{"id":"1","timestamp":"2026-01-01T10:00:01Z","type":"user","content":"Go."}
{"id":"2","timestamp":"2026-01-01T10:00:02Z","type":"gemini","content":"","toolCalls":[{"id":"a","name":"ask_user","args":` + questions + `,"status":"success","result":[{"functionResponse":{"id":"a","response":{"output":"{\"answers\":{\"0\":\"Best one only\"}}"}}}]}]}
{"id":"3","timestamp":"2026-01-01T10:00:03Z","type":"gemini","content":"","toolCalls":[{"id":"b","name":"exit_plan_mode","args":{},"status":"success","result":[{"functionResponse":{"id":"b","response":{"output":"Plan rejected. User feedback: simpler\n\nThe plan is stored at: p.md"}}}]}]}
`, "correction simpler true"},
		"OpenCode": {`{"type":"tool_use","timestamp":1,"sessionID":"ses_1","part":{"id":"a","messageID":"1","type":"tool","tool":"question","state":{"status":"completed","input":` + questions + `,"metadata":{"answers":[["Best one only"]]}}}}
{"type":"tool_use","timestamp":1,"sessionID":"ses_1","part":{"id":"b","messageID":"2","type":"tool","tool":"bash","state":{"status":"error","input":{"command":"npm test"},"error":"The user rejected permission to use this specific tool call with the following feedback: too slow"}}}
`, "correction too slow false"},
	} {
		t.Run(agent, func(t *testing.T) {
			var said []string
			for _, m := range open.Bytes(t, []byte(c.transcript)).Replay().Chapters[0].Remarks {
				if !m.Kind.IsLooseEnd() {
					said = append(said, fmt.Sprint(m.Kind, " ", m.Question, m.Quote, " ", m.Plan))
				}
			}
			sample.Equal(t, said, []string{"answer Do coupons stack?Best one only false", c.refusal})
		})
	}
}
