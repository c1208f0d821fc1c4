package codex

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// A slow command outlasts its call. It gets a session id, and the rest of its output answers calls of write_stdin.

// A command is one that has been called, and has no result yet.
type command struct {
	use     *format.Use
	session string
	printed string // the end of its output so far
	// mayHaveEnded is set if a script polled it, and printed its output without its status.
	mayHaveEnded bool
	inScript     *scriptRun
}

// These bound what is kept of commands that never end.
const maxOpen, maxPrinted = 256, 256 << 10

func (r *reader) start(u *format.Use) *command {
	u.PowerShell = u.PowerShell || r.powerShell && argumentsOf(u).Shell == "" && u.Tool != "shell"
	r.Called(u)
	c := &command{use: u}
	r.open = append(r.open[max(0, len(r.open)-maxOpen):], c)
	return c
}

func (r *reader) findOpen(matches func(*command) bool) *command {
	if i := slices.IndexFunc(r.open, matches); i >= 0 {
		return r.open[i]
	}
	return nil
}

func (r *reader) openCommand(id string) *command {
	return r.findOpen(func(c *command) bool { return c.use.ID == id })
}

func (r *reader) running(session string) *command {
	return r.findOpen(func(c *command) bool { return session != "" && c.session == session })
}

func (r *reader) close(id string) {
	r.open = slices.DeleteFunc(r.open, func(c *command) bool { return c.use.ID == id })
}

// progress takes a command's result, or more of its output.
func (r *reader) progress(c *command, o outcome) {
	if o.isRunning() {
		c.session, c.printed, c.mayHaveEnded = o.session, c.printed+o.output, false
		c.printed = c.printed[max(0, len(c.printed)-maxPrinted):]
		r.Key = 0
		r.Send(event.Printed, func(e *event.Event) { e.CallID = c.use.ID })
		return
	}
	o.output = c.printed + o.output
	r.close(c.use.ID)
	r.Answered(c.use.ID, func(*event.Call) *format.Use { return o.complete(c.use) })
}

// settlePolled ends the commands whose output is all that will be known of them.
func (r *reader) settlePolled() {
	for _, c := range slices.Clone(r.open) {
		if c.mayHaveEnded {
			r.progress(c, outcome{ran: true})
		}
	}
}

// A poll is a call of write_stdin for a command that is known. It has a step only if it types something.
type poll struct {
	command *command
	typed   string
}

var (
	bareShell = text.Pattern(`^(?:\S*/)?(?:sh|bash|zsh|pwsh|powershell|cmd)(?:\.exe)?(?: +-\S+)*$`)
	word      = text.Pattern(`[A-Za-z]{2}`)
)

// typesCommand reports whether some keys give a command to a shell that was left open.
func (c *command) typesCommand(keys string) bool {
	return bareShell().MatchString(c.use.Title) && word().MatchString(keys) && strings.TrimSpace(keys) != "exit"
}

func (r *reader) poll(callID string, u *format.Use, in *arguments) {
	c := r.running(rawjson.String(in.Session))
	if c != nil {
		r.polls[callID], u.Strange = poll{c, in.Chars}, c.typesCommand(in.Chars)
	}
	if c == nil || in.Chars != "" {
		r.Called(u)
	}
}

// pollOutput reads an output, and reports whether it is a poll's.
func (r *reader) pollOutput(p *payload) bool {
	asked, isPoll := r.polls[p.CallID]
	if !isPoll {
		return false
	}
	delete(r.polls, p.CallID)
	o := p.outcome()
	r.polled(asked.command, o, asked.typed)
	if asked.typed != "" {
		r.Answered(r.ownID(p.CallID), func(c *event.Call) *format.Use { return o.complete(recall(c)) })
	}
	return true
}

// polled takes what a poll told of a command. A poll that went wrong tells nothing.
func (r *reader) polled(c *command, o outcome, typed string) {
	if !o.ran || !slices.Contains(r.open, c) {
		return
	}
	if o.exit != nil && *o.exit != 0 && strings.Contains(typed, "\x03") {
		o.exit = new(-1) // the agent stopped it with Ctrl-C
	}
	hasNoStatus := o.exit == nil && o.session == ""
	o.session = cmp.Or(o.session, c.session)
	r.progress(c, o)
	c.mayHaveEnded = hasNoStatus
}
