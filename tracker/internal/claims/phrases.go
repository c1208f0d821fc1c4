package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// A wording is one way to make a claim.
type wording struct {
	example string // a reply that this wording finds, which a test holds it to
	words   string // one of these is in any sentence that it matches, which spares most sentences the pattern
	pattern text.Screened
	// unless, if set, rules out a phrase that is about something else.
	unless func(phrase) bool
}

// A phrase is the place of a wording in a simplified sentence.
type phrase struct{ before, words, after string }

// says makes a wording of what must come before the claim, the claim itself, and what must follow it.
func says(example, words, before, claim, after string) wording {
	return wording{example: example, words: words, pattern: text.Screen(before + `(` + claim + `)` + after)}
}

func (w wording) except(unless func(phrase) bool) wording {
	w.unless = unless
	return w
}

// find returns each place where a sentence has the wording.
func (w wording) find(s string) (phrases []phrase) {
	if !text.HasAny(s, w.words) {
		return nil
	}
	for _, at := range w.pattern.FindAll(s) {
		p := phrase{s[:at[2]], s[at[2]:at[3]], s[at[3]:]}
		if w.unless == nil || !w.unless(p) {
			phrases = append(phrases, p)
		}
	}
	return phrases
}

// oneOf returns a pattern for any of some patterns.
func oneOf(patterns ...string) string { return `(?:` + strings.Join(patterns, "|") + `)` }

// anyWord returns a pattern for any of some words, which have spaces between them. A "_" is a space within one.
func anyWord(lists ...string) string {
	return strings.ReplaceAll(oneOf(strings.Fields(strings.Join(lists, " "))...), "_", " ") + `\b`
}

// afterLast returns what follows the last of some marks in s, or all of s.
func afterLast(s string, marks []string) string {
	for _, mark := range marks {
		if at := strings.LastIndex(s, mark); at >= 0 {
			s = s[at+len(mark):]
		}
	}
	return s
}

// beforeFirst returns what precedes the first of some marks in s, or all of s.
func beforeFirst(s string, marks []string) string {
	for _, mark := range marks {
		s, _, _ = strings.Cut(s, mark)
	}
	return s
}

var (
	// statementBreaks part statements that could each be a sentence.
	statementBreaks = []string{", and ", ", so ", " but ", "—", "|"}
	// clauseBreaks part the clauses of a statement as well.
	clauseBreaks = append([]string{",", ": ", "(", ")", "→"}, statementBreaks...)
)
