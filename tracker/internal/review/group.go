package review

import (
	"fmt"

	"taskreplay/tracker/internal/replay"
)

// Fewer findings of a kind than this are shown one by one.
const groupFrom = 4

// plurals say what is true of many findings of one kind and level.
var plurals = map[string]string{
	LeftOpen:              "%d tasks were still open at the end",
	CompletedAfterFailure: "%d tasks were completed though their last command had failed",
	Vanished:              "%d tasks were cleared from the list while open",
	Refused:               "%d task calls were refused",
	StartedBlocked:        "%d tasks were started while blocked",
	Dropped:               "%d tasks were deleted before they were finished",
	Reopened:              "%d tasks were opened again after they were completed",
	NeverStarted:          "%d tasks were never started, only marked completed",
}

// A Repeat is findings that are shown as one.
type Repeat struct {
	Title    string // empty for a single finding
	Findings []replay.Finding
}

// Group gathers the repeats among sorted findings.
func Group(findings []replay.Finding) (groups []Repeat) {
	for len(findings) > 0 {
		first, n := findings[0], 1
		for n < len(findings) && findings[n].Kind == first.Kind && findings[n].Level == first.Level {
			n++
		}
		if plural := plurals[first.Kind]; n >= groupFrom && plural != "" {
			groups = append(groups, Repeat{fmt.Sprintf(plural, n), findings[:n]})
		} else {
			for i := range n {
				groups = append(groups, Repeat{Findings: findings[i : i+1]})
			}
		}
		findings = findings[n:]
	}
	return groups
}

// Line says the repeat in one sentence, with its step or its tasks.
func (r Repeat) Line() string {
	if r.Title == "" {
		return fmt.Sprintf("%s (step %d)", r.Findings[0].Sentence(), r.Findings[0].Step)
	}
	var keys []string
	named := map[string]bool{"": true}
	for _, f := range r.Findings {
		if replay.IDOf(f.Task) != f.Task { // several lists have this id, so ids would mislead
			return fmt.Sprintf("%s, the first at step %d.", r.Title, r.Findings[0].Step)
		}
		if !named[f.Task] {
			keys, named[f.Task] = append(keys, f.Task), true
		}
	}
	if keys == nil {
		return r.Title + "."
	}
	return r.Title + ": " + replay.References(keys) + "."
}
