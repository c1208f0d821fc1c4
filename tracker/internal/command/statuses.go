package command

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
)

// statuses are what is known of each command's own exit status.
type statuses struct {
	succeeded map[*shell.Command]bool
	// failures are groups of commands, of which one failed.
	failures [][]*shell.Command
}

// notTheProgramsOwn are the statuses that a shell gives for a program that is missing, timed out or killed.
var notTheProgramsOwn = []int{124, 126, 127, 130, 137, 141, 143, 9009}

// learn takes an exit status.
func (s *statuses) learn(of shell.Status, exit int) {
	switch {
	case exit == 0:
		for _, c := range of.Succeeded {
			s.succeeded[c] = true
		}
	case !slices.Contains(notTheProgramsOwn, exit):
		reliable := func(c *shell.Command) bool { return !c.CanFail() }
		s.failures = append(s.failures, slices.DeleteFunc(slices.Clone(of.Suspects), reliable))
	}
}

// statusesOf reads the line's status and what its own echoes tell. It returns the output without those.
func statusesOf(line *shell.Line, end *Ending) (statuses, string) {
	s := statuses{succeeded: map[*shell.Command]bool{}}
	if end.Exited {
		s.learn(line.Status, end.Exit)
	}
	output := "\n" + end.output() + "\n"
	for _, c := range slices.Backward(line.Commands) {
		said, _ := c.Prints()
		said = strings.TrimSpace(said)
		shown := c.Into == nil && !c.Captured && c.Stdout() == "" && c.Program() != "tee"
		if !shown || said == "" || len(said) > runners.LongestLine {
			continue
		}
		start, stop, status := lastEcho(output, said)
		if start < 0 {
			continue
		}
		// A runner can print the same words, so only an echo at the very end proves that it ran.
		if strings.TrimSpace(output[stop:]) == "" {
			s.learn(shell.Status{Succeeded: c.Needs}, 0)
			if c.Unless != nil {
				s.learn(shell.Status{Suspects: c.Unless}, 1)
			}
		}
		if exit, err := strconv.Atoi(status); err == nil {
			s.learn(c.Reports, exit)
		}
		output = output[:start] + output[stop:]
	}
	return s, output
}

// truths are the values of PowerShell's $?, as statuses.
var truths = map[string]string{"True": "0", "False": "1"}

// lastEcho finds the last line that an echo can have printed, and the status in it.
func lastEcho(output, said string) (start, stop int, status string) {
	before, after, reports := strings.Cut(said, shell.StatusMark)
	for stop = len(output) - 1; stop > 0; stop = start {
		start = strings.LastIndexByte(output[:stop], '\n')
		rest, found := strings.CutPrefix(strings.TrimSpace(output[start:stop]), before)
		status, _ = strings.CutSuffix(rest, after)
		status = cmp.Or(truths[status], status)
		isStatus := status != "" && strings.Trim(status, "0123456789") == ""
		if found && (reports && isStatus || !reports && rest == "") {
			return start, stop, status
		}
	}
	return -1, -1, ""
}
