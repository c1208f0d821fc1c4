package claims

import (
	"slices"
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// mostQuestions is how many questions one reply can give. The last ones are kept.
const mostQuestions = 4

// requestCues has a word of every request that needs no question mark.
var requestCues = sync.OnceValue(func() *cueIndex {
	return indexOf("know tell please your you want shall should word")
})

var (
	// addresses matches a question that is put to the reader.
	addresses = text.Pattern(`\b` + anyWord("you your want_(?:me|to) (?:shall|should|can|may|do)_(?:i|we)",
		"ok(?:ay)?_(?:to|if) ready_to sounds?_(?:good|right|ok) (?:ok|okay|alright|acceptable)\\?") +
		`|^(?:proceed|continue|go ahead|thoughts|agreed?)\b`)
	// requests matches a call for a decision or a fact. An offer such as "let me know if you want more" is none.
	requests = text.Pattern(oneOf(
		`\b(?:let me know|tell me) `+anyWord("which whether what how where who if_i_should"),
		`(?:^|[,:—] )please `+anyWord("confirm choose pick decide advise clarify specify provide approve tell_me"),
		`\bi(?:'ll)? need `+oneOf(`you to `+anyWord("decide choose pick confirm tell provide approve"),
			`(?:your|a) `+anyWord("decision approval confirmation go-ahead input answer call"),
			`to know (?:which|whether)`),
		`\b(?:waiting (?:for|on)|awaiting) your `+anyWord("decision approval confirmation go-ahead answer"),
		`^`+anyWord("want_me_to (?:do_you_want|would_you_like)(?:_me)?_to (?:shall|should)_i",
			"would_you_(?:prefer|rather)")+
			`.*:$`))
	// courtesy matches a question or a request that nothing hangs on.
	courtesy = text.Pattern(oneOf(
		`\b(?:anything|something) (?:else|more|further)\b`, `^(?:is there )?anything\b`, `\bwhat else\b`,
		`\bany (?:other |more |further )?questions\b`, `\b(?:how|what) (?:can|may) i (?:help|assist|do for)`,
		`\b(?:makes? sense|(?:that|this) help|answer your question|what's next)\W*$`,
		`\bwhat (?:would you like|do you want|should (?:i|we)) (?:me )?(?:to )?`+
			`(?:work on|do|tackle)(?: next| today)?\W*$`,
		`\bknow (?:what you think|how it goes|how (?:that|this) (?:goes|works))`))
	// answers matches the start of a sentence that answers the question before it.
	answers = text.Pattern(`^\W*(?:` + anyWord("yes no nope yep because not_(?:really|quite|yet|necessarily) probably",
		"maybe sure only it_(?:turns|depends) turns_out (?:the_|short_)+answer nothing none") + `(?:[,.:!]| —|$)|` +
		anyWord("because turns_out it_turns_out",
			"(?:it|they|you)_(?:is|does|do|are|can|isn't|doesn't|don't)[,.:]?") + `)`)
	// offersChoice matches a question that could be answered with a word, unlike a "why" or a fragment.
	offersChoice = text.Pattern(`(?:^|[,:—] )(?:or )?` +
		anyWord("is are do does should shall can could would will which who",
			"what_should where_should how_(?:should|many)"))
	// listsQuestions matches what stands over questions for the reader.
	listsQuestions = text.Pattern(`\b` + anyWord("questions? decisions?_(?:needed|for_you) clarify clarifications?",
		"your_input need_to_know to_decide before_i"))
	// isReported matches a question that a program asks, and listsOwnQuestions what stands over several.
	isReported        = text.Pattern(`\b(?:asks|prompts|says|reads|shows|prints)(?: \w+){0,2}: `)
	listsOwnQuestions = text.Pattern(`\b` + anyWord("asks? asked answered prompts? checklist faq",
		"survey template examples?",
		"shows? see displays?"))
)

// Questions returns what a closing reply asks of the user, as it was written.
func Questions(reply string) (quotes []string) {
	if !strings.Contains(reply, "?") && requestCues().in(reply) == 0 {
		return nil
	}
	lines := outlineOf(reply)
	for at := len(lines) - 1; at >= 0 && len(quotes) < mostQuestions; at-- {
		l := lines[at]
		if l.shape != heading && l.shape != tableRow && (strings.Contains(l.raw, "?") || requestCues().in(l.raw) != 0) {
			quotes = append(questionsOf(l, lines[at+1:]), quotes...)
		}
	}
	quotes = slices.Compact(quotes)
	return quotes[max(0, len(quotes)-mostQuestions):]
}

// questionsOf returns the questions of a line, given the lines after it.
func questionsOf(l *line, rest []*line) (quotes []string) {
	sentences := wholeSentences(l.prose())
	for at, written := range sentences {
		plain := simplify(written[:min(len(written), longestSentence)])
		asks := isQuestion(written) && !endsInCode(l, written) && isPutToReader(plain, l, sentences[at+1:], rest)
		// A request that only follows up a question adds nothing to it.
		asks = asks || quotes == nil && !isQuestion(written) && requests().MatchString(plain)
		switch {
		case !asks || courtesy().MatchString(plain):
		case strings.HasSuffix(written, ":"):
			quotes = append(quotes, shortened(withItems(written, rest)))
		case strings.HasPrefix(plain, "or ") && quotes != nil:
			quotes[len(quotes)-1] = shortened(quotes[len(quotes)-1] + " " + written)
		default:
			quotes = append(quotes, shortened(written))
		}
	}
	return quotes
}

// endsInCode is true where the question mark is code, as in `a ?? b` and `user?`.
func endsInCode(l *line, written string) bool {
	last := written[strings.LastIndexByte(written, ' ')+1:]
	return strings.HasSuffix(written, "??") || strings.Contains(l.raw, last+"`") ||
		strings.HasSuffix(written, " ?") && strings.Contains(l.raw, "`")
}

// isPutToReader tells a question that waits for an answer from one that the reply answers or only mentions.
func isPutToReader(plain string, l *line, later []string, rest []*line) bool {
	later = slices.DeleteFunc(slices.Clone(later), isQuestion)
	next := ""
	if len(later) > 0 {
		next = later[0]
	} else if len(rest) > 0 && rest[0].shape == paragraph {
		next = rest[0].prose()
	}
	lead := l.lead.label()
	switch {
	case answers().MatchString(simplify(next[:min(len(next), longestSentence)])) && !isQuestion(next):
		return false
	case listsOwnQuestions().MatchString(lead) && l.shape == item, isReported().MatchString(plain):
		return false
	case listsQuestions().MatchString(lead):
		return true
	case strings.HasPrefix(plain, "why ") && next != "":
		return false
	case addresses().MatchString(plain):
		return true
	case l.shape == item || l.shape == boldLine && next != "":
		return false
	}
	paragraphs := paragraphsIn(rest)
	return len(rest)+len(later) == 0 || offersChoice().MatchString(plain) && len(later)+paragraphs <= 1
}

// paragraphsIn counts, as far as two, the lines that are no options of a question before them.
func paragraphsIn(lines []*line) (count int) {
	const mostOptions = 12
	for at, l := range lines {
		if l.shape != item || at >= mostOptions {
			if count++; count == 2 {
				break
			}
		}
	}
	return count
}
