package cursor

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"taskreplay/tracker/internal/format"
)

// Where Cursor keeps the files of a session: agent-transcripts/ID/ID.jsonl, with ID/subagents/ beside it.

var layout = format.Layout{Haunts: haunts, BeganIn: beganIn, StreamTellsMore: true}

func (Format) RoleOf(name string) format.Role {
	if strings.Contains(name, "/.cursor/projects/") && !strings.Contains(name, "/agent-transcripts/") {
		return format.Clutter
	}
	return format.Candidate
}

// beganIn goes by PROJECT/agent-transcripts/, where PROJECT is the folder's path with dashes between its words.
func beganIn(transcript, folder string) bool {
	above, _, found := strings.Cut(transcript, "/agent-transcripts/")
	return found && slices.Equal(wordsOf(path.Base(above)), wordsOf(folder))
}

func wordsOf(name string) []string {
	isMark := func(c rune) bool { return !unicode.IsLetter(c) && !unicode.IsDigit(c) }
	return strings.FieldsFunc(strings.ToLower(name), isMark)
}

func haunts(t format.Transcript) []format.Haunt {
	stem, folder := format.Stem(t.Path), path.Dir(t.Path)
	if path.Base(stem) != path.Base(folder) { // older versions have ID.jsonl beside the folder
		folder = stem
	}
	return []format.Haunt{{Folder: path.Join(folder, "subagents"), Depth: 2, Own: true}}
}
