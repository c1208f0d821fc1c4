package format_test

import (
	"testing"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/sample"
)

func TestHeadIsADocumentWithoutItsItems(t *testing.T) {
	for _, c := range []struct {
		name, document, head string
		items                []string
	}{
		{"whole", `{"id":1,"list":[{"a":"}"}, {"b":2}],"z":0}`, `{"id":1,"list":[],"z":0}`,
			[]string{`{"a":"}"}`, `{"b":2}`}},
		{"cut", `{"id":1,"list":[{"a":1},{"b":`, `{"id":1,"list":[]}`, []string{`{"a":1}`}},
		{"with the key only further in", `{"in":{"list":[{"a":1}]}}`, `{"in":{"list":[{"a":1}]}}`, nil},
	} {
		t.Run(c.name, func(t *testing.T) {
			document := []byte(c.document)
			head, spans := format.Head(document, "list")
			var items []string
			for _, span := range spans {
				items = append(items, string(span.Of(document)))
			}
			sample.Equal(t, string(head), c.head)
			sample.Equal(t, items, c.items)
			sample.Equal(t, string(document), c.document)
		})
	}
}
