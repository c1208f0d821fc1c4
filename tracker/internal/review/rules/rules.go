// Package rules has a file for each kind of finding, with all that is known of it:
// its level, its words, and how it is found. The table in docs/review.md is made from them.
package rules

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/text"
)

// A Rule is one kind of finding.
type Rule struct {
	Kind string
	// Level is that of its findings, unless Find gives one another.
	Level replay.Level
	// Rank orders the kinds within a level, the gravest first.
	Rank int
	// When is its entry in the docs.
	When string
	// Repeat says what is true of many such findings, with %s for their number. Without it, they are shown one by one.
	Repeat string
	// Unlisted keeps it out of the Summary's list of doubts, since another line says it or it matters little.
	Unlisted bool
	// NeedsLook marks a run that has such a note in the table of runs, as any warning does.
	NeedsLook bool
	// YieldsTo is a rule whose finding, about the same task at the same step, stands in place of this one's.
	YieldsTo *Rule

	// Find returns its findings in a span. They need no Kind.
	Find func(*evidence.Span) []replay.Finding
}

// All has every rule, the gravest first.
var All []*Rule

func register(r Rule) *Rule {
	at, _ := slices.BinarySearchFunc(All, r.Rank, func(other *Rule, rank int) int { return other.Rank - rank })
	All = slices.Insert(All, at, &r)
	return &r
}

// Of returns the rule of a finding. That of a kind from a later release is empty.
func Of(f replay.Finding) *Rule {
	if i := slices.IndexFunc(All, func(r *Rule) bool { return r.Kind == f.Kind }); i >= 0 {
		return All[i]
	}
	return &Rule{}
}

// Kinds returns the names of all rules.
func Kinds() (kinds []string) {
	for _, r := range All {
		kinds = append(kinds, r.Kind)
	}
	return kinds
}

// Find applies every rule to a span. Warnings come first, and then findings go by rank and by step.
func Find(s *evidence.Span) (all []replay.Finding) {
	type event struct {
		rule *Rule
		task string
		step int
	}
	told := map[event]bool{}
	for _, r := range All {
		found := r.Find(s)
		slices.SortStableFunc(found, func(a, b replay.Finding) int { return a.Step - b.Step })
		for _, f := range found {
			f.Kind, f.Level = r.Kind, cmp.Or(f.Level, r.Level)
			if told[event{r, f.Task, f.Step}] = true; !told[event{r.YieldsTo, f.Task, f.Step}] {
				all = append(all, f)
			}
		}
	}
	// "warning" sorts after "note".
	slices.SortStableFunc(all, func(a, b replay.Finding) int { return cmp.Compare(b.Level, a.Level) })
	return all
}

// about returns a finding that says something of the task that a move is of.
func about(s *evidence.Span, m evidence.Move, predicate string) replay.Finding {
	return replay.Finding{Task: m.Task, Step: m.Step, Message: s.Name(m.Story) + " " + predicate + "."}
}

// ofMoves makes a rule's Find from a function that says what is wrong with one move, or returns "".
func ofMoves(predicate func(*evidence.Span, evidence.Move) string) func(*evidence.Span) []replay.Finding {
	return func(s *evidence.Span) (found []replay.Finding) {
		for m := range s.TaskMoves {
			if words := predicate(s, m); words != "" {
				found = append(found, about(s, m, words))
			}
		}
		return found
	}
}

// despiteClaim puts before a sentence about a kind of check that a closing reply says otherwise, if it does.
func despiteClaim(s *evidence.Span, kind replay.CheckKind, sentence string) string {
	inDoubt := func(c replay.Claim) bool { return c.Kind == replay.ClaimKind(kind) && c.InDoubt() }
	if at := slices.IndexFunc(s.Claims(), inDoubt); at >= 0 {
		says := "the final reply says that "
		if s.Claims()[at].Step != s.Reply().Step {
			says = "an earlier reply says that "
		}
		sentence = says + replay.ClaimKind(kind).Words() + ", but " + sentence
	}
	return text.Capital(sentence) + "."
}
