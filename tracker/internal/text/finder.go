package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Finder looks for any number of strings in one pass. Each has three bytes or more.
type Finder[T any] struct {
	starts  [1 << 16]bool    // by a hash of the first three bytes
	lengths map[string][]int // by the first three bytes
	values  map[string]T
}

func startOf(s string) uint16 { return uint16(s[0])*961 + uint16(s[1])*31*7 + uint16(s[2]) }

// Add makes a string one of those that are looked for.
func (f *Finder[T]) Add(s string, value T) {
	if f.values == nil {
		f.lengths, f.values = map[string][]int{}, map[string]T{}
	}
	f.starts[startOf(s)], f.values[s] = true, value
	if !slices.Contains(f.lengths[s[:3]], len(s)) {
		f.lengths[s[:3]] = append(f.lengths[s[:3]], len(s))
	}
}

// Each reports every occurrence in s, in the order of their starts.
func (f *Finder[T]) Each(s string, found func(start, end int, value T)) {
	for i := 0; i+3 <= len(s) && f.values != nil; i++ {
		if !f.starts[startOf(s[i:])] {
			continue
		}
		for _, n := range f.lengths[s[i:i+3]] {
			if value, ok := f.values[s[i:min(len(s), i+n)]]; ok && i+n <= len(s) {
				found(i, i+n, value)
			}
		}
	}
}

// Value returns what a string was added with.
func (f *Finder[T]) Value(s string) T { return f.values[s] }

// Pattern returns a regular expression that is compiled when it is first used, so that a start does not pay for it.
func Pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}

// Guarded returns a test for a pattern, which it tries only on text that has one of some words. That is many times faster.
func Guarded(words, expression string) func(string) bool {
	pattern := Pattern(expression)
	return func(s string) bool { return HasAny(s, words) && pattern().MatchString(s) }
}

// HasAny reports whether s contains one of some words, which have spaces between them.
func HasAny(s, words string) bool {
	for word := range strings.FieldsSeq(words) {
		if strings.Contains(s, word) {
			return true
		}
	}
	return false
}
