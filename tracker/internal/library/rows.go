package library

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// A Row is one run of many. Its JSON is an entry of `runs --json`.
type Row struct {
	Path     string `json:"path"` // of its main file
	Producer string `json:"producer"`
	Project  string `json:"project,omitempty"` // the folder that it ran in
	Title    string `json:"title,omitempty"`
	// Start and Last are Unix milliseconds. Last is its latest activity, or its file's time if it records none.
	Start    int64         `json:"start,omitempty"`
	Last     int64         `json:"last,omitempty"`
	ActiveMS int64         `json:"activeMs,omitempty"`
	Ending   replay.Ending `json:"ending"`
	Done     int           `json:"done"`
	Total    int           `json:"total"`

	Tests     replay.CheckResult `json:"tests"`
	TestWords string             `json:"testWords"`
	TestMark  replay.Mark        `json:"testMark,omitempty"`
	Files     int                `json:"files"`
	Warnings  int                `json:"warnings"`
	CostUSD   float64            `json:"costUsd,omitempty"`
	// Reasons say in a word or two why it needs a look.
	Reasons   []string `json:"reasons,omitempty"`
	NeedsLook bool     `json:"needsLook,omitempty"`
}

// A Found is a run among some files, or a file that should have been one.
type Found struct {
	Row *Row `json:"row,omitempty"`
	// Session is shared by what was found apart, and must be read again together.
	Session string `json:"session,omitempty"`
	Files   []int  `json:"files"` // indexes among those given
	Problem string `json:"problem,omitempty"`
}

// Find reads the runs that some files hold. A bad one costs only its row.
func Find(files []File) (all []Found) {
	entries, strays := Sort(files)
	for _, stray := range strays {
		// Other JSON is common beside transcripts, and so are sessions in which nothing was said.
		name := files[stray.File].Name
		if strings.Contains(name, ".jsonl") && !stray.Blank {
			all = append(all, Found{Files: []int{stray.File}, Problem: name + " " + stray.Why})
		}
	}
	for _, e := range entries {
		found := Found{Session: e.session, Files: e.Files}
		var err error
		if found.Row, err = rowOf(e, files); err != nil {
			found.Problem = fmt.Sprintf("%s: %v", files[e.Files[0]].Name, err)
		}
		all = append(all, found)
	}
	return all
}

func rowOf(e *Entry, files []File) (row *Row, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("taskreplay hit a fault of its own: %v", fault)
		}
	}()
	var own []run.File
	for _, i := range e.Files {
		own = append(own, files[i].File)
	}
	opened, err := run.Open(own, run.Options{NewStore: run.InMemory})
	if err != nil {
		return nil, err
	}
	changed, err := opened.CountChanges()
	if err != nil {
		return nil, err
	}
	r, about := opened.Replay(), opened.About()
	o := &r.Outcome
	row = &Row{
		Path: own[0].Name, Producer: r.Producer, Project: text.Line(about.Cwd), Title: about.Title,
		Start: o.Start, Last: files[e.Files[0]].Modified, ActiveMS: o.ActiveMS, Ending: o.Ending, Done: o.Done, Total: o.Total,
		Tests: o.Tests.Result, TestWords: o.Tests.Summary, TestMark: o.Tests.Mark, Files: changed, CostUSD: o.CostUSD,
	}
	if o.Start > 0 {
		row.Last = o.Start + o.DurationMS
	}
	for _, f := range r.Findings {
		if f.Level == replay.Warning {
			row.Warnings++
		}
	}
	row.Reasons = reasonsToLook(r)
	row.NeedsLook = row.Reasons != nil
	return row, nil
}

func reasonsToLook(r *replay.Replay) (reasons []string) {
	add := func(applies bool, reason string) {
		if applies && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	for _, f := range r.Findings {
		add(f.Level == replay.Warning || f.Kind == replay.Untested || f.Kind == replay.TestChanged, f.Kind)
	}
	for _, c := range r.Outcome.Claims {
		add(c.Verdict != replay.Backed, string(c.Verdict)+"-claim")
	}
	for _, n := range r.Notices {
		add(n.Kind == replay.DamagedNotice || n.Kind == replay.LimitNotice, "damaged")
	}
	return reasons
}

// Homes returns the folders in which the agents save their sessions.
func Homes(userHome string, variable func(string) string) (folders []string) {
	for _, f := range known.Formats {
		home := f.Describe().Home
		for _, name := range home.Sessions {
			folders = append(folders, filepath.Join(cmp.Or(variable(home.Variable), filepath.Join(userHome, home.Default)), name))
		}
	}
	return folders
}
