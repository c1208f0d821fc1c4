package claude

import (
	"cmp"
	"fmt"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"

	udiff "github.com/aymanbagabas/go-udiff"
)

type hunk struct {
	OldStart, OldLines, NewStart, NewLines int
	// Lines each begin with a space, a plus or a minus.
	Lines []string
}

type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

// change returns what an edit did, or asked for if it has no structured result:
// hunks, or the whole of a new file. Hunks from the input have no line numbers.
func (a *answer) change(input []byte) (hunks []hunk, created string) {
	if patch := a.said().Patch; len(patch) > 0 {
		return patch, ""
	}
	var in struct {
		replacement
		Edits   []replacement `json:"edits"`
		Content string        `json:"content"`
		Cell    string        `json:"new_source"`
		Mode    string        `json:"edit_mode"`
	}
	if rawjson.Decode(input, &in); in.Mode == "delete" {
		in.Cell = ""
	}
	if old := a.said().OldCell; old != "" {
		in.Old, in.New, in.Cell = old, in.Cell, ""
	}
	if old := a.said().Original; old != "" && a.said().Type == "update" {
		in.Old, in.New, in.Content = old, in.Content, "" // too large to diff, or written again as it was
	}
	if whole := cmp.Or(in.Content, in.Cell); whole != "" {
		return nil, whole
	}
	for _, r := range append(in.Edits, in.replacement) {
		if r.Old != r.New {
			hunks = append(hunks, hunk{Lines: r.lines()})
		}
	}
	return hunks, ""
}

func (r replacement) lines() []string {
	if r.Old == "" || r.New == "" {
		return append(marked("-", r.Old), marked("+", r.New)...)
	}
	// The strings are pieces of a file, so a missing final line feed means nothing.
	before, after := strings.TrimSuffix(r.Old, "\n")+"\n", strings.TrimSuffix(r.New, "\n")+"\n"
	unified, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), len(before))
	if _, body, found := strings.Cut(unified, " @@\n"); found {
		return strings.Split(strings.TrimSuffix(body, "\n"), "\n")
	}
	return nil
}

func marked(mark, s string) (lines []string) {
	for line := range strings.Lines(s) {
		lines = append(lines, mark+strings.TrimSuffix(line, "\n"))
	}
	return lines
}

func (a *answer) countLines(input []byte) (added, removed int) {
	hunks, created := a.change(input)
	for range strings.Lines(created) {
		added++
	}
	for _, h := range hunks {
		for _, line := range h.Lines {
			if strings.HasPrefix(line, "+") {
				added++
			} else if strings.HasPrefix(line, "-") {
				removed++
			}
		}
	}
	return added, removed
}

func (a *answer) diff(input []byte) string {
	hunks, created := a.change(input)
	if added := marked("+", created); added != nil {
		hunks = []hunk{{NewStart: 1, NewLines: len(added), Lines: added}}
	}
	var lines []string
	for _, h := range hunks {
		header := "@@"
		if h.OldStart+h.NewStart > 0 {
			header = fmt.Sprintf("@@ -%d,%d +%d,%d @@", h.OldStart, h.OldLines, h.NewStart, h.NewLines)
		}
		lines = append(append(lines, header), h.Lines...)
	}
	return strings.Join(lines, "\n")
}

// Edits returns what the call shows of each file.
func (a *answer) Edits(c *event.Call) []event.Edit {
	hunks, _ := a.change(c.Input)
	e := event.Edit{Path: c.Title}
	for _, h := range hunks {
		e.Hunks = append(e.Hunks, event.Hunk{OldStart: h.OldStart, NewStart: h.NewStart, Lines: h.Lines})
	}
	return []event.Edit{e}
}
