package format

import (
	"encoding/json"
	"slices"

	"taskreplay/tracker/internal/frame"
)

// Head returns a document with its array under a key left empty, and the spans of that array's whole items.
// Of a document that is cut, it has only what comes before the array.
func Head(document []byte, key string) (head []byte, items []frame.Span) {
	if items = slices.Collect(frame.Items(document, key)); items == nil {
		return document, nil
	}
	before, after := document[:items[0].From], document[items[len(items)-1].To:]
	if head = slices.Concat(before, after); json.Valid(head) {
		return head, items
	}
	return slices.Concat(before, []byte("]}")), items
}

// A DocumentReader also reads what is left of a transcript that is one document, and was cut.
type DocumentReader interface {
	ReadCut(Record) frame.Verdict
}
