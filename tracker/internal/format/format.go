// Package format says what a reader of one agent's transcripts must do. Each
// agent has a package below this one, and format/known lists them.
// docs/architecture.md has a guide to adding one.
package format

import (
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
)

// A Format is all that is known of one agent's transcripts.
type Format interface {
	Describe() Description
	// NewReader returns a reader for one file. It calls emit with each event,
	// and may reuse the event afterwards.
	NewReader(fileName string, emit func(*event.Event)) Reader
	// Body returns the full content of a step, from the record that made it and,
	// for a call, the record of its result. Either may be empty.
	Body(step *replay.Step, first, result Record) replay.Body
	// Edits returns all that the same records show of the files that a call changed or read.
	Edits(step *replay.Step, first, result Record) []event.Edit
	// RoleOf says what a file in the agent's folders is, by its path with forward slashes.
	RoleOf(path string) Role
}

// A Role is what a file is to a run.
type Role uint8

const (
	Candidate  Role = iota // it may be a transcript
	Attachment             // a record refers to it
	NameIndex              // it holds the names of many sessions; see Layout
	Clutter                // it is of no use to a replay
	Store                  // it is a database of sessions; see Storer
)

// A Reader turns the records of one file into events.
type Reader interface {
	// Read emits a record's events and returns frame.Taken if the record is of
	// its format. It emits nothing for any other.
	Read(Record) frame.Verdict
}

// A Finisher is a Reader that holds events back, since a later record can change what they would say.
type Finisher interface {
	// Finish emits those at the end of the file, and reports whether there were any.
	Finish() bool
}

// A Record is one JSON object of a file. Its bytes are valid only during the call.
type Record struct {
	JSON []byte
	// At goes into each of the record's events. A reader may set its Block, and
	// in a whole document its Item, and is given that item alone for a body.
	At event.Place
	// Stub is the cut record that this one may be a value of; see frame.Record.
	Stub []byte
	// Attached returns the text of the attachment that a record names by a path,
	// if it was opened with the run. It stays valid.
	Attached func(path string) (text string, ok bool)
}

// A Description holds the words about an agent that messages need.
type Description struct {
	Producer string // as the Replay names it, such as "claude-code"
	Name     string // as a sentence does, such as "Claude Code"
	// RecordWith is what makes the agent print a transcript, such as its flags. It is empty if nothing does.
	RecordWith string
	// EnableTasks is a sentence on how to give the model its task tools.
	EnableTasks string
	Homes       []Home
	Layout      Layout
	// Primer is the paragraph of the command's help on how to get such a transcript.
	Primer string
}

// A Home is a place where an agent saves its sessions.
type Home struct {
	Variable string   // that names the folder, if any does
	Default  string   // the folder otherwise, within the user's home
	Sessions []string // folders or stores within it, in which * stands for any name
}
