package qwen

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

// A block is a piece of a message in a stream.
type block struct {
	Type, Text, Thinking, ID, Name string
	Input, Content                 json.RawMessage
	CallID                         string `json:"tool_use_id"`
	IsError                        bool   `json:"is_error"`
}

// streamTokens are those of a reply or of a session. Unlike Claude Code's, the input takes in the cache.
type streamTokens struct {
	Input  int64 `json:"input_tokens"`
	Cached int64 `json:"cache_read_input_tokens"`
	Output int64 `json:"output_tokens"`
}

func (t *streamTokens) usage() replay.Usage {
	return format.UsageWithCache(t.Input, t.Cached, 0, t.Output)
}

func streamGap(marksFailures bool) event.Gap {
	lacks := "no prompt, no times and no exit statuses"
	if marksFailures {
		lacks = "no prompt and no times"
	}
	return event.Gap{
		Name: "qwen",
		Message: "This Qwen Code stream has " + lacks + ", and does not say what a file held. " +
			"The chat that it saves in ~/.qwen/projects has those.",
	}
}

// marksFailuresIn reports whether a version is known to call a failing command an error. 0.15 does not, and 0.24 does.
func marksFailuresIn(version string) bool {
	var major, minor int
	fmt.Sscanf(version, "%d.%d", &major, &minor)
	return major > 0 || minor >= 24
}

func (r *reader) streamed(rec *record) {
	r.Session, r.Stream, r.Agent = rec.Session, true, event.Agent{Call: r.ids.Latest(rec.ParentCall)}
	switch rec.Type {
	case "system":
		if rec.Subtype == "init" {
			r.begin(rec)
		}
	case "assistant":
		r.Model, r.Tokens = cmp.Or(rec.Message.Model, r.Model), int(rec.Message.Usage.Input)
		r.Turn = r.Session + " " + strconv.Itoa(r.replies)
		r.blocks(rec)
		r.Meter(event.Meter{ID: rec.UUID, Usage: rec.Message.Usage.usage()})
		// A reply comes as a line for each of its blocks, and only the last has its tokens.
		if r.Tokens > 0 || rec.Message.StopReason != "" {
			r.replies++
		}
	case "user":
		r.Say(replay.PromptStep, rec.typed())
		r.blocks(rec)
	case "result":
		r.result(rec)
	}
}

func (r *reader) begin(rec *record) {
	r.Cwd, r.Model, r.marksFailures = cmp.Or(r.Cwd, rec.Cwd), rec.Model, marksFailuresIn(rec.Version)
	r.Lack(streamGap(r.marksFailures))
	r.Send(event.Began, func(e *event.Event) {
		if slices.Contains(rec.Tools, listTool) {
			e.Tools = event.Offered
		} else if rec.Tools != nil {
			e.Tools = event.Withheld
		}
	})
}

func (r *reader) blocks(rec *record) {
	marksFailures := r.marksFailures
	for i, b := range rec.Message.Content {
		switch r.At.Block = int32(i); {
		case b.Type == "tool_use":
			r.Called(callOf(r.ids.OfCall(b.ID, rec.UUID), b.Name, b.Input))
		case b.Type == "tool_result":
			r.answer(b.CallID, func(u *format.Use) *format.Use { return b.complete(u, marksFailures) })
		case rec.Type != "assistant" || strings.HasPrefix(b.Text, apiError): // which the result has too
		default:
			r.Say(replay.ThinkingStep, b.Thinking)
			r.Say(replay.ReplyStep, b.Text)
		}
	}
}

const apiError = "[API Error: "

func (r *reader) result(rec *record) {
	if rec.ParentCall == "" {
		r.Meter(event.Meter{Covers: event.SessionSoFar, Usage: rec.Usage.usage()})
	}
	end := event.End{Ending: replay.Finished, DurationMS: rec.DurationMS}
	if rec.Subtype == "error_max_turns" {
		end.Ending = replay.TurnLimit
	} else if rec.Subtype != "success" {
		end.Ending, end.Reason = replay.Errored, rec.Error.Message
	}
	if reason, isAPIs := strings.CutPrefix(end.Reason, apiError); isAPIs {
		end.Reason = strings.TrimSuffix(reason, "]")
	}
	r.End(end)
}

func (b *block) complete(u *format.Use, marksFailures bool) *format.Use {
	o := outcome{text: format.TextOf(b.Content), failed: b.IsError, succeeded: !b.IsError && marksFailures}
	return o.complete(u)
}
