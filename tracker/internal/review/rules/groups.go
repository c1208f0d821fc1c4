package rules

import (
	"fmt"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// A Repeat is findings that are shown as one.
type Repeat struct {
	Title    string // empty for a single finding
	Findings []replay.Finding
}

// Group gathers the repeats among sorted findings.
func Group(findings []replay.Finding) []Repeat {
	return GroupFrom(findings, func(replay.Finding) int { return replay.Wording.RepeatsFrom })
}

// GroupFrom is Group, with the fewest findings of a kind that are shown as one.
func GroupFrom(findings []replay.Finding, fewest func(replay.Finding) int) (groups []Repeat) {
	for len(findings) > 0 {
		first, n := findings[0], 1
		for n < len(findings) && findings[n].Kind == first.Kind && findings[n].Level == first.Level {
			n++
		}
		if plural := Of(first).Repeat; n >= fewest(first) && plural != "" {
			groups = append(groups, Repeat{fmt.Sprintf(plural, text.Number(n)), findings[:n]})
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
		return fmt.Sprintf("%s, the first at step %d.", r.Title, r.Findings[0].Step)
	}
	return r.Title + ": " + replay.References(keys) + "."
}
