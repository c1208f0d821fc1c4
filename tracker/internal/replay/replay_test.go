package replay

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp/cmpopts"
	"pgregory.net/rapid"

	"taskreplay/tracker/internal/sample"
)

func example() *Replay {
	return &Replay{
		Steps:  make([]Step, 6),
		Agents: []Agent{{ID: "a"}},
		Tasks: []Task{
			{Key: "1", ID: "1", Work: &Work{Spans: []Span{{3, 4}}, Files: 2, DurationMS: 180_000, Shared: 1}, Revisions: []Revision{
				{Step: 1, Status: Pending, Subject: new("Build"), ActiveForm: new("Building")},
				{Step: 2, Status: InProgress}, {Step: 5, Status: Completed},
			}},
			{Key: "2", ID: "2", Revisions: []Revision{
				{Step: 2, Status: Pending, Subject: new("Ship"), Owner: new("ana"), BlockedBy: &[]string{"1"}},
				{Step: 6, Status: Cancelled, Owner: new("")},
			}},
			{Key: "1~2", ID: "1", List: "a", Revisions: []Revision{{Step: 6, Status: Pending}}},
		},
	}
}

func TestTheListAtAStep(t *testing.T) {
	for step, want := range map[int][]string{
		0: nil,
		3: {": Building []", ": Ship [blocked by #1 owner ana]"},
		5: {": Build [2 files, 3 min, partly shared]", ": Ship [owner ana]"},
		6: {": Build [2 files, 3 min, partly shared]", ": Ship [cancelled]", "Subagent's list: Subagent 1: Subject not recorded []"},
	} {
		var got []string
		for _, g := range example().ListAt(step) {
			for _, row := range g.Rows {
				got = append(got, fmt.Sprint(g.Heading, ": ", row.Title, " ", row.Notes))
			}
		}
		sample.Equal(t, got, want)
	}
}

func TestACancelledTaskIsNeitherDoneNorOpen(t *testing.T) {
	states := example().StatesAt(6)
	done, active, total := Progress(states)
	sample.Equal(t, []int{done, active, total}, []int{1, 0, 1})
	sample.Equal(t, states[1].Open(), false)
}

func TestChangesInWords(t *testing.T) {
	var got []string
	for _, change := range example().Changes() {
		got = append(got, change.Words)
	}
	sample.Equal(t, got, []string{"Created #1 Build", "Started #1 Build", "Created #2 Ship", "Completed #1 Build", "Cancelled #2 Ship: owner removed", "Created #1"})
}

func TestADiffTurnsOneStateIntoTheOther(t *testing.T) {
	words := rapid.SampledFrom([]string{"", "a", "b"})
	states := rapid.Custom(func(t *rapid.T) State {
		return State{
			Status:  rapid.SampledFrom([]Status{Pending, Completed, Cancelled}).Draw(t, "status"),
			Subject: words.Draw(t, "subject"), Owner: words.Draw(t, "owner"), Blocks: rapid.SliceOfN(words, 0, 2).Draw(t, "blocks"),
		}
	})
	rapid.Check(t, func(t *rapid.T) {
		before, after := states.Draw(t, "before"), states.Draw(t, "after")
		revision, _ := Diff(&before, &after)
		before.Apply(&revision)
		sample.Equal(t, before, after, cmpopts.EquateEmpty())
	})
}

func TestAReplayThatContradictsItselfIsRefused(t *testing.T) {
	sample.Equal(t, example().Validate(), nil)
	for want, spoil := range map[string]func(*Replay){
		"impossible agent":    func(r *Replay) { r.Steps[0].Agent = 2 },
		"no key of its own":   func(r *Replay) { r.Tasks[1].Key = "1" },
		"impossible revision": func(r *Replay) { r.Tasks[0].Revisions[1].Step = 1 },
		"outside the run":     func(r *Replay) { r.Tasks[0].Work.Spans[0][1] = 7 },
		"does not have":       func(r *Replay) { r.Jobs = []Job{{Started: 9}} },
	} {
		r := example()
		spoil(r)
		sample.Contains(t, fmt.Sprint(r.Validate()), want)
	}
}
