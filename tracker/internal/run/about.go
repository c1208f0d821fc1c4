package run

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// About is what a file's events have shown of it.
type About struct {
	Format    format.Description // zero until one has taken a record
	HasRun    bool               // it has more than bookkeeping
	HasMain   bool               // the main agent speaks in it
	Sidecar   bool               // it describes a subagent whose records are in the file beside it
	Blank     bool               // it is empty, or a session in which nothing was said; only Survey sets it
	Omitted   string             // why it leaves its run out, if it says
	Session   string
	Title     string // the latest name that the user gave the session, or else its first prompt
	Start     int64  // Unix milliseconds
	CwdHash   string // see event.Event
	Cwd       string
	generated bool // the title is the agent's own, which stands in for a prompt
}

func (a *About) learn(e *event.Event) {
	a.Session, a.Start, a.Cwd = cmp.Or(a.Session, e.Session), cmp.Or(a.Start, e.Time), cmp.Or(a.Cwd, e.Cwd)
	a.CwdHash = cmp.Or(a.CwdHash, e.CwdHash)
	switch e.Kind {
	case event.Introduced:
		a.Sidecar = true
	case event.Titled:
		if e.Text != "" && (!e.Generated || a.Title == "") {
			a.Title, a.generated = text.Title(e.Text), e.Generated
		}
	case event.Omitted:
		a.Omitted = e.Text
	case event.JobChanged:
		a.HasRun = true
	case event.Said, event.Called, event.Answered, event.Began, event.Ended:
		a.HasRun, a.HasMain = true, a.HasMain || e.Agent == event.Agent{}
		if (a.Title == "" || a.generated) && e.Step == replay.PromptStep && !strings.HasPrefix(e.Text, "! ") {
			a.Title, a.generated = text.Title(e.Text), false
		}
	}
}

// About returns what is known of the main file.
func (r *Run) About() About { return r.mainInput().about }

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
	for a := &in.about; !in.closed && in.decoder.size < surveyMost; {
		if in.readSome(f, surveyPiece); a.HasRun && (a.Session != "" && (a.Title != "" || !a.HasMain) || in.decoder.size >= surveyEnough) {
			break
		}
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

func (file File) isSaved() bool {
	f, err := file.open()
	if err != nil {
		return false
	}
	defer f.Close()
	return f.isSaved
}
