package term

import (
	"strings"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/sample"
	"testing"

	"github.com/rivo/uniseg"
)

func TestTheTableOfRunsFitsATerminal(t *testing.T) {
	runs := []*library.Row{{Title: strings.Repeat("長い題 ", 30), ProjectName: "a-project-with-a-long-name", Producer: "claude-code", Tests: "failed", CostUSD: 1, NeedsLook: true, Reasons: []string{"untested"}}}
	for _, width := range []int{60, 80, 120, 200} {
		lines := Screen{Width: width}.Runs(runs, 0)
		sample.Contains(t, lines[1], "untested", "長い題")
		sample.Equal(t, uniseg.StringWidth(lines[1]) <= width, true)
		sample.Equal(t, strings.Contains(lines[0], "Cost"), width >= 120)
	}
}
