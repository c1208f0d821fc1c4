package fold

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/text"
)

var missingBase = event.Gap{
	Name: "base", NoWork: true,
	Message: "This session goes on from an earlier one, whose steps are in another file. Open the two together.",
}

// lacks takes note of something that the transcript cannot show. The latest news under a name holds.
func (b *Builder) lacks(gap event.Gap) {
	if i := slices.IndexFunc(b.gaps, func(other event.Gap) bool { return other.Name == gap.Name }); i >= 0 {
		b.gaps[i] = gap
	} else {
		b.gaps = append(b.gaps, gap)
	}
}

// addGaps tells the facts what no finding may rest on.
func (b *Builder) addGaps(f *facts.Run) {
	f.Unseen, f.Puzzles = b.unseenWork(), b.Puzzles()
	f.Incomplete = f.Incomplete || f.Unseen != nil || f.Puzzles != nil
	f.NoUpdates = b.outcome.uncertainFrom > 0
	for _, gap := range b.gaps {
		f.NoStarts, f.NoUpdates = f.NoStarts || gap.NoStarts, f.NoUpdates || gap.NoUpdates
		f.Incomplete = f.Incomplete || gap.NoWork
	}
}

// Damaged reports whether records were lost from inside the run.
func (b *Builder) Damaged() bool { return b.facts.Damaged() }

// Gaps says in a few sentences what this form of transcript cannot show, or returns "".
func (b *Builder) Gaps() string {
	var sentences []string
	for _, gap := range b.gaps {
		sentences = append(sentences, gap.Message)
	}
	if step := b.outcome.uncertainFrom; step > 0 {
		sentences = append(sentences, "The task list is uncertain from step "+text.Number(step)+
			" on, since a change to it could not be followed.")
	}
	unseen := 0
	for _, s := range b.missingSpawns() {
		if s.unseen {
			unseen++
		}
	}
	if unseen > 0 {
		sentences = append(sentences, "The steps of "+text.Count(unseen, "subagent")+
			" are not in this transcript, so their tests and edits are not seen.")
	}
	return strings.Join(strings.Fields(strings.Join(sentences, " ")), " ")
}
