package format

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
)

// Patch reads the text that begins "*** Begin Patch", which OpenAI's models write. Its hunks have no line numbers.
func Patch(patch string) (edits []event.Edit) {
	var e *event.Edit
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		verb, name, _ := strings.Cut(line, ": ")
		op, begins := map[string]event.EditOp{"*** Add File": event.Written, "*** Update File": event.Changed, "*** Delete File": event.Deleted}[verb]
		switch {
		case begins:
			edits = append(edits, event.Edit{Path: strings.TrimSpace(name), Op: op})
			e = &edits[len(edits)-1]
		case e == nil:
		case verb == "*** Move to":
			e.MovedTo = strings.TrimSpace(name)
		case strings.HasPrefix(line, "***"):
		case strings.HasPrefix(line, "@@"):
			e.Hunks = append(e.Hunks, event.Hunk{})
		default:
			if e.Hunks == nil {
				e.Hunks = []event.Hunk{{}}
			}
			last := &e.Hunks[len(e.Hunks)-1]
			last.Lines = append(last.Lines, cmp.Or(line, " "))
		}
	}
	for i := range edits {
		e := &edits[i]
		if e.Hunks = slices.DeleteFunc(e.Hunks, func(h event.Hunk) bool { return h.Lines == nil }); e.Op == event.Written {
			_, after := e.Sides()
			e.After, e.Hunks = &after, nil
		}
	}
	return edits
}
