package claude

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// taskFields is a task in a call's input, a result or a snapshot. Values stay
// raw, because a model can write any type and absent differs from empty.
type taskFields struct {
	ID           json.RawMessage `json:"id"`
	TaskID       json.RawMessage `json:"taskId"`
	SnakeID      json.RawMessage `json:"task_id"`
	Subject      json.RawMessage `json:"subject"`
	Title        json.RawMessage `json:"title"`
	Name         json.RawMessage `json:"name"`
	Description  json.RawMessage `json:"description"`
	Content      json.RawMessage `json:"content"`
	ActiveForm   json.RawMessage `json:"activeForm"`
	SnakeActive  json.RawMessage `json:"active_form"`
	Status       json.RawMessage `json:"status"`
	Owner        json.RawMessage `json:"owner"`
	Blocks       json.RawMessage `json:"blocks"`
	BlockedBy    json.RawMessage `json:"blockedBy"`
	AddBlocks    json.RawMessage `json:"addBlocks"`
	AddBlockedBy json.RawMessage `json:"addBlockedBy"`
	Metadata     json.RawMessage `json:"metadata"`
	Wrapped      json.RawMessage `json:"task"`
	Todos        json.RawMessage `json:"todos"`
}

const notFound = "Task not found"

func (in *taskFields) read(c *event.Call) {
	if rawjson.Decode(c.Input, in); rawjson.IsObject(in.Wrapped) {
		rawjson.Decode(in.Wrapped, in)
	}
}

func updatedID(c *event.Call) string {
	var in taskFields
	in.read(c)
	return in.id()
}

func (a *answer) taskResult(c *event.Call) event.Result {
	var in taskFields
	in.read(c)
	out := *a.said()
	status := rawjson.String(in.Status)
	change := &event.Change{Task: event.Task{ID: in.id(), Status: statusOf(status)}}
	var ok bool
	switch c.Tool {
	case "TaskCreate":
		change.Op, change.Task = event.Create, event.Task{}
		ok = !a.isError && a.created(&in, &out, &change.Task)
	case "TaskUpdate":
		change.Op, change.Delete = event.Update, status == "deleted"
		ok = !a.isError && a.updated(&in, &out, change)
	case "TaskGet":
		change.Op = event.Get
		ok = !a.isError && a.got(&out, change)
	case "TaskList":
		change.Op = event.List
		if change.Tasks, ok = snapshotOf(out.Tasks); !ok {
			change.Tasks, ok = parseListing(a.text())
		}
	case "TodoWrite":
		change.Op = event.Replace
		if change.Tasks, ok = todosOf(out.NewTodos); len(change.Tasks) == 0 {
			confirmed := ok || strings.HasPrefix(a.text(), "Todos have been modified successfully")
			change.Tasks, ok = todosOf(in.Todos)
			ok = ok && confirmed
		}
	case "TeamCreate":
		change.Cause = "Started a team, with a new list"
		change.Op, ok = event.NewList, out.Team != "" || out.Success != nil || strings.Contains(a.text(), "team_name")
	}
	if ok && !a.isError && (out.Success == nil || *out.Success) {
		return event.Result{Change: change, Reason: out.Error}
	}
	reason := refusalReason(cmp.Or(out.Error, a.text()))
	change.NotFound = reason == notFound && (change.Op == event.Update || change.Op == event.Get)
	wasCancelled := a.isError && a.failure(c).Cancelled
	return event.Result{Change: change, Fault: replay.Refused, Reason: reason, Cancelled: wasCancelled}
}

func (a *answer) created(in *taskFields, out *structured, t *event.Task) bool {
	var made taskFields
	rawjson.Decode(out.Task, &made)
	typed := textField(in.Subject, in.Title, in.Name)
	t.ID, t.Subject = made.id(), textField(made.Subject)
	if t.ID == "" {
		id, subject, ok := parseCreated(a.text())
		if !ok {
			return false
		}
		t.ID = id
		// Advice to the model can follow the subject after a blank line.
		if subject != "" && (typed == nil || !strings.HasPrefix(subject, *typed+"\n\n")) {
			t.Subject = &subject
		}
	}
	t.Subject = cmp.Or(t.Subject, typed)
	t.Description = cmp.Or(textField(made.Description, in.Description, in.Content), t.Subject)
	t.ActiveForm, t.Metadata = textField(in.ActiveForm, in.SnakeActive), metadataOf(in.Metadata)
	return true
}

