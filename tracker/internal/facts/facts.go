// Package facts is what fold establishes about a run, and all that review
// judges it by. Steps count from 1.
package facts

import (
	"cmp"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
)

// A Run is a run so far, with nothing judged yet.
type Run struct {
	// Outcome has the ending, times, cost and model.
	Outcome replay.Outcome
	EndStep int
	Error   string // that ended the run
	// Damaged is set if records were lost, so that a missing call proves nothing.
	Damaged bool
	// Incomplete is set if some commands and edits are missing, such as those of the subagents that the Unseen steps started.
	Incomplete bool
	Unseen     []int
	// NoStarts is set if the transcript cannot show a task in progress, and NoUpdates if it lacks other changes too.
	NoStarts, NoUpdates bool

	Request, Reply Said // the first prompt, and the main agent's latest reply
	Deliveries     []replay.Delivery

	Steps    []replay.Step
	Details  []Detail // one for each step
	TurnEnds []int    // each model turn's last step
	Agents   []replay.Agent
	Jobs     []replay.Job

	Tasks    []replay.Task  // without their work
	Final    []replay.State // the tasks as they stand, in display order
	Moves    []Move
	Refusals []Refusal
}

// A Detail is what is known of a step beyond what is shown of it. Its size is
// bounded, whatever the size of the step's records.
type Detail struct {
	Turn    int32    // the model turn, counting from 1, or 0
	Command *Command // set on a command step
	Files   []replay.FileChange
	Read    string // the file that the call showed
	// Weakened is set on an edit that made a test easier to pass, after some had failed.
	Weakened *Weakened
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

// Weakened is a change to a test.
type Weakened struct {
	Path string
	How  check.Weakening
}

// A Command is a command line, and what came of it.
type Command struct {
	Line  string // on one line, shortened like a title
	State CommandState
	Exit  int // if it has Exited
	// Failed is false for a status that is no error, as when grep finds nothing.
	Failed bool
	// Probe is set if what failed only looked for something.
	Probe bool
	Job   string // the id, if it is in the Background

	Dir     string // where it began, as seen from the project
	Runs    []check.Run
	Touches bool    // see event.Result
	Risk    string  // see shell.Line.Risk
	Writes  []Write // the first few
	Stash   int     // see shell.Line.Stash
	// Rewrites is set if it changed files that it does not name, by a patch, a merge or the like.
	Rewrites bool
}

// A Write is something that a command may have done to a file.
type Write struct {
	Op   shell.Op
	Path string // as seen from the project; it can be a pattern
	From string // for a move or a copy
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
}
