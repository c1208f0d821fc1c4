// Package facts is what fold establishes about a run, and all that review
// judges it by. Steps count from 1.
package facts

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/source"
)

// A Run is a run so far, with nothing judged yet.
type Run struct {
	// Outcome has the ending, times, cost and model.
	Outcome replay.Outcome
	EndStep int
	Error   string // that ended the run
	// Losses has, for each place where records were damaged, the number of steps before it.
	Losses []int
	// Incomplete is set if some commands and edits are missing, such as those of the Unseen subagents.
	Incomplete bool
	// Unseen has the times in which a subagent whose steps are missing may have been at work, by their first steps.
	// One that is never reported done lasts past the run's end.
	Unseen []replay.Span
	// Puzzles and Rewinds are in the order of their steps.
	Puzzles []Puzzle
	Rewinds []Rewind
	// NoStarts is set if the transcript cannot show a task in progress, and NoUpdates if it lacks other changes too.
	NoStarts, NoUpdates bool

	Root    project.Root
	Request Said // the first prompt
	// LeadIns are the starts of the prompts whose first lines say too little, such as "when running:".
	LeadIns []Said
	Replies []Said // the main agent's
	// Remarks are the user's refusals and answers, in the order of their steps. Their texts are whole.
	Remarks []replay.Remark
	Waits   []Wait

	Steps    []replay.Step
	Details  []Detail // one for each step
	TurnEnds []int    // each model turn's last step
	// TurnIDs has a hash of each one's id, which is the same in a fork's copy of it.
	TurnIDs []uint32
	Agents  []replay.Agent
	Jobs    []replay.Job

	// Spendings are the tokens that were used, in the order of their steps.
	Spendings []Spending
	Models    []ModelSwitch

	Tasks    []replay.Task  // without their work
	Final    []replay.State // the tasks as they stand, in display order
	Moves    []Move
	Refusals []Refusal
}

// Damaged reports whether records were lost, so that a missing call proves nothing.
func (r *Run) Damaged() bool { return r.Losses != nil }

// A Wait is a time in which a call waited for the user, in Unix milliseconds. Waits can overlap.
type Wait struct{ From, Until int64 }

// A Puzzle is a call, a result or a record that may have run a command or changed a file, and was not understood.
type Puzzle struct {
	Step int
	Name string // of the tool, or of the record's type
}

// A Rewind is the user's going back on some steps that had changed files, where those were or may have been restored.
type Rewind struct {
	First int
	// Step stands for the rewind itself, and comes right after the last that it took back.
	Step     int
	Restored bool // for certain
}

// IsUndone reports whether what a step did to the files had been taken back by a later one.
func (r *Run) IsUndone(step, by int) bool {
	return r.Steps[step-1].Rewound && slices.ContainsFunc(r.Rewinds, func(w Rewind) bool {
		return w.Restored && w.First <= step && step < w.Step && w.Step <= by
	})
}

// A Detail is what is known of a step beyond what is shown of it.
type Detail struct {
	Turn    int32    // the model turn, counting from 1, or 0
	Command *Command // set on a command step
	Files   []replay.FileChange
	Read    string // the file that the call showed
	Aside   bool   // see event.Call
	// Asks is set on a call that puts a question to the user, and ShowsPlan on one that wants a plan approved.
	Asks, ShowsPlan bool
	// Reach is that of the furthest-reaching of its Files.
	Reach source.Reach
	// TestEdit is set if it changed what a test asks for.
	TestEdit *TestEdit
}

// Paths returns the files that the step changed, may have changed or copied.
func (d *Detail) Paths() (paths []string) {
	for _, f := range d.Files {
		paths = append(paths, f.Path)
	}
	for _, w := range cmp.Or(d.Command, &Command{}).Writes {
		if paths = append(paths, w.Path); w.From != "" {
			paths = append(paths, w.From)
		}
	}
	return paths
}

// Said is the whole of a prompt or reply. It is zero if there is none.
type Said struct {
	Step int
	Text string
}

// A TestEdit is a change to a test.
type TestEdit struct {
	Path string
	How  source.TestChange
}

// A Command is a command line, and what came of it.
type Command struct {
	Line string // on one line, shortened like a title
	Name string // see command.Line; it is set once the call has its result
	// TookMS is how long it ran, if the transcript has times and it did not go on in the background.
	TookMS int64
	State  CommandState
	Exit   int // if it has Exited
	// Failed is false for a status that is no error, as when grep finds nothing.
	Failed  bool
	Job     string // the id, if it is in the Background
	Touches bool   // see event.Result
	command.Outcome
	// KnownAt is the step that told how its checks came out, if that is a later one: a job's end, or a look at a log.
	KnownAt int
}

// CommandState is how much is known of a command's end.
type CommandState uint8

const (
	Unanswered CommandState = iota
	Refused                 // it never ran
	Exited                  // with a known status
	Broke                   // it failed with no status, as on a time-out
	Ran                     // and the transcript does not say how that went
	Background              // it went on as a job
)

// A Move is a change of a task's status, or its removal.
type Move struct {
	Task     string // key
	Step     int
	CalledAt int // the number of steps before the call; its result comes later
	Turn     int32
	Agent    int32
	From, To replay.Status // From is empty for a new task
	Removed  replay.Removal
	Seen     bool // made by a call in the transcript, not learnt from a snapshot
	Late     bool // its result came after that of the move that followed it
}

// A Refusal is a task call that did not go through.
type Refusal struct {
	Step       int
	Tool       string
	ID         string // as the call gave it
	Task       string // key, if the task is known
	Reason     string
	Completion bool
	// Cancelled is set if it was only called off with its turn, and NewList if it was to begin a list.
	Cancelled, NewList bool
	// Missed is set if it did not find a task that was open, and so showed that to be gone.
	Missed bool
}
