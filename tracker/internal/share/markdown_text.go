package share

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// A transcript's text stays text in Markdown: as a code block, or escaped within a line.

// fenced writes a code block that no line of the code can close.
func fenced(language, code string, most int) string {
	code = strings.TrimRight(text.Clean(code), "\n")
	if code == "" {
		return ""
	}
	shown, fence := text.Clip(code, most), "```"
	for strings.Contains(shown, fence) {
		fence += fence
	}
	block := "\n" + fence + language + "\n" + shown + "\n" + fence + "\n"
	return block + only(shown != code, "\n_The rest is left out._\n")
}

var (
	markup = strings.NewReplacer(
		`\`, `\\`, "`", "\\`", "*", `\*`, "_", `\_`, "[", `\[`, "]", `\]`, "|", `\|`, "~", `\~`, "$", `\$`,
		"&", "&amp;", "<", "&lt;", ">", "&gt;")
	// GitHub finds mentions, references, addresses and emoji after it has read the
	// escapes. A word joiner breaks them and shows as nothing.
	autolink = text.Pattern(`(?i)@|#|\bgh-|:/|\bwww`)
	emoji    = text.Pattern(`:(?:[\w+\\-]+:)+`)
)

// escape makes text literal in the middle of a line of Markdown.
func escape(s string) string {
	breakEmoji := func(code string) string { return strings.ReplaceAll(code, ":", ":\u2060") }
	s = emoji().ReplaceAllStringFunc(markup.Replace(text.Line(s)), breakEmoji)
	return autolink().ReplaceAllString(s, "${0}\u2060")
}
