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

// Members yields the values in an object or an array, each with its key as it is written, or with "" in an array.
// It decodes nothing, and stops at a value that is cut.
func Members(container []byte) iter.Seq2[string, Span] {
	return func(yield func(string, Span) bool) {
		isObject := bytes.HasPrefix(container, []byte("{"))
		if !isObject && !bytes.HasPrefix(container, []byte("[")) {
			return
		}
		for value := valueAfter(container, 1); value.To > 0; value = valueAfter(container, int(value.To)) {
			key := ""
			if isObject {
				key, value = string(bytes.Trim(value.Of(container), `"`)), valueAfter(container, int(value.To))
			}
			if value.To == 0 || !yield(key, value) {
				return
			}
		}
	}
}

// Member returns where the value under some nested keys is in an object, and whether there is one.
func Member(object []byte, keys ...string) (at Span, found bool) {
	for _, wanted := range keys {
		outer := at
		found = false
		for key, inner := range Members(outer.Of(object)) {
			if found = key == wanted; found {
				at = inner.In(outer)
				break
			}
		}
		if !found {
			return Span{}, false
		}
	}
	return at, found
}

// In returns a Span that is counted from the start of another as one of the whole record.
func (s Span) In(outer Span) Span { return Span{outer.From + s.From, outer.From + s.To} }

// valueAfter returns the next key or value in a container, or the zero Span if there is no whole one.
func valueAfter(container []byte, at int) Span {
	rest := bytes.TrimLeft(container[at:], ",: \t\r\n")
	length := 0
	switch {
	case len(rest) == 0:
	case rest[0] == '{' || rest[0] == '[':
		if n, closed := new(brackets).scan(rest); closed {
			length = n
		}
	case rest[0] == '"':
		length = stringLength(rest)
	default:
		length = bytes.IndexAny(rest, ",]} \t\r\n")
	}
	if length <= 0 {
		return Span{}
	}
	from := len(container) - len(rest)
	return Span{int32(from), int32(from + length)}
}

// stringLength returns that of the string which some JSON begins with, or 0 if it is cut.
func stringLength(json []byte) int {
	for i := 1; i < len(json); i++ {
		if json[i] == '"' {
			return i + 1
		} else if json[i] == '\\' {
			i++
		}
	}
	return 0
}
