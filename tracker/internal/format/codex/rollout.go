package codex

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// rollout reads a record of a saved session. Most things are there twice: as what the model saw, and as an event.
// Words are taken from the events, calls from the model's side, and results from whichever comes first.
func (r *reader) rollout(rec *record, line []byte) {
	p := rec.Payload
	if r.thread.skips(rec, r.Time) {
		r.tokens = cmp.Or(p.Info.Total.Input, r.tokens)
		return
	}
	r.Turn = strconv.Itoa(r.requests)
	understood := true
	switch rec.Type {
	case "session_meta":
		r.begin(line)
	case "turn_context":
		r.Model, r.Cwd = p.Model, cmp.Or(r.Cwd, p.Cwd)
	case "compacted":
		if r.turn.held, r.turn.compacted = nil, true; !r.turn.prompted && !r.turn.acted {
			r.Turn = cmp.Or(r.turn.counted, r.Turn) // the request that made the summary
		}
		r.Say(replay.CompactionStep, "Conversation compacted")
	case "token_usage_record":
		r.meterRecord(p)
	case "response_item":
		understood = r.modelItem(p)
	case "event_msg":
		understood = r.event(p)
	default:
		understood = false
	}
	if understood {
		return
	}
	if kind := cmp.Or(p.subject().Type, rec.Type); r.mayHoldWork(kind, line, rec.Type == "response_item") {
		r.Puzzle(kind)
	}
}

// modelItem reads what the model saw or wrote, and reports whether it is of a known type.
func (r *reader) modelItem(p *payload) bool {
	switch {
	case p.isCall():
		r.call(p)
	case p.isOutput():
		r.output(p)
	case p.Type == "agent_message": // from one agent to another
		if strings.HasPrefix(strings.Join(textsOf(p.Content), ""), "Message Type: FINAL_ANSWER") {
			r.reported(p.Author)
		}
	case p.Type == "message" || p.Type == "reasoning":
		if p.Role == "user" {
			r.context(strings.Join(textsOf(p.Content), "\n"))
		} else if p.Role == "assistant" {
			r.turn.modelSpoke = true
		}
		if r.bare || p.proposedPlan() != "" && !r.turn.delivered {
			r.words(p)
		}
	default:
		return false
	}
	return true
}

// event reads what Codex told its user, and reports whether it is of a known type.
func (r *reader) event(p *payload) bool {
	if p.Type == "item_started" || p.Type == "item_updated" {
		return true // it comes again when it is complete
	}
	switch it := p.subject(); it.kind() {
	case commandItem, patchItem:
		r.work(p, it)
	case subagentItem:
		r.collaborate(it, r.ownID(it.ID))
	case "collab_agent_spawn_end":
		it.Type, it.Tool, it.Receivers = subagentItem, "spawn_agent", []string{it.NewAgent}
		r.collaborate(it, r.ownID(it.ID))
	case "SubAgentActivity", "sub_agent_activity":
		r.activity(it)
	case "task_started", "turn_started":
		r.startTurn()
	case "task_complete", "turn_complete":
		r.completeTurn(p)
	case "turn_aborted":
		r.endTurn(&event.End{Ending: replay.Interrupted})
	case "error":
		r.turn.failure = rawjson.String(p.Message)
	case "EnteredReviewMode", "entered_review_mode":
		r.turn.reviewing = true
	case "ExitedReviewMode", "exited_review_mode":
		r.turn.reviewing, r.turn.delivered = false, true
	case "ContextCompaction", "context_compacted":
		r.turn.held, r.turn.compacted = nil, true
	case "token_count":
		r.count(p)
	case "thread_name_updated":
		r.Send(event.Titled, func(e *event.Event) { e.Text = p.ThreadName })
	case "thread_rolled_back":
		if p.Turns > 0 {
			r.Rewind(p.Turns, event.FilesKept)
		}
	case "undo_completed":
		if p.Success != nil && *p.Success {
			r.Rewind(1, event.FilesRestored)
		}
	default:
		return r.words(p)
	}
	return true
}

// ownID makes a call's id one that no other thread has.
func (r *reader) ownID(callID string) string { return r.thread.id + callID }

// work reads the record of a command or a patch that has ended.
func (r *reader) work(p *payload, it *item) {
	u := it.use()
	u.ID = r.ownID(it.ID)
	byUser, hasStep := rawjson.String(it.Source) == "user_shell", r.calls[it.ID] != ""
	switch {
	case r.turn.reviewing && p.ThreadID != "":
		u.ID = p.ThreadID + it.ID // as in the reviewer's own rollout, so that it counts once
	case byUser:
		r.turn.userRan = true
	case r.calls[it.ID] == "write_stdin":
		return
	case hasStep:
		r.close(u.ID)
	case it.kind() == commandItem:
		r.thread.itemized = true
		id := r.scriptCommandOf(u.Title, rawjson.String(it.Process))
		u.ID, hasStep = cmp.Or(id, u.ID), id != ""
	default:
		r.scriptPatched(u)
	}
	if !hasStep {
		u.Aside = u.Step == replay.CommandStep && (byUser || r.ended && !r.turn.open && !r.turn.reviewing)
		r.Called(u)
	}
	r.Answered(u.ID, func(c *event.Call) *format.Use {
		if c.Step == replay.EditStep {
			keepRewrites(u, recall(c))
		}
		return u
	})
	r.advanceScripts()
}
