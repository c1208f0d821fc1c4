package claude

import (
	"cmp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// bookkeeping reads a record that is no message, and reports whether it is
// Claude Code's at all.
func (r *reader) bookkeeping(data []byte) bool {
	switch rec := &r.record; rec.Type {
	case "":
		return r.agentMeta(data)
	case "system":
		r.system(data)
		return rec.Subtype != ""
	case "result":
		if rec.Subtype == "" && rec.Session == "" {
			return false
		}
		r.result(data)
	case "attachment":
		r.attachment(data)
	case "conversation_reset":
		r.emit(r.next(event.Reset))
	case "cost-state":
		var state struct {
			TotalCostUSD float64
			ModelUsage   modelTotals
		}
		rawjson.Decode(data, &state)
		r.cost(state.TotalCostUSD)
		r.meterTotals(state.ModelUsage)
	case "queue-operation":
		r.queueOperation()
	case "ai-title", "custom-title":
		var named struct{ AITitle, CustomTitle string }
		rawjson.Decode(data, &named)
		e := r.next(event.Titled)
		e.Text = cmp.Or(named.CustomTitle, named.AITitle)
		e.Generated = named.CustomTitle == ""
		r.emit(e)
	case "summary", "file-history-snapshot":
	default:
		// Other agents have sessions too, but no record of a stream lacks its uuid.
		if rec.SavedSession == "" && (rec.Session == "" || rec.UUID == "") {
			return false
		}
		// Records with no uuid hold copies of messages.
		isWork := func(b block) bool { return b.isCall() || b.isResult() }
		if rec.UUID != "" && slices.ContainsFunc(rec.Message.Content, isWork) {
			r.puzzle(rec.Type)
		}
	}
	return true
}

func (r *reader) cost(usd float64) {
	if usd > 0 {
		e := r.next(event.Costed)
		e.CostUSD = usd
		r.emit(e)
	}
}

func (r *reader) agentMeta(data []byte) bool {
	var meta struct{ AgentType, Description, ToolUseID string }
	id, named := agentInName(r.fileName)
	if !named || !rawjson.Decode(data, &meta) || meta.AgentType == "" {
		return false
	}
	if r.workflow != "" {
		meta.AgentType = "" // it is the same for all, so the prompt names each
	}
	e := r.next(event.Introduced)
	e.Key, e.Agent, e.Text = 0, event.Agent{ID: id, Call: meta.ToolUseID}, cmp.Or(meta.Description, meta.AgentType)
	r.emit(e)
	return true
}

func (r *reader) system(data []byte) {
	switch r.record.Subtype {
	case "init":
		var init struct {
			Model, Message string
			Tools          []string
		}
		if rawjson.Decode(data, &init); init.Message != "" && r.record.Session == "" {
			r.shortenedLog()
			return
		}
		e := r.next(event.Began)
		e.Model, e.Stream = init.Model, true
		if slices.Contains(init.Tools, "TaskCreate") || slices.Contains(init.Tools, "TodoWrite") {
			e.Tools = event.Offered
		} else if init.Tools != nil {
			e.Tools = event.Withheld
		}
		r.emit(e)
	case "permission_denied":
		var denial struct {
			CallID string `json:"tool_use_id"`
		}
		rawjson.Decode(data, &denial)
		r.denied(denial.CallID)
	case "compact_boundary":
		r.say(replay.CompactionStep, "Conversation compacted")
	case "task_started", "task_progress", "task_updated", "task_notification":
		r.jobRecord(data)
	}
}

func (r *reader) jobRecord(data []byte) {
	type state struct {
		Status       string `json:"status"`
		Description  string `json:"description"`
		Backgrounded *bool  `json:"is_backgrounded"`
	}
	var j struct {
		state
		ID      string `json:"task_id"`
		Type    string `json:"task_type"`
		Summary string `json:"summary"`
		Ambient bool   `json:"ambient"`
		Patch   state  `json:"patch"`
	}
	if rawjson.Decode(data, &j); j.ID == "" {
		return
	}
	job := event.Job{
		ID: j.ID, Description: cmp.Or(j.Description, j.Patch.Description), Summary: j.Summary,
		Status:  jobEnding(cmp.Or(j.Status, j.Patch.Status)),
		Ambient: j.Ambient, Subagent: strings.HasSuffix(j.Type, "agent"),
	}
	if r.record.Subtype == "task_started" {
		job.Status, job.Starts, job.Foreground = replay.JobRunning, true, j.Backgrounded != nil && !*j.Backgrounded
	} else if job.Status == "" && j.Patch.Backgrounded != nil && *j.Patch.Backgrounded {
		job.Status = replay.JobRunning
	}
	r.job(job)
}

type attachmentRecord struct {
	Attachment struct {
		Content     json.RawMessage
		Prompt      json.RawMessage
		CommandMode string
		IsMeta      bool
	}
}

func (r *reader) attachment(data []byte) {
	var a attachmentRecord
	switch r.record.Attachment.Type {
	case "max_turns_reached":
		r.end(event.End{Ending: replay.TurnLimit})
	case "hook_stopped_continuation":
		r.end(stoppedByHook)
	case "task_reminder":
		rawjson.Decode(data, &a)
		if tasks, ok := snapshotOf(a.Attachment.Content); ok {
			e := r.next(event.Reminded)
			e.Change = &event.Change{Op: event.List, Tasks: tasks}
			r.emit(e)
		}
	case "queued_command":
		// What the user types while the model works is delivered this way too.
		rawjson.Decode(data, &a)
		r.userText(&envelope{IsMeta: a.Attachment.IsMeta}, textOf(a.Attachment.Prompt))
	}
}
