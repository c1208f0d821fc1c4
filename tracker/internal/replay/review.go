package replay

import (
	"slices"
	"strconv"
)

// The name and version of a saved Review's JSON.
const (
	ReviewFormat  = "taskreplay-review"
	ReviewVersion = 1
)

// A Review is a change, such as a pull request, with the sessions that wrote it.
type Review struct {
	Format  string `json:"format" jsonschema:"enum=taskreplay-review"`
	Version int    `json:"version"`
	// Name says which change it is: a range such as "main..coupons", or a patch's subject or file.
	Name string `json:"name,omitempty"`
	// Revision is the change's last commit, if that is known.
	Revision string `json:"revision,omitempty"`

	// Lines counts the added lines of the files that are not Uncounted, and Traced those of them that have an origin.
	Lines  int `json:"lines"`
	Traced int `json:"traced"`
	// Searched counts the sessions that were looked through.
	Searched int     `json:"searched,omitempty"`
	Testing  Testing `json:"testing"`
	// Answer says what a reviewer should know, the most telling first.
	Answer []ReviewLine `json:"answer,omitempty"`

	// Sessions are those that wrote a line, in the order in which they began to.
	Sessions []Session     `json:"sessions"`
	Files    []ChangedFile `json:"files"`

	// Detail, Redacted and Replays are set only on an export. Replays has one for each session, in their order.
	Detail   Detail   `json:"detail,omitempty"`
	Redacted bool     `json:"redacted,omitempty"`
	Replays  []Replay `json:"replays,omitempty"`
}

// Testing says whether a change was tested as it is.
type Testing struct {
	// Mark and Words give the answer at a glance: "31 lines after the tests".
	Mark  Mark   `json:"mark,omitempty"`
	Words string `json:"words"`
	// Session and Step are those of the last passing run of the tests, if there is one.
	Session string `json:"session,omitempty"`
	Step    int    `json:"step,omitempty"`
	// After counts the lines of code that a session wrote after that run, or at all if there is none.
	// Untraced counts those that no session is known to have written.
	After    int `json:"after,omitempty"`
	Untraced int `json:"untraced,omitempty"`
	// Failing has the kinds of check whose latest run in these sessions left them failing.
	Failing []CheckKind `json:"failing,omitempty"`
}

// A ReviewLine is a line like those of a Summary. Its step, if it has one, is of its session.
type ReviewLine struct {
	SummaryLine
	Session string `json:"session,omitempty"`
}

// The topics that only a Review has
const (
	TestedTopic   Topic = "tested"
	CoverageTopic Topic = "coverage" // how much of the change has an origin
	LeftOutTopic  Topic = "left-out" // what the sessions changed that is not in the change
)

// A Session is one run's part in a change.
type Session struct {
	// ID is the agent's own, or else the name of its file. No two sessions of a Review have the same.
	ID       string `json:"id"`
	Path     string `json:"path,omitempty"`
	Producer string `json:"producer"`
	Title    string `json:"title,omitempty"`
	// Label is the letter that stands for it beside the diff.
	Label string `json:"label"`
	Model string `json:"model,omitempty"`
	Start int64  `json:"start,omitempty"` // Unix milliseconds
	Lines int    `json:"lines"`
	// Prompts are the chapters that wrote a line, in their order.
	Prompts []SessionPrompt `json:"prompts,omitempty"`
	// Last is the last step that bears on the change: the end of its last such chapter, or of those after it that
	// changed no other code.
	Last int `json:"last"`
	// Tests is how they stood at Last, and Checks has the other kinds that had been run by then.
	Tests  *Verdict  `json:"tests,omitempty"`
	Checks []Verdict `json:"checks,omitempty"`
	// LooseEnds are those of its Prompts.
	LooseEnds []SummaryLine `json:"looseEnds,omitempty"`
}

// A SessionPrompt is one chapter's part in a change.
type SessionPrompt struct {
	// Number is its place among all the session's chapters, from 1.
	Number int    `json:"number"`
	Step   int    `json:"step"`
	Title  string `json:"title,omitempty"`
	Lines  int    `json:"lines"`
}

