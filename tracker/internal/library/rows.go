package library

import (
	"cmp"
	"fmt"
	"slices"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/rules"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// A Row is one run of many. Its JSON is an entry of `runs --json`.
type Row struct {
	Path     string `json:"path"` // of its main file
	Producer string `json:"producer"`
	// AgentName is as in the Replay.
	AgentName string `json:"agentName,omitempty"`
	Project   string `json:"project,omitempty"` // the folder that it ran in
	// Repository is the folder that Project is a worktree or a part of, or else Project, and ProjectName tells it
	// from the others. A Table sets both.
	Repository  string   `json:"repository,omitempty"`
	ProjectName string   `json:"projectName,omitempty"`
	Branches    []string `json:"branches,omitempty"`
	Model       string   `json:"model,omitempty"`
	Title       string   `json:"title,omitempty"`
	Prompts     int      `json:"prompts"`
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
	// EstimatedUSD is its cost at list prices, where none is recorded.
	EstimatedUSD float64 `json:"estimatedUsd,omitempty"`
	// Reasons say in a word or two why it needs a look.
	Reasons   []string `json:"reasons,omitempty"`
	NeedsLook bool     `json:"needsLook,omitempty"`
	// Match is set where runs were searched.
	Match *run.Hit `json:"match,omitempty"`
}

// Agent returns the name of the run's agent.
func (r *Row) Agent() string { return cmp.Or(r.AgentName, r.Producer) }

// Particulars are what filters and totals need of a run, and its row does not show.
type Particulars struct {
	// Changed has the paths of its net diff, as seen from its project.
	Changed []string `json:"changed,omitempty"`
	Tallies []Tally  `json:"tallies,omitempty"`
	// ChangedCode is set if it edited any, and Tested if the tests passed after that.
	ChangedCode bool `json:"changedCode,omitempty"`
	Tested      bool `json:"tested,omitempty"`
}

// opening reads a run, and calls a function with it. A fault of taskreplay's own costs only this run.
func opening(files []File, name string, options run.Options, use func(*run.Run) error) (err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("taskreplay hit a fault of its own: %v", fault)
		}
	}()
	var own []run.File
	for _, file := range files {
		if name == "" || known.RoleOf(file.Name) != format.NameIndex {
			own = append(own, file.File)
		}
	}
	opened, err := run.Open(own, options)
	if err != nil {
		return err
	}
	return use(opened)
}

// describe gives what was found of a run its row and its particulars.
func (found *Found) describe(opened *run.Run, main File, name string) error {
	paths, err := opened.ChangedPaths()
	if err != nil {
		return err
	}
	changed := len(slices.DeleteFunc(slices.Clone(paths), project.IsOutside))
	r, about, facts := opened.Replay(), opened.About(), opened.Facts()
	o := &r.Outcome
	row := &Row{
		Path: main.Name, Producer: r.Producer, AgentName: r.AgentName, Project: text.Line(about.Cwd),
		Title: cmp.Or(text.Title(name), about.Title),
		Start: o.Start, Last: main.Modified, ActiveMS: o.ActiveMS,
		Ending: o.Ending, Done: o.Done, Total: o.Total,
		Tests: o.Tests.Result, TestWords: o.Tests.Summary, TestMark: o.Tests.Mark, Files: changed,
		CostUSD: o.CostUSD, EstimatedUSD: o.EstimatedUSD,
		Branches: about.Branches, Model: text.Line(o.Model), Prompts: len(r.Chapters),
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
	found.Row, found.Folders, found.Particulars = row, opened.Folders(), &Particulars{
		Changed: paths, Tallies: talliesOf(facts, r), Tested: o.Tests.Mark == replay.GoodMark,
		ChangedCode: o.Tests.EditsSince > 0 || slices.ContainsFunc(paths, project.IsCode),
	}
	return nil
}

func reasonsToLook(r *replay.Replay) (reasons []string) {
	add := func(applies bool, reason string) {
		if applies && !slices.Contains(reasons, reason) {
			reasons = append(reasons, reason)
		}
	}
	for _, f := range r.Findings {
		add(f.Level == replay.Warning || rules.Of(f).NeedsLook, f.Kind)
	}
	for _, c := range r.Outcome.Claims {
		add(c.InDoubt(), string(c.Verdict)+"-claim")
	}
	for _, n := range r.Notices {
		add(n.Kind == replay.DamagedNotice || n.Kind == replay.LimitNotice, "damaged")
	}
	return reasons
}
