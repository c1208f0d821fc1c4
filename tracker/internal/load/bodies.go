package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"

	"taskreplay/tracker/internal/claude"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
)

var errChanged = errors.New("the file has changed or moved since it was opened; open it again")

// A fileText is one file's decoded text, read back by offset.
type fileText struct {
	size     int64
	verbatim bool
	at       io.ReaderAt // nil until it is needed
}

// A reread gives as much of a text as the first reading did. Whatever ended that has its notice.
type reread struct{ io.LimitedReader }

func (r *reread) Read(p []byte) (int, error) {
	n, err := r.LimitedReader.Read(p)
	if r.N == 0 {
		err = io.EOF
	}
	return n, err
}

func (r *Run) record(place event.Place) (claude.Part, error) {
	if place.Line == 0 {
		return claude.Part{}, nil
	}
	file, t := &r.files[place.File], &r.texts[place.File]
	if t.at == nil && t.verbatim {
		t.at = file.At
	} else if t.at == nil && file.At != nil && r.options.Keep != nil {
		var err error
		text := &reread{io.LimitedReader{R: newDecoder(io.NewSectionReader(file.At, 0, file.Size)), N: t.size}}
		if t.at, err = r.options.Keep(text); err != nil {
			return claude.Part{}, fmt.Errorf("%s: %w", file.Name, err)
		}
	}
	if t.at == nil {
		return claude.Part{}, fmt.Errorf("%s cannot be read a second time", file.Name)
	}
	span := make([]byte, place.Length)
	if n, _ := t.at.ReadAt(span, place.Offset); n < len(span) || span[n-1] != '}' {
		return claude.Part{}, fmt.Errorf("%s: %w", file.Name, errChanged)
	}
	return claude.Part{JSON: frame.Extract(span), Block: int(place.Block)}, nil
}

func (r *Run) records(step int) (first, result claude.Part, err error) {
	source := r.folder.Source(step)
	if first, err = r.record(source.First); err == nil {
		result, err = r.record(source.Result)
	}
	return first, result, err
}

// Body returns the full content of a step.
func (r *Run) Body(step int) (replay.Body, error) {
	s := &r.Replay.Steps[step-1]
	if r.folder == nil {
		if s.Body == nil {
			return replay.Body{}, nil
		}
		return *s.Body, nil
	}
	first, result, err := r.records(step)
	return claude.Body(s, first, result), err
}

// A Record is one of the records that a step was made from.
type Record struct {
	File string `json:"file"`
	Line int    `json:"line"`
	JSON string `json:"json"` // indented
}

// Records returns the records behind a step. A saved Replay has none.
func (r *Run) Records(step int) (records []Record, err error) {
	if r.folder == nil {
		return nil, nil
	}
	source := r.folder.Source(step)
	for _, place := range []event.Place{source.First, source.Result} {
		part, err := r.record(place)
		if err != nil {
			return nil, err
		}
		if place.Line > 0 {
			records = append(records, Record{r.files[place.File].Name, int(place.Line), claude.Indent(part.JSON)})
		}
	}
	return records, nil
}

// Search returns the steps from first to last whose title or body holds the
// query, in any letter case.
func (r *Run) Search(query string, first, last int) (matches []int, err error) {
	query = strings.ToLower(query)
	word := plainWord(query)
	holds := func(s string) bool { return strings.Contains(strings.ToLower(s), query) }
	for step := first; step <= last; step++ {
		s := &r.Replay.Steps[step-1]
		found := holds(s.Title) || holds(s.Tool)
		if !found {
			body, err := r.bodyWith(step, word)
			if err != nil {
				return nil, err
			}
			found = holds(body.Text) || holds(body.Command) || holds(body.Output) || holds(body.Diff)
			for _, field := range body.Input {
				found = found || holds(field.Value)
			}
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

// bodyWith is Body, but spares the decoding where the records lack a word.
func (r *Run) bodyWith(step int, word []byte) (replay.Body, error) {
	if r.folder == nil {
		return r.Body(step)
	}
	first, result, err := r.records(step)
	if err != nil || !mayHold(first.JSON, word) && !mayHold(result.JSON, word) {
		return replay.Body{}, err
	}
	return claude.Body(&r.Replay.Steps[step-1], first, result), nil
}

func mayHold(record, word []byte) bool {
	lower := make([]byte, len(record))
	for i, c := range record {
		lower[i] = c | 0x20 // right for letters and digits, which are all that word has
	}
	// A colour escape can stand in the middle of a word.
	return bytes.Contains(lower, word) || bytes.Contains(lower, []byte("u001b"))
}
