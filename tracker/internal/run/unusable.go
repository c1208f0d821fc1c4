package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"slices"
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
const headSize = 262

const database = "an SQLite database"

// StoreAdvice is for whoever has an agent's database, and cannot read it.
const StoreAdvice = "The taskreplay command reads OpenCode's store where it lies, if it is given its path. " +
	"Anywhere else, open the file from “opencode export SESSION_ID”"

var signatures = []struct {
	offset      int
	magic, what string
}{
	{0, "\x89PNG", "a PNG picture"}, {0, "\xff\xd8\xff", "a JPEG picture"}, {0, "GIF8", "a GIF picture"},
	{0, "RIFF", "a picture or recording"}, {0, "<svg", "an SVG picture"}, {0, "%PDF", "a PDF document"},
	{0, "SQLite format 3", database},
	{0, "PK\x03\x04", "a zip archive (unpack it first)"}, {257, "ustar", "a tar archive (unpack it first)"},
	{0, "\xfd7zXZ", "an xz file (unpack it first)"}, {4, "1AY&SY", "a bzip2 file (unpack it first)"},
	{0, "7z\xbc\xaf", "a 7z archive (unpack it first)"}, {0, "Rar!\x1a", "a RAR archive (unpack it first)"},
}

// errOtherKind ends the reading of such a file. An archive shows records, but mixed and misplaced.
var errOtherKind = errors.New("it is no transcript")

// kindOf names a file that is known to be something else, or returns "".
func kindOf(head []byte) string {
	for _, s := range signatures {
		hasMagic := len(head) > s.offset && bytes.HasPrefix(head[s.offset:], []byte(s.magic))
		if hasMagic && (s.magic != "ustar" || head[s.offset-1] == 0) {
			return s.what
		}
	}
	return ""
}

// whyUnusable says why a file holds no run, as the end of a sentence about it.
func (in *Input) whyUnusable() string {
	if kind := kindOf(in.head); kind == database {
		return "is " + kind + ". " + StoreAdvice
	} else if kind != "" {
		return "is " + kind + ", not a transcript"
	}
	var agents, recipes []string
	for _, f := range known.Formats {
		d := f.Describe()
		if agents = append(agents, d.Name); d.RecordWith != "" {
			recipes = append(recipes, d.Name+" with "+d.RecordWith)
		}
	}
	slices.Sort(agents)
	slices.Sort(recipes)
	list := strings.Join(agents[:len(agents)-1], ", ") + " or " + agents[len(agents)-1]
	switch first := in.notices.first(replay.LimitNotice, replay.DamagedNotice); {
	case in.failure != nil:
		return "has no readable message: " + in.failure.Error()
	case in.about.Omitted != "":
		return in.about.Omitted
	case !in.hasText:
		return "is empty"
	case in.about.Format.Name != "":
		return "holds only " + in.about.Format.Name + "'s bookkeeping records, and no messages"
	case in.objects > 0 || len(in.notices.list) == 0:
		return "is JSON, but not a transcript of " + list
	case bytes.IndexByte(in.head[:min(len(in.head), 16)], 0) >= 0:
		return "is binary data, not a transcript"
	case first != nil:
		return fmt.Sprintf("has no readable record (line %d: %s)", first.Line, first.Message)
	}
	howTo := "To record one: " + strings.Join(recipes, "; ")
	return "is text with no JSON records in it, so it is no transcript of " + list + ". " + howTo
}
