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
	separates := func(c rune) bool { return (c < 'a' || c > 'z') && (c < '0' || c > '9') }
	for word := range strings.FieldsFuncSeq(query, separates) {
		if len(word) > len(longest) {
			longest = []byte(word)
		}
	}
	return longest
}

// bodyWith is Body, but skips the decoding where the records lack a word.
func (r *Run) bodyWith(step int, word []byte) (replay.Body, error) {
	// The text of a step can be in further records, or in an attachment.
	mayHaveAttachment := r.saved == nil && r.attachments.byName != nil && r.builder.Step(step).Tool != ""
	if r.saved != nil || r.builder.Pieces(step) != nil || mayHaveAttachment {
		return r.Body(step)
	}
	first, result, err := r.records(step)
	if err != nil || !mayHold(first.JSON, word) && !mayHold(result.JSON, word) {
		return replay.Body{}, err
	}
	return r.bodyFrom(step, first, result), nil
}

// colorEscape is how JSON writes the start of one. It can stand in the middle of a word.
var colorEscape = []byte("u001b")

func mayHold(record, word []byte) bool {
	lower := appendLower(nil, record)
	return bytes.Contains(lower, word) || bytes.Contains(lower, colorEscape)
}

// appendLower is right for letters and digits, which are all that a plain word has.
func appendLower(to, from []byte) []byte {
	to = append(to, from...)
	for i := len(to) - len(from); i < len(to); i++ {
		to[i] |= 0x20
	}
	return to
}
