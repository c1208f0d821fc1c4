package codex

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/rawjson"

	json "github.com/goccy/go-json"
)

// A record is a line of either form. A rollout's has a payload, except in the earliest versions.
// Here and below, a field is raw where its type differs from one kind of record to another.
type record struct {
	Type      string
	Timestamp string
	Ordinal   *int
	Payload   *payload

	// Of the earliest rollouts
	ID, Instructions json.RawMessage
	RecordType       string `json:"record_type"`

	// Of a stream
	ThreadID string `json:"thread_id"`
	Item     *item
	Error    json.RawMessage
	Usage    usage
}

// An item is what a stream is made of. A rollout has them too, and its older events have the same fields.
type item struct {
	ID, Type, Text   string
	Status           json.RawMessage
	Message, Content json.RawMessage
	Summary          []string `json:"summary_text"`

	Command, Source json.RawMessage
	Process         json.RawMessage `json:"process_id"`
	Cwd             string
	Printed         string `json:"aggregated_output"`
	Exit            *int   `json:"exit_code"`
	Changes         json.RawMessage
	Success         *bool
	Stdout, Stderr  string

	Items []struct {
		Text      string
		Completed bool
	}
	Server, Tool, Query      string
	Arguments, Result, Error json.RawMessage

	// Of subagents
	Prompt, Kind string
	Agent        string                     `json:"agent_thread_id"`
	AgentPath    string                     `json:"agent_path"`
	NewAgent     string                     `json:"new_thread_id"`
	Receivers    []string                   `json:"receiver_thread_ids"`
	States       map[string]json.RawMessage `json:"agents_states"`
}

// A payload is the content of a rollout's line.
type payload struct {
	item
	Item     *item
	ThreadID string `json:"thread_id"`
	TurnID   string `json:"turn_id"`
	Model    string

	Role, Author, Phase   string
	CallID                string `json:"call_id"`
	Name, Namespace       string
	Input, Action, Output json.RawMessage

	Info struct {
		Last  usage `json:"last_token_usage"`
		Total usage `json:"total_token_usage"`
	}
	Usage       usage
	ResponseID  string  `json:"response_id"`
	LastMessage *string `json:"last_agent_message"`
	DurationMS  int64   `json:"duration_ms"`
	ThreadName  string  `json:"thread_name"`
	Turns       int     `json:"num_turns"`
}

// itemTypes gives a stream's name for each type that a rollout spells otherwise.
var itemTypes = map[string]string{
	"CommandExecution": commandItem, "exec_command_end": commandItem,
	"FileChange": patchItem, "patch_apply_end": patchItem,
	"CollabAgentToolCall": subagentItem,
}

const commandItem, patchItem, subagentItem = "command_execution", "file_change", "collab_tool_call"

func (it *item) kind() string { return cmp.Or(itemTypes[it.Type], it.Type) }

func (it *item) isWork() bool { return it.kind() == commandItem || it.kind() == patchItem }

// subject returns the item that an event is about, which in older versions is the event itself.
func (p *payload) subject() *item {
	if p.Item != nil {
		return p.Item
	}
	it := p.item
	it.ID = p.callID()
	return &it
}

func (p *payload) callID() string { return cmp.Or(p.CallID, p.ID) }

func (p *payload) isCall() bool {
	return strings.HasSuffix(p.Type, "_call") && (p.CallID != "" || p.Type == "local_shell_call")
}

func (p *payload) isOutput() bool {
	return strings.HasSuffix(p.Type, "_call_output") || p.Type == "tool_search_output"
}

// textsOf returns a string, or the text of each part of a list.
func textsOf(value json.RawMessage) (texts []string) {
	var parts []struct{ Text *string }
	if len(value) == 0 || value[0] != '[' {
		return []string{rawjson.String(value)}
	}
	rawjson.Decode(value, &parts)
	for _, part := range parts {
		if part.Text != nil {
			texts = append(texts, *part.Text)
		}
	}
	return texts
}

// messageOf returns the words of an error, which is a string or has a message.
func messageOf(failure json.RawMessage) string {
	var described struct{ Message string }
	if rawjson.IsObject(failure) {
		rawjson.Decode(failure, &described)
		return described.Message
	}
	return rawjson.String(failure)
}
