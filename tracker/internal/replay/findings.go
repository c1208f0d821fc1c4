package replay

// What a Replay warns of: findings are about the run, and notices about its input.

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
	PartNotice      = "part" // of a session in a shared review
)

// A Notice is a problem with the input.
type Notice struct {
	Kind     string `json:"kind"`
	File     string `json:"file,omitempty"`
	Line     int    `json:"line,omitempty"` // counts from 1
	LastLine int    `json:"lastLine,omitempty"`
	// Lines counts those of a notice that stands for many places.
	Lines int `json:"lines,omitempty"`
	// Agent is the id of the first subagent that is missing, if the transcript has it.
	Agent   string `json:"agent,omitempty"`
	Message string `json:"message"`
}
