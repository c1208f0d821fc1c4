package format

import (
	"slices"
	"taskreplay/tracker/internal/frame"
)

// Head returns a document up to its array under a key, closed there, and the spans of that array's whole items.
// It works on a document that is cut too.
func Head(document []byte, key string) (head []byte, items []frame.Span) {
	if items = slices.Collect(frame.Items(document, key)); items == nil {
		return document, nil
	}
	return append(slices.Clip(document[:items[0].From]), "]}"...), items
}

// A DocumentReader also reads what is left of a transcript that is one document, and was cut.
type DocumentReader interface {
	ReadCut(Record) frame.Verdict
}
