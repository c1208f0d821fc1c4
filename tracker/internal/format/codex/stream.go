package codex

import (
	"fmt"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

var streamGap = event.Gap{
	Name: "codex", NoStarts: true,
	Message: "A Codex stream has no prompt, no times and no text of edits, and shows a task in progress as pending. " +
		"The rollout in ~/.codex/sessions has them all.",
}

// stream reads a record, and reports whether it is a stream's.
func (r *reader) stream(rec *record, line []byte) bool {
	kind, phase, _ := strings.Cut(rec.Type, ".")
	switch {
	case rec.Type == "thread.started" && rec.ThreadID != "":
		r.Session, r.threads, r.lastPlan = rec.ThreadID, r.threads+1, ""
	case kind == "item" && phase != "" && rec.Item != nil && rec.Item.ID != "":
	case kind == "turn" && (phase == "started" || phase == "completed" || phase == "failed"):
	default: // an error that is not followed by a failed turn was a retry
		return rec.Type == "error" && r.Stream && rec.Timestamp == ""
	}
	if !r.Stream {
		r.Stream, r.bare = true, false
		r.Lack(streamGap)
	}
	switch r.Turn = ""; rec.Type {
	case "thread.started", "turn.started":
		r.ended = false
		r.Send(event.Began, nil)
	case "turn.completed":
		// After a resume, the usage is that of the whole thread.
		if total := rec.Usage.Input; total > r.tokens {
			r.Turn = "usage " + strconv.Itoa(total)
			r.Count(total - r.tokens)
			r.tokens = total
		}
		r.Meter(event.Meter{Covers: event.SessionSoFar, Usage: rec.Usage.tokens()})
		r.ended = true
		r.End(event.End{Ending: replay.Finished})
	case "turn.failed":
		r.ended = true
		r.End(event.End{Ending: replay.Errored, Reason: messageOf(rec.Error)})
	default:
		r.streamItem(rec.Item, phase == "completed", line)
	}
	return true
}

var spokenItems = map[string]replay.StepKind{
	"agent_message": replay.ReplyStep, "plan": replay.ReplyStep,
	"reasoning": replay.ThinkingStep, "error": replay.MessageStep,
}

func (r *reader) streamItem(it *item, completed bool, line []byte) {
	id := fmt.Sprint(r.Session, " ", r.threads, " ", it.ID) // ids begin again on a resume
	if step, speaks := spokenItems[it.Type]; speaks {
		if completed {
			r.Identify(id)
			r.Say(step, it.Text+rawjson.String(it.Message))
		}
		return
	}
	u := it.use()
	u.ID, u.Aside = id, r.ended && u.Step == replay.CommandStep
	switch it.kind() {
	case "todo_list":
		// The last list is sent again when the turn ends.
		if plan := fmt.Sprint(it.Items); plan != r.lastPlan {
			r.lastPlan, u.ID = plan, id+r.placeID()
			r.Used(u)
		}
		return
	case commandItem, patchItem, subagentItem, "mcp_tool_call", "web_search":
	default:
		if u.Strange = r.mayHoldWork(it.Type, line, false); !u.Strange {
			return
		}
	}
	if !completed {
		r.Called(u)
	} else if r.Used(u); it.kind() == subagentItem {
		r.collaborate(it, id)
	}
}
