// Package source reads the text of an edit: whether it can change what the code
// does, and whether it makes a test easier to pass.
package source

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A TestChange is what an edit did to a test, as far as that decides whether it passes with no change to the code.
// It reads as the end of "a test was".
type TestChange string

const (
	Skipped    TestChange = "skipped"
	Deleted    TestChange = "deleted"
	Unchecked  TestChange = "made to check less"
	Reexpected TestChange = "given another expected value"
	Unskipped  TestChange = "run again"
)

// Weakens reports whether the change makes a test easier to pass.
func (c TestChange) Weakens() bool { return c != "" && c != Unskipped }

func anyOf(patterns ...string) string { return strings.Join(patterns, "|") }

// These tell what a line of a test does. The words before each pattern are a quick test that comes first.
var (
	skips = text.Guarded("skip Skip only todo fail Fail xit xtest xdescribe xcontext "+
		"ignore Ignore Disabled Incomplete pending", anyOf(
		`\b(?:it|test|describe|context)\.(?:skip|only|todo|failing|fails)\b`, // it.skip(
		`\bx(?:it|test|describe|context)\b`,                                  // xit(
		`\bskip: (?:true|['"])`,                                              // { skip: true }
		`\bmark\.(?:skip|xfail)|pytest\.skip\(`,
		`@(?:unittest\.)?(?:skip|expectedFailure)|skipTest\(`,
		`\bt\.[Ss]kip(?:f|Now)?\(|^//go:build ignore`,
		`#\[ignore|@Disabled|@Ignore|\[Ignore|\bSkip ?= ?"`, // Rust, JUnit, NUnit and xUnit
		`markTest(?:Skipped|Incomplete)`,                    // PHPUnit
		`^\s*(?:skip|pending)(?: ['"]|$)`,                   // RSpec
	))
	declares = text.Guarded("it test Test specify Fact Theory", `^\s*(?:`+anyOf(
		`x?(?:it|test|specify)(?:\.\w+)*\s*[('"]`,
		`(?:async )?def test|func Test|(?:public )?function test`,
		`#\[(?:\w+::)?test|@Test\b|\[(?:Fact|Theory|Test|TestMethod)\b`,
	)+`)`)
	assertion = text.Pattern(anyOf(
		`(?i:\bexpect(?:ed)?\b|assert|\bshould[.(]|\bwant\b|\brequire\.[a-z]+\(t)`,
		`\bto(?:Be|Equal|StrictEqual|Have|Match|Throw|Contain)`,
		// Go has no assertion: if got != 3 { t.Error(…) }
		`(?m:^\s*(?:\} else )?if .*(?:[!=]=|[<>]|Equal\w*\(|Contains\w*\(|Has(?:Prefix|Suffix)\().*\{$)`,
	))
	notCode = text.Pattern(`^(?://|#[^[]|/\*|\*|import |from |use )`)
	literal = text.Pattern(anyOf(
		`"[^"]*"|'[^']*'`, "`[^`]*`", `-?\b\d[\d._]*`, `\b(?i:true|false|null|nil|none|undefined|not)\b`,
	))
)

func asserts(code string) bool { return assertion().MatchString(code) }

// ChangeToTest compares the text that an edit of a test took out with what it put in.
func ChangeToTest(before, after string) TestChange {
	removed, added := onlyIn(before, after), onlyIn(after, before)
	gained := func(is func(string) bool) int { return count(added, is) - count(removed, is) }
	switch skipped, declared := gained(skips), gained(declares); {
	case skipped > 0 && declared <= 0:
		return Skipped
	case declared < 0:
		return Deleted
	case skipped < 0:
		return Unskipped
	case len(added) == 0 && slices.ContainsFunc(removed, asserts):
		return Unchecked
	case len(removed) > 0 && asserts(before) && hasNewValues(removed, added):
		return Reexpected
	}
	return ""
}

func count(lines []string, is func(string) bool) (n int) {
	for _, line := range lines {
		if is(line) {
			n++
		}
	}
	return n
}

// hasNewValues reports whether an assertion, or a row of a table of cases, came back with only its literals changed.
// A line that differs in other ways can be a mere repair.
func hasNewValues(removed, added []string) bool {
	shapeOf := func(line string) string { return literal().ReplaceAllString(subject(line), "") }
	byShape := map[string]string{}
	for _, line := range added {
		byShape[shapeOf(line)] = line
	}
	return slices.ContainsFunc(removed, func(line string) bool {
		twin, found := byShape[shapeOf(line)]
		if !found || declares(line) || strings.Contains(line, "describe(") {
			return false
		}
		isRow := !strings.Contains(line, "(")
		return (isRow || asserts(line)) && !slices.Equal(expected(line), expected(twin))
	})
}

// subject returns what a line examines, without a matcher such as .toBe(3).
func subject(line string) string {
	before, _, _ := strings.Cut(line, ").to")
	before, _, _ = strings.Cut(before, ").not.")
	return before
}

// expected returns the literals that a line compares with.
func expected(line string) []string {
	if strings.HasSuffix(line, "err != nil {") { // it only sets the test up
		return nil
	}
	if matcher := line[len(subject(line)):]; matcher != "" {
		line = matcher
	}
	found := literal().FindAllString(line, -1)
	for i := range found {
		found[i] = strings.Trim(found[i], "\"'`")
	}
	return found
}

// longestLine is the length of the longest line that is looked at, in bytes.
const longestLine = 1000

// onlyIn returns the lines of code that one text has more often than another.
func onlyIn(text, other string) (lines []string) {
	counts := map[string]int{}
	for line := range strings.Lines(other) {
		counts[strings.TrimSpace(line)]++
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if counts[line]--; counts[line] < 0 && line != "" && len(line) < longestLine && isCode(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

func isCode(line string) bool {
	return !notCode().MatchString(line) || strings.HasPrefix(line, "//go:build")
}
