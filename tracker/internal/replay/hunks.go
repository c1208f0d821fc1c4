package replay

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A Hunk is some lines of a file around a change.
type Hunk struct {
	// OldStart and NewStart count from 1. Both are 0 if its place is unknown.
	OldStart, NewStart int
	// Lines each begin with a space, a plus, a minus or, for a missing final line feed, a backslash.
	// They have no line feed, but keep a carriage return.
	Lines []string
}

// NoFinalLineFeed is the line of a Hunk that follows one which ends its file without a line feed.
const NoFinalLineFeed = `\ No newline at end of file`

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

// Count returns the number of lines that have a sign.
func (h *Hunk) Count(sign byte) (n int) {
	for _, line := range h.Lines {
		if cmp.Or(line, " ")[0] == sign {
			n++
		}
	}
	return n
}

// Hunks are the changes to one file. In JSON they are one string: a unified diff without file headers.
type Hunks []Hunk

// String writes a unified diff. A hunk whose place is unknown has the header "@@".
func (all Hunks) String() string {
	var out strings.Builder
	for i := range all {
		h := &all[i]
		if kept := h.Count(' '); h.OldStart+h.NewStart > 0 {
			fmt.Fprintf(&out, "@@ -%d,%d +%d,%d @@\n", h.OldStart, kept+h.Count('-'), h.NewStart, kept+h.Count('+'))
		} else {
			out.WriteString("@@\n")
		}
		for _, line := range h.Lines {
			out.WriteString(line)
			out.WriteByte('\n')
		}
	}
	return out.String()
}

var hunkHeader = text.Pattern(`^@@ -(\d+)(?:,\d+)? \+(\d+)(?:,\d+)? @@`)

// ParseHunks reads a unified diff of one file, and passes over whatever else is in it.
func ParseHunks(diff string) (hunks Hunks) {
	const longestHeader = 60
	// If a header ends in a carriage return, those are the diff's own and not the file's.
	ownReturns := false
	for line := range strings.Lines(diff) {
		if line = strings.TrimSuffix(line, "\n"); strings.HasPrefix(line, "@@") {
			h := Hunk{}
			if found := hunkHeader().FindStringSubmatch(line[:min(len(line), longestHeader)]); found != nil {
				h.OldStart, _ = strconv.Atoi(found[1])
				h.NewStart, _ = strconv.Atoi(found[2])
			}
			hunks, ownReturns = append(hunks, h), strings.HasSuffix(line, "\r")
			continue
		}
		if ownReturns {
			line = strings.TrimSuffix(line, "\r")
		}
		if n := len(hunks) - 1; n >= 0 && (line == "" || strings.Contains(` +-\`, line[:1])) {
			hunks[n].Lines = append(hunks[n].Lines, cmp.Or(line, " "))
		}
	}
	return hunks
}

// MarshalText is String.
func (all Hunks) MarshalText() ([]byte, error) { return []byte(all.String()), nil }

// UnmarshalText is ParseHunks.
func (all *Hunks) UnmarshalText(diff []byte) error {
	*all = ParseHunks(string(diff))
	return nil
}

// Changed returns the hunks after a function has changed their unified text, which it gets without carriage returns.
// Lines get those back, as long as their number stays the same.
func (all Hunks) Changed(change func(diff string) string) Hunks {
	if len(all) == 0 {
		return nil
	}
	changed := ParseHunks(change(strings.ReplaceAll(all.String(), "\r", "")))
	for i := range min(len(all), len(changed)) {
		for j, line := range all[i].Lines {
			if strings.HasSuffix(line, "\r") && len(changed[i].Lines) == len(all[i].Lines) {
				changed[i].Lines[j] += "\r"
			}
		}
	}
	return changed
}
