package main

import (
	"bytes"
	"errors"
	"fmt"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/term"
	"taskreplay/tracker/internal/text"
)

type tasksCommand struct {
	Input
	At     *int `placeholder:"STEP" xor:"moment" help:"Show the list after this step. Steps count from 1, and log prints them."`
	JSON   bool `help:"Print every task so far as a JSON array."`
	Follow bool `short:"f" xor:"moment" help:"Keep reading one growing file, or standard input, and show each change."`
}

func (t *tasksCommand) Run(c *console) error {
	if t.Follow {
		if err := t.resolve(c); err != nil {
			return err
		} else if len(t.Files) > 1 {
			return errors.New("--follow takes one file")
		} else if isStored(t.Files[0]) {
			return errors.New("--follow cannot watch a session in a database; pipe the agent's stream into it instead")
		}
		return follow(c, t.Files[0], t.JSON, t.Alone)
	}
	needs := withCounts
	if t.JSON {
		needs = replayOnly
	}
	opened, err := t.read(c, needs)
	if err != nil {
		return err
	}
	r := opened.Replay()
	c.explainNoTasks(r.Notices)
	step := len(r.Steps)
	replay.Patch(&step, t.At)
	if err := checkStep(r, "--at", step); err != nil {
		return err
	}
	if t.JSON {
		return c.printJSON(replay.WithIDs(r.StatesAt(step)))
	}
	c.printList(listAt(r, step))
	return nil
}

func checkStep(r *replay.Replay, flag string, step int) error {
	if step < 0 || step > len(r.Steps) {
		return fmt.Errorf("%s %d is outside the run, which has %s", flag, step, text.Count(len(r.Steps), "step"))
	}
	return nil
}

func (c *console) printJSON(value any) error {
	data, err := text.JSON(value)
	if err != nil {
		return err
	}
	var indented bytes.Buffer
	err = json.Indent(&indented, data, "", "  ")
	fmt.Fprintf(c.out, "%s\n", &indented)
	return err
}

func (c *console) printList(list *term.List) {
	for _, line := range (term.Screen{Color: c.screen().Color}).Lines(list) {
		fmt.Fprintln(c.out, line)
	}
}

func listAt(r *replay.Replay, step int) *term.List {
	list := &term.List{Groups: r.ListAt(step), Jobs: r.JobsAt(step), Facts: r.Outcome.FactsBesideList()}
	if step < len(r.Steps) {
		list.Facts = []string{fmt.Sprintf("step %d of %d", step, len(r.Steps))}
	}
	return list
}

// explainNoTasks says why there is no list, if there is none. Only the commands that print the list do so.
func (c *console) explainNoTasks(notices []replay.Notice) {
	for _, n := range notices {
		if n.Kind == replay.NoTasksNotice {
			c.say("%s", text.Line(n.Message))
		}
	}
}
