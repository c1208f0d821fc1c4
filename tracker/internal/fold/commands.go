package fold

import (
	"strings"
	"time"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
)

// commands is what is followed from one command to the next.
type commands struct {
	interpreter command.Interpreter
	// dir is where the main agent's shell stands, as seen from the project.
	dir string
	// inBackground has the checks that went on as jobs, by the job's id.
	inBackground map[string]awaited
	// logged is the latest command, if its checks wrote to a log that the next one may show.
	logged *awaited
}

// An awaited is a command whose checks a later step may tell the result of.
type awaited struct {
	*command.Line
	call *call
	dir  string // where it began, as seen from the project
}

// bytesPerWeight is how much of a text that is kept weighs as much as one event.
const bytesPerWeight = 64

func (b *Builder) interpret(c *call) awaited {
	a, dialect := awaited{call: c}, shell.Bash
	if c.PowerShell {
		dialect = shell.PowerShell
	}
	if c.Dir != "" {
		a.dir = b.outcome.root.Locate("", c.Dir)
	} else if c.agent == 0 {
		a.dir = b.commands.dir
	}
	a.Line = b.commands.interpreter.Interpret(c.Title, dialect)
	return a
}

func (b *Builder) locator(a awaited) command.Locator {
	return func(name string) string { return b.outcome.root.Locate(a.dir, name) }
}

// commandEnded records what a command's result says of its end, and what its line did.
func (b *Builder) commandEnded(call *call, res *event.Result, answer event.Answer, ended int64) {
	s, c := &b.steps[call.step-1], b.facts.Details[call.step-1].Command
	*c, s.Check = facts.Command{Line: c.Line, Failed: res.Fault == replay.Failed, Touches: res.Touches}, nil
	line, end := b.interpret(call), command.Ending{Output: answer.Output, Cut: res.Cut}
	c.Name = line.Name()
	switch {
	case res.Fault == replay.Refused:
		c.State = facts.Refused
		return
	case res.Job != nil:
		c.State, c.Job, s.Background, end.Output = facts.Background, res.Job.ID, true, nil
	case res.Fault != "" && res.Exit == 0:
		c.State, end.Cut = facts.Broke, true
	case res.ExitUnknown:
		c.State, s.ExitUnknown = facts.Ran, true
	default:
		c.State, c.Exit, s.Exit = facts.Exited, res.Exit, int32(res.Exit)
		end.Exited, end.Exit = true, res.Exit
	}
	if c.State != facts.Background && call.time > 0 && ended > call.time {
		end.Took = time.Duration(ended-call.time) * time.Millisecond
		c.TookMS = max(0, ended-call.began)
	}
	b.noteOutcome(line, end)
	s.Looks = line.OnlyLooks() && !res.Touches && len(res.Files) == 0 && !s.Background
	if call.KeepsDir && call.agent == 0 && end.Exited && end.Exit == 0 && line.Dir != "" {
		// A shell that leaves the project is put back.
		if b.commands.dir = b.locator(line)(line.Dir); project.IsOutside(b.commands.dir) {
			b.commands.dir = ""
		}
	}
	if c.State == facts.Background && s.Check != nil {
		b.commands.inBackground[c.Job] = line
	}
	b.followLog(line, end)
}

// noteUnansweredCommands interprets those that have no result so far. They may have run all the same.
func (b *Builder) noteUnansweredCommands() {
	for _, c := range b.calls.waiting {
		if c.Step == replay.CommandStep && !c.noted && !c.denied {
			c.noted = true
			b.noteOutcome(b.interpret(c), command.Ending{})
		}
	}
}

func (b *Builder) noteOutcome(line awaited, end command.Ending) {
	c := b.facts.Details[line.call.step-1].Command
	c.Outcome = line.Outcome(end, b.locator(line))
	b.noteChecks(line.call.step, c.Checked)
	for i := range c.Deliveries {
		d := &c.Deliveries[i]
		d.Name, d.Ref = b.Shorten(d.Name), b.Shorten(d.Ref)
	}
	for _, w := range c.Writes {
		if b.weight++; w.Text != nil {
			b.weight += len(*w.Text) / bytesPerWeight
		}
	}
}

func (b *Builder) noteChecks(step int, checked command.Checked) {
	b.steps[step-1].Check, b.facts.Details[step-1].Command.Checked = checked.Check, checked
	if checked.Check != nil {
		for i, name := range checked.Check.Failing {
			checked.Check.Failing[i] = b.Shorten(name)
		}
	}
	for i := range checked.Runs {
		r := &checked.Runs[i]
		r.Command = b.Shorten(strings.Clone(r.Command))
		b.weight += len(r.Passing) + len(r.PassingFiles)
	}
}

// noteLaterChecks takes the result that a later step has told.
func (b *Builder) noteLaterChecks(line awaited, checked command.Checked, knownAt int) {
	b.noteChecks(line.call.step, checked)
	b.facts.Details[line.call.step-1].Command.KnownAt = knownAt
}

// jobEnded reads a check that ran in the background by its status alone.
func (b *Builder) jobEnded(j *job, step int) {
	line, isCheck := b.commands.inBackground[j.ID]
	if delete(b.commands.inBackground, j.ID); !isCheck || j.Status == replay.JobStopped {
		return
	}
	end := command.Ending{Exited: true}
	if j.Status == replay.JobFailed {
		end.Exit = 1
	}
	b.noteLaterChecks(line, line.Checked(end, b.locator(line)), step)
}

// followLog reads the check before a command by its log, if this one shows that.
func (b *Builder) followLog(line awaited, end command.Ending) {
	earlier, s := b.commands.logged, &b.steps[line.call.step-1]
	b.commands.logged = nil
	if s.Check == nil && earlier != nil && earlier.call.agent == line.call.agent {
		if checked := earlier.CheckedByLog(line.Line, end, b.locator(*earlier)); checked.Check != nil {
			b.noteLaterChecks(*earlier, checked, line.call.step)
		}
	}
	if s.Check != nil && s.Check.Result == replay.CheckUnknown && s.Fault == "" && !s.Background && line.Log() != "" {
		b.commands.logged = new(line)
	}
}
