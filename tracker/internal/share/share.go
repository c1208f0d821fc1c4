// Package share makes exports. Every format is drawn from one reduced and
// redacted copy of the Replay, so none can hold what that copy lacks.
package share

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// LongLink is the length above which chat tools cut a link.
const LongLink = 3000

// Options say what to export.
type Options struct {
	Format   string        `json:"format"` // html, md, svg, json or link; of a review, html, md, json or agent-trace
	Detail   replay.Detail `json:"detail"` // empty for the format's default
	View     *replay.View  `json:"view,omitempty"`
	NoRedact bool          `json:"noRedact"` // turns off the patterns, not Words
	Words    []string      `json:"words"`
	// Quote lets the request, the final reply and the names of failing tests travel at any detail.
	Quote   bool   `json:"quote"`
	BaseURL string `json:"baseUrl"` // for link
	Viewer  string `json:"viewer"`  // for html
	// WholeSessions lets all of a review's sessions travel, and not only the chapters that wrote a line.
	WholeSessions bool `json:"wholeSessions,omitempty"`
	// Version is taskreplay's own, for agent-trace.
	Version string `json:"version,omitempty"`
}

// An Export is a finished export with what its author should know.
type Export struct {
	Content []byte `json:"-"`
	// Name is for a file of it, and as redacted as the content.
	Name string `json:"name"`
	// Preview lists every text of the transcript that a link holds. Of a review, it has a line for each session
	// that says which of its chapters travel.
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
func (s *Sharer) learn(known *redact.Known) error {
	c := newCopier(s.run.Replay(), Options{Detail: replay.DetailFull}, known.Learner())
	if err := s.eachStep(c, func(replay.Step) {}); err != nil {
		return err
	}
	_, err := s.allButSteps(c)
	return err
}

// redactorFor returns the Redactor of an export. The first that hides secrets learns them.
func (s *Sharer) redactorFor(o Options) (*redact.Redactor, error) {
	if s.done, s.total = 0, len(s.run.Replay().Steps); o.NoRedact {
		return redact.New(nil, o.Words), nil
	}
	if s.known == nil {
		s.total *= 2
		known := &redact.Known{}
		if err := s.learn(known); err != nil {
			return nil, err
		}
		s.known = known
	}
	return redact.New(s.known, o.Words), nil
}

// copyWith returns the reduced and redacted copy.
func (s *Sharer) copyWith(c *copier) (*replay.Replay, error) {
	steps := make([]replay.Step, 0, len(c.original.Steps))
	if err := s.eachStep(c, func(step replay.Step) { steps = append(steps, step) }); err != nil {
		return nil, err
	}
	r, err := s.allButSteps(c)
	r.Steps = steps
	return &r, err
}

// eachStep yields the copy of each step, and reports its progress. It holds one body at a time.
func (s *Sharer) eachStep(c *copier, yield func(replay.Step)) error {
	for i, step := range c.original.Steps {
		step.Body = nil
		shown := inFull(c) || withActivity(c) && (step.Kind == replay.CommandStep || step.Kind == replay.EditStep)
		if (shown || c.quoted[i+1]) && !c.outline {
			body, err := s.run.Body(i + 1)
			if err != nil {
				return err
			}
			step.Body = &body
		}
		yield(c.copyStep(i+1, step))
		if s.done++; s.Progress != nil {
			s.Progress(s.done, s.total)
		}
	}
	return nil
}

func (s *Sharer) allButSteps(c *copier) (_ replay.Replay, err error) {
	r := *c.original
	r.Format, r.Version, r.Detail = replay.Format, replay.Version, c.Detail
	r.View, r.Redacted = cmp.Or(c.View, r.View), r.Redacted || !c.NoRedact
	r.Steps, r.Diffs, r.Notices = nil, nil, reduceNotices(r.Notices)
	if withActivity(c) && !c.outline {
		if s.netDiffs == nil {
			s.netDiffs, err = s.run.Diffs()
		}
		r.Diffs = s.netDiffs
	}
	return copyOf(c, r), err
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
		warning := fmt.Sprintf("This replay was saved at the detail “%s”, and holds no more.", held)
		e.Warnings = append(e.Warnings, warning)
	}
	if err := s.run.Measure(); err != nil {
		return nil, err
	}
	redactor, err := s.redactorFor(o)
	if err != nil {
		return nil, err
	}
	c := newCopier(s.run.Replay(), o, redactor)
	if c.outline = o.Format == "svg"; o.Format == "link" {
		c.texts = &inventory{}
	}
	r, err := s.copyWith(c)
	if err != nil {
		return nil, err
	}
	if e.Hidden, e.Name = redactor.Hidden(), fileName(r.Name, o.Format); c.texts != nil {
		e.Preview = c.texts.String()
	}
	e.Warnings = append(e.Warnings, unmatched(redactor)...)
	if e.Content, err = render(r, o); err != nil {
		return nil, err
	}
	if o.Format == "link" && len(e.Content) > LongLink {
		const tooLong = "This link has %d characters, and chat tools cut links over %d. " +
			"Choose less detail, or send the HTML file."
		e.Warnings = append(e.Warnings, fmt.Sprintf(tooLong, len(e.Content), LongLink))
	}
	return e, nil
}

func unmatched(redactor *redact.Redactor) (warnings []string) {
	for _, word := range redactor.Unmatched() {
		warnings = append(warnings, fmt.Sprintf("“%s” matches nothing in this export.", text.Line(word)))
	}
	return warnings
}

func rank(d replay.Detail) int {
	return slices.Index([]replay.Detail{replay.DetailTasks, replay.DetailActivity, replay.DetailFull}, d)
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
		return errors.New("a link needs the address of a hosted copy of the page, " +
			"such as https://example.com/taskreplay/")
	}
	return nil
}

func render(r *replay.Replay, o Options) ([]byte, error) {
	switch o.Format {
	case "html":
		r.Summary, r.Story = summary.Of(r), summary.Story(r)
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
