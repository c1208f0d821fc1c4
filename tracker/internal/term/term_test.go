package term

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

var list = &List{
	Groups: []replay.TaskGroup{{Rows: []replay.Row{
		{State: replay.State{ID: "1", Status: replay.Completed}, Title: "ホームページ", Notes: []string{"2 files"}},
		{State: replay.State{ID: "2", Status: replay.InProgress}, Title: "Styling \x1b[31m🎨\nit", Notes: []string{"owner ana"}},
		{State: replay.State{ID: "3", Status: replay.Pending}, Title: "Ship", Notes: []string{"blocked by #2"}},
	}}},
	Jobs: []replay.Job{{Description: "Lint", Status: "completed"}},
}

func TestWideCharactersLineUp(t *testing.T) {
	sample.Equal(t, Screen{}.Lines(list), []string{
		"1 of 3 done · 1 active",
		"  ✓ #1 ホームページ   2 files",
		"  ▸ #2 Styling 🎨 it  owner ana",
		"  ○ #3 Ship           blocked by #2",
		"Background (1)",
		"  ✓ Lint              completed",
	})
}

func TestASmallScreenKeepsTheOpenTasks(t *testing.T) {
	sample.Equal(t, Screen{Width: 18, Height: 4}.Lines(list), []string{"1 of 3 done · 1 …", "  ▸ #2 Styling …", "  … and 3 more"})
}

func TestColourIsOptional(t *testing.T) {
	sample.Contains(t, strings.Join(Screen{Color: true}.Lines(list), "\n"), "\x1b[32m✓\x1b[0m")
}
