// Package event is what a reader makes of a transcript: the facts that the
// replay rules need, free of any producer's spelling.
package event

import "taskreplay/tracker/internal/replay"

// Kind says which fields of an Event are set.
type Kind uint8

const (
	Said       Kind = iota + 1 // Step, Text: a prompt, reply or the like
	Called                     // Call
	Answered                   // CallID, Answer
	Reminded                   // Change: the whole list, unasked
	Reset                      // the conversation starts afresh
	JobChanged                 // Job
	Ended                      // End
	Costed                     // Session, CostUSD
	Began                      // Model, Tools
	Introduced                 // Agent, Text: a subagent's call and name
)

// An Event is one fact from one record.
type Event struct {
	Kind Kind
	// Key is the same in every copy of the event, and 0 when copies cannot be told.
	Key    uint64
	Time   int64 // Unix milliseconds, 0 if unknown
	At     Place
	Agent  Agent
	Stream bool   // from a stream, which should have an ending
	Cwd    string // the folder that the file's agent began in, if known

	Turn   string // shared by the blocks of one model reply, if known
	Tokens int    // input of that turn
	Model  string

	Step    replay.StepKind
	Text    string // what a title is made from, at full length
	Call    *Call
	CallID  string
	Answer  Answer
	Change  *Change
	Job     *Job
	End     *End
	Session string
	CostUSD float64 // the session's running total
	Tools   Offer
}

// A Place is where a record stands in a file's decoded text.
type Place struct {
	Offset int64
	Length int32
	Line   int32 // counts from 1; 0 is no place
	File   int32 // counts from 0
	Block  int32 // within the record's message, from 0
}

// Agent identifies a subagent by either field or both. It is zero for the main agent.
type Agent struct {
	ID   string
	Call string // the id of the call that started it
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
	ID     string
	Tool   string
	Step   replay.StepKind
	Title  string // at full length
	Prompt string // given to a subagent
	Input  []byte // the reader's own, for Answer.Read
	// Updates, if set, returns the id of the task that the call asks to change.
	Updates func(*Call) string
}

// An Answer is a tool's result. Its meaning depends on the call, which may
// come later or from another file.
type Answer interface {
	Read(*Call) Result
	// Keep makes it last beyond the delivery of its event, and returns the bytes that it holds.
	Keep() (size int)
}

// A Result is what a call did.
type Result struct {
	Fault          replay.Fault
	Reason         string // for a refusal; on a success, a remark
	Exit           int
	Added, Removed int    // lines
	AgentID        string // of the subagent that the call started
	Job            *Job
	Change         *Change // for a refusal, what was asked for
}

// Op is what a Change does to a list.
type Op uint8

const (
	Create  Op = iota + 1 // Task
	Update                // Task, From, Confirms
	Get                   // Task
	List                  // Tasks: all of them
	Replace               // Tasks: an agent's own list, matched by subject
	NewList
)

// A Change is the effect of a task tool.
type Change struct {
	Op       Op
	Task     Task
	Tasks    []Task
	From     replay.Status // the status before, where the result names it
	Delete   bool
	Confirms bool // the result lists no changed field
	NotFound bool
}

// A Task holds the fields that a call or snapshot carries; the rest are nil.
type Task struct {
	ID                                      string
	Status                                  replay.Status
	Subject, Description, ActiveForm, Owner *string
	Blocks, BlockedBy                       []string // ids to add
	Metadata                                replay.Metadata
	// Listing replaces Subject in a text listing, where the subject may be
	// followed by an owner in brackets.
	Listing string
}

// A Job is news of a background job.
type Job struct {
	ID          string
	Description string
	Status      string // replay.JobRunning, an ending, or empty for progress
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
