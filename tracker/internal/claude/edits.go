package claude

import (
	"cmp"
	"fmt"
	"strings"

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
}

// hunks returns the change that an edit made, or asked for if it has no
// structured result. Hunks from the input have no line numbers.
func (a *answer) hunks(input []byte) []hunk {
	var result struct{ StructuredPatch []hunk }
	if decode(a.structured, &result); len(result.StructuredPatch) > 0 {
		return result.StructuredPatch
	}
	var in struct {
		replacement
		Edits   []replacement `json:"edits"`
		Content string        `json:"content"`
		Cell    string        `json:"new_source"`
	}
	decode(input, &in)
	if whole := cmp.Or(in.Content, in.Cell); whole != "" {
		var rewrite struct{ Type string }
		if decode(a.structured, &rewrite); rewrite.Type == "update" {
			return nil // written again with the content it had
		}
		lines := marked("+", whole)
		return []hunk{{NewStart: 1, NewLines: len(lines), Lines: lines}}
	}
	var hunks []hunk
	for _, r := range append(in.Edits, in.replacement) {
		if r.Old != r.New {
			hunks = append(hunks, hunk{Lines: r.lines()})
		}
	}
	return hunks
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
	for _, h := range a.hunks(input) {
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
	var lines []string
	for _, h := range a.hunks(input) {
		header := "@@"
		if h.OldStart+h.NewStart > 0 {
			header = fmt.Sprintf("@@ -%d,%d +%d,%d @@", h.OldStart, h.OldLines, h.NewStart, h.NewLines)
		}
		lines = append(append(lines, header), h.Lines...)
	}
	return strings.Join(lines, "\n")
}
