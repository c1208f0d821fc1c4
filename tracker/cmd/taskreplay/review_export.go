package main

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"taskreplay/tracker/internal/blame"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/repository"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

// ReviewExport is the flags with which a review is exported or opened.
type ReviewExport struct {
	Open          bool     `help:"Show the review in the browser, unredacted and with whole sessions."`
	Output        string   `short:"o" placeholder:"FILE" help:"Export to this file."`
	Format        *string  `enum:"html,md,json,agent-trace" placeholder:"FORMAT" help:"Export as html, md, json or agent-trace. The default is the extension of --output, or html."`
	Detail        *string  `enum:"tasks,activity,full" placeholder:"DETAIL" help:"How much of the sessions an export holds: tasks, activity (the default) or full."`
	WholeSessions bool     `help:"Export all of each session, and not only the prompts that wrote a line."`
	Quote         bool     `help:"Export the prompts that wrote a line, the words before each edit, claims and loose ends in full. Without it, activity has the first line of each prompt and reply."`
	Redact        []string `placeholder:"TEXT" sep:"none" help:"Hide this text too, in any letter case. Repeat it for more."`
	NoRedact      bool     `help:"Do not hide tokens, passwords, e-mail addresses and home directory names."`
}

// options returns those of the export that the flags ask for, or nil if the review is only printed.
func (e *ReviewExport) options(asJSON bool) (*share.Options, error) {
	o := &share.Options{
		Format: "html", NoRedact: e.NoRedact, Words: e.Redact, Quote: e.Quote, WholeSessions: e.WholeSessions,
		Viewer: viewer, Version: version,
	}
	if extension := strings.ToLower(filepath.Ext(e.Output)); asJSON {
		o.Format = "json"
	} else if extension == ".md" || extension == ".json" {
		o.Format = extension[1:]
	}
	replay.Patch(&o.Format, e.Format)
	replay.Patch((*string)(&o.Detail), e.Detail)
	placed := e.Output != "" || e.Format != nil
	adjusted := e.Detail != nil || e.WholeSessions || e.Quote || e.Redact != nil || e.NoRedact
	switch {
	case e.Open && (placed || adjusted || asJSON):
		return nil, errors.New("--open shows everything, unredacted, and takes neither --json nor an export's flags")
	case e.Open:
		o.Detail, o.NoRedact, o.WholeSessions = replay.DetailFull, true, true
	case asJSON && o.Format != "json":
		return nil, errors.New("give either --json or --format")
	case adjusted && !placed:
		return nil, errors.New("--detail, --whole-sessions, --quote, --redact and --no-redact are for an export; " +
			"add -o FILE or --format")
	case !placed:
		return nil, nil
	}
	if o.Format == "html" && viewer == "" {
		return nil, errNoViewer
	}
	return o, nil
}

// export writes or opens a review, and says what it holds.
func (r *reviewCommand) export(c *console, result *blame.Result, o share.Options) error {
	if err := r.checkOutput(c, result); err != nil {
		return err
	}
	export, err := share.OfReview(result.Review, result.Runs).Make(o)
	if err != nil {
		return err
	} else if r.Open {
		return c.showPage(export.Content)
	}
	if cmp.Or(r.Output, "-") == "-" {
		c.out.Write(export.Content)
	} else if err := replaceFile(r.Output, export.Content); err != nil {
		return withoutOperation(err)
	}
	if export.Preview != "" {
		sessions := strings.ReplaceAll(strings.TrimSpace(text.Clean(export.Preview)), "\n", "\n  ")
		c.say("the export is made from:\n  %s", sessions)
	}
	for _, warning := range export.Warnings {
		c.say("%s", warning)
	}
	c.say("%s", redactions(export.Hidden, r.NoRedact))
	return nil
}

// checkOutput refuses the name of the patch, of any transcript, and of a file that the change is read from.
func (r *reviewCommand) checkOutput(c *console, result *blame.Result) error {
	var in Input
	for _, name := range slices.Concat([]string{r.Patch, r.Range}, sessionFiles(result)) {
		var file library.File
		if file.Name = name; name == "-" {
			file.Name = stdinName
		}
		in.found = append(in.found, file)
	}
	if err := in.checkOutput(c, r.Output); err != nil {
		return err
	}
	to, err := os.Stat(r.Output)
	if err != nil {
		return nil
	}
	repo, err := repository.Open(".")
	if err != nil {
		return nil
	}
	for _, f := range result.Review.Files {
		// An earlier export is an untracked file too, but no session wrote it.
		from, _ := os.Stat(filepath.Join(repo.Top(), f.Path))
		if os.SameFile(from, to) && (!f.Untracked || len(f.Origins) > 0) {
			return fmt.Errorf("%s is a file of the change; choose another name for the export", r.Output)
		}
	}
	return nil
}

func sessionFiles(result *blame.Result) (names []string) {
	for _, opened := range result.Runs {
		names = append(names, opened.Replay().Files...)
	}
	return names
}
