package main

import (
	"encoding/csv"
	"fmt"
	"io"
	"strconv"
	"strings"
	"time"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/text"
)

type runsCommand struct {
	Filters
	JSON bool `xor:"form" help:"Print a JSON array."`
	CSV  bool `xor:"form" name:"csv" help:"Print CSV."`
}

func (r *runsCommand) Run(c *console) error {
	table, others, err := r.read(c, library.Wants{})
	switch {
	case err != nil:
		return err
	case r.JSON:
		return c.printJSON(table.Rows())
	case r.CSV:
		return writeCSV(c.out, table.Rows())
	}
	c.printLines(c.screen().Runs(table.Rows(), others))
	return nil
}

func writeCSV(out io.Writer, rows []*library.Row) error {
	const columns = "path producer project title start activeMs ending done total tests files warnings " +
		"costUsd estimatedUsd"
	dollars := func(usd float64) string {
		if usd == 0 {
			return ""
		}
		return strconv.FormatFloat(usd, 'f', -1, 64)
	}
	table := [][]string{strings.Fields(columns)}
	for _, r := range rows {
		start := ""
		if r.Start > 0 {
			start = time.UnixMilli(r.Start).UTC().Format(time.RFC3339)
		}
		var cells []string
		for _, value := range []any{
			r.Path, r.Producer, r.Project, r.Title, start, r.ActiveMS, r.Ending, r.Done, r.Total, r.Tests, r.Files,
			r.Warnings, dollars(r.CostUSD), dollars(r.EstimatedUSD),
		} {
			cell := text.Line(fmt.Sprint(value))
			// A spreadsheet would take these for the start of a formula.
			if strings.IndexAny(cell, "=+-@＝＋－＠") == 0 {
				cell = "'" + cell
			}
			cells = append(cells, cell)
		}
		table = append(table, cells)
	}
	return csv.NewWriter(out).WriteAll(table)
}
