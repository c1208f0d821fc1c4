package event

import "bytes"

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

// Sides returns the hunk's text before and after.
func (h *Hunk) Sides() (before, after string) {
	size := 0
	for _, line := range h.Lines {
		size += len(line)
	}
	old, fresh := make([]byte, 0, size), make([]byte, 0, size)
	last := byte(' ')
	for _, line := range h.Lines {
		sign, rest := byte(' '), ""
		if line != "" {
			sign, rest = line[0], line[1:]
		}
		if sign == '\\' && last != '+' {
			old = bytes.TrimSuffix(old, []byte("\n"))
		}
		if sign == '\\' && last != '-' {
			fresh = bytes.TrimSuffix(fresh, []byte("\n"))
		}
		if sign == ' ' || sign == '-' {
			old = append(append(old, rest...), '\n')
		}
		if sign == ' ' || sign == '+' {
			fresh = append(append(fresh, rest...), '\n')
		}
		last = sign
	}
	return string(old), string(fresh)
}

// Sides returns the parts of the file that the edit shows, as they were and as they became.
func (e *Edit) Sides() (before, after string) {
	for _, h := range e.Hunks {
		old, fresh := h.Sides()
		before, after = before+old, after+fresh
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
