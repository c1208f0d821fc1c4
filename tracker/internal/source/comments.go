package source

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// Reach is how much of what the checks find an edit can change.
type Reach uint8

const (
	Behaviour  Reach = iota // anything
	Directives              // what a linter or a type checker says, as with //nolint
	Comments                // nothing: it changes comments and blank lines alone
)

// A syntax is how a language writes comments and strings.
type syntax struct {
	line   string // begins a comment that ends with its line
	blocks bool   // it has /* and */
	quotes string
}

var syntaxes = func() map[string]syntax {
	all := map[string]syntax{}
	for extensions, s := range map[string]syntax{
		".go .js .jsx .mjs .cjs .ts .tsx .mts .cts .dart":           {"//", true, "\"'`"},
		".java .kt .kts .scala .cs .c .h .cc .cpp .hpp .swift .php": {"//", true, `"'`},
		".rs .zig .proto .gradle .scss":                             {"//", true, `"`},
		".css":                                                      {"", true, `"'`},
		".py .pyi .rb .sh .bash .ps1 .toml .yml .yaml .ex .exs .tf": {"#", false, `"'`},
		".sql .lua": {"--", false, `"'`},
	} {
		for extension := range strings.FieldsSeq(extensions) {
			all[extension] = s
		}
	}
	return all
}()

var (
	// acts matches the comments that a compiler or a test runner obeys.
	acts = text.Pattern(anyOf(
		`^//(?:go:|export |line )|^// \+build|^\s*#(?:include|cgo)`,
		`^// (?:Unordered output|Output):`, // what an example of Go must print
		`^#!|coding[:=]|frozen_string_literal`,
		`@(?:jest|vitest)-environment|@jsx|^/// <reference`,
		"^//[/!] *(?:```|assert)", // a test in Rust's documentation
	))
	// directs matches those that a linter or a type checker obeys.
	directs = text.Pattern(`(?i)nolint|lint[:-](?:ignore|disable|enable)|@ts-|noqa|type: ?ignore|pyright:|rubocop:|` +
		`(?:biome|prettier)-ignore|shellcheck |nosec`)
)

// ReachOf compares some lines of a file as they were and as they became.
func ReachOf(file, before, after string) Reach {
	s, known := syntaxes[path.Ext(file)]
	if !known || before == after {
		return Behaviour
	}
	oldCode, oldComments := s.split(before)
	newCode, newComments := s.split(after)
	differ := func(matches func(string) bool) bool {
		others := func(comment string) bool { return !matches(comment) }
		among := func(comments []string) []string { return slices.DeleteFunc(slices.Clone(comments), others) }
		return !slices.Equal(among(oldComments), among(newComments))
	}
	switch {
	case !slices.Equal(oldCode, newCode) || differ(acts().MatchString):
		return Behaviour
	case differ(directs().MatchString):
		return Directives
	}
	return Comments
}

// split returns the lines of code in a text, without those that are blank, and its comments.
func (s syntax) split(source string) (lines, comments []string) {
	var code strings.Builder
	code.Grow(len(source))
	rest := source[s.commentAtStart(source):]
	for rest != "" {
		length, isComment := s.next(rest, source[:len(source)-len(rest)])
		if isComment {
			comments = append(comments, rest[:length])
		} else {
			code.WriteString(rest[:length])
		}
		rest = rest[length:]
	}
	for line := range strings.Lines(code.String()) {
		if line = strings.TrimRight(line, " \t\r\n"); line != "" {
			lines = append(lines, line)
		}
	}
	// What follows "Output:" in an example of Go is what it must print, so it is part of that comment.
	if at := slices.IndexFunc(comments, func(c string) bool { return strings.HasPrefix(c, "// Output:") }); at >= 0 {
		comments = append(comments[:at], strings.Join(comments[at:], "\n"))
	}
	return lines, comments
}

// commentAtStart returns the length of a block comment that began above the text, whose lines begin with a star.
func (s syntax) commentAtStart(source string) (length int) {
	for line := range strings.Lines(source) {
		trimmed := strings.TrimSpace(line)
		starred := trimmed == "*" || strings.HasPrefix(trimmed, "* ") || strings.HasPrefix(trimmed, "*/")
		if !s.blocks || !starred || s.line == "" || strings.HasSuffix(trimmed, ";") {
			break
		}
		if end := strings.Index(line, "*/"); end >= 0 {
			return length + end + len("*/")
		}
		length += len(line)
	}
	return length
}

// openers has the first byte of each way to begin a comment or a string.
const openers = "/#-\"'`"

// next returns the length of the comment, the string or the other code that a text begins with.
func (s syntax) next(rest, above string) (length int, isComment bool) {
	upTo := func(from int, end string) int {
		if at := strings.Index(rest[from:], end); at >= 0 {
			return from + at + len(end)
		}
		return len(rest)
	}
	// In $# and in https://, the sign begins no comment.
	apart := above == "" || strings.ContainsAny(above[len(above)-1:], " \t\n;,{})")
	switch {
	case s.line != "" && apart && strings.HasPrefix(rest, s.line):
		return len(strings.TrimSuffix(rest[:upTo(0, "\n")], "\n")), true
	case s.blocks && strings.HasPrefix(rest, "/*") && (apart || strings.Contains(rest[:upTo(0, "\n")], "*/")):
		return upTo(2, "*/"), true
	case strings.HasPrefix(rest, `"""`) || strings.HasPrefix(rest, "'''"):
		return upTo(3, rest[:3]), false
	case strings.IndexByte(s.quotes, rest[0]) >= 0:
		return stringLength(rest), false
	}
	if at := strings.IndexAny(rest[1:], openers); at >= 0 {
		return 1 + at, false
	}
	return len(rest), false
}

// stringLength returns the length of the string that a text begins with. Only one in backticks goes on past its line.
func stringLength(rest string) int {
	for i := 1; i < len(rest); i++ {
		switch c := rest[i]; {
		case c == '\\':
			i++
		case c == rest[0] || c == '\n' && rest[0] != '`':
			return i + 1
		}
	}
	return len(rest)
}
