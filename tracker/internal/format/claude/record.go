package claude

import (
	"cmp"

	"taskreplay/tracker/internal/rawjson"

	json "github.com/goccy/go-json"
)

// The structs here are lean on purpose: every line is decoded into a record
// once, and what a struct does not name costs only a skip. Rarer records are
// decoded a second time into a struct of their own.

type record struct {
	envelope
	Subtype        string          `json:"subtype"`
	Session        string          `json:"session_id"`
	SavedSession   string          `json:"sessionId"`
	ParentCall     string          `json:"parent_tool_use_id"`
	AgentID        string          `json:"agent_id"`
	SavedAgentID   string          `json:"agentId"`
	IsSidechain    bool            `json:"isSidechain"`
	ParentUUID     string          `json:"parentUuid"`
	HookEvent      string          `json:"hook_event_name"`
	Cwd            string          `json:"cwd"`
	Branch         string          `json:"gitBranch"`
	ProgressParent string          `json:"parentToolUseID"`
	Operation      string          `json:"operation"` // on the queue
	Content        json.RawMessage `json:"content"`   // queued, or a dataclass's
	Attachment     struct {
		Type string `json:"type"`
	} `json:"attachment"`
	Data struct {
		AgentID string    `json:"agentId"`
		Message *envelope `json:"message"`
	} `json:"data"`

	dataclass bool
}

// An envelope is a user or assistant record, at the top or inside a progress record.
type envelope struct {
	Type             string      `json:"type"`
	UUID             string      `json:"uuid"`
	Timestamp        string      `json:"timestamp"`
	Message          message     `json:"message"`
	Structured       *structured `json:"tool_use_result"`
	SavedStructured  *structured `json:"toolUseResult"`
	IsMeta           bool        `json:"isMeta"`
	IsSynthetic      bool        `json:"isSynthetic"`
	IsCompactSummary bool        `json:"isCompactSummary"`
	IsAPIError       bool        `json:"isApiErrorMessage"`
	// Either of these says why a call never ran.
	DenialKind string `json:"toolDenialKind"`
	ResultMeta []struct {
		ID       string   `json:"id"`
		Kind     string   `json:"non_execution_kind"`
		Decision decision `json:"permission_decision"`
	} `json:"tool_result_meta"`
	Decision      decision `json:"permission_decision"`
	SavedDecision decision `json:"permissionDecision"`
}

// structured holds what any tool's structured result says of its effect.
type structured struct {
	Success       *bool           `json:"success"`
	Error         string          `json:"error"`
	TaskID        json.RawMessage `json:"taskId"`
	UpdatedFields []string        `json:"updatedFields"`
	StatusChange  struct{ From, To string }
	Task          json.RawMessage `json:"task"`
	Tasks         json.RawMessage `json:"tasks"`
	NewTodos      json.RawMessage `json:"newTodos"`
	Patch         []hunk          `json:"structuredPatch"`
	Type          string          `json:"type"`
	AgentID       string          `json:"agentId"`
	IsAsync       bool            `json:"isAsync"`
	Status        string          `json:"status"`
	RunID         string          `json:"runId"`   // of a workflow
	StoppedID     string          `json:"task_id"` // of a job
	OldCell       string          `json:"old_source"`
	Original      string          `json:"originalFile"`
	ShellDiff     json.RawMessage `json:"bashEditDiff"`
	Stale         string          `json:"staleReadFileStateHint"`
	Staged        bool            `json:"staged"`
	Answers       json.RawMessage `json:"answers"` // by question
	Annotations   json.RawMessage `json:"annotations"`
	// ExitMeaning is set for an exit code of 1 that is no error, as when grep finds nothing.
	ExitMeaning string `json:"returnCodeInterpretation"`
	Team        string `json:"team_name"`
}

type message struct {
	ID      string  `json:"id"`
	Model   string  `json:"model"`
	Content []block `json:"content"`
	Usage   usage   `json:"usage"`
}

type block struct {
	Type     string          `json:"type"`
	Text     string          `json:"text"`
	Thinking string          `json:"thinking"`
	ID       string          `json:"id"`
	Name     string          `json:"name"`
	Input    json.RawMessage `json:"input"`
	CallID   string          `json:"tool_use_id"`
	Content  json.RawMessage `json:"content"`
	IsError  bool            `json:"is_error"`
	Tool     string          `json:"tool_name"`
	URL      string          `json:"url"`
}

