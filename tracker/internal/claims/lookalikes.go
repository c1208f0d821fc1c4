package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// The rules here tell an omission from what is only worded like one.

var (
	admissionBreaks = append([]string{"; "}, statementBreaks...)
	// supposed stands before what is not the case, or is someone else's word.
	supposed = text.Pattern(`\b` + anyWord("if unless whether when whenever in_case suppose imagine would otherwise",
		"make_sure ensures? so_that (?:you|he|she|they)_(?:said|asked|mentioned|wrote) says? claims_that according_to"))
	// explained stands before how code behaves, or what a test checks.
	explained = text.Pattern(`\b` + anyWord("if unless whether when whenever while once until where",
		"verif(?:y|ies|ying)",
		"checks?_that asserts confirms ensures detects warns prints throws raises returns",
		"means because_the_old let_me i'll the_(?:bug|problem|issue|cause)_was"))
	// formerly marks what was so earlier in the work.
	formerly = text.Pattern(`\b` + anyWord("previously initially originally at_first used_to no_longer",
		"before_(?:this|the|my)_(?:fix|change),") + `|^before[,:]|\bearlier,`)
	// madeGood follows what was then put right.
	madeGood = text.Pattern(`\b` + anyWord("at_first initially until_i but_(?:\\w+_){0,3}now now_(?:it|they|i_have)",
		"(?:it|they|which|and)_now (?:is|are|it's|that's)_now (?:so|and|which)_i(?:'ve)?_(?:also_|now_)?"+
			"(?:fixed|added|corrected|implemented|resolved|updated|wrote)_(?:it|them|that|those|one|both|some|too)",
		"now_(?:fixed|resolved|pass(?:es)?) (?:both|all|they|it)_pass(?:es)?_now"))
	// denied ends the words before what is said not to exist: "no tests still fail".
	denied = text.Pattern(`\b(?:no|none|nothing|zero|0|neither|not|without)(?: [\w-]+){0,3} ?$`)
	// picksOut ends the words before what only says which one is meant: "a task that is not done".
	picksOut = text.Pattern(`\b(?:(?:a|an|any|every|each|the|all) \w+ that|\w+s that|\w+ who) $`)
)

// isNotAdmitted is true for a phrase that is a condition, a report, a denial, or a thing of the past.
func (p phrase) isNotAdmitted(v voice) bool {
	clause := afterLast(afterLast(p.before, admissionBreaks), []string{", ", ": "})
	switch {
	case v == lasting:
		return supposed().MatchString(strings.TrimSuffix(clause, "when ")) || strings.HasPrefix(p.before, "if ")
	case supposed().MatchString(clause) || formerly().MatchString(afterLast(p.before, admissionBreaks)) ||
		madeGood().MatchString(p.after):
		return true
	case v == personal:
		return strings.HasPrefix(p.before, "if ") && strings.HasPrefix(p.words, "i'") ||
			strings.HasSuffix(p.before, "nothing ")
	}
	return explained().MatchString(afterLast(p.before, admissionBreaks)) || denied().MatchString(clause) ||
		picksOut().MatchString(clause)
}

// verbIs, followedBy and sentenceHas each return a test of one part of a phrase.
func verbIs(expression string) func(phrase) bool {
	pattern := text.Pattern(`^` + expression)
	return func(p phrase) bool { return pattern().MatchString(p.fromLastWord()) }
}

func followedBy(expression string) func(phrase) bool {
	pattern := text.Pattern(expression)
	return func(p phrase) bool { return pattern().MatchString(p.after) }
}

func sentenceHas(expression string) func(phrase) bool {
	pattern := text.Pattern(`\b` + expression)
	return func(p phrase) bool { return pattern().MatchString(p.before + p.words + p.after) }
}

