package cursor

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"

	json "github.com/goccy/go-json"
)

// A tool is a call, which a record has under a key such as shellToolCall.
type tool struct {
	Name      string
	Args      json.RawMessage
	Arguments string // of one under the key "function"
	// Result has one key that says how it went, such as success, failure or rejected.
	Result map[string]json.RawMessage
}

type outcome struct {
	ExitCode                                    *int
	Stdout, Stderr, InterleavedOutput           string
	Error, Reason, Message, ErrorMessage        string
	BeforeFullFileContent, AfterFullFileContent *string
	DiffString                                  string
	Content, PrevContent                        *string
	ExceededLimit                               bool
	TotalLines                                  int
	ReadRange                                   struct{ StartLine, EndLine int }
	ConversationSteps                           []struct{ AssistantMessage struct{ Text string } }
	Todos                                       []todo
}

type todo struct{ ID, Content, Status string }

type arguments struct {
	Command, WorkingDirectory, Path, Pattern, GlobPattern, Query, Description, Prompt string
	FileText                                                                          *string
	Todos                                                                             []todo
	Merge                                                                             bool
}

func (rec *record) tool() (t tool) {
	for key, value := range rec.Call {
		if name, isCall := strings.CutSuffix(key, "ToolCall"); isCall || key == "function" {
			rawjson.Decode(value, &t)
			t.Name = cmp.Or(t.Name, name)
		}
	}
	if t.Args == nil && t.Arguments != "" {
		t.Args = []byte(t.Arguments)
	}
	return t
}

func (rec *record) use() *format.Use { return rec.tool().use(rec.CallID) }

// outcome returns the result, and the key that it is under.
func (t tool) outcome() (key string, out outcome) {
	for _, name := range slices.Sorted(maps.Keys(t.Result)) {
		if rawjson.IsObject(t.Result[name]) && key != "success" && key != "failure" {
			key = name
		}
	}
	rawjson.Decode(t.Result[key], &out)
	return key, out
}

var plainTools = strings.Fields(`glob grep ls semSearch readLints readTodos mcp webSearch webFetch await createPlan
	askQuestion switchMode`)

var searchTools = strings.Fields("glob grep ls semSearch webSearch webFetch")

func (t tool) use(id string) *format.Use {
	var in arguments
	rawjson.Decode(t.Args, &in)
	key, out := t.outcome()
	u := &format.Use{Call: event.Call{ID: id, Tool: cmp.Or(t.Name, "tool"), Input: t.Args}}
	switch t.Name {
	case "shell":
		u.Step, u.Title, u.Dir, u.KeepsDir = replay.CommandStep, in.Command, in.WorkingDirectory, true
		u.Printed = cmp.Or(out.InterleavedOutput, out.Stdout+out.Stderr)
		if string(t.Result["isBackground"]) == "true" {
			out.ExitCode = nil
		}
		u.Exited(out.ExitCode)
	case "edit", "write":
		after := cmp.Or(out.AfterFullFileContent, in.FileText)
		e := event.Edit{Path: in.Path, Before: out.BeforeFullFileContent, After: after}
		if strings.HasPrefix(out.DiffString, "--- /dev/null") {
			e.Op, e.Before = event.Created, nil
		} else if t.Name == "write" {
			e.Op, e.MayReplace = event.Written, true
		} else if e.Before == nil || e.After == nil {
			e.Hunks = replay.ParseHunks(out.DiffString)
		}
		u.Edit(e)
	case "delete":
		u.Edit(event.Edit{Path: in.Path, Op: event.Deleted, Before: out.PrevContent})
	case "read":
		u.Title, u.Reads, u.Printed = in.Path, true, *cmp.Or(out.Content, new(""))
		readWhole := !out.ExceededLimit && out.ReadRange.StartLine <= 1 && out.ReadRange.EndLine >= out.TotalLines
		if readWhole && out.Content != nil && strings.Count(*out.Content, "\n")+1 >= out.TotalLines {
			u.Changes = []event.Edit{{Path: in.Path, Op: event.Seen, After: out.Content}}
		}
	case "updateTodos":
		u.Plan()
	case "task":
		u.Step, u.Unseen, u.Title, u.Prompt = replay.AgentStep, true, in.Description, in.Prompt
		for _, step := range out.ConversationSteps {
			u.Printed += step.AssistantMessage.Text
		}
	default:
		u.Title, u.Printed = cmp.Or(in.Pattern, in.GlobPattern, in.Query, in.Path), rawjson.Show(t.Result[key])
		u.Searches = slices.Contains(searchTools, t.Name)
		u.Strange = !slices.Contains(plainTools, t.Name) && format.MayWork(t.Name, t.Args)
	}
	if key != "" && key != "success" && u.Fault == "" {
		refused := key == "rejected" || key == "permissionDenied"
		u.Fail(cmp.Or(out.Error, out.Reason, out.ErrorMessage, out.Message, key), refused)
	}
	return u
}

// merged completes a write of the list that went through. It can name only the items that change, by their ids.
func (r *reader) merged(u *format.Use, t tool) *format.Use {
	if u.Step != replay.TaskStep || u.Fault != "" {
		return u
	}
	var in arguments
	if rawjson.Decode(t.Args, &in); !in.Merge {
		r.todos = nil
	}
	_, out := t.outcome()
	for _, item := range append(in.Todos, out.Todos...) {
		name := cmp.Or(item.ID, item.Content)
		i := slices.IndexFunc(r.todos, func(held todo) bool { return cmp.Or(held.ID, held.Content) == name })
		if i < 0 {
			r.todos = append(r.todos, item)
		} else {
			r.todos[i] = todo{item.ID, cmp.Or(item.Content, r.todos[i].Content), cmp.Or(item.Status, r.todos[i].Status)}
		}
	}
	add := u.Plan()
	for _, item := range r.todos {
		add(item.Content, replay.Status(strings.ToLower(strings.TrimPrefix(item.Status, "TODO_STATUS_"))))
	}
	return u
}
