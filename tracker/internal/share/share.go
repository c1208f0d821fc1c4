// Package share makes exports. Every format is drawn from one reduced and
// redacted copy of the Replay, so none can hold what that copy lacks.
package share

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"

	"taskreplay/tracker/internal/redact"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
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
	BaseURL  string        `json:"baseUrl"` // for link
	Viewer   string        `json:"viewer"`  // for html
}

// An Export is a finished export with what its author should know.
type Export struct {
	Content  []byte          `json:"-"`
	Hidden   []redact.Hidden `json:"hidden,omitempty"`
	Warnings []string        `json:"warnings,omitempty"`
}

// A Run is what an export is made from. Its titles must be whole, since a
// secret that is cut in half is no longer known for one.
type Run interface {
	Replay() *replay.Replay
	Body(step int) (replay.Body, error)
}

// Make exports a run.
func Make(run Run, o Options) (*Export, error) {
	if o.Format == "link" {
		o.Detail = cmp.Or(o.Detail, replay.DetailTasks)
		if err := checkBase(o.BaseURL); err != nil {
			return nil, err
		}
	}
	o.Detail = cmp.Or(o.Detail, replay.DetailActivity)
	e := &Export{}
	if held := run.Replay().Detail; held != "" && rank(held) < rank(o.Detail) {
		o.Detail = held
		e.Warnings = append(e.Warnings, fmt.Sprintf("This replay was saved at the detail “%s”, and holds no more.", held))
	}
	r, err := reduce(run, o.Detail, o.Format != "svg")
	if err != nil {
		return nil, err
	}
	r.View = cmp.Or(o.View, r.View)
	if !o.NoRedact || len(o.Words) > 0 {
		e.Hidden = hide(r, redact.New(!o.NoRedact, o.Words))
		r.Redacted = true
	}
	shorten(r)
	if e.Content, err = render(r, o); err != nil {
		return nil, err
	}
	if o.Format == "link" && len(e.Content) > LongLink {
		e.Warnings = append(e.Warnings, fmt.Sprintf(
			"This link has %d characters, and chat tools cut links over %d. Choose less detail, or send the HTML file.", len(e.Content), LongLink))
	}
	return e, nil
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
