package check

import (
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/shell"
	"time"
)

// An Ending is what the transcript has of how a command line ended.
type Ending struct {
	// Exited is set if Exit is the line's status.
	Exited bool
	Exit   int
	// Output is called at most once. It is nil if the transcript has none.
	Output func() string
	// Cut is set if the output's end is missing, or the command was stopped before it.
	Cut bool
	// Took is the time from the call to its result, or 0. It tells of a timeout whose status a pipe has lost.
	Took time.Duration
}

// statuses are what is known of each command's own exit status.
type statuses struct {
	succeeded map[*shell.Command]bool
	// failures are groups of commands, of which one failed.
	failures [][]*shell.Command
}

// learn takes an exit status. Those that a shell gives for a program that is missing, timed out or killed say nothing of a check.
func (s *statuses) learn(of shell.Status, exit int) {
	switch {
	case exit == 0:
		for _, c := range of.Succeeded {
			s.succeeded[c] = true
		}
	case !slices.Contains([]int{124, 126, 127, 130, 137, 141, 143}, exit):
		s.failures = append(s.failures, slices.DeleteFunc(slices.Clone(of.Suspects), func(c *shell.Command) bool { return !c.CanFail() }))
	}
}

// statusesOf reads the line's status and what its own echoes tell. It returns the output without those.
func statusesOf(line *shell.Line, end Ending, output string) (statuses, string) {
	s := statuses{succeeded: map[*shell.Command]bool{}}
	if end.Exited {
		s.learn(line.Status, end.Exit)
	}
	output = "\n" + output + "\n"
	for _, c := range slices.Backward(line.Commands) {
		said, _ := c.Prints()
		if said = strings.TrimSpace(said); said == "" || c.Into != nil || c.Captured || c.Stdout() != "" || c.Program() == "tee" || len(said) > longestSign {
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

// lastEcho finds the last line that an echo can have printed, and the status in it.
func lastEcho(output, said string) (start, stop int, status string) {
	before, after, reports := strings.Cut(said, shell.StatusMark)
	for stop = len(output) - 1; stop > 0; stop = start {
		start = strings.LastIndexByte(output[:stop], '\n')
		rest, found := strings.CutPrefix(strings.TrimSpace(output[start:stop]), before)
		if status, _ = strings.CutSuffix(rest, after); found && (!reports && rest == "" || reports && status != "" && strings.Trim(status, "0123456789") == "") {
			return start, stop, status
		}
	}
	return -1, -1, ""
}
