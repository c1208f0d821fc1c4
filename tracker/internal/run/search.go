package run

import (
	"bytes"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// A Match is a step that holds a query.
type Match struct {
	Step  int `json:"step"`
	Count int `json:"count"`
}

// Search returns the steps from first to last that hold the query, in any letter
// case. It counts what a step shows when it is opened; see Step.Searched.
func (r *Run) Search(query string, first, last int) (matches []Match, err error) {
	matches, query = []Match{}, strings.ToLower(query)
	word := plainWord(query)
	for step := first; step <= last; step++ {
		s := &r.Replay().Steps[step-1]
		var body replay.Body
		if strings.Contains(strings.ToLower(s.Title), query) {
			body, err = r.Body(step)
		} else {
			body, err = r.bodyWith(step, word)
		}
		if err != nil {
			return nil, err
		}
		count := 0
		for _, text := range s.Searched(&body) {
			count += strings.Count(strings.ToLower(text), query)
		}
		if count > 0 {
			matches = append(matches, Match{step, count})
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
	if r.saved != nil || r.builder.Pieces(step) != nil {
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
	// A colour escape can stand in the middle of a word, and a long output in another file.
	return bytes.Contains(lower, word) || bytes.Contains(lower, []byte("u001b")) || bytes.Contains(lower, []byte("-output"))
}
