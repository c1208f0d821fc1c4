// Package windows rewrites the everyday forms of PowerShell and cmd as Bash of the same meaning, so that the reader
// of Bash can tell what they run and change. The Bash is only ever parsed. In it, "${_}" stands for a value that the
// line does not tell, and a bare `test` for a condition that may or may not hold.
package windows

import (
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"
)

// deepest bounds how far brackets and statements can be nested.
const deepest = 48

// A scanner goes through a line once, and never back.
type scanner struct {
	rest   string // what is still to be read
	depth  int
	failed bool
}

func newScanner(line string) scanner {
	s := scanner{rest: strings.ReplaceAll(line, "\r\n", "\n")}
	s.require(utf8.ValidString(line) && !strings.ContainsAny(line, "\x00\x01")) // the Bash reader's marks
	return s
}

// require gives up on the line unless ok is set. Nothing is then left to read, which ends every loop.
func (s *scanner) require(ok bool) {
	if !ok {
		s.rest, s.failed = "", true
	}
}

// nest goes one level deeper, until the function that it returns is called.
func (s *scanner) nest() func() {
	s.depth++
	s.require(s.depth <= deepest)
	return func() { s.depth-- }
}

// at reports whether the next character is one of some.
func (s *scanner) at(chars string) bool {
	return s.rest != "" && strings.IndexByte(chars, s.rest[0]) >= 0
}

// atEnd is like at, but is also true at the end of the line.
func (s *scanner) atEnd(chars string) bool { return s.rest == "" || s.at(chars) }

// eat reads a text if it comes next.
func (s *scanner) eat(text string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, text)
	return found
}

// next reads one byte.
func (s *scanner) next() (char string) {
	if s.require(s.rest != ""); !s.failed {
		char, s.rest = s.rest[:1], s.rest[1:]
	}
	return char
}

// match reads a pattern if it comes next, and returns its text and groups. Otherwise it returns nil.
func (s *scanner) match(p func() *regexp.Regexp) []string {
	found := p().FindStringSubmatch(s.rest)
	if found != nil {
		s.rest = s.rest[len(found[0]):]
	}
	return found
}

// finish returns the result for a line that has been read as far as it can be.
func (s *scanner) finish(bash string) (string, bool) {
	if s.failed || s.rest != "" {
		return "", false
	}
	return bash, true
}

// pattern returns an expression for the start of a text, in any letter case. It is compiled when it is first used.
func pattern(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + expression + `)`) })
}

// among reports whether a name, in any letter case, is in a list that spaces separate.
func among(name, list string) bool {
	for entry := range strings.FieldsSeq(list) {
		if strings.EqualFold(entry, name) {
			return true
		}
	}
	return false
}