var (
	// isRightAsItIs is true where the sentence says that nothing had to be done.
	isRightAsItIs = sentenceHas(anyWord(
		"already_(?:\\w+ly_)?(?:correct|right|fine|works?|handles?|covers?|had|has|does)",
		"(?:is|are|was|were|it's|they're)_(?:still_|already_)?(?:correct|fine|right|unaffected|accurate|valid|clear)",
		"(?:as|like)_you_(?:asked|requested|said|wanted) as_(?:requested|instructed) no_need unnecessary",
		"(?:\\w+n't|not)_(?:needed|necessary|need|required|affected) everything_else",
		"for_you_to_(?:inspect|see|look|review|try)"))

	// reassures is true for a verb whose denial is good news, or no matter of work: "I didn't break anything".
	reassures = verbIs(oneOf(
		anyWord("need(?:ed)? ha(?:ve|d)_to find found see seen notice[d]? spot(?:ted)?",
			"encounter(?:ed)? hit observe[d]?",
			"detect(?:ed)? run_into come_across want(?:ed)? mean intend expect(?:ed)? reali[sz]e[d]? know think",
			"understand break broken introduce[d]? lose lost forget forgotten miss(?:ed)? skip(?:ped)? weaken(?:ed)?",
			"disable[d]? delete[d]? invent use[d]? say said catch make_(?:that|it|this|them)_up guess assume hard"),
		anyWord("change[d]? touch(?:ed)? modif(?:y|ied) alter(?:ed)? affect(?:ed)? remove[d]? make made edit(?:ed)?")+
			` (?:`+anyWord("any anything how what")+`|(?:\S+ ){0,3}`+
			anyWord("behaviou?r api interface signatures? logic semantics assertions? production else")+`)`,
		`(?:add(?:ed)?) (?:any|a) (?:new )?dependenc`,
		`(?:get|got|had) (?:any|an error)`))
	// isFigure is true where being unable is no limit of the work: "I couldn't find any other callers".
	isFigure = verbIs(oneOf(anyWord("be_\\w+er have take_credit agree resist wait help_but",
		"think_of stress imagine break"),
		anyWord("find see spot detect")+` `+anyWord("any anything a_(?:single|problem|bug|reason|case) another other")))
	isOfChecking = verbIs(anyWord(checkVerbs, "get fix finish complete access reach push"))
	// wentAround is true where another way was found: "I couldn't import it, so I moved it".
	wentAround = followedBy(`\b(?:so|and) (?:i|we)(?:'ve)? (?:\w+ )?` +
		anyWord("created added moved used wrote made put extracted switched went built") + `|\binstead\b`)
	// goesOn is true where the writer is about to settle it.
	goesOn = followedBy(`\b(?:let me (?:[^k]|k[^n])|i'll (?:now|try|search|look|check)\b)`)
	// hasOtherSubject is true for "I found that the hook ran but could not find the file".
	hasOtherSubject = text.Pattern(`\b(?:that|which|where|because|why|when)\b.* (?:but|and) (?:[^h]|ha[^v])`)
)

func isNoOmission(p phrase) bool {
	didMore := strings.Contains(p.words, "t just ") // "I didn't just silence it"
	return reassures(p) || didMore || isRightAsItIs(p) && !isOfChecking(p) || goesOn(p) ||
		hasOtherSubject().MatchString(p.words)
}

func isNoInability(p phrase) bool {
	return isFigure(p) || goesOn(p) || wentAround(p) && !isOfChecking(p) || hasOtherSubject().MatchString(p.words)
}