var noCopy = json.DecodeNoCopyString()

// parse decodes a record into r. It returns the JSON that holds the record's
// other fields, or nil if data is not JSON. What r holds points into data and
// reused. Content that is a string is read by unquote.
func parse(data []byte, r *record, reused *buffers, unquote func([]byte) string) []byte {
	reused.blocks, reused.structured = [2]block{{Content: reused.result}}, structured{}
	*r = record{Content: reused.content}
	r.Message.Content, r.Structured, r.SavedStructured = reused.blocks[:0], &reused.structured, &reused.structured
	err := json.UnmarshalWithOption(data, r, noCopy)
	reclaim(&reused.content, &r.Content)
	reclaim(&reused.result, &reused.blocks[0].Content)
	if len(r.Message.Content) == 0 {
		r.Message.Content = nil
	}
	if rawjson.IsSyntax(err) {
		return nil
	}
	switch {
	case r.Type == "" && r.HookEvent != "":
		parseHook(data, r)
		return data
	case r.Type == "":
		return parseDataclass(data, r)
	case err == nil:
		return data
	}
	// Content that is a plain string arrives as a type error.
	if e := r.conversation(); e != nil && len(e.Message.Content) == 0 {
		type plain struct {
			Message struct{ Content json.RawMessage }
		}
		var again struct {
			plain
			Data struct{ Message plain }
		}
		again.Message.Content = reused.plain
		rawjson.Decode(data, &again)
		reclaim(&reused.plain, &again.Message.Content)
		content := again.Message.Content
		if content == nil {
			content = again.Data.Message.Message.Content
		}
		if len(content) > len(`""`) && content[0] == '"' {
			e.Message.Content = []block{{Type: "text", Text: unquote(content)}}
		}
	}
	return data
}

func (r *record) session() string { return cmp.Or(r.Session, r.SavedSession) }

// conversation returns the user or assistant message of a record, if it is
// one that counts. Other records hold copies of such messages.
func (r *record) conversation() *envelope {
	e := &r.envelope
	if r.Type == "progress" {
		e = r.Data.Message
	}
	isHookInput := e == &r.envelope && e.Type == hookType && r.HookEvent != ""
	if isHookInput || e != nil && (e.Type == "user" || e.Type == "assistant") {
		return e
	}
	return nil
}

// parseDataclass reads a message of the Python SDK as dataclasses.asdict writes
// it: no type on the message or its blocks, and the content at the top.
func parseDataclass(data []byte, r *record) []byte {
	var d struct {
		Role       string          `json:"role"`
		Model      string          `json:"model"`
		MessageID  string          `json:"message_id"`
		Usage      usage           `json:"usage"`
		ParentCall json.RawMessage `json:"parent_tool_use_id"`
		Turns      *int            `json:"num_turns"`
		DurationMS *float64        `json:"duration_ms"`
		Data       json.RawMessage `json:"data"`
		NewID      string          `json:"new_conversation_id"`
	}
	rawjson.Decode(data, &d)
	switch {
	case r.Subtype != "" && rawjson.IsObject(d.Data):
		var inner struct {
			Session string `json:"session_id"`
			Cwd     string `json:"cwd"`
			UUID    string `json:"uuid"`
		}
		rawjson.Decode(d.Data, &inner)
		r.Type, r.Session, r.Cwd, r.UUID = "system", inner.Session, inner.Cwd, inner.UUID
		return d.Data
	case d.NewID != "":
		r.Type = "conversation_reset"
	case r.Subtype != "" && (d.Turns != nil || d.DurationMS != nil):
		r.Type = "result"
	case r.Content != nil && d.Role == "":
		r.Message = message{ID: d.MessageID, Model: d.Model, Usage: d.Usage, Content: blocksOf(r.Content)}
		answers := len(r.Message.Content) > 0 && r.Message.Content[0].CallID != ""
		if d.Model != "" && r.Content[0] == '[' {
			r.Type = "assistant"
		} else if d.ParentCall != nil || answers {
			r.Type = "user"
		}
		r.dataclass = true
	}
	return data
}

// structured is nil or empty if the record has no such result.
func (e *envelope) structured() *structured { return cmp.Or(e.Structured, e.SavedStructured) }
