package replay

import (
	"slices"

	"taskreplay/tracker/internal/text"
)

// A SummaryLine is one line of the Summary.
type SummaryLine struct {
	Topic Topic  `json:"topic"`
	Label string `json:"label"`
	Mark  Mark   `json:"mark,omitempty"`
	Text  string `json:"text"`
	// Code is the command or file that it is about.
	Code string `json:"code,omitempty"`
	// Names are of failing tests, open tasks or commits.
	Names   []string `json:"names,omitempty"`
	Details []string `json:"details,omitempty"` // sentences
	Step    int      `json:"step,omitempty"`    // that it leads to
	// Opens is set where no one step shows what the line says.
	Opens Overview `json:"opens,omitempty"`
	// Task is the key of the task to select in TasksOverview.
	Task string `json:"task,omitempty"`
}

// Phrase returns what follows the label of a remark, whose Code comes first: "`npm run e2e`: “it takes too long”".
func (l *SummaryLine) Phrase() string {
	switch {
	case l.Code == "":
		return l.Text
	case l.Text == "":
		return "`" + l.Code + "`"
	}
	return "`" + l.Code + "`: " + l.Text
}

// An Overview is a view of the whole run, as it ended.
type Overview string

const (
	TasksOverview    Overview = "tasks"
	ChangesOverview  Overview = "changes"
	FindingsOverview Overview = "findings"
)

// Topic is what a line of the Summary is about. The first five are what was said, and the rest are evidence.
type Topic string

const (
	RequestTopic  Topic = "request"
	ReplyTopic    Topic = "reply"
	RemarkTopic   Topic = "remark"    // what the user refused or answered
	LooseEndTopic Topic = "loose-end" // see RemarkKind
	ClaimTopic    Topic = "claim"
	CheckTopic    Topic = "check"
	EndingTopic   Topic = "ending"
	TasksTopic    Topic = "tasks"
	ChangesTopic  Topic = "changes"
	FindingTopic  Topic = "finding"
	DeliveryTopic Topic = "delivery"
	EffortTopic   Topic = "effort"
)

// A Mark is a judgement at a glance.
type Mark string

const (
	GoodMark    Mark = "good"
	BadMark     Mark = "bad"
	WarningMark Mark = "warning"
	NoteMark    Mark = "note"
	UnknownMark Mark = "unknown"
)

// Verdicts returns how each kind of check stood at the end, the tests first.
func (o *Outcome) Verdicts() (all []*Verdict) {
	if o.Tests != nil {
		all = append(all, o.Tests)
	}
	for i := range o.Checks {
		all = append(all, &o.Checks[i])
	}
	return all
}

// AllVerdicts is Verdicts with those of the suites.
func (o *Outcome) AllVerdicts() []*Verdict {
	all := o.Verdicts()
	for i := range o.Suites {
		all = append(all, &o.Suites[i])
	}
	return all
}

// Verdict returns that of one kind of check, or nil.
func (o *Outcome) Verdict(kind CheckKind) *Verdict {
	all := o.Verdicts()
	if i := slices.IndexFunc(all, func(v *Verdict) bool { return v.Kind == kind }); i >= 0 {
		return all[i]
	}
	return nil
}

// Active returns the time that the agent worked. A replay that was saved without it has only its duration.
func (o *Outcome) Active() int64 {
	if o.Tests == nil {
		return o.DurationMS
	}
	return o.ActiveMS
}

// Changes sums up the files that a run changed.
type Changes struct {
	Files int `json:"files,omitempty"`
	Step  int `json:"step,omitempty"` // of the last change
	// Measured is set if the sums are those of the net diff. Otherwise Files counts all that were edited.
	Measured bool `json:"measured,omitempty"`
	// Uncounted is set while a long run is not measured yet.
	Uncounted bool `json:"uncounted,omitempty"`
	// Incomplete is set if a part of the run is missing, or was not understood.
	Incomplete bool `json:"incomplete,omitempty"`
	Added      int  `json:"added,omitempty"`
	Removed    int  `json:"removed,omitempty"`
	Partial    int  `json:"partial,omitempty"` // files
}

// Words says the sums: "4 files, +61 −9".
func (c *Changes) Words() string {
	words := text.Count(c.Files, "file")
	if c.Uncounted {
		return "Open the diff to count them"
	} else if c.Files == 0 {
		return "No files"
	} else if c.Added+c.Removed > 0 {
		words += ", +" + text.Number(c.Added) + " −" + text.Number(c.Removed)
	}
	if c.Partial > 0 {
		words += " (" + text.Number(c.Partial) + " only partly known)"
	}
	return words
}
