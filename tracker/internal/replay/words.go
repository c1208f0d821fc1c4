package replay

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// IDOf returns the id in a task's key.
func IDOf(key string) string {
	id, _, _ := strings.Cut(key, "~")
	return id
}

// Label names the task: "#3 Test coupon totals".
func (s *State) Label() string {
	if s.Subject == "" {
		return "#" + s.ID
	}
	return "#" + s.ID + " " + s.Subject
}

// Words returns the status as it is written in a sentence.
func (s Status) Words() string { return Wording.Statuses[s] }

// Describe says in words how a task changed. The zero State stands for a task
// that did not exist.
func Describe(before, after *State) string {
	label := after.Label()
	switch {
	case after.Removed == Deleted:
		return "Deleted " + label
	case after.Removed == Cleared:
		return "Cleared " + label + " (" + after.Status.Words() + ")"
	case before.Status == "" && after.Status == Pending:
		return "Created " + label
	case before.Status == after.Status:
		if changes := otherChanges(before, after); changes != "" {
			return "Updated " + label + ": " + changes
		}
		return "Confirmed " + label + " is " + after.Status.Words()
	case after.Status == Cancelled:
		label = "Cancelled " + label
	case before.Status.Settled() && after.Status != Completed:
		label = "Reopened " + label
	case after.Status == InProgress:
		label = "Started " + label
	case after.Status == Completed:
		label = "Completed " + label
	default:
		label = "Put back " + label
	}
	if changes := otherChanges(before, after); changes != "" && before.Status != "" {
		return label + ": " + changes
	}
	return label
}

func otherChanges(before, after *State) string {
	var parts []string
	add := func(changed bool, words string) {
		if changed {
			parts = append(parts, words)
		}
	}
	r, _ := Diff(before, after)
	add(r.Subject != nil && before.Subject == "", "subject")
	add(r.Subject != nil && before.Subject != "", "renamed")
	add(r.Description != nil, "description")
	add(r.ActiveForm != nil, "active form")
	add(r.Metadata != nil || r.MetadataPatch != nil, "metadata")
	if r.Owner != nil {
		parts = append(parts, "owner "+cmp.Or(after.Owner, "removed"))
	}
	edges := func(verb string, from, to []string) {
		if keys := missing(to, from); keys != nil {
			parts = append(parts, verb+" "+References(keys))
		}
	}
	edges("blocked by", before.BlockedBy, after.BlockedBy)
	edges("blocks", before.Blocks, after.Blocks)
	edges("no longer blocked by", after.BlockedBy, before.BlockedBy)
	edges("no longer blocks", after.Blocks, before.Blocks)
	add(r.Order != 0 && parts == nil && before.Status == after.Status, "moved")
	return strings.Join(parts, ", ")
}

// missing returns the keys that others lacks.
func missing(keys, others []string) (lacking []string) {
	if slices.Equal(keys, others) {
		return nil
	}
	known := make(map[string]bool, len(others))
	for _, key := range others {
		known[key] = true
	}
	for _, key := range keys {
		if !known[key] {
			lacking = append(lacking, key)
		}
	}
	return lacking
}

// References lists tasks by id: "#1, #2", or the first few of many.
func References(keys []string) string {
	most := Wording.MostReferences
	var names []string
	for _, key := range keys[:min(len(keys), most)] {
		names = append(names, "#"+IDOf(key))
	}
	list := strings.Join(names, ", ")
	if len(keys) > most {
		return fmt.Sprintf(Wording.AndMore, list, text.Number(len(keys)-most))
	}
	return list
}

// A Change is one revision of one task, in words.
type Change struct {
	Step  int
	List  string
	Words string
}

// Changes returns every change to a task, in the order of the steps.
func (r *Replay) Changes() []Change {
	var changes []Change
	for _, t := range r.Tasks {
		state := State{Key: t.Key, ID: t.ID}
		for i := range t.Revisions {
			before := state
			state.Apply(&t.Revisions[i])
			changes = append(changes, Change{t.Revisions[i].Step, t.List, Describe(&before, &state)})
		}
	}
	slices.SortStableFunc(changes, func(a, b Change) int { return cmp.Compare(a.Step, b.Step) })
	return changes
}

// Score says how far a list has come: "4 of 5 done".
func Score(done, total int) string {
	if total == 0 {
		return Wording.NoList
	}
	return fmt.Sprintf(Wording.Done, text.Number(done), text.Number(total))
}

// Facts returns the outcome as the parts of a headline. The first is the list's score, if there is a list.
func (o *Outcome) Facts() []string {
	if o.Total == 0 {
		return o.FactsBesideList()
	}
	return append([]string{Score(o.Done, o.Total)}, o.FactsBesideList()...)
}

// FactsBesideList returns the ending, the time and the cost.
func (o *Outcome) FactsBesideList() []string {
	var facts []string
	if o.Ending != Unrecorded { // which says nothing of the run
		facts = append(facts, o.Summary)
	}
	if o.Active() > 0 {
		facts = append(facts, text.Duration(o.Active()))
	}
	if cost := Cost(o.CostUSD, o.EstimatedUSD); cost != "" {
		facts = append(facts, cost)
	}
	return facts
}

// Cost says a recorded cost, or else an estimate, which it marks: "≈$3.10". With neither it is empty.
func Cost(recorded, estimated float64) string {
	if recorded > 0 {
		return text.Dollars(recorded)
	} else if estimated > 0 {
		return strings.Replace("≈"+text.Dollars(estimated), "≈<", "<", 1)
	}
	return ""
}

// Sentence returns the finding's message with its quote.
func (f *Finding) Sentence() string {
	if f.Quote == "" {
		return f.Message
	}
	return strings.TrimSuffix(f.Message, ".") + ": " + f.Quote
}

// String returns the notice behind its place, as compilers write it.
func (n Notice) String() string {
	switch {
	case n.File == "":
		return n.Message
	case n.Line == 0:
		return n.File + ": " + n.Message
	case n.LastLine > n.Line:
		return fmt.Sprintf("%s: lines %d-%d: %s", n.File, n.Line, n.LastLine, n.Message)
	}
	return fmt.Sprintf("%s: line %d: %s", n.File, n.Line, n.Message)
}

// Skipped reports whether the notice is about input that was passed over.
func (n Notice) Skipped() bool { return slices.Contains(Wording.Skips, n.Kind) }
