package text

import "strings"

// A Set holds words.
type Set map[string]bool

// SetOf returns the set of some words, which have white space between them.
func SetOf(words string) Set {
	set := Set{}
	for word := range strings.FieldsSeq(words) {
		set[word] = true
	}
	return set
}

// Has reports whether a word is in the set.
func (s Set) Has(word string) bool { return s[word] }
