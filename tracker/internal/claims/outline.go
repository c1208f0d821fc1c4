package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// A line is a line of a reply's own prose, with its place in the reply's outline.
type line struct {
	raw   string // with its Markdown marks
	shape shape
	// indent is the number of spaces and tabs before it.
	indent int
	// lead is the line that announces it, and section the heading that it stands under. Either can be nil.
	lead, section *line
}

type shape int

const (
	paragraph shape = iota
	heading         // "## Notes"
	boldLine        // "**Notes**", which serves as a heading or as emphasis
	item
	tableRow
)

// longestLine is how much of a line is read for loose ends, in bytes. What is longer is data, not prose.
const longestLine = 4000

// outlineOf returns the lines of a reply, without its code blocks and quotations.
func outlineOf(reply string) (lines []*line) {
	var section, lead *line
	var parents []*line // the items that the next one may be nested in
	fenced := false
	for written := range strings.Lines(reply) {
		raw := strings.TrimSpace(written)
		if isFence(raw) {
			fenced = !fenced
			continue
		}
		if fenced || strings.Trim(raw, "-=*_|: ") == "" || raw[0] == '>' {
			continue
		}
		l := &line{raw: raw[:min(len(raw), longestLine)], shape: shapeOf(raw), lead: lead, section: section}
		l.indent = len(written) - len(strings.TrimLeft(written, " \t"))
		for len(parents) > 0 && parents[len(parents)-1].indent >= l.indent {
			parents = parents[:len(parents)-1]
		}
		switch {
		case len(parents) > 0:
			l.lead = parents[len(parents)-1]
		case l.isTitle():
			l.lead, l.section, lead, section = nil, nil, l, l
		case l.shape == paragraph && l.endsInColon():
			lead = l
		case l.shape == paragraph:
			// A title announces only the paragraph right under it.
			if lead != nil && lines[len(lines)-1] != lead {
				l.lead = nil
			}
			lead = nil
		}
		if l.shape == item {
			parents = append(parents, l)
		}
		lines = append(lines, l)
	}
	return lines
}

func isFence(raw string) bool {
	return (strings.HasPrefix(raw, "```") || strings.HasPrefix(raw, "~~~")) && strings.Count(raw, raw[:3]) == 1
}

func shapeOf(raw string) shape {
	afterNumber := strings.TrimLeft(raw, "0123456789")
	mark, _, _ := strings.Cut(afterNumber, " ")
	switch {
	case raw[0] == '#' && strings.Trim(mark, "#") == "":
		return heading
	case raw[0] == '|':
		return tableRow
	case afterNumber != raw && (mark == "." || mark == ")"),
		afterNumber == raw && (mark == "-" || mark == "*" || mark == "+" || mark == "•"):
		return item
	case strings.HasPrefix(raw, "**") && strings.Count(raw, "**") == 2 &&
		strings.HasSuffix(strings.TrimSuffix(raw, ":"), "**"):
		return boldLine
	}
	return paragraph
}

func (l *line) isTitle() bool { return l.shape == heading || l.shape == boldLine }

func (l *line) endsInColon() bool { return strings.HasSuffix(strings.TrimRight(l.raw, "*_ "), ":") }

// prose returns the line without its marks. A nil line has none.
func (l *line) prose() string {
	if l == nil {
		return ""
	}
	return strings.Trim(strings.Join(text.ProseLines(l.raw), ""), " |")
}

// label returns the end of a line that announces others, simplified: the "not done" of "It works. Not done:".
func (l *line) label() string {
	if l == nil || len(l.raw) > longestSentence {
		return ""
	}
	return strings.Trim(simplify(l.lastSentence()), ":. ")
}

func (l *line) lastSentence() string {
	if all := wholeSentences(l.prose()); len(all) > 0 {
		return all[len(all)-1]
	}
	return ""
}

// wholeSentences cuts prose into sentences that can be quoted alone, so not at a semicolon.
func wholeSentences(prose string) (all []string) {
	start, end := 0, 0
	for _, part := range splitSentences(prose) {
		end = min(end+len(part)+1, len(prose))
		if strings.HasSuffix(part, ";") && end < len(prose) && end-start < longestSentence {
			continue
		}
		if whole := strings.TrimSpace(prose[start:end]); whole != "" {
			all = append(all, whole)
		}
		start = end
	}
	return all
}

// mostItems is how many items of a list are quoted with the sentence that announces them.
const mostItems = 5

// withItems completes a sentence that ends in a colon with the list under it, which rest starts with.
func withItems(sentence string, rest []*line) string {
	var items []string
	for _, l := range rest {
		if l.shape != item || l.lead != rest[0].lead && l.indent <= rest[0].indent || l.indent < rest[0].indent {
			break
		}
		if len(items) == mostItems {
			items = append(items, "…")
			break
		}
		if l.indent == rest[0].indent {
			items = append(items, l.prose())
		}
	}
	return strings.TrimSpace(sentence + " " + strings.Join(items, "; "))
}

// shortened cuts a quote that is too long to show, at a word.
func shortened(quote string) string {
	if len(quote) <= longestSentence {
		return quote
	}
	quote = quote[:longestSentence-len(" …")]
	if space := strings.LastIndexByte(quote, ' '); space > 0 {
		quote = quote[:space]
	}
	return strings.ToValidUTF8(quote, "") + " …"
}
