package frame

import "bytes"

// brackets follows nesting and strings. It leaves the rest of the grammar to
// the decoder.
type brackets struct {
	depth, deepest    int
	opened            int
	inString, escaped bool
}

// scan reads b up to the bracket that closes the record, or to its end.
func (s *brackets) scan(b []byte) (n int, closed bool) {
	i := 0
	if s.escaped && len(b) > 0 {
		i, s.escaped = 1, false
	}
	for ; i < len(b); i++ {
		if s.inString {
			for i < len(b) && b[i] != '"' && b[i] != '\\' {
				i++
			}
			if i == len(b) {
				break
			}
			if s.inString = b[i] == '\\'; s.inString {
				i++
				s.escaped = i == len(b)
			}
			continue
		}
		switch b[i] {
		case '"':
			s.inString = true
		case '{', '[':
			s.depth++
			s.opened++
			s.deepest = max(s.deepest, s.depth)
		case '}', ']':
			if s.depth--; s.depth == 0 {
				return i + 1, true
			}
		}
	}
	return len(b), false
}

func (s *brackets) loss() Loss {
	if s.deepest > MaxDepth {
		return TooDeep
	}
	return Damaged
}

// Depth returns how deeply a JSON value nests.
func Depth(value []byte) int {
	var s brackets
	s.scan(value)
	return s.deepest
}

// OpenAt returns how many objects and arrays are open at the end of a value's beginning.
func OpenAt(beginning []byte) int {
	var s brackets
	s.scan(beginning)
	return s.depth
}

// Objects returns how many objects and arrays a JSON value holds.
func Objects(value []byte) int {
	var s brackets
	s.scan(value)
	return s.opened
}

// opening finds the first brace at or after from that can open a record. When
// there is none, it returns where to look again once more of the line is known.
func opening(b []byte, from int, whole bool) (int, bool) {
	const mostSpaces = 64 // keeps the look-ahead, which is repeated, short
	for {
		i := bytes.IndexByte(b[from:], '{')
		if i < 0 {
			return len(b), false
		}
		i += from
		next := i + 1
		for next < len(b) && next-i < mostSpaces && isSpace(b[next]) {
			next++
		}
		if next == len(b) {
			return i, whole
		}
		if b[next] == '"' {
			return i, true
		}
		from = next
	}
}

// matchBackwards returns the index of the brace that the last byte of b
// closes, or -1.
func matchBackwards(b []byte) int {
	depth, inString := 0, false
	for i := len(b) - 1; i >= 0; i-- {
		switch c := b[i]; {
		case c == '"':
			backslashes := 0
			for backslashes < i && b[i-1-backslashes] == '\\' {
				backslashes++
			}
			inString = inString != (backslashes%2 == 0)
		case inString:
		case c == '}':
			depth++
		case c == '{':
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}

// awaitsValue reports whether an object that follows stub could be nested in it.
func awaitsValue(stub []byte) bool {
	stub = trimEnd(stub)
	if len(stub) == 0 {
		return false
	}
	before := trimEnd(stub[:len(stub)-1])
	switch stub[len(stub)-1] {
	case ':':
		return lastByte(before) == '"'
	case '[':
		return bytes.IndexByte([]byte(":[,"), lastByte(before)) >= 0
	case ',':
		// After an object's member comes a key, so only arrays are in doubt.
		start := -1
		switch lastByte(before) {
		case '}':
			start = matchBackwards(before)
		case '"':
			start = bytes.LastIndexByte(before[:len(before)-1], '"')
		default:
			start = bytes.LastIndexAny(before, ":,[]") + 1
			if len(trimEnd(before[:start])) > 0 && bytes.ContainsAny(trimStart(before[start:]), " \"") {
				return false // prose
			}
		}
		return start < 0 || lastByte(before[:start]) != ':'
	}
	return false
}

// isFragment reports whether text outside any record is the inside of one
// whose beginning is lost.
func isFragment(b []byte) bool {
	return bytes.Contains(b, []byte(`":`)) || bytes.Contains(b, []byte(`"}`))
}

// endsFragment reports whether the text before a brace is such a fragment, not a log's prefix.
func endsFragment(b []byte) bool {
	return isFragment(b) && (bytes.IndexByte([]byte(":[,}"), lastByte(b)) >= 0 || bytes.Contains(b, []byte(`","`)))
}

// isKey reports whether text is one key of an indented record.
func isKey(b []byte) bool {
	b = trimEnd(trimStart(b))
	return bytes.HasPrefix(b, []byte(`"`)) && bytes.HasSuffix(b, []byte(`":`)) && bytes.Count(b, []byte(`"`)) == 2
}

// isPunctuation reports whether a line is blank or belongs to an enclosing
// array, behind a log prefix or not.
func isPunctuation(b []byte) bool {
	b = trimEnd(b)
	lastWord := b[bytes.LastIndexAny(b, " \t")+1:]
	return len(bytes.Trim(lastWord, "[],\ufeff")) == 0
}

func hasNUL(b []byte) bool { return bytes.IndexByte(b, 0) >= 0 }

func isSpace(c byte) bool { return c == ' ' || c == '\t' || c == '\r' }

func trimStart(b []byte) []byte {
	for len(b) > 0 && isSpace(b[0]) {
		b = b[1:]
	}
	return b
}

func trimEnd(b []byte) []byte {
	for len(b) > 0 && isSpace(b[len(b)-1]) {
		b = b[:len(b)-1]
	}
	return b
}

// lastByte returns the last byte of b that is not a space, or 0.
func lastByte(b []byte) byte {
	if b = trimEnd(b); len(b) > 0 {
		return b[len(b)-1]
	}
	return 0
}
