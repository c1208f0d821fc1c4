// Package replay defines the Replay, the plain data that every view is drawn
// from, and the look-ups on it. docs/format.md describes its JSON.
package replay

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
	// AgentName is the one that the transcript gives, where the producer is a format for the runs of any agent.
	AgentName string `json:"agentName,omitempty"`

	// Detail, Redacted and View are set only on an export.
	Detail   Detail `json:"detail,omitempty"`
	Redacted bool   `json:"redacted,omitempty"`
	View     *View  `json:"view,omitempty"`

	// Unfinished is set only on the page, while the earlier chapters of a very long run lack their claims and caveats.
	Unfinished bool `json:"unfinished,omitempty"`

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
	// Summary and Story are made from the rest, for a viewer that cannot do so itself.
	Summary []SummaryLine `json:"summary,omitempty"`
	Story   []StoryEntry  `json:"story,omitempty"`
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

// FinishedTitle is that of the step with which a turn ends as it should.
const FinishedTitle = "Finished"

// Outcome is the run as a whole.
type Outcome struct {
	// Title is the name that the run was given last, or else the telling line of its first prompt.
	Title  string `json:"title,omitempty"`
	Ending Ending `json:"ending"`
	// Summary is the ending in words, with the task that the run stopped in.
	Summary string `json:"summary"`
	Done    int    `json:"done,omitempty"`
	Total   int    `json:"total,omitempty"`
	// UncertainFrom is the step from which the list is only a best guess, since a change to it could not be followed.
	UncertainFrom int     `json:"uncertainFrom,omitempty"`
	Start         int64   `json:"start,omitempty"` // Unix milliseconds
	DurationMS    int64   `json:"durationMs,omitempty"`
	CostUSD       float64 `json:"costUsd,omitempty"`
	Model         string  `json:"model,omitempty"`
	// ActiveMS is the duration without the waits for the user.
	ActiveMS int64  `json:"activeMs,omitempty"`
	Usage    *Usage `json:"usage,omitempty"`
	// EstimatedUSD is what Usage costs at list prices. It is set where no cost is recorded and every model is known.
	EstimatedUSD float64 `json:"estimatedUsd,omitempty"`
	// PricesDate is the day of the list prices, as 2006-01-02. It is set if the run or a chapter has an estimate.
	PricesDate string `json:"pricesDate,omitempty"`

	Tests *Verdict `json:"tests,omitempty"`
	// Checks has the build, the type check and the lint, if they were run.
	Checks []Verdict `json:"checks,omitempty"`
	// Suites has a verdict for each suite of tests, where a run has several.
	Suites []Verdict `json:"suites,omitempty"`
	// Claims has the latest of each kind in any chapter's closing reply, judged at the run's end.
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
