package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"taskreplay/tracker/internal/compare"
)

type compareCommand struct {
	First  string `arg:"" name:"a" help:"A transcript, or a folder that holds one run."`
	Second string `arg:"" name:"b" optional:"" help:"Another."`
	Last   bool   `help:"Take the newest run of the project in the current folder as B."`
	JSON   bool   `help:"Print the comparison as a JSON object."`
}

func (k *compareCommand) Run(c *console) error {
	if k.Last == (k.Second != "") {
		return errors.New("compare takes two runs: A and B, or A and --last")
	}
	var runs [2]compare.Run
	for i, name := range []string{k.First, k.Second} {
		in := Input{Last: name == ""}
		if name != "" {
			in.Files = withItsFolder(name)
		}
		opened, err := in.read(c, withBodies)
		if err != nil {
			return err
		}
		runs[i] = opened
	}
	comparison, err := compare.Of(runs[0], runs[1])
	if err != nil {
		return err
	} else if k.JSON {
		return c.printJSON(comparison)
	}
	for _, line := range c.screen().Comparison(comparison) {
		fmt.Fprintln(c.out, line)
	}
	return nil
}

// withItsFolder returns a transcript and, since there is no room to name it, the folder of its subagents.
func withItsFolder(name string) []string {
	stem, _, _ := strings.Cut(filepath.Base(name), ".")
	for _, ending := range []string{"", ".subagents", "-subagents"} {
		folder := filepath.Join(filepath.Dir(name), stem+ending)
		if entries, _ := os.ReadDir(folder); len(entries) > 0 && stem != "" && folder != filepath.Clean(name) {
			return []string{name, folder}
		}
	}
	return []string{name}
}
