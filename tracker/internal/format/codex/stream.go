package codex

import (
	"cmp"
	"fmt"
	"maps"
	"net/url"
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// An item is what a stream is made of. A rollout has them too, in other words.
type item struct {
	ID, Type, Status string
	Text, Message    string
	Content          []struct{ Text string }
	Summary          []string `json:"summary_text"`

	Command json.RawMessage
	Cwd     string
	Output  string `json:"aggregated_output"`
	Exit    *int   `json:"exit_code"`
	Changes json.RawMessage
	Stderr  string
	Items   []struct {
		Text      string
		Completed bool
	}
	Server, Tool, Query, Prompt string
	Arguments, Result           json.RawMessage
	Error                       struct{ Message string }
}

var streamGap = event.Gap{
	Name: "codex", NoStarts: true,
	Message: "A Codex stream has no prompt, no times and no text of edits, and shows a task in progress as pending. The rollout in ~/.codex/sessions has them all.",
}

// stream reads a record, and reports whether it is a stream's.
func (r *reader) stream(rec *record) bool {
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
		r.Stream = true
		r.Lack(streamGap)
	}
	switch r.Turn = ""; rec.Type {
	case "thread.started", "turn.started":
		r.Send(event.Began, nil)
	case "turn.completed":
		// After a resume, the usage is that of the whole thread.
		if total := cmp.Or(rec.Usage, &usage{}).Input; total > r.tokens {
			r.Turn = "usage " + strconv.Itoa(total)
			r.Count(total - r.tokens)
			r.tokens = total
		}
		r.End(event.End{Ending: replay.Finished})
	case "turn.failed":
		r.End(event.End{Ending: replay.Errored, Reason: rec.Error.Message})
	default:
		r.item(rec.Item, phase == "completed")
	}
	return true
}

func (r *reader) item(it *item, completed bool) {
	id := fmt.Sprint(r.Session, " ", r.threads, " ", it.ID) // ids begin again on a resume
	u := it.use()
	u.ID = id
	switch step, speaks := map[string]replay.StepKind{"agent_message": replay.ReplyStep, "reasoning": replay.ThinkingStep, "error": replay.MessageStep}[it.Type]; {
	case speaks && completed:
		r.Identify(id)
		r.Say(step, it.Text+it.Message)
	case speaks:
	case it.Type == "todo_list":
		// The last list is sent again when the turn ends.
		if plan := fmt.Sprint(it.Items); plan != r.lastPlan {
			r.lastPlan, u.ID = plan, fmt.Sprint(id, " ", r.At.Line, " ", r.At.Offset)
			r.Used(u)
		}
	case completed:
		r.Used(u)
	default:
		r.Called(u)
	}
}

func (it *item) use() *format.Use {
	u := &format.Use{Call: event.Call{ID: it.ID, Tool: it.Type}, Printed: it.Output}
	switch it.Type {
	case "command_execution", "CommandExecution":
		u.Tool, u.Step, u.Title = "exec_command", replay.CommandStep, commandOf(it.Command)
		if folder, err := url.Parse(it.Cwd); err == nil && folder.Scheme == "file" {
			u.Dir = folder.Path
		}
		u.Exited(it.Exit)
		u.Whole = true
		noteRead(u)
	case "file_change", "FileChange":
		u.Tool, u.Printed = "apply_patch", it.Stderr
		u.Edit(changesOf(it.Changes)...)
	case "todo_list":
		u.Tool = "update_plan"
		add := u.Plan()
		for _, entry := range it.Items {
			add(entry.Text, map[bool]replay.Status{true: replay.Completed}[entry.Completed])
		}
	case "mcp_tool_call":
		u.Tool, u.Input, u.Printed = "mcp__"+it.Server+"__"+it.Tool, it.Arguments, rawjson.Show(it.Result)
	case "web_search":
		u.Title = it.Query
	case "collab_tool_call":
		if u.Tool = cmp.Or(it.Tool, it.Type); it.Tool == "spawn_agent" {
			u.Step, u.Unseen, u.Prompt, u.Title = replay.AgentStep, true, it.Prompt, text.Headline(it.Prompt)
		}
	default:
		u.Strange = true
	}
	if it.Status == "declined" || it.Status == "failed" && u.Fault == "" {
		u.Fail(it.Error.Message, it.Status == "declined")
	}
	return u
}

// changesOf reads a patch's files. A stream lists them with no text, and a rollout has them by path.
func changesOf(changes json.RawMessage) (edits []event.Edit) {
	type change struct {
		Path, Kind, Type string
		Content          *string
		Diff             string `json:"unified_diff"`
		MovedTo          string `json:"move_path"`
	}
	var list []change
	var byPath map[string]change
	if rawjson.IsObject(changes) {
		rawjson.Decode(changes, &byPath)
	} else {
		rawjson.Decode(changes, &list)
	}
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		list = append(list, byPath[name])
		list[len(list)-1].Path = name
	}
	for _, c := range list {
		e := event.Edit{Path: c.Path, MovedTo: c.MovedTo, Hunks: format.Hunks(c.Diff)}
		switch c.Kind + c.Type {
		case "add":
			e.Op, e.After = event.Written, c.Content // it replaces any file that is there
		case "delete":
			e.Op, e.Before = event.Deleted, c.Content
		}
		edits = append(edits, e)
	}
	return edits
}
