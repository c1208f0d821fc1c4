package text

import (
	"regexp"
	"slices"
	"strings"
	"sync"
)

// A Finder looks for any number of strings in one pass. Each has three bytes or more.
type Finder[T any] struct {
	// groups has, by a hash of the first three bytes, the place in lengths of those of the strings that begin so.
	groups  [1 << 15]uint16
	lengths [][]int
	// ends is set by a hash of a string's start, length and last two bytes. It spares most look-ups in values.
	ends   [1 << 16]bool
	values map[string]T
}

func startOf(s string) uint16 {
	return (uint16(s[0])*961 + uint16(s[1])*31*7 + uint16(s[2])) % (1 << 15)
}

func endOf(start uint16, s string) uint16 {
	return start*37 + uint16(len(s))*4099 + uint16(s[len(s)-2])*257 + uint16(s[len(s)-1])
}

// Add makes a string one of those that are looked for.
func (f *Finder[T]) Add(s string, value T) {
	if f.values == nil {
		f.lengths, f.values = [][]int{nil}, map[string]T{}
	}
	start := startOf(s)
	if f.groups[start] == 0 {
		f.groups[start], f.lengths = uint16(len(f.lengths)), append(f.lengths, nil)
	}
	f.ends[endOf(start, s)], f.values[s] = true, value
	if lengths := &f.lengths[f.groups[start]]; !slices.Contains(*lengths, len(s)) {
		*lengths = append(*lengths, len(s))
	}
}

// Each reports every occurrence in s, in the order of their starts.
func (f *Finder[T]) Each(s string, found func(start, end int, value T)) {
	for i := 0; i+3 <= len(s) && f.values != nil; i++ {
		start := startOf(s[i : i+3])
		if f.groups[start] == 0 {
			continue
		}
		for _, n := range f.lengths[f.groups[start]] {
			if i+n > len(s) || !f.ends[endOf(start, s[i:i+n])] {
				continue
			}
			if value, ok := f.values[s[i:i+n]]; ok {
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

// A Screened is a long pattern that most texts do not match. An Automaton turns those away.
type Screened struct {
	automaton func() *Automaton
	pattern   func() *regexp.Regexp
}

// Screen returns a pattern with its Automaton. Each is made when it is first needed.
func Screen(expression string) Screened {
	return Screened{AutomatonOf(expression), Pattern(expression)}
}

// FindAll returns the places of all matches and their groups, as regexp's FindAllStringSubmatchIndex does.
func (p Screened) FindAll(s string) [][]int {
	if !p.automaton().MayMatch(s) {
		return nil
	}
	return p.pattern().FindAllStringSubmatchIndex(s, -1)
}

// Guarded returns a test for a pattern, which it tries only on text that has one of some words. That is many times
// faster.
func Guarded(words, expression string) func(string) bool {
	p := Screen(expression)
	return func(s string) bool {
		return HasAny(s, words) && p.automaton().MayMatch(s) && p.pattern().MatchString(s)
	}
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
