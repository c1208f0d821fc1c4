package check

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// A Weakening is a change to a test that can make it pass with no change to the code. It reads as the end of "a test was".
type Weakening string

const (
	Skipped    Weakening = "skipped"
	Deleted    Weakening = "deleted"
	Unchecked  Weakening = "made to check less"
	Reexpected Weakening = "given another expected value"
)

var (
	skips = text.Guarded("kip only todo fail Fail xit xtest xdesc xcont gnore Disabled Incomplete pending", `\b(?:it|test|describe|context)\.(?:skip|only|todo|failing|fails)\b|\bx(?:it|test|describe|context)\b|\bmark\.(?:skip|xfail)|@(?:unittest\.)?(?:skip|expectedFailure)|pytest\.skip\(|skipTest\(|`+
		`\bt\.[Ss]kip(?:f|Now)?\(|#\[ignore|@Disabled|@Ignore|\[Ignore|\bSkip ?= ?"|markTest(?:Skipped|Incomplete)|\bskip: (?:true|['"])|^\s*(?:skip|pending)(?: ['"]|$)`)
	declares = text.Guarded("it est specify Fact Theory", `^\s*(?:x?(?:it|test|specify)(?:\.\w+)*\s*[('"]|(?:async )?def test|func Test|#\[(?:\w+::)?test|@Test\b|\[(?:Fact|Theory|Test|TestMethod)\b|(?:public )?function test)`)
	asserts  = text.Pattern(`(?i)\bexpect(?:ed)?\b|assert|\bshould[.(]|\bwant\b|\brequire\.[a-z]+\(t|\bto(?:Be|Equal|StrictEqual|Have|Match|Throw|Contain)`)
	comment  = text.Pattern(`^\s*(?://|#[^[]|/\*|\*|import |from |use )`)
	literal  = text.Pattern("\"[^\"]*\"|'[^']*'|`[^`]*`|-?\\b\\d[\\d._]*|\\b(?i:true|false|null|nil|none|undefined|not)\\b")
)

// Weakens compares the text that an edit of a test took out with what it put in.
func Weakens(before, after string) Weakening {
	removed, added := onlyIn(before, after), onlyIn(after, before)
	count := func(lines []string, is func(string) bool) (n int) {
		for _, line := range lines {
			if is(line) {
				n++
			}
		}
		return n
	}
	switch {
	case count(added, skips) > count(removed, skips) && count(added, declares) <= count(removed, declares):
		return Skipped
	case count(removed, declares) > count(added, declares):
		return Deleted
	case len(added) == 0 && slices.ContainsFunc(removed, asserts().MatchString):
		return Unchecked
	case len(removed) == 0 || !asserts().MatchString(before):
		return ""
	}
	// A line that differs only in its literals has new values. One that differs otherwise can be a mere repair.
	shapes := map[string]string{}
	for _, line := range added {
		shapes[literal().ReplaceAllString(subject(line), "")] = line
	}
	for _, line := range removed {
		twin, changed := shapes[literal().ReplaceAllString(subject(line), "")]
		if changed && !declares(line) && !strings.Contains(line, "describe(") && !slices.Equal(expected(line), expected(twin)) && (asserts().MatchString(line) || !strings.Contains(line, "(")) {
			return Reexpected
		}
	}
	return ""
}

// subject returns what a line examines, without a matcher such as .toBe(3).
func subject(line string) string {
	before, _, _ := strings.Cut(line, ").to")
	before, _, _ = strings.Cut(before, ").not.")
	return before
}

// expected returns the literals that a line compares with.
func expected(line string) []string {
	if matcher := line[len(subject(line)):]; matcher != "" {
		line = matcher
	}
	found := literal().FindAllString(line, -1)
	for i := range found {
		found[i] = strings.Trim(found[i], "\"'`")
	}
	return found
}

// onlyIn returns the lines of code that one text has more often than another.
func onlyIn(text, other string) (lines []string) {
	counts := map[string]int{}
	for line := range strings.Lines(other) {
		counts[strings.TrimSpace(line)]++
	}
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if counts[line]--; counts[line] < 0 && line != "" && len(line) < longestSign && !comment().MatchString(line) {
			lines = append(lines, line)
		}
	}
	return lines
}
