package rules

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

var NotUnderstood = register(Rule{
	Kind: "not-understood", Level: replay.Warning, Rank: 15,
	When: "A call, a result or a record that may have run a command or changed a file was not understood",
	Find: func(s *evidence.Span) []replay.Finding {
		puzzles := evidence.Within(s, s.Puzzles, func(p facts.Puzzle) int { return p.Step })
		if len(puzzles) == 0 {
			return nil
		}
		const mostNames = 4
		var names []string
		for _, p := range puzzles {
			if len(names) < mostNames && p.Name != "" && !slices.Contains(names, p.Name) {
				names = append(names, p.Name)
			}
		}
		steps := text.Count(len(puzzles), "step")
		return []replay.Finding{{
			Step: puzzles[0].Step, Cause: puzzles[0].Step, Quote: strings.Join(names, ", "),
			Message: steps + " could not be understood, and may have run checks or changed files.",
		}}
	},
})
