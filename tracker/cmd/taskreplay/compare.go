package main

import (
	"errors"
	"fmt"
	"taskreplay/tracker/internal/compare"
)

type compareCommand struct {
	First  string `arg:"" name:"a" help:"A transcript, or a folder that holds one run."`
	Second string `arg:"" name:"b" optional:"" help:"Another."`
	Last   bool   `help:"Take the newest run of the project in the current folder as B."`
	Alone  bool   `help:"Read only A and B, without the subagents and others that belong with them."`
	JSON   bool   `help:"Print the comparison as a JSON object."`
}

func (k *compareCommand) Run(c *console) error {
	if k.Last == (k.Second != "") {
		return errors.New("compare takes two runs: A and B, or A and --last")
	}
	var runs [2]compare.Run
	var names [2]string
	for i, name := range []string{k.First, k.Second} {
		in := Input{Last: name == "", Alone: k.Alone}
		if name != "" {
			in.Files = []string{name}
		}
		opened, err := in.read(c, withBodies)
		if err != nil {
			return err
		}
		runs[i], names[i] = opened, in.Files[0]
	}
	comparison, err := compare.Of(runs[0], runs[1])
	if err != nil {
		return err
	} else if k.JSON {
		return c.printJSON(comparison)
	}
	for _, line := range c.screen().Comparison(comparison, names) {
		fmt.Fprintln(c.out, line)
	}
	return nil
}
