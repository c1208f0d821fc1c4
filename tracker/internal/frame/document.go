package frame

import (
	"bytes"
	"iter"
)

// A Span is a part of a record's JSON, in bytes. The zero Span is all of it.
type Span struct{ From, To int32 }

// Of returns the part of a record.
func (s Span) Of(record []byte) []byte {
	if s == (Span{}) || int(s.To) > len(record) {
		return record
	}
	return record[s.From:s.To]
}

// Items yields the objects in the array that a document has under a key at its
// top level. It decodes nothing, and stops at an object that is cut.
func Items(document []byte, key string) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for at := arrayAt(document, key); at >= 0; {
			rest := bytes.TrimLeft(document[at:], ", \t\r\n")
			if at = len(document) - len(rest); !bytes.HasPrefix(rest, []byte("{")) {
				return
			}
			n, closed := new(brackets).scan(rest)
			if !closed || !yield(Span{int32(at), int32(at + n)}) {
				return
			}
			at += n
		}
	}
}

// arrayAt returns where the inside of the array under a top-level key begins, or -1.
func arrayAt(document []byte, key string) int {
	name := []byte(`"` + key + `"`)
	var before brackets
	for at := 0; ; {
		i := bytes.Index(document[at:], name)
		if i < 0 {
			return -1
		}
		before.scan(document[at : at+i])
		isKey := before.depth == 1 && !before.inString
		before.scan(name)
		at += i + len(name)
		value, hasColon := bytes.CutPrefix(bytes.TrimSpace(document[at:]), []byte(":"))
		if isKey && hasColon && bytes.HasPrefix(bytes.TrimSpace(value), []byte("[")) {
			return at + bytes.IndexByte(document[at:], '[') + 1
		}
	}
}
