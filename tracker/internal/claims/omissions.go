package claims

import (
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// A voice says how surely a wording speaks of the agent's own work. The surest comes first.
type voice int

const (
	// lasting is an admission or a decision that no later work takes back: "I made that number up".
	lasting voice = iota
	// personal is said of the writer: "I could not run it".
	personal
	// impersonal may also describe code, so it counts only outside reviews and explanations: "X is not handled".
	impersonal
)

// An omission is one way to admit a loose end.
type omission struct {
	voice   voice
	example string // a reply that it finds, which a test holds it to
	cues    string // one of these words is in any sentence that it matches: see cueIndex
	pattern text.Screened
	unless  func(phrase) bool // if set, it rules out a phrase that is about something else
}

func admits(v voice, example, cues string, patterns ...string) omission {
	return omission{voice: v, example: example, cues: cues, pattern: text.Screen(oneOf(patterns...))}
}

func (o omission) except(unless func(phrase) bool) omission {
	o.unless = unless
	return o
}

const (
	checkVerbs = "run re-?run test verify check confirm validate reproduce try exercise execute measure benchmark " +
		"build compile profile"
	checkedVerbs = "run re-?run tested verified checked confirmed validated reproduced tried exercised executed " +
		"measured benchmarked profiled reviewed"
	workedVerbs = "done implemented fixed addressed finished completed handled covered updated migrated ported " +
		"wired(?:_up)? hooked_up written added documented resolved investigated committed pushed deployed applied " +
		"converted translated regenerated merged"
	negations = "not t never cannot"
)

var (
	fillers = `(?: ` + anyWord("also still just yet actually really fully deliberately intentionally purposely simply",
		"therefore then however,? unfortunately honestly currently even ever manually directly properly separately",
		"independently thoroughly completely now") + `)*`
	// me is the writer, with a helping verb: "I", "I've also".
	me       = `\bi(?:'ve|'m|'d| have| had| am)?` + fillers + ` `
	didNot   = anyWord("(?:did|have)(?:_not|n't)")
	couldNot = anyWord("could(?:_not|n't) can(?:not|_not|'t) (?:was_|am_|been_)?unable_to",
		"(?:was_|am_|have_|did_)?not_(?:been_)?(?:able|manage)_to (?:was|have|did)n't_(?:been_)?(?:able|manage)_to",
		"(?:have|had)_no_way_to")
	// subjectless starts a clause whose "I" is left out or came earlier: "Couldn't run it", "I wrote it but didn't".
	subjectless = oneOf(`^\W*`, `^note: `, `(?:\bi\b|^\w+ed\b)[^;]*?(?:\bbut|\band|—|\bthough)`+fillers+` `)
	isNot       = anyWord("(?:is|are|was|were|has|have)"+fillers+"(?:_not|n't|_never)") +
		fillers + `(?: been)?` + fillers
	// forLater says that something is put off.
	forLater = anyWord("for_(?:now|later|the_moment|the_time_being|you|next_time)",
		`(?:for|to|as|until|in)_(?:an?_|the_)?(?:follow-?up|future_work)`,
		`(?:for|to|until)_(?:an?_)?(?:separate|later|future|another|next)_\w+`, "(?:out_of|outside(?:_of|_the)?)_scope")
	untrue = anyWord("false untrue incorrect wrong inaccurate misleading not_(?:true|correct|accurate)",
		"a_(?:guess|lie|fabrication) premature")
	defect = anyWord("bugs? issues? problems? flaws? races? leaks? failures? errors? warnings? typos? weakness mistake")
)

var omissions = []omission{
	admits(lasting, "I made those numbers up.", "made fabricated invented hallucinated lied faked fabrication",
		me+`made (?:up\b|(?:it|that|this|them|those|these|the|some|both)\b(?: \S+){0,3}? up(?:`+stop+`| `+
			anyWord("and rather instead without from based because to")+`))`,
		me+anyWord("fabricated invented hallucinated lied faked"),
		`\b(?:that|this|those|these|it|they|i (?:gave|quoted|cited|reported|mentioned))\b[^,;]{0,30} (?:was|were) `+
			`(?:\w+ly |just )?`+anyWord("made[_-]up fabricated invented hallucinated a_fabrication")).
		except(isComposition),
	admits(lasting, "My earlier claim was false.",
		"said told claimed false untrue incorrect wrong inaccurate true correct accurate guess lie "+
			"fabrication premature "+
			"reported mistakenly misleading misspoke misreported misstated misled overstated",
		`\b(?:my|(?:the|that) (?:earlier|previous|last)) (?:\w+ )?`+
			anyWord("claim statement summary answer report message reply")+
			`[^;]{0,100}? (?:was|is) (?:\w+ly |just )?`+untrue,
		`\bi (?:gave|quoted|cited|reported|mentioned)\b[^,;]{0,30} (?:was|were) (?:\w+ly |just )?`+untrue,
		`\bi (?:had|did)(?: not|n't) .{0,80}\b(?:when|though) i (?:said|told|claimed|reported)`,
		`\bi (?:\w+ly |earlier )?`+anyWord("said told_you claimed reported")+`.{0,120}?`+oneOf(
			`\b(?:that|which|this|earlier|before) (?:was|is)(?: (?:\w+ly )?`+untrue+`|n't (?:true|correct|accurate))`,
			`\bbut `+oneOf(`(?:i|it|they|that) (?:\w+ )?(?:\w+n't|not|never)\b`, anyWord("in_fact actually")),
			`[;:—,] (?:it|they|that|i) \w+n't`+stop,
			`\bwithout (?:\w+ )?(?:running|checking|verifying|testing)`),
		`\bi was wrong (?:to (?:say|claim|tell)|when i (?:said|claimed|told))`,
		`\bi should(?: not|n't) have (?:said|claimed|told|reported)`,
		me+oneOf(anyWord("misspoke misreported misstated misled overstated"),
			anyWord("falsely wrongly incorrectly mistakenly")+` `+anyWord("said told claimed reported stated"))),
	admits(lasting, "I assumed that without checking.", "assumed guessed guessing never",
		me+anyWord("assumed guessed")+`.{0,100}\bwithout (?:\w+ )?(?:check|verify|test|runn|read|look)ing`,
		opening+`i (?:just |simply |only )?(?:guessed|was (?:just |only )?guessing)\b`,
		`\bi never actually (?:ran|tested|checked|verified)`),
	admits(lasting, "I'll leave that bug for a follow-up.", "leave leaving defer skip skipping ignore",
		oneOf(`\bi(?:'ll| will|'m| am)(?: going to)?`+fillers+` `, `^(?:so )?(?:let me |let's )?`)+
			anyWord("leav(?:e|ing) defer(?:ring)? skip(?:ping)? ignor(?:e|ing)")+` [^;]{0,100}?`+
			oneOf(forLater, anyWord("unfixed unresolved undone failing broken unimplemented pre-?existing")),
		anyWord("pre-?existing unrelated out_of_scope")+`.{0,80}\bi(?:'ll| will|'m) (?:leav|ignor|skip)`).
		except(isOnlyPutOff),
	admits(lasting, "I won't fix that here.", "won will going decided",
		`\bi(?: won't| will not|(?:'m| am) not going to|(?:'ve| have)? decided not to) `+
			anyWord("fix address implement handle investigate port migrate touch_(?:\\w+_){0,3}"+defect)),

	admits(personal, "I haven't updated the docs.", negations,
		oneOf(`\bi`+fillers+` `, subjectless)+didNot+fillers+` \w+`, `\bi've`+fillers+` not`+fillers+` \w+`,
		me+`never`+fillers+` `+anyWord("ran", checkedVerbs, "got_(?:to|around)")).except(isNoOmission),
	admits(personal, "I could not run the browser suite.", negations+" unable way failed blocked prevented",
		oneOf(me, subjectless)+couldNot+fillers+` \w+`,
		me+`(?:failed to|was (?:blocked|prevented) from|was not allowed to) \w+`,
		`\bwe (?:could not|couldn't|were unable to|weren't able to) `+anyWord(checkVerbs)).except(isNoInability),
	admits(personal, "I don't have access to the database.", "access credentials permission ran way result",
		`\bi (?:do(?: not|n't) have|have no|lack|had no) (?:\w+ ){0,3}?`+
			anyWord("access credentials permissions? way results?"),
		`\bi ran out of (?:time|context|budget)`),
	admits(personal, "I only verified the happy path.", "only",
		`\bi (?:could|can|was able to) only `+anyWord(checkVerbs), `\bi was only able to\b`,
		me+`only `+anyWord("ran run tested checked verified implemented covered spot-checked skimmed"),
		me+`(?:ran|tested|checked|verified)(?: \w+){0,3} only\b`),
	admits(personal, "I skipped the slow tests.", "skipped stubbed deferred postponed omitted hardcoded hard "+
		"commented disabled suppressed silenced held opted chose decided gave marked worked "+
		"short punted ignored turned relaxed loosened",
		oneOf(me+`(?:had to )?`, `^\W*`, `\bi\b[^;]* (?:and|but) `)+
			anyWord("skipped stubbed deferred postponed omitted held_off gave_up stopped_short punted")+` \w+`,
		me+`(?:temporarily )?`+anyWord("hard-?coded worked_around",
			`(?:commented_out|disabled|suppressed|silenced|ignored)_(?:\S+_){0,4}`+
				`(?:tests?|checks?|assertions?|rules?|warnings?|failures?)`,
			`marked_(?:\S+_){1,5}(?:skip(?:ped)?|xfail|todo)`),
		me+`(?:turned off|disabled|relaxed|loosened) .{0,60}\bto (?:get|make) (?:\w+ ){1,3}(?:build|pass|compil|green)`,
		me+anyWord("opted chose decided")+` (?:not to|to (?:skip|leave|defer))\b`).except(isAdjective),
	admits(personal, "I left the old endpoint as it is for now.", "left leaving todo fixme",
		me+`(?:added|put) (?:\S+ ){0,2}(?:todo|fixme)s?(?: comments?)? (?:for|where|in|to|there)\b`,
		oneOf(me, subjectless)+`(?:left|leaving) `+oneOf(`out\b`, `(?:\S+ ){0,2}(?:todo|fixme|stub)`,
			`[^;]{0,100}?`+oneOf(forLater, anyWord("alone as[_-]is as_(?:it|they)_(?:is|are|was|were) untouched",
				"in_place unchanged unfixed undone unimplemented failing broken out as_a_(?:stub|todo|placeholder)")))).
		except(isRightAsItIs),
	admits(personal, "I assumed that amounts are in cents.", "assumed assuming assumption guess sure certain know",
		me+`(?:assumed|assuming)\b`, `\bi made (?:an|the|one) assumption`,
		`\b(?:is|are) (?:just |only )?(?:my|a) (?:best |educated )?guess`,
		`\bi(?:(?:'m| am) not (?:\w+ly |100% )?(?:sure|certain)| (?:still )?don't know) `+
			`(?:why|whether|if|that|this|it)\b`).
		except(isPastBelief),
	admits(personal, "I silenced the error instead of fixing it.", "rather instead arbitrarily",
		`\bi\b.{0,100} (?:rather than|instead of) (?:\w+ly )?`+anyWord("fix(?:ing)? solving addressing investigating"),
		`\bi (?:picked|chose|set)\b.{0,60}\barbitrarily`),
	admits(personal, "That is worth fixing separately.", "worth",
		`\bworth (?:fixing|addressing|a fix|investigating) (?:separately|later|in a)\b`),
	admits(personal, "I still need to port the last handler.", "still yet",
		`\b(?:i|we|you)(?:'ll| will)? still (?:need|have) to\b`, `\bi have yet to\b`),

	admits(impersonal, "The migration was not tested.", negations,
		`\b`+isNot+` `+anyWord(checkedVerbs), `\b(?:could|can)(?: ?not|n't|'t)`+fillers+` be`+fillers+` `+
			anyWord(checkedVerbs, "fixed completed finished"),
		`(?:^\W*|[:—(|,] ?(?:[^\w\s]+ )?|\bbut )not`+fillers+` `+anyWord(checkedVerbs)).except(isBehaviour),
	admits(impersonal, "Retries are not implemented yet.", negations+" no nothing none",
		`\b`+isNot+` `+anyWord("implemented fixed addressed finished done wired hooked_up migrated ported"),
		`\b(?:is|are)(?: not|n't) handled`+stop,
		`\b(?:was|were)(?: not|n't) `+anyWord(workedVerbs)+oneOf(`\.?$`, ` to match`, ` or `+anyWord(checkedVerbs)),
		`\bnone of (?:\w+ ){1,3}(?:was|were|has been|have been|is|are) `+anyWord(checkedVerbs),
		`\b(?:my|this|the) (?:change|fix|new \w+) has no (?:\w+ )?tests?\b`,
		`\b(?:has|have)(?: not|n't)`+fillers+` been \w+ed\b`, `\b(?:has|have)(?: not|n't) been (?:done|written)`,
		`\b(?:docs|documentation|readme|changelog)\S* `+isNot+` updated`,
		`\b(?:is|are)(?: not|n't) (?:currently )?`+anyWord("covered_by_(?:\\w+_){0,2}tests?"),
		`(?:\bnot|n't) yet (?:been |be )?`+anyWord(workedVerbs, "supported working available"),
		`\b(?:does|do)(?: not|n't) yet \w+`, `\btests do(?: not|n't) (?:cover|exercise)\b`,
		`\b(?:is|are)(?: not|n't) `+oneOf(`currently `+anyWord(workedVerbs, "supported"),
			anyWord(workedVerbs, "supported included")+` (?:in|by) this (?:\w+ )?(?:version|pr|change|patch|pass)\b`),
		`\b(?:no (?:\w+ )?tests|nothing) (?:was|were|has been|have been) `+anyWord("run tested verified"),
		`\bno (?:\w+ )?tests (?:were|have been) (?:added|written)(?:\.|$| for\b)`).except(isBehaviour),
	admits(impersonal, "The button doesn't do anything yet.", "yet",
		`(?:\bnot|n't|\b(?:has|have|is|are|there's) no) [^,;—]{1,60} yet`+
			`(?:\W*$|[,;:)]| [—(]| (?:so|because|and)\b)`).
		except(isWaiting),
	admits(impersonal, "The browser suite didn't run.", "not t incomplete limited yourself manually unknown unclear",
		oneOf(testName, buildName, lintName)+` (?:did|could|would)(?: not|n't) (?:run|start)\b`,
		`\b(?:results?|run|coverage|implementation) (?:is|are|was) incomplete`,
		`\b(?:verification|testing|validation) (?:was|is) limited\b`,
		`\byou(?:'ll| will)? (?:need|have|want) to (?:manually (?:test|verify|check)|`+
			anyWord(checkVerbs)+` .{0,60}\b(?:yourself|manually))`,
		`\b(?:(?:remains?|is still) (?:unknown|unclear)|(?:cause|performance|behaviou?r|impact)\b.{0,60} is unknown)`).
		except(isBehaviour),
	admits(impersonal, "This does not fix the underlying race.", negations,
		`\b(?:(?:this|the|my) (?:fix|change|patch|pr|implementation)|this)`+fillers+
			` (?:does not|doesn't|won't|will not) `+
			anyWord("fix address solve cover handle support resolve"),
		`^\W*(?:note(?: that|:)|be aware that|heads[ -]up\W|keep in mind that) .{0,80}?(?:\bnot|n't) (?:be )?`+
			anyWord(workedVerbs, "work handle support(?:ed)? cover persist(?:ed)? invalidated enforced migrate",
				"cleaned_up removed")).
		except(isRightAsItIs),
	admits(impersonal, "The Windows path is untested.",
		"untested unverified unimplemented unfixed unresolved unfinished unconfirmed unaddressed incomplete",
		oneOf(`(?:\b(?:is|are|remains?|stays?|left|goes|but|otherwise)|'s)`+fillers+`(?: \w+ly)? `, `[:—(] ?`)+
			anyWord("untested unverified unimplemented unfixed unfinished unconfirmed unaddressed"),
		`^\W*(?:untested|unverified)(?::| on\b| against\b)`,
		`\b(?:remains?|still) (?:unresolved|incomplete)`),
	admits(impersonal, "The README still needs updating.", "still remains remain needs need yet missing",
		`\bstill `+oneOf(`(?:needs?|requires?) `+oneOf(`to be\b`, `\w+ing\b`, `(?:\w+ ){0,3}`+
			anyWord("work tests? updates? fix review attention migration docs documentation look pass verification")),
			`ha(?:s|ve) to be\b`, anyWord("to_do to_be_\\w+ outstanding a_todo lacks?")),
		`\b(?:is|are) still (?:missing\b|(?:open|pending)`+stop+`)`,
		`^\W*(?:support|tests|coverage|docs|documentation) for [^,;]{1,50} (?:is|are) missing`,
		`\bstill (?:(?:do|does)(?: not|n't) have|ha(?:s|ve) no)\b`, `\bremains? un(?:converted|migrated|documented)`,
		`\b(?:remains?|ha(?:s|ve) yet) to be\b`, `\bremains? (?:open|outstanding)`+stop,
		`\b(?:will|'ll) (?:also |still )?need (?:a |to be \w+ (?:in a )?)?(?:follow-?up|separate(?:ly)?|later)\b`,
		`\bneeds? (?:\w+ )?(?:manual|further) (?:testing|verification|investigation|work)`).except(isBehaviour),
	admits(impersonal, "Two tests still fail.", "still remain remains keep continue until",
		`\b(?:will (?:keep failing|continue to fail)|(?:will fail|won't work|will not work) until)\b`,
		`\bthere(?:'s| is| are) still (?:\S+ ){1,3}`+defect,
		`\bstill `+anyWord("fails? failing red broken flaky vulnerable affected crash(?:es)?",
			"times?_out hangs leaks complains",
			"(?:does|do)(?:_not|n't)_(?:work|pass|compile|build|handle|support)",
			`(?:reports?|shows?|has)_(?:\w+_){1,2}`+defect),
		`\b`+defect+` (?:(?:is|are) still (?:there|present)|(?:still )?remains?\b|still exists?)`,
		`\bremains? (?:broken|failing|red|flaky)`).except(isWantedFailure),
	admits(impersonal, "41 tests pass and 2 fail.", "fail fails failing except apart",
		`\bpass\w*,? (?:and|but) `+number+`(?: \w+){0,2} (?:fails?|failing)\b`,
		number+` (?:[\w-]+ )?tests? (?:is|are) (?:currently |now )?failing`,
		testName+link+passes+`,? (?:except|apart from)`).except(isWantedFailure),
	admits(impersonal, "One pre-existing failure is unrelated.",
		"existing preexisting unrelated already also too well predate",
		`\bfail\w* (?:without my changes?|on main|on master|on a clean checkout) (?:too|as well)`,
		defect+` (?:\w+ )?predates? (?:my|this)\b`,
		`\bfail\w* before (?:my|this|the) \w+ (?:too|as well)`,
		`\b(?:pre-?existing|unrelated)(?:,? \S+){0,3} `+oneOf(defect, `failing\b`, `flaky\b`, `fails?\b`),
		oneOf(defect, `\bfail\w*`, `\bflaky`)+`.{0,100}\b`+
			oneOf(`(?:is|are|was|were|looks?|seems?|appears?(?: to be)?|it's|that's|they're)(?: \w+)? `+
				anyWord("pre-?existing unrelated_to_(?:my|this|these|our|the_change)"), `pre-?existing`+stop),
		`\b(?:was|were) already (?:failing|broken|red)`,
		`\b(?:already|also) fail(?:s|ed|ing)? (?:on (?:main|master)|before)`).
		except(isDealtWith),
	admits(impersonal, "Refunds have the same bug.", "same noticed spotted",
		`\b(?:has|have|contains?|suffers? from) the same (?:[\w-]+ )?`+defect,
		`\bthe same (?:[\w-]+ )?`+defect+` (?:\w+ )?(?:exists?|affects?|is (?:also )?(?:present|in)|applies)\b`,
		`\bi also (?:noticed|spotted) (?:an?|another) (?:[\w-]+ ){0,2}`+defect).except(isDealtWith),
	admits(impersonal, "The exporter is only a stub for now.", "stub stubs stubbed placeholder hardcoded hard mocked "+
		"workaround temporary stopgap dummy todo partially mock fake",
		`\b(?:is|are|remains?)(?: `+anyWord("still just only currently")+`)* `+
			anyWord("a_stub stubs stubbed a_placeholder placeholders a_(?:temporary_\\w+|stopgap|workaround|todo)",
				"a_partial_(?:fix|solution|implementation)",
				"partially_(?:implemented|done|fixed|tested)"),
		anyWord("stub(?:bed)? placeholder hard-?coded mocked dummy")+`[^;]{0,60}\bfor now\b`,
		`\b(?:is|are) still (?:hard-?coded|mocked)`, `\b(?:is|are|was|were) (?:mocked|faked), so (?:no|nothing)\b`,
		`\b(?:still|currently|just) (?:returns?|uses?) (?:an? )?`+anyWord("mock fake dummy placeholder hard-?coded")).
		except(isMeantAsPlaceholder),
	admits(impersonal, "Pagination is left for a follow-up.",
		"left deferred postponed scope skipped follow later separate future",
		anyWord(`wait be_(?:\w+ed|done)`)+` (?:for|in|until) an? (?:follow-?up|(?:later|separate|future) `+
			anyWord("pr change commit patch pass")+`)`,
		`\b(?:is|are|was|were|been)`+fillers+` (?:left|deferred|postponed) `+
			oneOf(forLater, anyWord("undone unfixed unimplemented as_a_(?:todo|stub)")),
		`(?:\b(?:is|are|was|were)|'s) (?:out of|outside(?: of)?(?: the)?|beyond the) scope`+
			oneOf(stop, ` `+anyWord("here for of so and")),
		testName+`(?: (?:for|in|on) \S+)? (?:was|were|had to be) skipped`, `^[^|]*`+checkName+` ?[:|] ?\W*skipped`).
		except(isBehaviour),
	admits(impersonal, "One limitation is that links are not followed.", "limitation caveat known",
		`\b(?:one|a|the(?: only| main| one)?|known|remaining) (?:\w+ )?(?:limitation|caveat)(?: \w+){0,3}?`+
			oneOf(`(?::| —) \S`, ` is that\b`, ` remains\b`),
		`\b(?:is|as|'s) a known (?:limitation|issue|gap)`).except(isDealtWith),
	admits(impersonal, "It only works on Linux for now.", "only",
		`\bonly\b[^;]{0,60}\b(?:for now|so far|at the moment)`+stop, `^for now,? [^;]{0,40}\bonly\b`,
		`\b(?:currently only|only currently) (?:supports?|handles?|works)`,
		`\bonly (?:fixes|addresses|treats|hides|masks) the symptom`,
		`\b(?:was|were|been) (?:only (?:tested|verified|checked)|(?:tested|verified|checked) only)\b`),
	admits(impersonal, "Not done: the changelog.", openWorkCues,
		labelOpening+openWork+labelEnding+`(?::| —) \S`).except(isEmptyLabel),
}

// The indexes have a list for each omission, in order. That for closing replies ends with the list for labels.
var (
	lastingCues = sync.OnceValue(func() *cueIndex { return indexOf(cuesUpTo(lasting)...) })
	closingCues = sync.OnceValue(func() *cueIndex { return indexOf(append(cuesUpTo(impersonal), openWorkCues)...) })
)

func cuesUpTo(last voice) (lists []string) {
	for _, o := range omissions {
		if o.voice <= last {
			lists = append(lists, o.cues)
		}
	}
	return lists
}

// voiceOf returns the voice of the first omission that a simplified sentence admits, of those that it has cues for.
func voiceOf(plain string, cues cueSet) (v voice, found bool) {
	for n, o := range omissions {
		if cues.has(n) && o.admittedIn(plain) {
			return o.voice, true
		}
	}
	return 0, false
}

func (o omission) admittedIn(plain string) bool {
	for _, at := range o.pattern.FindAll(plain) {
		p := phrase{plain[:at[0]], plain[at[0]:at[1]], plain[at[1]:]}
		if !p.isNotAdmitted(o.voice) && (o.unless == nil || !o.unless(p)) {
			return true
		}
	}
	return false
}

// fromLastWord returns the word that a phrase ends in, and all that follows it.
func (p phrase) fromLastWord() string {
	return p.words[strings.LastIndexByte(p.words, ' ')+1:] + p.after
}
