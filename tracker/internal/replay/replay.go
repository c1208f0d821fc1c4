// Package replay defines the Replay, the plain data that every view is drawn
// from, and the look-ups on it. docs/format.md describes its JSON.
package replay

import json "github.com/goccy/go-json"

// The name and version of the JSON format.
const (
	Format  = "taskreplay"
	Version = 1
)

// MaxSteps is the most steps that a Replay holds.
const MaxSteps = 1_000_000

// A Replay is one run. Steps count from 1, and position 0 is before the first.
type Replay struct {
	Format  string `json:"format" jsonschema:"enum=taskreplay"`
	Version int    `json:"version"`
	// Name is that of the main file.
	Name string `json:"name,omitempty"`
	// Producer is the agent that made the transcript, such as "claude-code".
	Producer string `json:"producer,omitempty"`

	// Detail, Redacted and View are set only on an export.
	Detail   Detail `json:"detail,omitempty"`
	Redacted bool   `json:"redacted,omitempty"`
	View     *View  `json:"view,omitempty"`

	Outcome    Outcome   `json:"outcome"`
	Files      []string  `json:"files,omitempty"`
	Agents     []Agent   `json:"agents,omitempty"`
	Steps      []Step    `json:"steps,omitempty"`
	Tasks      []Task    `json:"tasks,omitempty"`
	Chapters   []Chapter `json:"chapters,omitempty"`
	Unassigned *Work     `json:"unassigned,omitempty"`
	Jobs       []Job     `json:"jobs,omitempty"`
	Findings   []Finding `json:"findings,omitempty"`
	Notices    []Notice  `json:"notices,omitempty"`
	// Diffs are in an export with activity: that of the whole run, and then one for each scope.
	Diffs []NetDiff `json:"diffs,omitempty"`
	// Summary is made from the rest, for a viewer that cannot do so itself.
	Summary []SummaryLine `json:"summary,omitempty"`
}

// Detail is how much of a run an export holds.
type Detail string

const (
	DetailTasks    Detail = "tasks"
	DetailActivity Detail = "activity"
	DetailFull     Detail = "full"
)

// A View is where an export opens.
type View struct {
	Step int    `json:"step"`
	Task string `json:"task,omitempty"` // key
}

// An Ending is how a run ended.
type Ending string

const (
	Running     Ending = "running" // followed live
	Finished    Ending = "finished"
	TurnLimit   Ending = "turn-limit"
	BudgetLimit Ending = "budget-limit"
	Errored     Ending = "error"
	Interrupted Ending = "interrupted"
	CutOff      Ending = "cut-off"    // a stream with no ending
	Unrecorded  Ending = "unrecorded" // a saved transcript, which has none
)

// Outcome is the run as a whole.
type Outcome struct {
	Ending Ending `json:"ending"`
	// Summary is the ending in words, with the task that the run stopped in.
	Summary    string  `json:"summary"`
	Done       int     `json:"done,omitempty"`
	Total      int     `json:"total,omitempty"`
	Start      int64   `json:"start,omitempty"` // Unix milliseconds
	DurationMS int64   `json:"durationMs,omitempty"`
	CostUSD    float64 `json:"costUsd,omitempty"`
	Model      string  `json:"model,omitempty"`
	// ActiveMS is the duration without the waits for the user.
	ActiveMS int64 `json:"activeMs,omitempty"`

	Tests *Verdict `json:"tests,omitempty"`
	// Checks has the build, the type check and the lint, if they were run.
	Checks     []Verdict  `json:"checks,omitempty"`
	Claims     []Claim    `json:"claims,omitempty"`
	Request    *Excerpt   `json:"request,omitempty"` // the first prompt
	Reply      *Excerpt   `json:"reply,omitempty"`   // the final one, if no work came after it
	Changes    *Changes   `json:"changes,omitempty"`
	Deliveries []Delivery `json:"deliveries,omitempty"`
}

// An Agent is a subagent.
type Agent struct {
	ID   string `json:"id"`
	Name string `json:"name,omitempty"`
	Step int    `json:"step,omitempty"` // the call that started it
}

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

// Status is how far a task has come.
type Status string

const (
	Pending    Status = "pending"
	InProgress Status = "in_progress"
	Completed  Status = "completed"
	Cancelled  Status = "cancelled"
)

// Valid reports whether s is one of the statuses.
func (s Status) Valid() bool { return s == Pending || s == InProgress || s.Settled() }

// Settled reports whether no more work is expected.
func (s Status) Settled() bool { return s == Completed || s == Cancelled }

// Removal is how a task left its list.
type Removal string

const (
	Deleted Removal = "deleted"
	Cleared Removal = "cleared"
)

