package replay

// StepKind says what a step is.
type StepKind string

const (
	PromptStep     StepKind = "prompt"  // the user's, and no one else's
	MessageStep    StepKind = "message" // from another agent, or from the agent's own program
	ReplyStep      StepKind = "reply"
	ThinkingStep   StepKind = "thinking"
	TaskStep       StepKind = "task"
	EditStep       StepKind = "edit"
	CommandStep    StepKind = "command"
	AgentStep      StepKind = "agent"
	ToolStep       StepKind = "tool"
	JobStep        StepKind = "job"
	CompactionStep StepKind = "compaction"
	EndingStep     StepKind = "ending"
)

// A Fault is what went wrong with a step, if anything.
type Fault string

const (
	Failed     Fault = "failed"
	Refused    Fault = "refused" // it never ran
	Unanswered Fault = "unanswered"
	// CalledOff is for a call that was dropped with its turn, or because another failed.
	CalledOff Fault = "cancelled"
)

// A Step is one entry of the timeline. A step that an export leaves out is empty.
type Step struct {
	Kind    StepKind `json:"kind,omitempty"`
	Title   string   `json:"title,omitempty"` // of an edit, the file's path
	Tool    string   `json:"tool,omitempty"`
	Fault   Fault    `json:"fault,omitempty"`
	Task    string   `json:"task,omitempty"`  // the key of the task that a call named
	Time    int64    `json:"time,omitempty"`  // Unix milliseconds
	Agent   int32    `json:"agent,omitempty"` // counts from 1 in Agents; 0 is the main agent
	Exit    int32    `json:"exit,omitempty"`
	Added   int32    `json:"added,omitempty"` // lines
	Removed int32    `json:"removed,omitempty"`
	Tokens  int32    `json:"tokens,omitempty"` // input of the model turn that begins here
	// Background marks a command that went on as a job, so its result says nothing of how it ended.
	Background bool `json:"background,omitempty"`
	// ExitUnknown marks a command whose exit status the transcript does not record.
	ExitUnknown bool `json:"exitUnknown,omitempty"`
	// Rewound marks a step that the user went back on, so that the model no longer knew of it.
	Rewound bool `json:"rewound,omitempty"`
	// Looks marks a call that only reads or searches. A command is one if all of its programs are known to.
	Looks bool `json:"looks,omitempty"`
	// Files are those that the call changed, unless that is just the one in an edit's title.
	Files []FileChange `json:"files,omitempty"`
	Check *Check       `json:"check,omitempty"`
	Body  *Body        `json:"body,omitempty"` // only in an export
}

// Changed returns the files that the step changed.
func (s *Step) Changed() []FileChange {
	if s.Files == nil && s.Kind == EditStep && s.Fault == "" {
		return []FileChange{{s.Title, s.Added, s.Removed}}
	}
	return s.Files
}

// A FileChange is what one call did to one file, in lines.
type FileChange struct {
	Path    string `json:"path"`
	Added   int32  `json:"added,omitempty"`
	Removed int32  `json:"removed,omitempty"`
}

// A Body is the full content of a step.
type Body struct {
	Text    string   `json:"text,omitempty"` // Markdown
	Command string   `json:"command,omitempty"`
	Diff    string   `json:"diff,omitempty"`  // unified hunks, without file headers
	Diffs   []string `json:"diffs,omitempty"` // the same, for each of the step's files
	Input   []Field  `json:"input,omitempty"`
	Output  string   `json:"output,omitempty"`
}

// DiffOf returns the diff of one of the files that its step changed, counting from 0.
func (b *Body) DiffOf(file int) string {
	if file < len(b.Diffs) {
		return b.Diffs[file]
	}
	return b.Diff
}

// Searched returns all that a search of the step looks in, in the order that it
// is shown. A title that was made from the body is not shown beside it.
func (s *Step) Searched(b *Body) []string {
	title := s.Title
	if b.Command != "" || b.Text != "" && s.Tool == "" || s.Kind == ThinkingStep {
		title = ""
	}
	return append([]string{s.Tool, title}, b.Texts()...)
}

// Texts returns the body's texts, in the order that they are shown.
func (b *Body) Texts() []string {
	texts := append([]string{b.Text, b.Command, b.Diff}, b.Diffs...)
	for _, field := range b.Input {
		texts = append(texts, field.Value)
	}
	return append(texts, b.Output)
}

// A Field is one named input of a tool.
type Field struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}