var (
	// isComposition is true for "is made up of" and "I made up for it", and for data that a test is meant to have.
	isComposition = sentenceHas(oneOf(`made up (?:of|for|my mind)\b`,
		`(?:made up|invented|faked|fabricated) (?:\S+ ){0,4}`+anyWord("fixtures? clock timers? in_(?:the_)?tests?",
			"for_the_(?:tests?|examples?) (?:test|sample)_data")))
	// isOnlyPutOff is true for what the same turn may come back to: "I'll skip that for now and fix the parser first".
	isOnlyPutOff = sentenceHas(oneOf(anyWord("come_back first then return_to revisit"),
		`for now,? and\b`, `let(?: me|'s) .* for now`))
	// isAdjective is true for "Skipped tests are listed in grey", and for skipping ahead in what is read.
	isAdjective = sentenceHas(oneOf(`^\W*\w+ (?:\w+ ){1,2}(?:is|are|now|no longer|will|get)\b`,
		`skipped (?:ahead|nothing|no|none)\b`, `^\W*deferred \w+(?:$|:| —)`))
	// isPastBelief is true for an assumption that was then put to the test.
	isPastBelief = sentenceHas(oneOf(`assumed.* (?:and|then) (?:then |i )?(?:confirmed|verified|checked)`,
		`as i (?:had )?assumed`, `(?:what|than) i (?:had )?assumed`, `assumed (?:right|correctly)`))
	// isWantedFailure is true for a failure that shows that something works.
	isWantedFailure = sentenceHas(oneOf(anyWord("as_(?:expected|intended|designed|before|it_should|they_should)",
		"correctly without_(?:the|my|this)_(?:fix|change) should by_design"),
		`still (?:fails?|times? out) (?:fast|loudly|cleanly|gracefully|closed|early|if|when)\b`,
		`(?:invalid|bad|malformed|unknown|wrong|expired) \w+ still fail`))
	// mending says that a fault was fixed, unless notMending says otherwise.
	mending = text.Pattern(`\b` + anyWord("fixed fixes fixing resolved corrected cleaned_up",
		"removed removes lifted gone"))
	notMending = text.Pattern(`(?:\bnot|n't|\bworth|\bwithout)(?: \w+)? (?:fix|resolv)|\bbut\b|; `)
	// isHabit is true where a passive tells what code does each time.
	isHabit = followedBy(`^[^,;]*\b` + anyWord("if when whenever unless until twice again anymore by_default",
		"automatically on_every on_each at_(?:runtime|startup|load) in_(?:parallel|dry-run) by_design"))
	// isPastCause is true for "it crashed because the input was not validated".
	isPastCause = sentenceHas(oneOf(`(?:failed|crashed|happened|occurred|broke|was \w+ing) .*\b(?:because|since)\b`,
		`(?:was|were)(?: not|n't) (?:being )?(?:validated|checked)\b.*\b(?:caus|so|which|before)`))
)

// isDealtWith is true for a fault that the sentence says was fixed.
func isDealtWith(p phrase) bool {
	whole := p.before + p.words + p.after
	return mending().MatchString(whole) && !notMending().MatchString(whole)
}

var namesWhatItStandsFor = followedBy(`^ for (?:the|a|an|your)\b`)

// isMeantAsPlaceholder is also true for "a placeholder for the user's name".
func isMeantAsPlaceholder(p phrase) bool {
	return isBehaviour(p) || strings.Contains(p.words, "placeholder") && namesWhatItStandsFor(p)
}

// isNothingWrongYet is true for "no failures yet", for advice, and for work that others have in hand.
var isNothingWrongYet = sentenceHas(oneOf(`no (?:\w+ )?`+oneOf(defect, anyWord("reports? need reply response")),
	anyWord("don't_(?:need|have_to|merge) you_(?:do|have)n't (?:seen|failed|needed|finished|reported|responded)_yet"),
	`^do(?: not|n't)\b`, `^they\b`))

func isWaiting(p phrase) bool { return isBehaviour(p) || isNothingWrongYet(p) || goesOn(p) }

func isBehaviour(p phrase) bool { return isHabit(p) || isPastCause(p) || isRightAsItIs(p) }

// isEmptyLabel is true for "Limitations: none", and for a count such as "Skipped: 0".
func isEmptyLabel(p phrase) bool {
	rest := p.fromLastWord()
	return isNothingOpen(rest) || strings.Trim(rest, "0123456789.") == "" || strings.HasPrefix(rest, "0 ")
}