// SessionLabel returns that of the session with an index: A to Z, and then AA.
func SessionLabel(index int) string {
	letter := string(rune('A' + index%26))
	if index < 26 {
		return letter
	}
	return SessionLabel(index/26-1) + letter
}

// Label returns what stands beside a line: "A2" for the second prompt of the first session.
func (r *Review) Label(o LineOrigin) string {
	if s := r.Session(o.Session); s != nil {
		return s.Label + strconv.Itoa(o.Prompt)
	}
	return ""
}

// Session returns the one with an id, or nil.
func (r *Review) Session(id string) *Session {
	for i := range r.Sessions {
		if r.Sessions[i].ID == id {
			return &r.Sessions[i]
		}
	}
	return nil
}

// Has reports whether a change has a kind of fault, by the names that review --fail-on takes.
func (r *Review) Has(kind string) bool {
	says := func(topic Topic) bool {
		return slices.ContainsFunc(r.Answer, func(l ReviewLine) bool { return l.Topic == topic })
	}
	t := &r.Testing
	return map[string]bool{
		"untested":      t.After+t.Untraced > 0 || t.Failing != nil,
		"failing":       t.Failing != nil,
		"tests-failing": slices.Contains(t.Failing, TestCheck),
		"check-failing": slices.ContainsFunc(t.Failing, func(k CheckKind) bool { return k != TestCheck }),
		"test-changed":  says(FindingTopic),
		"false-claim":   says(ClaimTopic),
		"no-session":    t.Untraced > 0,
	}[kind]
}

// Size says how large the change is: "9 files, +412 −37".
func (r *Review) Size() string {
	sums := Changes{Files: len(r.Files)}
	for _, f := range r.Files {
		if f.Uncounted == "" {
			sums.Added, sums.Removed = sums.Added+f.Added, sums.Removed+f.Removed
		}
	}
	return sums.Words()
}

// Share says what part of the added lines some are: "88%". Only all of them are 100%, and only none 0%.
func (r *Review) Share(lines int) string {
	percent := (200*lines + r.Lines) / max(1, 2*r.Lines)
	if 0 < lines && lines < r.Lines {
		percent = min(max(percent, 1), 99)
	}
	return strconv.Itoa(percent) + "%"
}

// Uncounted says why a file's lines are left out of a Review's figures.
type Uncounted string

const (
	BinaryFile    Uncounted = "binary"
	GeneratedFile Uncounted = "generated" // lock files too
)

// A ChangedFile is one file of a change. Lines count from 1, in the file as it is after the change.
type ChangedFile struct {
	Path string `json:"path"`
	// OldPath is set if it was renamed or copied.
	OldPath   string    `json:"oldPath,omitempty"`
	Change    FileFate  `json:"change"`
	Added     int       `json:"added,omitempty"`
	Removed   int       `json:"removed,omitempty"`
	Uncounted Uncounted `json:"uncounted,omitempty"`
	Test      bool      `json:"test,omitempty"`
	// Untracked is set on a file that has not been added to git.
	Untracked bool  `json:"untracked,omitempty"`
	Hunks     Hunks `json:"hunks,omitempty"`
	// Origins are in the order of their lines. An added line that no session wrote is in none.
	Origins []LineOrigin `json:"origins"`
	// Untested are the added lines of code that Testing counts.
	Untested []LineRange `json:"untested,omitempty"`
}

// A LineOrigin is some added lines in a row that one step wrote.
type LineOrigin struct {
	Line    int    `json:"line"`
	Count   int    `json:"count"`
	Session string `json:"session"`
	Step    int    `json:"step"`
	// Prompt is the number of the chapter that the step is in.
	Prompt int `json:"prompt"`
	// Model is the one that made the step, if the transcript records that.
	Model string `json:"model,omitempty"`
}

// Holds reports whether a line is one of them.
func (o LineOrigin) Holds(line int) bool { return o.Line <= line && line < o.Line+o.Count }

// A LineRange is some lines in a row.
type LineRange struct {
	Line  int `json:"line"`
	Count int `json:"count"`
}