// Metadata holds a task's free-form values as they were written.
type Metadata = map[string]json.RawMessage

// A Task is one task's whole history.
type Task struct {
	Key       string     `json:"key"`
	ID        string     `json:"id"`
	List      string     `json:"list,omitempty"` // the subagent whose own list holds it
	Revisions []Revision `json:"revisions"`
	Work      *Work      `json:"work,omitempty"`
}

// A Revision is a change to a task. Status and Removed always hold; any other
// field that is nil is unchanged.
type Revision struct {
	Step        int       `json:"step"`
	Status      Status    `json:"status"`
	Removed     Removal   `json:"removed,omitempty"`
	Subject     *string   `json:"subject,omitempty"`
	Description *string   `json:"description,omitempty"`
	ActiveForm  *string   `json:"activeForm,omitempty"`
	Owner       *string   `json:"owner,omitempty"`
	Blocks      *[]string `json:"blocks,omitempty"` // keys
	BlockedBy   *[]string `json:"blockedBy,omitempty"`
	Metadata    *Metadata `json:"metadata,omitempty"`
	// MetadataPatch takes the place of Metadata once that has many keys. It holds those that changed, with null for one that is gone.
	MetadataPatch *Metadata `json:"metadataPatch,omitempty"`
	Order         int       `json:"order,omitempty"` // place in a list that is written whole, from 1; 0 is unchanged
}

// A Chapter stands in for a task in a run that has none: one prompt and what followed.
type Chapter struct {
	Step int  `json:"step"`
	Work Work `json:"work"`
}

// A Span is a range of steps, first and last included.
type Span [2]int

// Work is what happened in some spans of steps. It is attributed by time alone.
type Work struct {
	Spans []Span `json:"spans,omitempty"`
	// Inferred marks a task that was never started. Its span runs from the
	// previous completion.
	Inferred bool `json:"inferred,omitempty"`
	// Together counts the other tasks that were completed at the same time as one that was never started. It then has no span.
	Together   int   `json:"together,omitempty"`
	Files      int   `json:"files,omitempty"`
	Added      int   `json:"added,omitempty"`
	Removed    int   `json:"removed,omitempty"`
	Commands   int   `json:"commands,omitempty"`
	Failures   int   `json:"failures,omitempty"`
	Subagents  int   `json:"subagents,omitempty"`
	Shared     int   `json:"shared,omitempty"` // edits and commands that another task has too
	Tokens     int   `json:"tokens,omitempty"`
	DurationMS int64 `json:"durationMs,omitempty"`
	// Tests is how they stood when the task was completed.
	Tests *Verdict `json:"tests,omitempty"`
}

// JobStatus is how a job stands.
type JobStatus string

const (
	JobRunning   JobStatus = "running"
	JobCompleted JobStatus = "completed"
	JobFailed    JobStatus = "failed"
	JobStopped   JobStatus = "stopped"
)

// A Job is a background command, monitor or subagent.
type Job struct {
	ID          string    `json:"id"`
	Description string    `json:"description,omitempty"`
	Status      JobStatus `json:"status"`
	Summary     string    `json:"summary,omitempty"`
	Started     int       `json:"started"` // step
	Ended       int       `json:"ended,omitempty"`
}

// Level is how much a finding matters.
type Level string

const (
	Warning Level = "warning"
	Note    Level = "note"
)

// A Finding is something that a reviewer should doubt.
type Finding struct {
	Kind    string `json:"kind"`
	Level   Level  `json:"level"`
	Task    string `json:"task,omitempty"` // key
	Step    int    `json:"step"`
	Message string `json:"message"`
	// Quote is the command or error behind the finding. It stands apart so
	// that an export without activity can leave it out.
	Quote string `json:"quote,omitempty"`
	// Cause is the step of the command behind it.
	Cause int `json:"cause,omitempty"`
}

// The kinds of notice. The first three are about input that was skipped.
const (
	DamagedNotice   = "damaged"
	TextNotice      = "not-json"
	StrayNotice     = "stray-file"
	LimitNotice     = "limit"
	SubagentsNotice = "missing-subagents"
	NoTasksNotice   = "no-tasks"
	NoMainNotice    = "missing-main"
	GapNotice       = "not-recorded"
	StrangeNotice   = "not-understood"
	SessionsNotice  = "several-sessions"
)

// A Notice is a problem with the input.
type Notice struct {
	Kind     string `json:"kind"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"` // counts from 1
	LastLine int    `json:"lastLine,omitempty"`
	// Lines counts those of a notice that stands for many places.
	Lines   int    `json:"lines,omitempty"`
	Message string `json:"message"`
}
