package text

import (
	"strings"
	"unicode"
)

// Headline returns the first line of some Markdown that has words, without its commonest marks.
func Headline(markdown string) string {
	line := FirstLine(markdown)
	for next := range strings.Lines(markdown) {
		if next = strings.TrimSpace(next); hasWords(next) {
			line = next
			break
		}
	}
	if rest := strings.TrimLeft(line, "#"); strings.HasPrefix(rest, " ") {
		line = rest[1:]
	}
	// A title has room for few pairs, and each pass reads the whole line.
	for range 4 {
		bold := strings.Index(line, "**")
		if bold < 0 {
			break
		}
		// Within a line, two stars can also be a power or a glob: x**2, src/**/a.go.
		if bold > 0 && (line[bold-1] != ' ' || strings.Count(line, "**") < 2 || strings.Contains(line, "**/")) {
			break
		}
		line = strings.Replace(line, "**", "", 2)
	}
	return line
}

var (
	// leadIn matches a short line, in lower case, that only hands over a document: "Implement the following plan:".
	leadIn = Guarded("plan spec task issue ticket", `^.{0,60}\b(?:following|this|below|attached|the) (?:\w+ )?`+
		`(?:plan|spec\w*|task|issue|ticket)(?: below| exactly| step by step)?\W*$`)
	planLabel = Pattern(`(?i)^(?:\w+ )?plan\s*[:–—-]\s+`)
	// sectionName matches a heading that any plan could have.
	sectionName = Pattern(`(?i)^(?:\w+ plan|plan|context|summary|overview|background|problem|goals?|description)\W*$`)
)

// TellingLine returns the line that a prompt is best known by. That is its Headline, unless the prompt only hands
// over a plan or the like, which is known by its own heading.
func TellingLine(prompt string) string {
	first := Headline(prompt)
	if !leadIn(strings.ToLower(first)) {
		return first
	}
	const lookAhead = 2000 // bytes
	_, rest, _ := strings.Cut(strings.TrimSpace(prompt), "\n")
	if rest = strings.TrimSpace(rest); !strings.HasPrefix(rest, "#") && !strings.HasSuffix(first, ":") {
		return first
	}
	for line := range strings.Lines(rest[:min(len(rest), lookAhead)]) {
		if words := Headline(line); hasWords(strings.TrimSpace(line)) && !sectionName().MatchString(words) {
			return planLabel().ReplaceAllString(strings.ToValidUTF8(words, ""), "")
		}
	}
	return first
}

// hasWords is false for a rule, even a labelled one, a code fence and the like.
func hasWords(line string) bool {
	fence := strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1
	isAlphanumeric := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	return !fence && !strings.Contains(line, "─────") && strings.ContainsFunc(line, isAlphanumeric)
}

func withoutEmphasis(s string) string {
	return strings.ReplaceAll(strings.ReplaceAll(s, "**", ""), "`", "")
}

// ProseLines returns the lines of some Markdown that are its author's own words, without their marks.
// Code blocks and quotations are left out.
func ProseLines(markdown string) (lines []string) {
	fenced := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && strings.Count(line, line[:3]) == 1 {
			fenced = !fenced
		} else if !fenced && hasWords(line) && line[0] != '>' {
			lines = append(lines, withoutEmphasis(withoutListMark(line)))
		}
	}
	return lines
}

// withoutListMark drops the mark of a heading or an item, such as "## ", "- " or "1. ".
func withoutListMark(line string) string {
	mark, rest, _ := strings.Cut(line, " ")
	afterNumber := strings.TrimLeft(mark, "0123456789")
	isNumber := afterNumber != mark && (afterNumber == "." || afterNumber == ")")
	if isNumber || strings.Trim(mark, "#") == "" || mark == "-" || mark == "*" || mark == "+" || mark == "•" {
		return strings.TrimSpace(rest)
	}
	return line
}
