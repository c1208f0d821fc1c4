package format

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"

	udiff "github.com/aymanbagabas/go-udiff"
)

// ShownHunks returns an edit as hunks to show and count: its own, or else those that its texts give.
func ShownHunks(e *event.Edit) replay.Hunks {
	if len(e.Hunks) > 0 {
		return e.Hunks
	}
	var hunks []event.Hunk
	for _, r := range e.Replacements {
		// The strings are pieces of a file, so a missing final line feed means nothing.
		for _, h := range compare(wholeLines(r.Old), wholeLines(r.New), len(r.Old)) {
			hunks = append(hunks, event.Hunk{Lines: h.Lines})
		}
	}
	if hunks != nil || e.Replacements != nil && e.After == nil {
		return hunks
	}
	return compare(*cmp.Or(e.Before, new("")), *cmp.Or(e.After, new("")), 3)
}

func wholeLines(s string) string {
	if s == "" || strings.HasSuffix(s, "\n") {
		return s
	}
	return s + "\n"
}

func countLines(s string) int {
	return strings.Count(strings.TrimSuffix(s, "\n"), "\n") + min(len(s), 1)
}

func compare(before, after string, context int) []event.Hunk {
	if before == after {
		return nil
	} else if before == "" {
		h := Insertion(after)
		h.NewStart = 1
		return []event.Hunk{h}
	}
	unified, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), context)
	return replay.ParseHunks(unified)
}

// Count returns the lines that an edit adds and removes.
func Count(e *event.Edit) replay.FileChange {
	c := replay.FileChange{Path: cmp.Or(e.MovedTo, e.Path)}
	if e.Hunks == nil && e.Before == nil && e.After != nil { // the commonest long one needs no hunks
		c.Added = int32(countLines(*e.After))
		return c
	}
	for _, h := range ShownHunks(e) {
		c.Added, c.Removed = c.Added+int32(h.Count('+')), c.Removed+int32(h.Count('-'))
	}
	return c
}

// Unified writes an edit as a body has it.
func Unified(e *event.Edit) string {
	return strings.TrimSuffix(ShownHunks(e).String(), "\n")
}

// numbered splits a line of a listing into its number and its text.
func numbered(line string) (number int, rest string, ok bool) {
	line = strings.TrimLeft(line, " ")
	rest = strings.TrimLeft(line, "0123456789")
	number, err := strconv.Atoi(line[:len(line)-len(rest)])
	for _, separator := range []string{"\t", "→", ": ", "| ", ":", "|"} {
		if rest, ok = strings.CutPrefix(rest, separator); ok {
			break
		}
	}
	return number, strings.TrimSuffix(rest, "\n"), ok && err == nil
}

// Listing reads a file as a tool shows it, with a number before each line. It is whole if the tool showed all of it.
func Listing(path, shown string, whole bool) []event.Edit {
	h := event.Hunk{}
	for line := range strings.Lines(shown) {
		number, rest, ok := numbered(line)
		if !ok && h.Lines == nil {
			continue
		} else if !ok {
			break
		}
		// Tools cut very long lines, and very long files.
		if h.OldStart = cmp.Or(h.OldStart, number); number != h.OldStart+len(h.Lines) || len(line) >= 2000 {
			whole = false
			break
		}
		h.Lines = append(h.Lines, " "+rest)
	}
	if n := len(h.Lines); n > 0 && h.Lines[n-1] == " " { // what follows the last line feed
		h.Lines = h.Lines[:n-1]
	}
	e := event.Edit{Path: path, Op: event.Seen, Hunks: []event.Hunk{h}, Spaced: true}
	if len(h.Lines) == 0 {
		return nil
	} else if whole && h.OldStart == 1 && len(h.Lines) < 1999 {
		e.After, e.Hunks = new(h.Before()), nil
	}
	return []event.Edit{e}
}
