package main

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

type logCommand struct{ Input }

func (l *logCommand) Run(c *console) error {
	opened, err := l.read(c, replayOnly)
	if err != nil {
		return err
	}
	r := opened.Replay()
	changes := r.Changes()
	for i := range r.Steps {
		if s := &r.Steps[i]; s.Kind == replay.TaskStep && s.Fault == replay.Refused {
			changes = append(changes, refusal(i+1, s))
		}
	}
	slices.SortStableFunc(changes, func(a, b replay.Change) int { return a.Step - b.Step })
	for _, change := range changes {
		c.printChange(change)
	}
	return nil
}

func refusal(step int, s *replay.Step) replay.Change {
	change := replay.Change{Step: step, Words: s.Title}
	if s.Task != "" {
		change.Words += " (#" + replay.IDOf(s.Task) + ")"
	}
	return change
}

func (c *console) printChange(change replay.Change) {
	if change.List != "" {
		change.Words += " (a subagent's own list)"
	}
	fmt.Fprintf(c.out, "step %-4d %s\n", change.Step, text.Line(change.Words))
}
