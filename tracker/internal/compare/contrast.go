package compare

import (
	"strings"

	udiff "github.com/aymanbagabas/go-udiff"

	"taskreplay/tracker/internal/replay"
)

// Diffs returns each run's net diff of the file. It is nil for a run that left the file alone.
func (p *FilePair) Diffs() [2]*replay.FileDiff { return p.diffs }

// A Between leads from a file as the first run left it to the file as the second did.
type Between struct {
	Hunks string `json:"hunks"`          // unified, without file headers
	Text  string `json:"text"`           // the whole of the second
	Note  string `json:"note,omitempty"` // on a difference that the lines do not show
}

// Between returns nil unless the transcripts show the whole of the file as each run left it.
func (p *FilePair) Between() *Between {
	first, second := textAfter(p.diffs[0]), textAfter(p.diffs[1])
	if first == "" || second == "" {
		return nil
	}
	hunks := strings.TrimPrefix(udiff.Unified("A", "B", first, second), "--- A\n+++ B\n")
	between := &Between{Hunks: hunks, Text: second}
	only := map[bool]string{true: "Only A", false: "Only B"}
	if crlf := strings.Contains(first, "\r\n"); crlf != strings.Contains(second, "\r\n") {
		between.Note = only[crlf] + " ends its lines with CRLF."
	} else if ended := strings.HasSuffix(first, "\n"); ended != strings.HasSuffix(second, "\n") {
		between.Note = only[ended] + " has a newline at the end."
	}
	return between
}

// textAfter returns a file as a run left it, or "" if that is not wholly known.
func textAfter(d *replay.FileDiff) string {
	if d == nil || d.Partial {
		return ""
	} else if d.Change != replay.FileAdded {
		return d.Text
	}
	var added strings.Builder
	for i := range d.Hunks {
		added.WriteString(d.Hunks[i].After())
	}
	return added.String()
}
