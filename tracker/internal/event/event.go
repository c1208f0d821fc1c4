// Package event is what a reader makes of a transcript: typed facts, free of
// any agent's spelling.
package event

import (
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Kind says which fields of an Event are set.
type Kind uint8

const (
	Said       Kind = iota + 1 // Step, Text: a prompt, reply or the like
	Called                     // Call
	Answered                   // CallID, Answer
	Reminded                   // Change: the whole list, as List or Replace has it, with no call
	Reset                      // the conversation starts afresh
	JobChanged                 // Job
	Ended                      // End
	Costed                     // CostUSD
	Metered                    // Meter
	Began                      // Model, Tools
	Introduced                 // Agent, Text: a subagent's call and name, from a file beside its transcript
	Titled                     // Text: the name that the session was given
	Denied                     // CallID: the call was not allowed to run
	Rewound                    // Rewind
	Counted                    // Tokens: the input of the event's turn, where that comes after its steps
	Printed                    // CallID: a part of the output of a command that goes on
	Lacks                      // Gap
	Lost                       // a record before the next was damaged
	Omitted                    // Text: why the file leaves its run out, as the end of a sentence about it
	Forked                     // Base
	Delegated                  // Subagent: it was set to work, and goes on beside its parent until it has Reported
	Reported                   // Subagent: it is done
	Puzzled                    // Text: the type of a record that may hold a command or an edit, and was not understood
	Marked                     // a place that a Rewind can go back to, by this event's Key
	Retaken                    // Rewind: the steps between its two marks, which had been rewound, stand again
	Retold                     // Text: whose session the file tells at second hand, if that is another format's agent
)

// An Event is one fact from one record. Its strings must be copies, since the
// record's bytes are overwritten by the next.
type Event struct {
	Kind Kind
	// Key is the same in every copy of the event, and 0 when copies cannot be told.
	Key    uint64
	Time   int64 // Unix milliseconds, 0 if unknown
	At     Place
	Agent  Agent
	Stream bool // from a form that records its ending, so that one without was cut off
	// Session is the id that the files of one run share, if known. In a subagent's own file it is that of
	// the run, or else the Agent.ID of the subagent that started this one.
	Session string
	Cwd     string // the folder that the file's agent began in, if known
	Branch  string // that was checked out then, if known
	CwdHash string // its SHA-256 in hex, where only that is recorded

	Turn   string // shared by the blocks of one model reply, if known
	Tokens int    // input of that turn
	Model  string

	Step  replay.StepKind
	Text  string // what a title is made from, at full length
	Prose string // all of a prompt or reply, where Text is only its first line
	// Piece marks words that go on from those before them.
	Piece bool
	// Generated marks a title that no user gave.
	Generated bool
	Gap       *Gap
	Call      *Call
	CallID    string
	Rewind    *Rewind
	Base      *Base
	Subagent  Agent
	Answer    Answer
	Change    *Change
	Job       *Job
	End       *End
	CostUSD   float64 // the session's running total
	Meter     *Meter
	Tools     Offer
}

// Title returns that of something Said, at full length. A prompt is known by its telling line.
func (e *Event) Title() string {
	if e.Step == replay.PromptStep && e.Prose != "" {
		return text.TellingLine(e.Prose)
	}
	return e.Text
}

// A Rewind is the user's going back to before a prompt.
type Rewind struct {
	// Since is the Key of that prompt's event, or of a Marked one. Without it, Prompts says how many are dropped, of
	// those that still stand.
	Since   uint64
	Prompts int
	Files   Undoing
	Until   uint64 // the Key of a later Marked event; only for Retaken
}

// Undoing is what a Rewind does to the files.
type Undoing uint8

const (
	FilesKept Undoing = iota
	FilesRestored
	FilesMaybeRestored
)

// A Base is the history that a file goes on from, and does not hold.
type Base struct {
	Session string // which is the file's own after a revert
	Records int    // how many of that session's records it takes, from the first
}

// A Gap is something that a form of transcript cannot show. A later one with the same name takes its place.
type Gap struct {
	Name    string
	Message string // which says what form would
	// These say what no finding may rest on: tasks in progress, any change of status, and commands and edits.
	NoStarts, NoUpdates, NoWork bool
}

// A Place is where a record stands in a file's decoded text.
type Place struct {
	Offset int64
	Length int32
	Line   int32      // counts from 1; 0 is no place
	Item   frame.Span // of a record that is a whole document, the part that counts
	Reader int32      // which of the run's readers took it, and so its file and format
	Block  int32      // the reader's own mark within the record, for finding a body again
}

// Agent identifies a subagent by its id, its call or both. It is zero for the main agent.
type Agent struct {
	ID   string
	Call string // the id of the call that started it
	// Group is shared by the agents that one call started; see Result.Group.
	Group string
}

// Offer says whether the model was given the task tools.
type Offer uint8

const (
	OfferUnknown Offer = iota
	Offered
	Withheld
)

// A Call is a request to run a tool.
type Call struct {
	ID   string
	Tool string
	Step replay.StepKind
	// Title is at full length. A command's is its command line, and an edit's a path.
	Title  string
	Prompt string // given to a subagent
	// Name and Description are those of the job that it may start.
	Name, Description string
	// Dir is where a command runs, if that is recorded. KeepsDir is set if its cd holds for the next command.
	Dir      string
	KeepsDir bool
	// PowerShell is set if the transcript says that a command is in that language.
	PowerShell bool
	// Unseen is set on a subagent whose steps no other file has, if this one lacks them.
	Unseen bool
	// Strange is set on a call that may have run a command or changed a file, and that the reader does not understand.
	// It is not set for a tool that is known to do neither, or for an MCP tool.
	Strange bool
	// Aside is set on a command that is no work after the agent's last reply: the user ran it, or it had been left
	// running and is recorded late.
	Aside bool
	// Asks is set on a call that waits for the user. The Title of a question is what it asks.
	Asks Asking
	// Reads is set if the call shows the file that its title names.
	Reads bool
	// Searches is set on any other tool that only looks something up, in files or on the web.
	Searches bool
	// KeptIn says where a subagent's records are, if that is in other files.
	// It completes the sentence "Open the transcript together with …".
	KeptIn string
	Input  []byte // the reader's own, for Answer.Read
	// Memo is for Answer.Read to keep what it needs for a later call, which may be in another file of the run.
	// Fold sets it.
	Memo *any
	// Updates, if set, returns the id of the task that the call asks to change.
	Updates func(*Call) string
}

// An Answer is a tool's result. Its meaning depends on the call, which may
// come later or from another file.
type Answer interface {
	Read(*Call) Result
	// Output returns what a command printed. It is apart from Read because
	// decoding it is costly, and most outputs decide nothing.
	Output() string
	// Edits returns what the call shows of each file, which is as costly.
	Edits(*Call) []Edit
	// Keep makes it last beyond the delivery of its event, and returns the bytes that it holds.
	Keep() (size int)
}

// A Result is what a call did.
type Result struct {
	Fault       replay.Fault
	Reason      string // for a refusal; on a success, a remark
	Exit        int
	ExitUnknown bool   // a command ran, and the transcript has no status for it
	Whole       bool   // its output includes what was Printed before
	Shows       string // the path of a file that a command printed
	Touches     bool   // a command changed files that the result names, without their text
	Cut         bool   // the end of its output is missing
	Files       []replay.FileChange
	Cancelled   bool      // it was refused only because another call failed, or the user stopped the turn
	AgentID     string    // of the subagent that the call started
	Group       string    // of the subagents, if it started several
	Location    string    // takes the place of the call's KeptIn, where only the result tells which file that is
	Unclear     bool      // the result was not understood, so the call counts as Strange
	Response    *Response // of the user, if the transcript shows one
	Job         *Job
	Change      *Change // for a refusal, what was asked for
}

// Op is what a Change does to a list.
type Op uint8

const (
	Create  Op = iota + 1 // Task
	Update                // Task, From, Confirms
	Get                   // Task
	List                  // Tasks: all of them
	Replace               // Tasks: an agent's own list, matched by subject; ByID, Uncertain, Cause
	Unread                // Cause: the list may have changed, but the transcript does not tell how
	NewList               // Cause
)

// A Change is the effect of a task tool.
type Change struct {
	Op     Op
	Task   Task
	Tasks  []Task
	From   replay.Status // the status before, where the result names it
	Delete bool
	// Confirms is set on an Update whose result lists no changed field, and on a Replace ByID whose result shows the
	// whole list.
	Confirms bool
	NotFound bool
	// ByID is set on a Replace whose items keep their ids for good, in one list that all agents write to. Such a list
	// is worked out from every change so far, so one that is missed leaves it uncertain until a write Confirms it.
	ByID bool
	// Uncertain is set on such a write if its change was not understood.
	Uncertain bool
	Cause     string // the step's title; of a Replace, only where it changes no task
}

// A Task holds the fields that a call or snapshot carries; the rest are nil.
type Task struct {
	ID                                      string
	Status                                  replay.Status
	Subject, Description, ActiveForm, Owner *string
	Blocks, BlockedBy                       []string // ids to add
	Metadata                                replay.Metadata
	// Refine, if set, gives the fields that can be told only from the subject
	// that the task had before, which is empty for a new one.
	Refine func(subject string) Task
}

// A Job is news of a background job.
type Job struct {
	ID          string
	Name        string // by which a later call can refer to it
	Description string
	Status      replay.JobStatus // empty for progress
	Starts      bool             // a run of it begins now, even if an earlier one has ended
	Summary     string
	Foreground  bool // the conversation waits for it, so it is a plain call so far
	Ambient     bool // housekeeping
	Subagent    bool
}

// An End is a recorded ending. More can follow one.
type End struct {
	Ending     replay.Ending
	Reason     string
	DurationMS int64
}
