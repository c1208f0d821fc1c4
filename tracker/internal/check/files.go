package check

import (
	"regexp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// What a file's name says of it.

var (
	proseNames  = text.Pattern(`(?i)\.(?:md|mdx|markdown|rst|adoc|txt|text|org|log|out|png|jpe?g|gif|svg|ico|webp|pdf|bak|orig|tmp)$|(?:^|/)(?:readme|license|licence|notice|authors|changelog|changes|todo|codeowners|\.gitignore|\.gitkeep|\.gitattributes|\.editorconfig|\.env\.example)$|(?:^|/)\.(?:claude|codex|gemini|cursor|opencode|vscode|idea|git)/`)
	buildTexts  = text.Pattern(`(?i)(?:^|/)(?:requirements|constraints|CMakeLists)[\w.-]*\.txt$`)
	temporary   = text.Pattern(`^(?:/private)?/(?:tmp|var/tmp|var/folders|dev)/|/AppData/Local/Temp/|^\x00`)
	sourceNames = text.Pattern(`\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|scala|rb|php|cs|fs|[ch]|cc|[ch]pp|swift|exs?|dart|lua|zig|sh|sql|vue|svelte|s?css|html|toml|ya?ml)$|(?:^|/)(?:package|tsconfig)\.json$`)
	testNames   = text.Pattern(`(?:^|/)(?:tests?|__tests__|__snapshots__|specs?|e2e|testdata)/|[._-](?:test|spec)s?\.\w+(?:\.snap)?$|(?:^|/)(?:test_[^/]*|tests?|conftest)\.\w+$|[a-z0-9](?:Tests?|Spec|IT)\.\w+$`)
	madeNames   = text.Pattern(`(?:^|/)(?:node_modules|dist|build|target|coverage|vendor|generated|__generated__|__pycache__|__snapshots__|\.next|\.venv)/|(?:[.-]lock\.(?:json|yaml)|\.lock|\.lockb|go\.sum|\.min\.\w+|\.map|\.pb\.go|_pb2\.py|[._]gen(?:erated)?\.\w+|\.snap|\.pyc|\.tsbuildinfo)$`)
)

// IsProjectCode reports whether a change to a file can change what the checks find. Prose, pictures, temporary files and the agent's own settings cannot.
func IsProjectCode(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	return (!proseNames().MatchString(name) || buildTexts().MatchString(name)) && !temporary().MatchString(name)
}

// IsTest reports whether a file holds tests, or what they expect.
func IsTest(name string) bool { return testNames().MatchString(strings.ReplaceAll(name, `\`, "/")) }

// MayHoldTests is IsTest, and true too for the sources of Rust, which have their tests in them.
func MayHoldTests(name string) bool { return IsTest(name) || strings.HasSuffix(name, ".rs") }

// IsSource reports whether a file is in a common programming language, or configures a project.
func IsSource(name string) bool { return sourceNames().MatchString(name) }

// IsGenerated reports whether a file is one that a tool writes.
func IsGenerated(name string) bool {
	return madeNames().MatchString(strings.ReplaceAll(name, `\`, "/"))
}

// A Weakening is a change to a test that can make it pass with no change to the code. It reads as the end of "a test was".
type Weakening string

const (
	Skipped    Weakening = "skipped"
	Deleted    Weakening = "deleted"
	Reexpected Weakening = "given another expected value"
)

var (
	skips = text.Pattern(`\b(?:it|test|describe|context)\.(?:skip|todo|failing|fails)\b|\bx(?:it|test|describe|context)\b|\bmark\.(?:skip|xfail)|@(?:unittest\.)?(?:skip|expectedFailure)|pytest\.skip\(|skipTest\(|` +
		`\bt\.[Ss]kip(?:f|Now)?\(|#\[ignore|@Disabled|@Ignore|\[Ignore|\bSkip ?= ?"|markTest(?:Skipped|Incomplete)|\bskip: (?:true|['"])|^\s*(?:skip|pending)(?: ['"]|$)`)
	declares = text.Pattern(`^\s*(?:x?(?:it|test|specify)(?:\.\w+)*\s*[('"]|(?:async )?def test|func Test|#\[(?:\w+::)?test|@Test\b|\[(?:Fact|Theory|Test|TestMethod)\b|(?:public )?function test)`)
	asserts  = text.Pattern(`(?i)\bexpect(?:ed)?\b|assert|\bshould[.(]|\bwant\b|\brequire\.[a-z]+\(t|\.to(?:Be|Equal|StrictEqual|Have|Match|Throw|Contain)`)
	comment  = text.Pattern(`^\s*(?://|#[^[]|/\*|\*|import |from |use )`)
	literal  = text.Pattern("\"[^\"]*\"|'[^']*'|`[^`]*`|-?\\b\\d[\\d._]*|\\b(?i:true|false|null|nil|none|undefined|not)\\b")
)

// Weakens compares the text that an edit of a test took out with what it put in.
func Weakens(before, after string) Weakening {
	removed, added := onlyIn(before, after), onlyIn(after, before)
	count := func(lines []string, pattern func() *regexp.Regexp) (n int) {
		for _, line := range lines {
			if pattern().MatchString(line) {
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
	case !asserts().MatchString(before):
		return ""
	}
	// A line that differs only in its literals has new values. One that differs otherwise can be a mere repair.
	shapes := map[string]string{}
	for _, line := range added {
		shapes[literal().ReplaceAllString(subject(line), "")] = line
	}
	for _, line := range removed {
		twin, changed := shapes[literal().ReplaceAllString(subject(line), "")]
		if changed && !declares().MatchString(line) && !strings.Contains(line, "describe(") && !slices.Equal(expected(line), expected(twin)) && (asserts().MatchString(line) || !strings.Contains(line, "(")) {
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
