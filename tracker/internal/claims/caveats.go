package claims

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// mostCaveats is how many caveats one reply can give.
const mostCaveats = 6

// A caveat is a quote, with the voice of the wording that found it.
type caveat struct {
	quote string
	voice voice
}

// Caveats returns the sentences of a reply in which the agent admits a limit or an omission, as they were written.
// An item of a list such as "Not done:" comes after those words.
//
// A reply that does not close its chapter is followed by more work, which may still do what it says is not done.
// It gives only what no work settles.
func Caveats(reply string, closing bool) (quotes []string) {
	cues := lastingCues()
	if closing {
		cues = closingCues()
	}
	if cues.in(reply) == 0 {
		return nil
	}
	lines := outlineOf(reply)
	r := caveatReader{cues: cues, closing: closing, isReview: closing && isReview(lines), roles: map[*line]role{}}
	for at := 0; at < len(lines) && len(r.found) < 4*mostCaveats; at++ {
		r.read(lines[at], lines[at+1:])
	}
	for _, c := range weightiest(r.found) {
		quotes = append(quotes, c.quote)
	}
	return quotes
}

// weightiest keeps to the cap, and drops first what the agent does not say of itself. The order stays.
func weightiest(found []caveat) []caveat {
	for len(found) > mostCaveats {
		lightest := 0
		for at, c := range found {
			if c.voice >= found[lightest].voice {
				lightest = at
			}
		}
		found = slices.Delete(found, lightest, lightest+1)
	}
	return found
}

// A caveatReader collects the caveats of one reply.
type caveatReader struct {
	cues              *cueIndex
	closing, isReview bool
	roles             map[*line]role // of the lines that announce others, each worked out once
	quotedWithItems   *line          // the latest line whose list went into its own quote
	found             []caveat
}

func (r *caveatReader) add(quote string, v voice) {
	quote = shortened(quote)
	if !slices.ContainsFunc(r.found, func(c caveat) bool { return c.quote == quote }) {
		r.found = append(r.found, caveat{quote, v})
	}
}

func (r *caveatReader) roleOf(l *line) role {
	if _, known := r.roles[l]; !known {
		r.roles[l] = roleOfLabel(l.label())
	}
	return r.roles[l]
}

func (r *caveatReader) read(l *line, rest []*line) {
	switch {
	case l.lead != nil && l.lead == r.quotedWithItems && l.shape == item, l.shape == heading:
	case r.isListedAsOpen(l):
		if first := wholeSentences(l.prose()); len(first) > 0 && !isNothingOpen(simplify(first[0])) {
			r.add(strings.TrimRight(l.lead.lastSentence(), ":.")+": "+openItem(first), impersonal)
		}
	case r.cues.in(l.raw) == 0:
	case (l.isTitle() || l.endsInColon()) && r.closing && r.roleOf(l) == listsOpenWork:
		// Its last sentence is quoted with each of its items.
		if sentences := wholeSentences(l.prose()); len(sentences) > 0 {
			r.readSentences(l, sentences[:len(sentences)-1], rest)
		}
	default:
		r.readSentences(l, wholeSentences(l.prose()), rest)
	}
}

// isListedAsOpen is true for what stands under "Not done:" and the like.
func (r *caveatReader) isListedAsOpen(l *line) bool {
	isEntry := l.shape == item || l.shape == paragraph && !l.endsInColon()
	return r.closing && !r.isReview && isEntry && r.roleOf(l.lead) == listsOpenWork
}

// openItem returns the first sentence of an item, with the second if the first is only a name: "Windows. No machine."
func openItem(sentences []string) string {
	if len(sentences) > 1 && strings.Count(sentences[0], " ") < 4 {
		return sentences[0] + " " + sentences[1]
	}
	return sentences[0]
}

func (r *caveatReader) readSentences(l *line, sentences []string, rest []*line) {
	for at, written := range sentences {
		cues := r.cues.in(written)
		if cues == 0 || isQuestion(written) {
			continue
		}
		plain := r.plainOf(written, l)
		v, found := voiceOf(plain, cues)
		if !found || v == impersonal && r.describes(l) || v != lasting && isSettledBy(sentences[at+1:]) {
			continue
		}
		if at > 0 && pointsBack().MatchString(plain) && !r.endsWith(sentences[at-1]) &&
			len(sentences[at-1])+len(written) < longestSentence {
			written = sentences[at-1] + " " + written
		}
		if strings.HasSuffix(written, ":") && r.closing && len(rest) > 0 && rest[0].lead == l {
			written, r.quotedWithItems = withItems(written, rest), l
		}
		r.add(written, v)
	}
}

// plainOf simplifies a sentence. A phrase in code marks, such as `not implemented`, counts as a quotation.
func (r *caveatReader) plainOf(written string, l *line) string {
	written = written[:min(len(written), 2*longestSentence)]
	for at, span := range strings.Split(l.raw, "`") {
		if at%2 == 1 && strings.Contains(span, " ") && r.cues.in(span) != 0 {
			written = strings.Replace(written, span, `""`, 1)
		}
	}
	return simplify(written)
}

// describes is true where a line tells of code that is reviewed, of a bug before its fix, or of how something works.
func (r *caveatReader) describes(l *line) bool {
	return r.isReview || l.shape == tableRow && !strings.ContainsAny(l.raw, "⚠❌⏭") && !isStatusRow(l) ||
		r.roleOf(l.lead) == describesCode || r.roleOf(l.section) == describesCode && l.lead == l.section
}

func (r *caveatReader) endsWith(sentence string) bool {
	return len(r.found) > 0 && strings.HasSuffix(r.found[len(r.found)-1].quote, sentence)
}

var (
	// pointsBack matches a sentence that means little without the one before it: "I left it as it is."
	pointsBack = text.Pattern(`^(?:(?:but|so|however,?) )?(?:` + anyWord("it they that this these those both") +
		`(?:'s|'re| ` + anyWord(`is are was were has have \w+n't still remains? needs? fails? one`) + `)|` +
		`(?:i|worth)\b(?:\S* ){1,4}` + anyWord("it them that this those these either") + `(?:` + stop + `| ` +
		anyWord("up as alone yet for in here since because unfixed untouched though") + `)|worth \w+ing separately)`)
	// tellsOfMending matches the start of a sentence that settles the one before it.
	tellsOfMending = text.Guarded("fixed now resolved", `^(?:(?:i|i've|i have|that's|that is|this is|it's|it is) `+
		`(?:now |since )?(?:fixed|resolved)(?: (?:it|that|this|them|both|now))?`+
		oneOf(stop, ` `+anyWord("by too as_well"))+`|fixed\W*$|the fix\b|`+
		`(?:now (?:it|they|i have)|(?:it|they) now)\b)`)
	// isRowOfACheck matches the first cell of a row that tells how a check went.
	isRowOfACheck = text.Pattern(`^[^|]{0,20}` + checkName + `[^|]{0,20}\|`)
)

func isSettledBy(later []string) bool { return len(later) > 0 && tellsOfMending(simplify(later[0])) }

func isStatusRow(l *line) bool { return isRowOfACheck().MatchString(simplify(l.prose())) }
