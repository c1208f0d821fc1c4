package main

import (
	"fmt"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/summary"
)

type summaryCommand struct {
	Input
	JSON bool `help:"Print the outcome, the findings and the summary's lines as a JSON object."`
}

func (s *summaryCommand) Run(c *console) error {
	opened, err := s.read(c, withCounts)
	if err != nil {
		return err
	}
	r := opened.Replay()
	if s.JSON {
		return c.printJSON(struct {
			*replay.Outcome
			Findings []finding            `json:"findings"`
			Lines    []replay.SummaryLine `json:"lines"`
		}{&r.Outcome, entriesOf(r.Findings), summary.Of(r)})
	}
	for _, line := range c.screen().Summary(summary.Of(r)) {
		fmt.Fprintln(c.out, line)
	}
	return nil
}
