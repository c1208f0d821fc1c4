package main

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/term"
	"taskreplay/tracker/internal/text"
)

type checkCommand struct {
	Input
	JSON   bool     `help:"Print the findings as a JSON array."`
	Ignore []string `placeholder:"KIND" enum:"${kinds}" help:"Leave out a kind of finding: ${kinds}. Repeat it, or use commas."`
	FailOn []string `placeholder:"KIND" enum:"${kinds}" help:"Exit 1 on this kind of note too. Repeat it, or use commas."`
}

type finding struct {
	Kind    string       `json:"kind"`
	Level   replay.Level `json:"level"`
	Task    string       `json:"task,omitempty"`
	Step    int          `json:"step"`
	Message string       `json:"message"`
}

func (k *checkCommand) Run(c *console) error {
	opened, err := k.read(c, replayOnly)
	if err != nil {
		return err
	}
	findings := slices.DeleteFunc(slices.Clone(opened.Replay().Findings), func(f replay.Finding) bool { return slices.Contains(k.Ignore, f.Kind) })
	warnings, fails := 0, false
	for _, f := range findings {
		if fails = fails || slices.Contains(k.FailOn, f.Kind); f.Level == replay.Warning {
			warnings++
		}
	}
	if k.JSON {
		err = c.printJSON(entriesOf(findings))
	} else {
		c.printFindings(findings, warnings)
	}
	if err == nil && (warnings > 0 || fails) {
		return errWarnings
	}
	return err
}

func entriesOf(findings []replay.Finding) []finding {
	entries := []finding{}
	for _, f := range findings {
		entries = append(entries, finding{f.Kind, f.Level, f.Task, f.Step, f.Sentence()})
	}
	return entries
}

func (c *console) printFindings(findings []replay.Finding, warnings int) {
	screen := c.screen()
	for _, group := range replay.Group(findings) {
		first, color := group.Findings[0], term.Faint
		if first.Level == replay.Warning {
			color = term.Yellow
		}
		level := screen.Paint(color, fmt.Sprintf("%-7s", first.Level))
		fmt.Fprintf(c.out, "%s  %s %s\n", level, text.Line(group.Line()), screen.Paint(term.Faint, "["+text.Line(first.Kind)+"]"))
	}
	if len(findings) == 0 {
		fmt.Fprintln(c.out, "No findings.")
	} else {
		fmt.Fprintln(c.out, screen.Paint(term.Bold, text.Count(warnings, "warning")+", "+text.Count(len(findings)-warnings, "note")))
	}
}
