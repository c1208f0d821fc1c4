package format

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
)

var patchVerbs = map[string]event.EditOp{
	"*** Add File": event.Written, "*** Update File": event.Changed, "*** Delete File": event.Deleted,
}

// Patch reads the text that begins "*** Begin Patch", which OpenAI's models write. Its hunks have no line numbers.
func Patch(patch string) (edits []event.Edit) {
	var e *event.Edit
	for line := range strings.Lines(patch) {
		line = strings.TrimRight(line, "\r\n")
		verb, name, _ := strings.Cut(line, ": ")
		op, begins := patchVerbs[verb]
		switch {
		case strings.TrimRight(line, " \t'\"") == "*** End Patch":
			e = nil // but one text can hold several patches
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
		e.Hunks = slices.DeleteFunc(e.Hunks, func(h event.Hunk) bool { return h.Lines == nil })
		if e.Op == event.Written {
			_, after := e.Sides()
			e.After, e.Hunks = &after, nil
		}
	}
	return joinRewrites(edits)
}

// joinRewrites makes one edit of a file that is deleted and then added, which is how a patch replaces all of its text.
func joinRewrites(edits []event.Edit) (joined []event.Edit) {
	deletedAt := map[string]int{}
	for _, e := range edits {
		at, wasDeleted := deletedAt[e.Path]
		if delete(deletedAt, e.Path); wasDeleted && e.Op == event.Written {
			joined[at].Op, joined[at].After = event.Changed, e.After
			continue
		} else if e.Op == event.Deleted {
			deletedAt[e.Path] = len(joined)
		}
		joined = append(joined, e)
	}
	return joined
}
