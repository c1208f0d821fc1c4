package share

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A verdictPart is one part of the line that a comment and a picture lead with.
type verdictPart struct {
	mark  replay.Mark
	words string
}

// verdictOf says how the tests stood, which other checks failed, and how many warnings there are.
func verdictOf(r *replay.Replay) []verdictPart {
	parts := []verdictPart{{replay.UnknownMark, "Test result unknown"}}
	if v := r.Outcome.Tests; v != nil {
		selection := only(v.Narrow && v.Result == replay.CheckPassed, ", of a selection only")
		parts[0] = verdictPart{v.Mark, text.Capital(v.Summary) + selection}
	}
	for _, v := range r.Outcome.Checks {
		if v.Result == replay.CheckFailed {
			parts = append(parts, verdictPart{replay.BadMark, v.Kind.Words(v.Result, replay.Counts{})})
		}
	}
	if n := len(warningsOf(r)); n > 0 {
		parts = append(parts, verdictPart{replay.WarningMark, text.Count(n, "warning")})
	}
	return parts
}

func warningsOf(r *replay.Replay) []replay.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f replay.Finding) bool { return f.Level != replay.Warning })
}

func inWords(parts []verdictPart) string {
	var words []string
	for _, part := range parts {
		words = append(words, part.words)
	}
	return strings.Join(words, ", ")
}

// nameOf returns the run's title where that travels, or else the name of its file.
func nameOf(r *replay.Replay) string { return cmp.Or(r.Outcome.Title, r.Name, "Agent run") }
