package claude

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

type resultRecord struct {
	IsError    bool     `json:"is_error"`
	Result     string   `json:"result"`
	Errors     []string `json:"errors"`
	Reason     string   `json:"terminal_reason"`
	CostUSD    float64  `json:"total_cost_usd"`
	DurationMS float64  `json:"duration_ms"`
	Denials    []struct {
		CallID string `json:"tool_use_id"`
	} `json:"permission_denials"`
	// DenialCount stands in for Denials in the GitHub action's shortened log.
	DenialCount *int `json:"permission_denials_count"`

	Usage           usage       `json:"usage"`
	Totals          modelTotals `json:"modelUsage"`
	DataclassTotals modelTotals `json:"model_usage"`
}

// errors returns those that are meant for the user.
func (res *resultRecord) errors() []string {
	isDiagnostic := func(e string) bool { return strings.HasPrefix(e, "[ede_diagnostic]") }
	return slices.DeleteFunc(slices.Clone(res.Errors), isDiagnostic)
}

var stoppedByHook = event.End{Ending: replay.Interrupted, Reason: "a hook stopped the run"}

// terminalReasons are those that are no error, though they differ from finishing.
var terminalReasons = map[string]event.End{
	"aborted_streaming":      {Ending: replay.Interrupted},
	"aborted_tools":          {Ending: replay.Interrupted},
	"hook_stopped":           stoppedByHook,
	"stop_hook_prevented":    stoppedByHook,
	"tool_deferred":          {Ending: replay.Interrupted, Reason: "a call was put off until the run is resumed"},
	"background_requested":   {Ending: replay.Interrupted, Reason: "the run was moved to the background"},
	"five_hour_line_reached": {Ending: replay.BudgetLimit},
	"budget_exhausted":       {Ending: replay.BudgetLimit},
	"max_turns":              {Ending: replay.TurnLimit},
}

func (r *reader) result(data []byte) {
	var res resultRecord
	if rawjson.Decode(data, &res); res.DenialCount != nil && r.record.Session == "" {
		r.shortenedLog()
		return
	}
	end, named := terminalReasons[res.Reason]
	completed := res.Reason == "" || res.Reason == "completed" || res.Reason == "conversation_ended"
	switch subtype := r.record.Subtype; {
	case named:
	case subtype == "error_max_turns":
		end.Ending = replay.TurnLimit
	case subtype == "error_max_budget_usd":
		end.Ending = replay.BudgetLimit
	case subtype == "error_during_execution" && r.interrupted && res.Reason == "":
		end.Ending = replay.Interrupted
	case res.IsError || strings.HasPrefix(subtype, "error") || !completed:
		end.Ending = replay.Errored
		end.Reason = cmp.Or(strings.Join(res.errors(), "; "), res.Result)
		if end.Reason == "" && !completed {
			end.Reason = strings.ReplaceAll(res.Reason, "_", " ")
		} else if end.Reason == "" && subtype != "success" {
			end.Reason = strings.Clone(strings.ReplaceAll(subtype, "_", " "))
		}
	default:
		end.Ending = replay.Finished
	}
	end.DurationMS, r.base.Stream = int64(min(max(res.DurationMS, 0), 1e13)), true
	r.end(end)
	r.interrupted = false
	r.cost(res.CostUSD)
	r.meterResult(&res)
	for _, denial := range res.Denials {
		r.denied(denial.CallID)
	}
}

func (r *reader) shortenedLog() {
	e := r.next(event.Omitted)
	e.Text = "is the log of a GitHub action that hid its run. " +
		"Set show_full_output: true, or open the file that its execution_file output names"
	r.emit(e)
}
