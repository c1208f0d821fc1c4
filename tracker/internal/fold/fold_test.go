package fold

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

// These give fold events, with no transcript or format behind them.

type answer event.Result

func (a answer) Read(*event.Call) event.Result { return event.Result(a) }
func (answer) Output() string                  { return "" }
func (answer) Edits(*event.Call) []event.Edit  { return nil }
func (answer) Keep() int                       { return 0 }

func called(id string, kind replay.StepKind, title string) event.Event {
	return event.Event{Kind: event.Called, Cwd: "/shop", Call: &event.Call{ID: id, Step: kind, Title: title}}
}

func answered(id string, r event.Result) event.Event {
	return event.Event{Kind: event.Answered, CallID: id, Answer: answer(r)}
}

func change(id string, c event.Change) []event.Event {
	return []event.Event{called(id, replay.TaskStep, ""), answered(id, event.Result{Change: &c})}
}

func created(id, task string) []event.Event {
	return change(id, event.Change{Op: event.Create, Task: event.Task{ID: task, Subject: &id}})
}

func fold(events ...[]event.Event) *Builder {
	b := New(false)
	for _, e := range slices.Concat(events...) {
		b.Add(&e)
	}
	return b
}

func tasksOf(b *Builder) (lines []string) {
	for _, s := range b.States() {
		lines = append(lines, strings.TrimSpace(fmt.Sprint(s.Key, " ", s.Subject, " ", s.Status, " ", s.Removed)))
	}
	return lines
}

func TestOnlyAResultChangesTheListInEitherOrder(t *testing.T) {
	pair := created("a", "1")
	sample.Equal(t, tasksOf(fold(pair[:1])), nil)
	sample.Equal(t, tasksOf(fold(pair)), []string{"1 a pending"})
	sample.Equal(t, tasksOf(fold(pair[1:], pair[:1])), []string{"1 a pending"})
	sample.Equal(t, tasksOf(fold(pair, pair)), []string{"1 a pending"})
}

func TestARepeatedIDBeginsANewList(t *testing.T) {
	sample.Equal(t, tasksOf(fold(created("a", "1"), created("b", "1"))), []string{"1 a pending cleared", "1~2 b pending"})
}

func TestASnapshotIsStaleForATaskThatChangedAfterItWasAskedFor(t *testing.T) {
	listing := change("list", event.Change{Op: event.List, Tasks: []event.Task{{ID: "1", Status: replay.Pending}}})
	start := change("start", event.Change{Op: event.Update, Task: event.Task{ID: "1", Status: replay.InProgress}})
	sample.Equal(t, tasksOf(fold(created("a", "1"), listing[:1], start, listing[1:])), []string{"1 a in_progress"})
	sample.Equal(t, tasksOf(fold(created("a", "1"), start, listing)), []string{"1 a pending"})
}

func TestACancelledItemThatLeavesItsListWasNotDeleted(t *testing.T) {
	items := []event.Task{{Subject: new("a"), Status: replay.Cancelled}, {Subject: new("b"), Status: replay.Pending}}
	b := fold(change("1", event.Change{Op: event.Replace, Tasks: items}), change("2", event.Change{Op: event.Replace}))
	sample.Equal(t, tasksOf(b), []string{"1 a cancelled cleared", "2 b pending deleted"})
}

func TestWhatIsKnownOfACommandsEnd(t *testing.T) {
	for want, r := range map[facts.CommandState]event.Result{
		facts.Exited:     {Fault: replay.Failed, Exit: 2},
		facts.Refused:    {Fault: replay.Refused},
		facts.Broke:      {Fault: replay.Failed},
		facts.Ran:        {ExitUnknown: true},
		facts.Background: {Job: &event.Job{ID: "j", Status: replay.JobRunning}},
	} {
		b := fold([]event.Event{called("c", replay.CommandStep, "make\n  all")})
		sample.Equal(t, b.Facts().Details[0].Command.State, facts.Unanswered)
		b.Add(new(answered("c", r)))
		got := b.Facts().Details[0].Command
		sample.Equal(t, []any{got.Line, got.State, got.Exit}, []any{"make all", want, r.Exit})
	}
}

func TestACallKeepsEachFileThatItChanged(t *testing.T) {
	files := []replay.FileChange{{Path: "/shop/a", Added: 2}, {Path: "/etc/b", Added: 1, Removed: 3}}
	f := fold([]event.Event{called("c", replay.EditStep, "/shop/a"), answered("c", event.Result{Files: files})}).Facts()
	sample.Equal(t, f.Details[0].Files, []replay.FileChange{{
		Path: "a", Added: 2}, {Path: "/etc/b", Added: 1, Removed: 3}})
	sample.Equal(t, f.Steps[0], replay.Step{
		Kind: replay.EditStep, Title: "a", Added: 3, Removed: 3, Files: f.Details[0].Files,
	})
}

func TestTheEndingWaitsForTheEndOfTheInput(t *testing.T) {
	for want, stream := range map[replay.Ending]bool{replay.CutOff: true, replay.Unrecorded: false} {
		b := fold([]event.Event{{Kind: event.Said, Step: replay.ReplyStep, Stream: stream}})
		sample.Equal(t, b.Facts().Outcome.Ending, replay.Running)
		b.Finish()
		sample.Equal(t, b.Facts().Outcome.Ending, want)
	}
}

func TestCostsAreRunningTotalsOfEachSession(t *testing.T) {
	cost := func(session string, usd float64) event.Event {
		return event.Event{Kind: event.Costed, Session: session, CostUSD: usd}
	}
	sample.Equal(t, fold([]event.Event{
		cost("a", 1), cost("a", 3), cost("b", 10), cost("a", 0.5),
	}).Facts().Outcome.CostUSD, 13.5)
}
