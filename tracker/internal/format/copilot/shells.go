package copilot

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A command's result ends in a note on its shell. A slow one outlasts its call, and read_bash then gives all of its
// output again, with its status once it has one.

var (
	exitNote    = text.Pattern(`\n?<(?:shellId: \S+ completed|exited) with exit code (-?\d+)>\s*$`)
	runningNote = text.Pattern(`\n?<command (?:with|started in [\w ]+ with) (?:shellId|sessionId): ([^\s>]+)[^>]*>\s*$`)
)

// cutNote returns an output without a note at its end, and what the note's pattern captured.
func cutNote(output string, note func() *regexp.Regexp) (rest, captured string) {
	const longestNote = 600
	start := max(0, len(output)-longestNote)
	if at := note().FindStringSubmatchIndex(output[start:]); at != nil {
		return output[:start+at[0]], output[start+at[2] : start+at[3]]
	}
	return output, ""
}

// completeCommand takes the status from the result, where "success" only says that the command was run.
func (res *result) completeCommand(u *format.Use) {
	output, noted := cutNote(u.Printed, exitNote)
	status := res.ShellExecution.ExitCode
	if code, err := strconv.Atoi(noted); err == nil {
		status = &code
	}
	u.Exited(status)
	u.Printed, noted = cutNote(output, runningNote)
	u.Cut = noted != "" || strings.HasPrefix(u.Printed, "Output too large")
}

// A shell has a command that was still running at its latest result.
type shell struct {
	id     string
	callID string // of its command
	latest result
	at     event.Place // of that
}

// mostShells bounds what is kept of commands that never end.
const mostShells = 256

// shellOf returns the shell that a call reads or stops, if that is known.
func (r *reader) shellOf(u *format.Use) *shell {
	if verb, _, _ := strings.Cut(u.Tool, "_"); len(r.shells) == 0 || verb != "read" && verb != "stop" {
		return nil
	}
	in := inputOf(u.Input)
	return r.shellNamed(cmp.Or(in.ShellID, in.SessionID))
}

func (r *reader) shellNamed(id string) *shell {
	if i := slices.IndexFunc(r.shells, func(s *shell) bool { return s.id == id }); i >= 0 {
		return r.shells[i]
	}
	return nil
}

// followShell takes a result, and reports whether it is about a command that outlasts its call.
func (r *reader) followShell(u *format.Use, d *data) bool {
	_, running := cutNote(d.Result.Content, runningNote)
	if u.Step == replay.CommandStep && len(r.shells) > 0 {
		// What a shell tells from here on is of its new command.
		if reused := r.shellNamed(cmp.Or(running, inputOf(u.Input).ShellID)); reused != nil {
			r.settle(reused)
		}
	}
	switch s := r.shellOf(u); {
	case s == nil && u.Step == replay.CommandStep && running != "":
		r.shells = append(r.shells[max(0, len(r.shells)-mostShells):], &shell{running, u.ID, d.result, r.At})
	case s == nil:
		return false
	case !d.Success:
	case strings.HasPrefix(u.Tool, "stop"):
		r.settle(s)
	default:
		if s.latest, s.at = d.result, r.At; running == "" {
			r.settle(s)
		}
	}
	return true
}

// settle answers a shell's command with the latest that is known of it.
func (r *reader) settle(s *shell) {
	r.shells = slices.DeleteFunc(r.shells, func(other *shell) bool { return other == s })
	current := r.At
	r.At = s.at
	r.answerWith(s.callID, &s.latest)
	r.At = current
}

// abandonShells ends the commands that outlasted the session.
func (r *reader) abandonShells() {
	for len(r.shells) > 0 {
		r.settle(r.shells[0])
	}
}
