package main

import (
	"time"

	"taskreplay/tracker/internal/library"
)

type statsCommand struct {
	Filters
	JSON bool `help:"Print a JSON object."`
}

func (s *statsCommand) Run(c *console) error {
	table, others, err := s.read(c, library.Wants{Claims: true})
	switch {
	case err != nil:
		return err
	case s.JSON:
		return c.printJSON(table.Stats(time.Local))
	case len(table.Runs) == 0:
		c.printLines(c.screen().Runs(nil, others))
	default:
		c.printLines(c.screen().Stats(table.Stats(time.Local)))
	}
	return nil
}
