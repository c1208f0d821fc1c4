package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// A sentence is one sentence of a reply, or one table row.
type sentence struct {
	quote string // as it was written
	plain string // as patterns read it: see simplify
	// asserts is false for a question or an item of a plan. Those claim nothing, but can admit a failure.
	asserts bool
}

// longestSentence is how much of a sentence is read at once, in bytes. It keeps the cost of a reply linear.
const longestSentence = 400

// sentencesOf returns the sentences that are the writer's own: not code blocks or quotations. It reads only the
// lines, and then the sentences, that are wanted.
func sentencesOf(reply string, wanted func(string) bool) (sentences []sentence) {
	planned := plannedLines(reply)
	for _, line := range text.ProseLines(reply) {
		if !wanted(line) {
			continue
		}
		open := planned[line] || strings.HasPrefix(line, "[ ]")
		for _, written := range splitSentences(line) {
			if wanted(written) {
				sentences = appendSentence(sentences, written, !open && !isQuestion(written))
			}
		}
	}
	return sentences
}

// appendSentence adds a sentence, in parts if it is long. Only the first part can claim, and only if it ends at a
// dash, as when a long list follows a claim.
func appendSentence(sentences []sentence, written string, asserts bool) []sentence {
	for written != "" {
		part := written
		if len(part) > longestSentence {
			var atDash bool
			part, _, atDash = strings.Cut(part[:longestSentence], " — ")
			asserts = asserts && atDash
		}
		written = strings.TrimPrefix(written[len(part):], " — ")
		quote := strings.Trim(part, " \t;:|")
		sentences = append(sentences, sentence{quote, simplify(quote), asserts})
		asserts = false
	}
	return sentences
}

// splitSentences cuts a line after each stop or semicolon that a space follows, unless it is inside quotation marks.
func splitSentences(line string) (sentences []string) {
	start, quoted := 0, false
	paired := strings.Count(line, `"`)%2 == 0
	for i, r := range line {
		switch r {
		case '"':
			quoted = paired && !quoted
		case '“', '”':
			quoted = r == '“'
		case '.', '!', '?', ';':
			if !quoted && strings.HasPrefix(line[i+1:], " ") && !endsInAbbreviation(line[:i+1]) {
				sentences = append(sentences, line[start:i+1])
				start = i + 2
			}
		}
	}
	return append(sentences, line[start:])
}

// endsInAbbreviation is also true for the dots of a command, as in "go test ./..." and "ruff check .".
func endsInAbbreviation(s string) bool {
	for _, abbreviation := range []string{"e.g.", "i.e.", " vs.", "/...", " ."} {
		if strings.HasSuffix(s, abbreviation) {
			return true
		}
	}
	return false
}

func isQuestion(written string) bool {
	return strings.HasSuffix(strings.TrimRight(written, " )*_|"), "?")
}

var (
	oneSpelling = strings.NewReplacer(
		"✅", "✓", "✔", "✓", "☑", "✓", "🟢", "✓", "[x]", "✓",
		"❌", "✗", "✘", "✗", "🔴", "✗", "\ufe0f", "",
		"’", "'", "“", `"`, "”", `"`, "*", "",
		"–", " — ", "—", " — ", " - ", " — ", "->", " → ", "=>", " → ", "→", " → ",
		"end-to-end", "e2e", "end to end", "e2e", "type-check", "typecheck", "type check", "typecheck",
	)
	quotation = text.Pattern(`"[^"]*"|\B'\b[^']*\b[.!]?'\B`)
	thousands = text.Pattern(`(\d),(\d{3})\b`)
)

// simplify returns a sentence in lower case with single spaces, one spelling of each mark, nothing between quotation
// marks and no commas in numbers.
func simplify(written string) string {
	s := strings.Join(strings.Fields(oneSpelling.Replace(strings.ToLower(written))), " ")
	if strings.Contains(s, `"`) || strings.Contains(s, " '") || strings.HasPrefix(s, "'") {
		s = quotation().ReplaceAllString(s, `""`)
	}
	if strings.Count(s, ",") > strings.Count(s, ", ") {
		s = thousands().ReplaceAllString(s, "$1$2")
	}
	return s
}

var (
	// announcesPlan matches what stands over a list of things yet to be true: "Next steps", "Please check that:".
	announcesPlan = text.Guarded(
		"plan step criteria done todo to-do goal require expect sure verify check confirm will 'll before should need",
		`\b(?:next steps?|criteria|definition of done|to-?do|goals?|requirements|expected \w+)\W*$|`+
			`^\W*(?:\w+ )?plan\W*$|\b(?:done when|make sure|ensure|(?:check|verify|confirm) that|to verify|`+
			`i will|i'll|before \w+ing|should|needs? to)\b[^.]*:\W*$`)
)

// plannedLines returns the items of each list that is announced as a plan, as text.ProseLines gives them.
func plannedLines(reply string) map[string]bool {
	planned, inPlan := map[string]bool{}, false
	above := "" // the line over a list, which is read only once the list begins
	for line := range strings.Lines(reply) {
		switch line = strings.TrimSpace(line); {
		case line == "":
		case shapeOf(line) != item:
			above = line
		default:
			if above != "" {
				inPlan, above = announcesPlan(strings.ToLower(above[max(0, len(above)-80):])), ""
			}
			if inPlan && !text.HasAny(line, "✅ ✓ ✔ [x]") {
				for _, prose := range text.ProseLines(line) {
					planned[prose] = true
				}
			}
		}
	}
	return planned
}
