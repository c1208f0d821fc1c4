// Package share makes exports. Every format is drawn from one reduced and
// redacted copy of the Replay, so none can hold what that copy lacks.
package share

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"strings"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/summary"
)

// LongLink is the length above which chat tools cut a link.
const LongLink = 3000

// Options say what to export.
type Options struct {
	Format   string        `json:"format"` // html, md, svg, json or link
	Detail   replay.Detail `json:"detail"` // empty for the format's default
	View     *replay.View  `json:"view,omitempty"`
	NoRedact bool          `json:"noRedact"` // turns off the patterns, not Words
	Words    []string      `json:"words"`
	// Quote lets the request, the final reply and the names of failing tests travel at any detail.
	Quote   bool   `json:"quote"`
	BaseURL string `json:"baseUrl"` // for link
	Viewer  string `json:"viewer"`  // for html
}

// An Export is a finished export with what its author should know.
type Export struct {
	Content []byte `json:"-"`
	// Name is for a file of it, and as redacted as the content.
	Name string `json:"name"`
	// Preview says in Markdown what a link holds.
	Preview  string          `json:"preview,omitempty"`
	Hidden   []redact.Hidden `json:"hidden,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
}

// A Run is what an export is made from. Its titles must be whole, since a
// secret that is cut in half is no longer known for one.
type Run interface {
	Replay() *replay.Replay
	Body(step int) (replay.Body, error)
	Measure() error
	Diffs() ([]replay.NetDiff, error)
}

// A Sharer makes any number of exports of one run.
type Sharer struct {
	// Progress, if set, is told how far an export has come.
	Progress func(done, total int)

	run      Run
	known    *redact.Known
	netDiffs []replay.NetDiff
	// The first export that hides secrets goes over the steps twice.
	done, total int
}

// Of returns a Sharer for a run that takes no more input.
func Of(run Run) *Sharer { return &Sharer{run: run} }

// learn finds the secrets of the whole run, so that an export of less of it hides no fewer.
func (s *Sharer) learn() error {
	if s.known != nil {
		return nil
	}
	l := learner{&redact.Known{}}
	everything := Options{Detail: replay.DetailFull}
	all := reduce(s.run.Replay(), everything)
	var err error
	if all.Diffs, err = s.diffs(); err != nil {
		return err
	}
	changeRest(all, l)
	err = s.eachStep(everything, func(step replay.Step) { changeStep(&step, l) })
	if err == nil {
		s.known = l.Known
	}
	return err
}

// copyFor returns the reduced and redacted copy.
func (s *Sharer) copyFor(o Options) (*replay.Replay, []redact.Hidden, error) {
	if err := s.run.Measure(); err != nil {
		return nil, nil, err
	}
	var known *redact.Known
	if s.done, s.total = 0, len(s.run.Replay().Steps); !o.NoRedact && s.known == nil {
		s.total *= 2
	}
	if !o.NoRedact {
		if err := s.learn(); err != nil {
			return nil, nil, err
		}
		known = s.known
	}
	r, redactor := reduce(s.run.Replay(), o), redact.New(known, o.Words)
	r.View, r.Redacted = cmp.Or(o.View, r.View), r.Redacted || !o.NoRedact
	r.Steps = make([]replay.Step, 0, len(s.run.Replay().Steps))
	err := s.eachStep(o, func(step replay.Step) {
		changeStep(&step, redactor)
		r.Steps = append(r.Steps, step)
	})
	if err == nil && o.Detail != replay.DetailTasks && o.Format != "svg" {
		r.Diffs, err = s.diffs()
	}
	hideNames(r, redactor)
	changeRest(r, redactor)
	shorten(r, o)
	return r, redactor.Hidden(), err
}

// Make exports the run.
func (s *Sharer) Make(o Options) (*Export, error) {
	if o.Format == "link" {
		o.Detail = cmp.Or(o.Detail, replay.DetailTasks)
		if err := checkBase(o.BaseURL); err != nil {
			return nil, err
		}
	}
	o.Detail = cmp.Or(o.Detail, replay.DetailActivity)
	e := &Export{}
	if held := s.run.Replay().Detail; held != "" && rank(held) < rank(o.Detail) {
		o.Detail = held
		e.Warnings = append(e.Warnings, fmt.Sprintf("This replay was saved at the detail “%s”, and holds no more.", held))
	}
	r, hidden, err := s.copyFor(o)
	if err != nil {
		return nil, err
	}
	if e.Hidden, e.Name = hidden, fileName(r.Name, o.Format); o.Format == "link" {
		e.Preview = string(markdown(r))
	}
	if e.Content, err = render(r, o); err != nil {
		return nil, err
	}
	if o.Format == "link" && len(e.Content) > LongLink {
		e.Warnings = append(e.Warnings, fmt.Sprintf(
			"This link has %d characters, and chat tools cut links over %d. Choose less detail, or send the HTML file.", len(e.Content), LongLink))
	}
	return e, nil
}

func fileName(transcript, format string) string {
	stem, _, _ := strings.Cut(transcript, ".")
	if stem == "" || strings.Contains(transcript, "[hidden ") {
		stem = "run"
	}
	return stem + ".replay." + format
}

func checkBase(base string) error {
	u, err := url.Parse(base)
	if err != nil || u.Scheme != "file" && (u.Scheme != "https" && u.Scheme != "http" || u.Host == "") {
		return errors.New("a link needs the address of a hosted copy of the page, such as https://example.com/taskreplay/")
	}
	return nil
}

func render(r *replay.Replay, o Options) ([]byte, error) {
	switch o.Format {
	case "html":
		r.Summary = summary.Of(r)
		page, err := saved.HTML(r, o.Viewer)
		return []byte(page), err
	case "link":
		link, err := saved.Link(r, o.BaseURL)
		return []byte(link), err
	case "md":
		return markdown(r), nil
	case "svg":
		return picture(r), nil
	case "json":
		data, err := saved.JSON(r)
		return append(data, '\n'), err
	}
	return nil, fmt.Errorf("there is no format %q", o.Format)
}
