package run

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// About is what a file's events have shown of it.
type About struct {
	Kin
	Format    format.Description // zero until one has taken a record
	HasRun    bool               // it has more than bookkeeping
	Sidecar   bool               // it describes a subagent whose records are in the file beside it
	Blank     bool               // it is empty, or a session in which nothing was said; only Survey sets it
	AgentName string             // of the agent whose session it retells, if that is not its format's
	Omitted   string             // why it leaves its run out, if it says
	Title     string             // the latest name that the user gave the session, or else its first prompt
	CwdHash   string             // see event.Event
	Cwd       string
	Branches  []string // that it was on, in their order

	branch     string // the latest
	wholeTitle string // before it was shortened
	generated  bool   // the title is the agent's own, which stands in for a prompt
	named      bool   // it is the user's name for the session
}

// IsOnlooker reports whether the file is of an agent that only watches a run, such as a reviewer of approvals.
func (a *About) IsOnlooker() bool { return a.Omitted != "" && !a.HasRun && a.Agent != "" }

func (a *About) learn(e *event.Event) {
	a.Cwd, a.CwdHash = cmp.Or(a.Cwd, e.Cwd), cmp.Or(a.CwdHash, e.CwdHash)
	if e.Branch != a.branch && e.Branch != "" {
		if a.branch = e.Branch; e.Branch != "HEAD" && !slices.Contains(a.Branches, e.Branch) {
			a.Branches = append(a.Branches, e.Branch)
		}
	}
	switch e.Kind {
	case event.Introduced:
		a.Sidecar = true
	case event.Titled:
		if e.Text != "" && (!e.Generated || a.Title == "") {
			a.Title, a.wholeTitle, a.generated, a.named = text.Title(e.Text), e.Text, e.Generated, !e.Generated
		}
	case event.Retold:
		a.AgentName = text.Title(e.Text)
	case event.Omitted:
		a.Omitted = e.Text
	case event.JobChanged:
		a.HasRun = true
	case event.Said, event.Called, event.Answered, event.Began, event.Ended, event.Forked:
		a.HasRun, a.HasMain = true, a.HasMain || e.Agent == event.Agent{}
		if (a.Title == "" || a.generated) && e.Step == replay.PromptStep && !strings.HasPrefix(e.Text, "! ") {
			a.Title, a.wholeTitle, a.generated = text.Title(e.Title()), e.Title(), false
		}
	}
	a.Kin.learn(e)
}

// About returns what is known of the main file, with the title of the whole run.
func (r *Run) About() About {
	about := r.mainInput().about
	about.Title = text.Title(r.title())
	return about
}

// A file is read in small pieces to learn whose it is: until it shows a session and, unless it is a subagent's, a
// title, or to the first limit if it has shown a run, or else to the second.
const (
	surveyPiece  = 4 << 10
	surveyEnough = 256 << 10
	surveyMost   = 16 << 20
)

// Survey reads the start of a file. If it is no part of any run, the string
// says why, as the end of a sentence about it.
func Survey(file File) (about About, why string) {
	f, err := file.Open()
	if err != nil {
		return about, "could not be opened: " + err.Error()
	}
	defer f.Close()
	in := New(Options{}).Add(file.Name, nil)
	in.deliver = func(*event.Event) {}
	for a := &in.about; !in.closed && (in.decoder.size < surveyMost || in.isInDocument()); {
		in.readSome(f, surveyPiece)
		isPlaced := a.Session != "" && (a.Title != "" || !a.HasMain)
		if a.HasRun && (isPlaced || in.decoder.size >= surveyEnough) || a.IsOnlooker() {
			break
		}
	}
	if !in.closed {
		in.finishReading()
	}
	if !in.about.HasRun && !in.about.Sidecar {
		why = in.whyUnusable()
		in.about.Blank = in.failure == nil && in.about.Omitted == "" && (!in.hasText || in.about.Format.Name != "")
	}
	if !in.closed {
		in.decoder.close() // and not the framer, whose half of a record is of no interest
	}
	if why != "" && file.isSaved() {
		return About{}, savedAmongOthers
	}
	return in.about, why
}

// isInDocument reports whether the file's first record is still open. It may be all of a transcript.
func (in *Input) isInDocument() bool {
	return in.records == 0 && in.decoder.size < frame.MaxRecord && bytes.HasPrefix(in.head, []byte("{"))
}

func (file File) isSaved() bool {
	f, err := file.open()
	if err != nil {
		return false
	}
	defer f.Close()
	return f.isSaved
}