func (a *answer) updated(in *taskFields, out *structured, c *event.Change) bool {
	id, fields := rawjson.String(out.TaskID), out.UpdatedFields
	if out.Success == nil {
		var ok bool
		if id, fields, out.Error, ok = parseUpdated(a.text()); !ok {
			return false
		}
	} else if !*out.Success {
		return false
	}
	t := &c.Task
	t.ID = cmp.Or(id, t.ID)
	if to := out.StatusChange.To; to != "" {
		t.Status, c.From, c.Delete = statusOf(to), statusOf(out.StatusChange.From), to == "deleted"
	}
	c.Delete = c.Delete || slices.Contains(fields, "deleted")
	c.Confirms = fields != nil && !c.Delete && out.StatusChange.To == "" && !slices.Contains(fields, "status")
	t.Subject, t.Description = textField(in.Subject), textField(in.Description)
	// An alias counts only where the result shows that it was understood.
	if t.Subject == nil && slices.Contains(fields, "subject") {
		t.Subject = textField(in.Title, in.Name)
	}
	if t.Description == nil && slices.Contains(fields, "description") {
		t.Description = textField(in.Content)
	}
	t.ActiveForm, t.Owner = textField(in.ActiveForm, in.SnakeActive), textField(in.Owner)
	t.Blocks, t.BlockedBy, t.Metadata = idsOf(in.AddBlocks), idsOf(in.AddBlockedBy), metadataOf(in.Metadata)
	return t.ID != ""
}

func (a *answer) got(out *structured, c *event.Change) bool {
	if rawjson.IsObject(out.Task) {
		var found taskFields
		rawjson.Decode(out.Task, &found)
		asked := c.Task.ID
		c.Task = found.snapshot()
		c.Task.ID = cmp.Or(c.Task.ID, asked)
		return c.Task.ID != ""
	}
	s := a.text()
	if c.NotFound = string(out.Task) == "null" || strings.TrimSpace(s) == notFound; c.NotFound {
		return true
	}
	task, ok := parseDetails(s)
	if ok {
		c.Task = task
	}
	return ok
}

func (f *taskFields) id() string {
	return cmp.Or(rawjson.String(f.TaskID), rawjson.String(f.ID), rawjson.String(f.SnakeID))
}

func (f *taskFields) snapshot() event.Task {
	return event.Task{
		ID: f.id(), Status: statusOf(rawjson.String(f.Status)),
		Subject: textField(f.Subject), Description: textField(f.Description),
		ActiveForm: textField(f.ActiveForm), Owner: textField(f.Owner),
		Blocks: idsOf(f.Blocks), BlockedBy: idsOf(f.BlockedBy), Metadata: metadataOf(f.Metadata),
	}
}

// snapshotOf reads a whole list. It refuses one with an entry that it cannot
// read, since a task that a snapshot lacks is taken to be cleared.
func snapshotOf(value []byte) (tasks []event.Task, ok bool) {
	var entries []taskFields
	if !bytes.HasPrefix(value, []byte("[")) || !rawjson.Decode(value, &entries) {
		return nil, false
	}
	for i := range entries {
		if tasks = append(tasks, entries[i].snapshot()); tasks[i].ID == "" {
			return nil, false
		}
	}
	return tasks, true
}

func todosOf(value []byte) (todos []event.Task, ok bool) {
	var entries []taskFields
	if value = unquoted(value); !bytes.HasPrefix(value, []byte("[")) || !rawjson.Decode(value, &entries) {
		return nil, false
	}
	for i := range entries {
		e := &entries[i]
		if subject := textField(e.Content, e.Subject, e.Title); subject != nil {
			todos = append(todos, event.Task{
				Subject: subject, ActiveForm: cmp.Or(textField(e.ActiveForm, e.SnakeActive), new("")),
				Status: cmp.Or(statusOf(rawjson.String(e.Status)), replay.Pending),
			})
		}
	}
	return todos, true
}

func statusOf(s string) replay.Status {
	for _, status := range [...]replay.Status{replay.Pending, replay.InProgress, replay.Completed} {
		if s == string(status) {
			return status
		}
	}
	return ""
}

// textField returns the first of the values that is a string or a number.
func textField(values ...json.RawMessage) *string {
	for _, value := range values {
		if s := rawjson.String(value); s != "" || string(value) == `""` {
			return new(s)
		}
	}
	return nil
}

// unquoted returns the JSON inside a string, as models sometimes write a list
// or object, and any other value as it is.
func unquoted(value []byte) []byte {
	if bytes.HasPrefix(value, []byte(`"`)) {
		return bytes.TrimSpace([]byte(rawjson.String(value)))
	}
	return value
}

func idsOf(value []byte) (ids []string) {
	if len(value) == 0 {
		return nil
	}
	var items []json.RawMessage
	if rawjson.Decode(unquoted(value), &items); items == nil {
		items = append(items, value)
	}
	for _, item := range items {
		if id := rawjson.String(item); id != "" {
			ids = append(ids, id)
		}
	}
	return ids
}

func metadataOf(value []byte) replay.Metadata {
	var metadata replay.Metadata
	if value = unquoted(value); !rawjson.IsObject(value) || !rawjson.Decode(value, &metadata) {
		return nil
	}
	for key, raw := range metadata {
		var compact bytes.Buffer
		if frame.Depth(raw) > rawjson.MaxDepth || json.Compact(&compact, raw) != nil {
			metadata[key] = json.RawMessage(`"(nested too deeply to show)"`)
		} else {
			metadata[key] = bytes.ToValidUTF8(compact.Bytes(), []byte("\ufffd"))
		}
	}
	return metadata
}
