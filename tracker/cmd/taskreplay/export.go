package main

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

type exportCommand struct {
	Input
	Format   *string  `enum:"html,md,svg,json,link" placeholder:"FORMAT" help:"html, md, svg, json or link. The default is the extension of --output, or html."`
	Detail   *string  `enum:"tasks,activity,full" placeholder:"DETAIL" help:"tasks (the list, findings and outcome), activity (plus step titles, commands and diffs) or full (plus prose and outputs). The default is activity, or tasks for a link."`
	Output   string   `short:"o" placeholder:"FILE" help:"Write to this file, not to standard output."`
	Redact   []string `placeholder:"TEXT" sep:"none" help:"Hide this text too, in any letter case. Repeat it for more."`
	NoRedact bool     `help:"Do not hide tokens, passwords, e-mail addresses and home directory names."`
	Quote    bool     `help:"Quote the request, the final reply, claims, loose ends, your refusals and answers, and the names of failing tests at any detail. Without it, activity still has the first line of each prompt and reply."`
	BaseURL  string   `name:"base-url" placeholder:"URL" help:"Where the page is hosted. A link needs it."`
	At       *int     `placeholder:"STEP" help:"Open at this step, not at the end."`
	Task     string   `placeholder:"KEY" help:"Open with this task selected."`
}

var errNoViewer = errors.New("this build has no viewer in it; build the command with ./build.sh")

func (e *exportCommand) Run(c *console) error {
	o := share.Options{Format: "html", Viewer: viewer, BaseURL: e.BaseURL}
	o.NoRedact, o.Words, o.Quote = e.NoRedact, e.Redact, e.Quote
	extension := strings.ToLower(filepath.Ext(e.Output))
	if slices.Contains([]string{".md", ".svg", ".json"}, extension) {
		o.Format = extension[1:]
	}
	replay.Patch(&o.Format, e.Format)
	replay.Patch((*string)(&o.Detail), e.Detail)
	switch {
	case o.Format == "html" && viewer == "":
		return errNoViewer
	case o.Format == "link" && o.BaseURL == "":
		return errors.New("a link needs --base-url, the address of a hosted copy of index.html")
	}
	opened, err := e.read(c, forExport)
	if err != nil {
		return err
	}
	if err := e.checkOutput(c, e.Output); err != nil {
		return err
	}
	if o.View, err = e.view(opened.Replay()); err != nil {
		return err
	}
	export, err := share.Of(opened).Make(o)
	if err != nil {
		return err
	}
	if o.Format == "link" {
		export.Content = append(export.Content, '\n')
	}
	if cmp.Or(e.Output, "-") == "-" {
		c.out.Write(export.Content)
	} else if err := replaceFile(e.Output, export.Content); err != nil {
		return withoutOperation(err)
	}
	for _, warning := range export.Warnings {
		c.say("%s", warning)
	}
	c.say("%s", redactions(export.Hidden, e.NoRedact))
	return nil
}

func (e *exportCommand) view(r *replay.Replay) (*replay.View, error) {
	if e.At == nil && e.Task == "" {
		return nil, nil
	}
	view := &replay.View{Step: len(r.Steps), Task: e.Task}
	replay.Patch(&view.Step, e.At)
	if e.Task != "" && !slices.ContainsFunc(r.Tasks, func(t replay.Task) bool { return t.Key == e.Task }) {
		return nil, fmt.Errorf("the run has no task %s", e.Task)
	}
	return view, checkStep(r, "--at", view.Step)
}

func redactions(hidden []redact.Hidden, noRedact bool) string {
	total, counts := 0, map[string]int{}
	for _, h := range hidden {
		total += h.Count
		counts[h.Kind] += h.Count
	}
	var kinds []string
	for _, kind := range slices.Sorted(maps.Keys(counts)) {
		kinds = append(kinds, fmt.Sprintf("%s %d", kind, counts[kind]))
	}
	report := "redacted " + text.Count(total, "item")
	if total > 0 {
		report += " (" + strings.Join(kinds, ", ") + ")"
	}
	if noRedact {
		return report + "; with --no-redact, any secrets are still in the export"
	}
	return report + "; patterns cannot catch everything, so look before you share"
}
