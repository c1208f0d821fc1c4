package event

import (
	"cmp"
	"strings"
)

// An Edit is all that a call and its result show of one file. Any of its parts can be missing.
type Edit struct {
	Path string
	Op   EditOp
	// MayReplace is set if a file that is Written is as likely to have been there as not.
	MayReplace bool
	// MovedTo is the file's path afterwards, if that is another.
	MovedTo string
	// Before and After are the whole text.
	Before, After *string
	Replacements  []Replacement
	// Hunks of a file that was only Seen have context alone.
	Hunks []Hunk
	// Spaced is set if the hunks may differ from the file in white space. Of a file that was Seen, only the final line feed may.
	Spaced bool
}

// EditOp is what became of a file.
type EditOp uint8

const (
	Changed EditOp = iota // it was there before
	Created
	Written // whether or not it was there
	Deleted
	Seen    // it was only read
	Touched // a command changed it, and only its line can tell how
)

// A Replacement puts one text in place of another.
type Replacement struct {
	Old, New string
	All      bool // wherever it stands, and not only the first
}

// A Hunk is some lines of a file around a change.
type Hunk struct {
	// OldStart and NewStart count from 1, and are 0 if unknown.
	OldStart, NewStart int
	// Lines each begin with a space, a plus, a minus or, for a missing final line feed, a backslash.
	Lines []string
}

// Before returns the hunk's text as it was.
func (h *Hunk) Before() string { return h.side('-') }

// After returns the hunk's text as it became.
func (h *Hunk) After() string { return h.side('+') }

// side joins the lines that have a sign, or none.
func (h *Hunk) side(sign byte) string {
	size := 0
	for _, line := range h.Lines {
		size += len(line) + 1
	}
	var text strings.Builder
	text.Grow(size)
	for i, line := range h.Lines {
		if line = cmp.Or(line, " "); line[0] != ' ' && line[0] != sign {
			continue
		}
		if text.WriteString(line[1:]); i+1 == len(h.Lines) || !strings.HasPrefix(h.Lines[i+1], `\`) {
			text.WriteByte('\n')
		}
	}
	return text.String()
}

// Sides returns the parts of the file that the edit shows, as they were and as they became.
func (e *Edit) Sides() (before, after string) {
	for _, h := range e.Hunks {
		before, after = before+h.Before(), after+h.After()
	}
	if e.Hunks != nil {
		return before, after
	} else if e.Before != nil && e.After != nil {
		return *e.Before, *e.After
	}
	for _, r := range e.Replacements {
		before, after = before+r.Old+"\n", after+r.New+"\n"
	}
	return before, after
}
