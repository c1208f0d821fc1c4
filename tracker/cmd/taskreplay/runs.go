package main

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/text"
	"time"

	xterm "golang.org/x/term"
)

type runsCommand struct {
	Folders   []string `arg:"" optional:"" name:"folder" help:"Where to look. The default is where Claude Code, Codex and Gemini CLI save their sessions."`
	JSON      bool     `xor:"form" help:"Print a JSON array."`
	CSV       bool     `xor:"form" name:"csv" help:"Print CSV."`
	Search    string   `placeholder:"TEXT" help:"Keep the runs with this text in their title, project, agent or path."`
	Project   string   `placeholder:"TEXT" help:"Keep the runs with this text in their project's folder."`
	Since     period   `placeholder:"WHEN" help:"Keep the runs that were active then or later, as in 2026-03-01, yesterday or 12h."`
	Until     period   `placeholder:"WHEN" help:"Keep the runs that began then or earlier."`
	NeedsLook bool     `help:"Keep the runs with a warning, untested code, a changed test, a claim that is not backed, or damage."`
}

// A period is a whole day in local time, or a moment.
type period struct{ start, end time.Time }

func (p *period) UnmarshalText(words []byte) error {
	daysAgo := slices.Index([]string{"today", "yesterday"}, string(words))
	if daysAgo >= 0 {
		words = time.Now().AddDate(0, 0, -daysAgo).AppendFormat(nil, time.DateOnly)
	}
	if day, err := time.ParseInLocation(time.DateOnly, string(words), time.Local); err == nil {
		*p = period{day, day.AddDate(0, 0, 1)}
	} else if moment, err := time.ParseInLocation("2006-01-02 15:04", string(words), time.Local); err == nil {
		*p = period{moment, moment.Add(time.Minute)}
	} else if ago, err := time.ParseDuration(string(words)); err == nil {
		*p = period{time.Now().Add(-ago), time.Now().Add(-ago)}
	} else {
		return fmt.Errorf(`%q is not a time such as 2026-03-01, "2026-03-01 22:00", yesterday or 12h`, words)
	}
	return nil
}

func (r *runsCommand) Run(c *console) (err error) {
	if r.Folders == nil {
		if r.Folders, err = homes(); err != nil {
			return err
		}
	}
	s, clusters, err := c.shelve(r.Folders)
	if err != nil {
		return err
	}
	rows, others := []*library.Row{}, 0
	for _, found := range s.findAll(clusters, c.progress(len(clusters))) {
		if found.Row == nil {
			c.say("%s", text.Line(found.Problem))
		} else if r.keeps(found.Row) {
			rows = append(rows, found.Row)
		} else {
			others++
		}
	}
	slices.SortFunc(rows, func(a, b *library.Row) int {
		return cmp.Or(cmp.Compare(b.Last, a.Last), strings.Compare(a.Path, b.Path))
	})
	switch {
	case r.JSON:
		return c.printJSON(rows)
	case r.CSV:
		return writeCSV(c.out, rows)
	}
	for _, line := range c.screen().Runs(rows, others) {
		fmt.Fprintln(c.out, line)
	}
	return nil
}

// progress returns a function that shows, on a terminal, how much has been read.
func (c *console) progress(total int) func(done int) {
	file, isFile := c.errOut.(*os.File)
	if !isFile || !xterm.IsTerminal(int(file.Fd())) {
		return func(int) {}
	}
	return func(done int) {
		if done == total {
			fmt.Fprint(file, "\r\x1b[K")
		} else if done%10 == 0 {
			fmt.Fprintf(file, "\rRead %s of %s", text.Number(done), text.Number(total))
		}
	}
}

func (r *runsCommand) keeps(row *library.Row) bool {
	has := func(part string, fields ...string) bool {
		return strings.Contains(strings.ToLower(strings.Join(fields, "\n")), strings.ToLower(part))
	}
	return has(r.Search, row.Title, row.Project, row.Producer, row.Path) && has(r.Project, row.Project) && (row.NeedsLook || !r.NeedsLook) &&
		row.Last >= r.Since.start.UnixMilli() && (r.Until.start.IsZero() || cmp.Or(row.Start, row.Last) < r.Until.end.UnixMilli())
}

func writeCSV(out io.Writer, rows []*library.Row) error {
	table := [][]string{strings.Fields("path producer project title start activeMs ending done total tests files warnings costUsd")}
	for _, r := range rows {
		start, cost := "", ""
		if r.Start > 0 {
			start = time.UnixMilli(r.Start).UTC().Format(time.RFC3339)
		}
		if r.CostUSD > 0 {
			cost = strconv.FormatFloat(r.CostUSD, 'f', -1, 64)
		}
		var cells []string
		for _, value := range []any{r.Path, r.Producer, r.Project, r.Title, start, r.ActiveMS, r.Ending, r.Done, r.Total, r.Tests, r.Files, r.Warnings, cost} {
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
