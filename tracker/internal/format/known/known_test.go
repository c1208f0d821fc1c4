package known

import (
	"path"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

// producerOf goes by a sample's name, which begins with its agent's unless that is Claude Code.
func producerOf(name string) string {
	first, _, _ := strings.Cut(path.Base(name), "-")
	if slices.ContainsFunc(Formats, func(f format.Format) bool { return f.Describe().Producer == first }) {
		return first
	}
	return "claude-code"
}

// claims reports whether a reader makes any step of a sample.
func claims(t *testing.T, f format.Format, name string) (hasSteps bool) {
	reader := f.NewReader(name, func(e *event.Event) { hasSteps = hasSteps || e.Kind == event.Said || e.Kind == event.Called })
	for _, record := range read.Split(t, string(sample.Read(t, name))) {
		if reader.Read(format.Record{JSON: record}) == frame.Invalid {
			t.Errorf("%s takes a record of %s for damaged", f.Describe().Name, name)
		}
	}
	if finisher, holdsBack := reader.(format.Finisher); holdsBack {
		finisher.Finish()
	}
	return hasSteps
}

func TestNoReaderClaimsAnothersSample(t *testing.T) {
	for _, name := range sample.Names(t, "agents/*.s*.json*", "recorded/*.s*.jsonl") {
		var claimants []string
		for _, f := range Formats {
			if claims(t, f, name) {
				claimants = append(claimants, f.Describe().Producer)
			}
		}
		want := []string{producerOf(name)}
		// Line by line, these two streams are Claude Code's, which is why its reader is asked last.
		if (want[0] == "qwen" || want[0] == "cursor") && strings.Contains(name, ".stream.") {
			want = append(want, "claude-code")
		}
		sample.Equal(t, append(claimants, name), append(want, name))
	}
}
