package sample

import (
	"bytes"
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

// M is a JSON object.
type M = map[string]any

// A Script writes a stream transcript.
type Script struct {
	bytes.Buffer
	// Agent is the call that started the subagent who speaks, or empty.
	Agent        string
	calls, tasks int
}

// A Call is a tool call with its result.
type Call struct {
	Tool       string
	Input      M
	Text       string
	Structured M
	IsError    bool
}

// Add writes a record.
func (s *Script) Add(record M) *Script {
	record["session_id"] = "session"
	if s.Agent != "" {
		record["parent_tool_use_id"] = s.Agent
	}
	json.NewEncoder(s).Encode(record)
	return s
}

// Init writes the record that a stream begins with.
func (s *Script) Init() *Script { return s.Add(M{"type": "system", "subtype": "init"}) }

// Prompt writes a message of the user.
func (s *Script) Prompt(text string) *Script {
	return s.Add(M{"type": "user", "message": M{"role": "user", "content": text}})
}

// Reply writes a message of the model.
func (s *Script) Reply(text string) *Script {
	return s.Add(M{"type": "assistant", "message": M{"content": []M{{"type": "text", "text": text}}}})
}

// Turn writes calls as one turn of the model, and then their results, the last first.
func (s *Script) Turn(calls ...Call) *Script {
	first := s.calls
	for _, c := range calls {
		s.calls++
		use := M{"type": "tool_use", "id": "call" + strconv.Itoa(s.calls), "name": c.Tool, "input": c.Input}
		s.Add(M{"type": "assistant", "message": M{"id": "turn" + strconv.Itoa(first), "content": []M{use}}})
	}
	for i := len(calls) - 1; i >= 0; i-- {
		id := "call" + strconv.Itoa(first+i+1)
		result := M{"type": "tool_result", "tool_use_id": id, "content": calls[i].Text, "is_error": calls[i].IsError}
		s.Add(M{"type": "user", "message": M{"content": []M{result}}, "tool_use_result": calls[i].Structured})
	}
	return s
}

// Do writes each call as a turn of its own.
func (s *Script) Do(calls ...Call) *Script {
	for _, c := range calls {
		s.Turn(c)
	}
	return s
}

// Plan creates a task for each subject, numbered on from the last.
func (s *Script) Plan(subjects ...string) *Script {
	for _, subject := range subjects {
		s.tasks++
		created := M{"id": strconv.Itoa(s.tasks), "subject": subject}
		s.Do(Call{Tool: "TaskCreate", Input: M{"subject": subject}, Structured: M{"task": created}})
	}
	return s
}

// End writes the result of the run.
func (s *Script) End(subtype string) *Script {
	return s.Add(M{"type": "result", "subtype": subtype, "is_error": subtype != "success"})
}

// Update is a TaskUpdate that goes through.
func Update(id string, input M) Call {
	fields := []string{}
	for name := range input {
		fields = append(fields, name)
	}
	input["taskId"] = id
	return Call{Tool: "TaskUpdate", Input: input, Structured: M{"success": true, "taskId": id, "updatedFields": fields}}
}

// Set is a TaskUpdate of the status.
func Set(id, status string) Call { return Update(id, M{"status": status}) }

// Bash is a command that ends with an exit code.
func Bash(command string, exit int) Call {
	c := Call{Tool: "Bash", Input: M{"command": command}, IsError: exit != 0}
	if c.IsError {
		c.Text = fmt.Sprintf("Exit code %d", exit)
	}
	return c
}

// Write is the writing of a new file.
func Write(path, content string) Call {
	return Call{Tool: "Write", Input: M{"file_path": path, "content": content}}
}

// Ran is a command that prints something, and ends with an exit code.
func Ran(command string, exit int, output string) Call {
	c := Bash(command, exit)
	c.Text = strings.TrimPrefix(c.Text+"\n"+output, "\n")
	return c
}

// Edit is the replacing of some text in a file.
func Edit(path, old, fresh string) Call {
	return Call{Tool: "Edit", Input: M{"file_path": path, "old_string": old, "new_string": fresh}}
}
