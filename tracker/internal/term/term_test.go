package term

import (
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

var list = &List{
	States: []replay.State{
		{Key: "1", ID: "1", Subject: "ホームページ", Status: replay.Completed},
		{Key: "2", ID: "2", Subject: "Style", ActiveForm: "Styling \x1b[31m🎨\nit", Status: replay.InProgress, Owner: "ana"},
		{Key: "3", ID: "3", Subject: "Ship", Status: replay.Pending, BlockedBy: []string{"1", "2"}},
	},
	Evidence: map[string]string{"1": "2 files"},
	Jobs:     []replay.Job{{Description: "Lint", Status: "completed"}},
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
