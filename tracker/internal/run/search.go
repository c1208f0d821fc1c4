package run

import (
	"bytes"
	"slices"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// Search returns the steps from first to last whose title or body holds the
// query, in any letter case.
func (r *Run) Search(query string, first, last int) (matches []int, err error) {
	matches, query = []int{}, strings.ToLower(query)
	word := plainWord(query)
	holds := func(s string) bool { return strings.Contains(strings.ToLower(s), query) }
	for step := first; step <= last; step++ {
		s := &r.Replay().Steps[step-1]
		found := holds(s.Title) || holds(s.Tool)
		if !found {
			body, err := r.bodyWith(step, word)
			if err != nil {
				return nil, err
			}
			found = slices.ContainsFunc(body.Texts(), holds)
		}
		if found {
			matches = append(matches, step)
		}
	}
	return matches, nil
}

// plainWord returns the longest run of characters that JSON writes as themselves.
func plainWord(query string) (longest []byte) {
	for word := range strings.FieldsFuncSeq(query, func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') }) {
		if len(word) > len(longest) {
			longest = []byte(word)
		}
	}
	return longest
}

// bodyWith is Body, but skips the decoding where the records lack a word.
func (r *Run) bodyWith(step int, word []byte) (replay.Body, error) {
	if r.saved != nil {
		return r.Body(step)
	}
	first, result, err := r.records(step)
	if err != nil || !mayHold(first.JSON, word) && !mayHold(result.JSON, word) {
		return replay.Body{}, err
	}
	return r.bodyFrom(step, first, result), nil
}

func mayHold(record, word []byte) bool {
	lower := make([]byte, len(record))
	for i, c := range record {
		lower[i] = c | 0x20 // right for letters and digits, which are all that word has
	}
	// A colour escape can stand in the middle of a word.
	return bytes.Contains(lower, word) || bytes.Contains(lower, []byte("u001b"))
}
