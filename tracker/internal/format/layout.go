package format

import (
	"path"
	"strings"
)

// A Layout says how an agent spreads one run over files. All paths here have forward slashes.
type Layout struct {
	// Subagents and Attachments name the folders that a session keeps those in.
	// Both lie in a folder that is named after the session's file.
	Subagents, Attachments string
	// Description is the extension of a file that describes a subagent, beside the one with its records.
	Description string
	// Compact is set if a run's files are as a rule all in those folders, so that it can be read before any others
	// have been looked at.
	Compact bool
	// Haunts returns where to look for the files that belong with a transcript. It may be nil.
	Haunts func(Transcript) []Haunt
	// NameIndex returns the path at which the names of a transcript's session would be kept, and Names reads such a
	// file into names by session. Both are nil if the agent has none.
	NameIndex func(transcript string) string
	Names     func(index []byte) map[string]string
	// Alias, if set, returns another id by which a fork or a subagent can name the file at a path, or "".
	Alias func(transcript string) string
	// BeganIn, if set, reports whether a transcript's path says that its session began in a folder.
	BeganIn func(transcript, folder string) bool
	// SharesIDs is set if a session's stream and its saved file give an event the same Key. Otherwise only one of the
	// two can be read.
	SharesIDs bool
	// StreamTellsMore is set if that one is the stream, where both have the same work.
	StreamTellsMore bool
}

// A Transcript is what the start of a file tells of it.
type Transcript struct {
	Path   string
	ID     string // of its session, or in a subagent's own file of that subagent
	Base   string // the session that it goes on from, if any
	Stream bool
	// Start is the time of its first record, and Written when the file last changed. Both are Unix milliseconds, and
	// 0 if unknown.
	Start, Written int64
}

// A Haunt is a folder that can hold files of a run.
type Haunt struct {
	Folder string
	Depth  int // how many levels of folders below it are searched too
	// Own is set if all that is there belongs to the run.
	Own bool
	// Admits, if set, rules files out by their names.
	Admits func(name string) bool
	// Keys, if set, rule out the files that do not have the transcript's ID or Base under one of these JSON keys,
	// near their start.
	Keys []string
}

// Stem returns a path without the extensions of its last part.
func Stem(name string) string {
	base := strings.LastIndexAny(name, `/\`) + 1
	first, _, _ := strings.Cut(name[base:], ".")
	return name[:base] + first
}

// HasExtension reports whether a name ends in an extension, before any of compression.
func HasExtension(name, extension string) bool {
	return path.Ext(Unpacked(name)) == extension
}

// Unpacked returns a name without an extension of compression.
func Unpacked(name string) string {
	return strings.TrimSuffix(strings.TrimSuffix(name, ".gz"), ".zst")
}

// Dashed returns a folder's path as some agents name a project: with a dash for all but ASCII letters and digits.
func Dashed(folder string) string {
	return strings.Map(func(c rune) rune {
		if 'a' <= c && c <= 'z' || 'A' <= c && c <= 'Z' || '0' <= c && c <= '9' {
			return c
		}
		return '-'
	}, folder)
}
