package claude

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A letter is one message from a teammate. Those that arrive during a turn share a record.
type letter struct{ from, summary, text string }

// lettersIn returns at least one letter.
func lettersIn(s string) (letters []letter) {
	for part := range strings.SplitSeq(s, "</teammate-message>") {
		part = strings.TrimSpace(part)
		if part == "" && letters != nil {
			continue
		}
		l := letter{text: part}
		if leadingTag(part) == "teammate-message" {
			// A summary may have a ">" of its own.
			end := ">"
			if strings.HasPrefix(part, "<teammate-message ") {
				end = `">`
			}
			if tag, text, closed := strings.Cut(part, end); closed {
				from, summary := between(tag+end, `teammate_id="`, `"`), between(tag+end, ` summary="`, `"`)
				l = letter{from, summary, strings.TrimSpace(text)}
			}
		}
		letters = append(letters, l)
	}
	return letters
}

func lettersTitle(letters []letter) string {
	l, others := letters[0], ""
	if len(letters) > 1 {
		others = " (1 of " + strconv.Itoa(len(letters)) + ")"
	}
	inJSON := cmp.Or(between(l.text, `"summary":"`, `"`), between(l.text, `{"type":"`, `"`))
	about := cmp.Or(l.summary, inJSON, text.Headline(l.text))
	return "From " + cmp.Or(l.from, "a teammate") + others + ": " + about
}

func lettersProse(letters []letter) string {
	var parts []string
	for _, l := range letters {
		if l.from != "" && len(letters) > 1 {
			parts = append(parts, "**From "+l.from+"**")
		}
		parts = append(parts, l.text)
	}
	return strings.Join(parts, "\n\n")
}
