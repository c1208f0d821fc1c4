package main

import (
	"errors"
	"fmt"
	"slices"

	"taskreplay/tracker/internal/blame"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/repository"
	"taskreplay/tracker/internal/run"
)

// Sessions is the flag of the commands that look for the sessions behind some lines.
type Sessions struct {
	Folders []string `name:"sessions" placeholder:"FOLDER" sep:"none" help:"Where to look for sessions. Repeat it for more. The default is where the agents save them."`
}

type reviewCommand struct {
	Range string `arg:"" optional:"" help:"A range such as main..feature, or a commit. The default is the current branch with its uncommitted work."`
	Patch string `placeholder:"FILE" help:"Review a diff or a mailbox, or - for standard input."`
	Sessions
	JSON   bool     `help:"Print the review as JSON."`
	FailOn []string `placeholder:"KIND" enum:"untested,failing,tests-failing,check-failing,test-changed,false-claim,no-session" help:"Exit 1 on: untested (code after the last passing tests or from no session, and failing checks), failing, tests-failing, check-failing, test-changed, false-claim or no-session. Repeat it, or use commas."`
	ReviewExport
}

func (r *reviewCommand) Run(c *console) error {
	export, err := r.options(r.JSON)
	if err != nil {
		return err
	}
	change, err := r.change(c)
	if err != nil {
		return err
	}
	result, err := r.find(c, change, run.Options{NewStore: c.newStore, Whole: export != nil})
	if err != nil {
		return err
	}
	if export != nil {
		err = r.export(c, result, *export)
	} else if r.JSON {
		err = c.printJSON(result.Review)
	} else {
		c.printLines(c.screen().Review(result.Review))
	}
	if err == nil && slices.ContainsFunc(r.FailOn, result.Review.Has) {
		return errWarnings
	}
	return err
}

func (r *reviewCommand) change(c *console) (*patch.Change, error) {
	if r.Patch != "" && r.Range != "" {
		return nil, errors.New("give either a range or --patch")
	} else if r.Patch != "" {
		return c.readPatch(r.Patch)
	} else if patch.IsNamed(r.Range) || r.Range == "-" {
		return c.readPatch(r.Range)
	}
	repo, err := repository.Open(".")
	if err != nil {
		return nil, fmt.Errorf("%w; to review a patch, use --patch", err)
	}
	return repo.Change(r.Range)
}

func (c *console) readPatch(name string) (*patch.Change, error) {
	files, err := c.find(name)
	if err != nil {
		return nil, withoutOperation(err)
	} else if len(files) != 1 || files[0].InFolder {
		return nil, fmt.Errorf("%s is a folder, not a patch", name)
	}
	return blame.ReadPatch(files[0].File)
}

// find traces a change to the sessions in the folders. That there are none is an answer, and no error.
func (s *Sessions) find(c *console, change *patch.Change, options run.Options) (_ *blame.Result, err error) {
	if s.Folders == nil {
		if s.Folders, err = homes(); err != nil {
			c.say("%s; name their folder with --sessions", err)
		}
	}
	shelf, err := library.Shelve(s.Folders, c.storedSessions, c.sayProblem)
	if err != nil {
		return nil, withoutOperation(err)
	}
	return blame.Of(change, shelf, blame.Options{
		Run: options, Disk: &c.disk, Progress: c.progress(), Problem: c.sayProblem,
	})
}

func (c *console) printLines(lines []string) {
	for _, line := range lines {
		fmt.Fprintln(c.out, line)
	}
}
