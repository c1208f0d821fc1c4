package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

const strayOpening = "skipped: it "

// Stray returns the notice for a file that is left out. The reason ends a sentence about it.
func Stray(name, why string) replay.Notice {
	return replay.Notice{Kind: replay.StrayNotice, File: name, Message: strayOpening + why}
}

// unusable explains why the inputs hold no run, or returns nil if they do.
func (r *Run) unusable() error {
	var reasons []string
	for _, in := range r.inputs {
		if in.about.HasRun {
			return nil
		}
		reasons = append(reasons, cmp.Or(in.name, "the input")+" "+in.whyUnusable())
	}
	for _, n := range r.options.LeftOut {
		reasons = append(reasons, n.File+" "+strings.TrimPrefix(n.Message, strayOpening))
	}
	switch len(reasons) {
	case 0:
		return errors.New("the input is empty")
	case 1:
		return errors.New(reasons[0])
	}
	return fmt.Errorf("none of the %s is a transcript; %s", text.Count(len(reasons), "file"), reasons[0])
}

// headSize is how much of a file tells what kind it is.
const headSize = 16

var signatures = []struct{ magic, what string }{
	{"\x89PNG", "a PNG picture"}, {"\xff\xd8\xff", "a JPEG picture"}, {"GIF8", "a GIF picture"},
	{"RIFF", "a picture or recording"}, {"<svg", "an SVG picture"}, {"%PDF", "a PDF document"},
	{"PK\x03\x04", "a zip archive (unpack it first)"},
}

// whyUnusable says why a file holds no run, as the end of a sentence about it.
func (in *Input) whyUnusable() string {
	for _, known := range signatures {
		if bytes.HasPrefix(in.head, []byte(known.magic)) {
			return "is " + known.what + ", not a transcript"
		}
	}
	var agents, recipes []string
	for _, f := range known.Formats {
		d := f.Describe()
		agents, recipes = append(agents, d.Name), append(recipes, d.Name+" prints one with "+d.RecordWith)
	}
	switch first := in.notices.first(replay.LimitNotice, replay.DamagedNotice); {
	case in.failure != nil:
		return "has no readable message: " + in.failure.Error()
	case !in.hasText:
		return "is empty"
	case in.about.Format.Name != "":
		return "holds only " + in.about.Format.Name + "'s bookkeeping records, and no messages"
	case in.objects > 0 || len(in.notices.list) == 0:
		return "is JSON, but not a " + strings.Join(agents, " or ") + " transcript"
	case bytes.IndexByte(in.head, 0) >= 0:
		return "is binary data, not a transcript"
	case first != nil:
		return fmt.Sprintf("has no readable record (line %d: %s)", first.Line, first.Message)
	}
	return "is text with no JSON records in it, so it is no transcript; " + strings.Join(recipes, "; ")
}
