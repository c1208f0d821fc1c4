package main

import (
	"fmt"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/term"
	"taskreplay/tracker/internal/text"
)

// Kinds are the flags that say which findings count.
type Kinds struct {
	Ignore []string `placeholder:"KIND" enum:"${kinds}" help:"Leave out a kind of finding: ${kinds}. Repeat it, or use commas."`
	FailOn []string `placeholder:"KIND" enum:"${kinds}" help:"Fail on this kind of note too. Repeat it, or use commas."`
}

type checkCommand struct {
	Input
	JSON bool `help:"Print the findings as a JSON array."`
	Kinds
}

type finding struct {
	Kind    string       `json:"kind"`
	Level   replay.Level `json:"level"`
	Task    string       `json:"task,omitempty"`
	Step    int          `json:"step"`
	Message string       `json:"message"`
}

func (k *checkCommand) Run(c *console) error {
	findings, fails, err := k.find(c)
	if err != nil {
		return err
	} else if k.JSON {
		err = c.printJSON(entriesOf(findings))
	} else {
		c.printFindings(findings)
	}
	if err == nil && fails {
		return errWarnings
	}
	return err
}

// find returns the findings that are not ignored, and reports whether one is a warning or of a kind to fail on.
func (k *checkCommand) find(c *console) (findings []replay.Finding, fails bool, err error) {
	opened, err := k.read(c, replayOnly)
	if err != nil {
		return nil, false, err
	}
	for _, f := range opened.Replay().Findings {
		if !slices.Contains(k.Ignore, f.Kind) {
			findings = append(findings, f)
			fails = fails || f.Level == replay.Warning || slices.Contains(k.FailOn, f.Kind)
		}
	}
	return findings, fails, nil
}

func entriesOf(findings []replay.Finding) []finding {
	entries := []finding{}
	for _, f := range findings {
		entries = append(entries, finding{f.Kind, f.Level, f.Task, f.Step, f.Sentence()})
	}
	return entries
}

func (c *console) printFindings(findings []replay.Finding) {
	screen, warnings := c.screen(), 0
	for _, group := range rules.Group(findings) {
		first, color := group.Findings[0], term.Faint
		if first.Level == replay.Warning {
			color, warnings = term.Yellow, warnings+len(group.Findings)
		}
		level := screen.Paint(color, fmt.Sprintf("%-7s", first.Level))
		kind := screen.Paint(term.Faint, "["+text.Line(first.Kind)+"]")
		fmt.Fprintf(c.out, "%s  %s %s\n", level, text.Line(group.Line()), kind)
	}
	if len(findings) == 0 {
		fmt.Fprintln(c.out, "No findings.")
	} else {
		tally := text.Count(warnings, "warning") + ", " + text.Count(len(findings)-warnings, "note")
		fmt.Fprintln(c.out, screen.Paint(term.Bold, tally))
	}
}
