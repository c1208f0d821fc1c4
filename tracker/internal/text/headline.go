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
		if bold < 0 || bold > 0 && (line[bold-1] != ' ' || strings.Count(line, "**") < 2 || strings.Contains(line, "**/")) {
			break
		}
		line = strings.Replace(line, "**", "", 2)
	}
	return line
}

// hasWords is false for a rule, even a labelled one, a code fence and the like.
func hasWords(line string) bool {
	fence := strings.HasPrefix(line, "```") && strings.Count(line, "```") == 1
	return !fence && !strings.Contains(line, "─────") && strings.ContainsFunc(line, func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) })
}

var (
	listMark = Pattern(`^(?:#+|[-*+•]|\d+[.)])\s+`)
	emphasis = strings.NewReplacer("**", "", "`", "")
)

// ProseLines returns the lines of some Markdown that are its author's own words, without their marks. Code blocks and quotations are left out.
func ProseLines(markdown string) (lines []string) {
	fenced := false
	for line := range strings.Lines(markdown) {
		line = strings.TrimSpace(line)
		if (strings.HasPrefix(line, "```") || strings.HasPrefix(line, "~~~")) && strings.Count(line, line[:3]) == 1 {
			fenced = !fenced
		} else if !fenced && hasWords(line) && line[0] != '>' {
			lines = append(lines, emphasis.Replace(line[len(listMark().FindString(line)):]))
		}
	}
	return lines
}
