package share

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The task lists of a run's Markdown.

func checklists(r *replay.Replay) []section {
	work := make(map[string]*replay.Work, len(r.Tasks))
	for _, t := range r.Tasks {
		work[t.Key] = t.Work
	}
	var planned, cancelled, deleted, own []replay.State
	for _, s := range r.StatesAt(len(r.Steps)) {
		switch {
		case s.Internal():
		case s.Counts():
			planned = append(planned, s)
		case s.List == "" && s.Status == replay.Cancelled:
			cancelled = append(cancelled, s)
		case s.List == "":
			deleted = append(deleted, s)
		default:
			own = append(own, s)
		}
	}
	list := func(title string, states []replay.State, most, size int) section {
		item := func(i int) string { return checklistItem(&states[i], work[states[i].Key]) }
		folded := len(states) > most
		return section{title: title, noun: "task", folded: folded, size: size, count: len(states), item: item}
	}
	var sections []section
	lists := splitLists(planned)
	for i, states := range lists {
		title := "Tasks"
		if len(lists) > 1 {
			title = fmt.Sprintf("Tasks, list %d of %d", i+1, len(lists))
		}
		sections = append(sections, list(title, states, 2*unfolded, 26_000/len(lists)))
	}
	return append(sections,
		list("Cancelled tasks", cancelled, 0, 3000),
		list("Deleted tasks", deleted, 0, 3000),
		list("Subagents' own tasks", own, 0, 3000),
	)
}

// splitLists begins a new list where an id comes again. Past a few, the earliest are run together.
func splitLists(states []replay.State) (lists [][]replay.State) {
	const most = 20
	start, ids := 0, map[string]bool{}
	for i, s := range states {
		if ids[s.ID] {
			lists, start = append(lists, states[start:i]), i
			clear(ids)
		}
		ids[s.ID] = true
	}
	lists = append(lists, states[start:])
	if extra := len(lists) - most; extra > 0 {
		lists = append([][]replay.State{slices.Concat(lists[:extra+1]...)}, lists[extra+1:]...)
	}
	return lists
}

func checklistItem(s *replay.State, w *replay.Work) string {
	box, notes := " ", []string{}
	switch {
	case s.Status == replay.Completed:
		box = "x"
	case s.Removed != "":
		notes = append(notes, string(s.Removed)+" while "+s.Status.Words())
	case s.Status == replay.InProgress:
		notes = append(notes, "in progress")
	}
	if evidence := w.Evidence(replay.MaxSteps); evidence != "" {
		notes = append(notes, evidence)
	}
	line := fmt.Sprintf("- [%s] %s", box, escape(text.Clip(text.Line(s.Label()), 300)))
	if len(notes) > 0 {
		line += " — _" + strings.Join(notes, "; ") + "_"
	}
	return line + "\n"
}
