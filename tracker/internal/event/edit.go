package event

import (
	"strings"

	"taskreplay/tracker/internal/replay"
)

// An Edit is all that a call and its result show of one file. Any of its parts can be missing.
type Edit struct {
	Path string
	Op   EditOp
	// MayReplace is set if a file that is Written is as likely to have been there as not.
	MayReplace bool
	// Unconfirmed is set if the transcript has no results, so that the edit may not have gone through.
	Unconfirmed bool
	// MovedTo is the file's path afterwards, if that is another.
	MovedTo string
	// Before and After are the whole text.
	Before, After *string
	Replacements  []Replacement
	// Hunks of a file that was only Seen have context alone.
	Hunks replay.Hunks
	// Spaced is set if the hunks may differ from the file in white space.
	// Of a file that was Seen, only the final line feed may.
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
type Hunk = replay.Hunk

// Sides returns the parts of the file that the edit shows, as they were and as they became.
func (e *Edit) Sides() (before, after string) {
	var old, fresh strings.Builder
	for i := range e.Hunks {
		old.WriteString(e.Hunks[i].Before())
		fresh.WriteString(e.Hunks[i].After())
	}
	if e.Hunks != nil {
		return old.String(), fresh.String()
	} else if e.Before != nil && e.After != nil {
		return *e.Before, *e.After
	}
	for _, r := range e.Replacements {
		before, after = before+r.Old+"\n", after+r.New+"\n"
	}
	return before, after
}
