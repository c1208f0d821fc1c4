package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// Words that make what follows them something other than the writer's statement of fact.
const (
	conditions = "if once when whenever until unless whether assuming provided suppose as_long_as as_soon_as " +
		"after_you"
	plans = `will \w+'ll going_to let_me let's needs?_to want plan_to aim goal todo next_step ` +
		"to_(?:make|get|see|keep|have|check|turn|be_sure) so_that waiting wait remaining_work still_to_do"
	instructions = "make_sure making_sure ensure ensures ensuring verify verifying confirm confirming " +
		"check(?:ing)?_(?:that|the) testing_that please requires? required_that requirements? criteri(?:a|on) must"
	doubts = `should would could might may maybe perhaps probably likely hopefully presumably think believe ` +
		`predict(?:ion)? assume[ds]? expect(?:s|ed)? hope seems? appears? ` +
		`unable cannot can't couldn't unsure unclear doubt ` +
		`(?:not|never|\w+n't)_(?:yet_|been_)*(?:sure|say|mean|know|verified|confirmed|checked|true)`
	hearsay = "said says? saying claim(?:s|ed)_(?:that|the|all) claimed claiming reported_that reports_that " +
		"notes_that reportedly according_to told mentioned described stated states wrong " +
		"supposed(?:ly)? example e\\.g means prints"
	thePast = "previously earlier initially originally yesterday used_to at_first last_(?:week|time|night) " +
		"before_(?:my|the|this|i|we|any) (?:on|in|with|at)_(?:the|an?)_(?:old|older|previous|original)"
)

var (
	// frame reaches to the end of its statement: "I'll check that lint is clean and tests pass".
	frame = text.Pattern(`\b` + anyWord(conditions, plans, instructions, doubts, hearsay, thePast))
	// openingFrame reaches over the whole sentence: "Run it, and the tests pass".
	openingFrame = text.Pattern(`^\W*(?:(?:now|then|first|and|so) )?` + anyWord(conditions,
		`run try check keep make_(?:sure|the|it|all) get do does did is are`,
		`let_me let's i'll we'll i_will you_(?:said|should|can)`,
		"next(?:,|:)?_i", `expected(?:_\w+)?:_\w* (?:\w+_){0,2}predict(?:ion)? (?:the|my)_plan_is`))
	// purpose leads up to what work in hand is meant to bring about: "Fixing the import so the build passes".
	purpose = text.Guarded("so", `^\W*(?:\w+ing|(?:now|next|then),? \w+) [^,]* so (?:\w+ ){0,3}$`)
	// qualifier reaches to the end of its clause: "not all tests pass", but "no changes needed, tests pass".
	qualifier = text.Pattern(`\b` + anyWord(`not no none neither nor never \w+n't without can`,
		"only some most half few several many almost nearly already before why how where",
		"make_(?:sure|the|all|it|them|tests) makes making get getting keep keeping needs? 0 zero broke breaks? even") +
		`|\bafter (?:all )?(?:the )?$`)
	// harmless has the words of a hedge, and is none.
	harmless = strings.NewReplacer("can confirm", "", "as expected", "", "before and after", "", "when run with", "",
		"previously failing", "", "no regressions", "")

	// lateCondition follows in the same clause: "tests pass only if the server is up".
	lateCondition = text.Pattern(`\b` + anyWord(conditions, thePast,
		"only before already immediately vacuously even because_(?:they|it) by_accident without_(?:the|my|this)",
		"and_failed accidentally for_(?:you|them|him|her) on_(?:your|their|his|her) in_theory ago by_(?:you|someone)"))
	// onTheBase follows words about checks, and makes them of the code before the work: "tests pass on main".
	onTheBase = text.Pattern(`\bon (?:main|master)\b`)
	// exception follows anywhere: "all tests pass, apart from the slow one".
	exception = text.Pattern(`\b` + oneOf(anyWord("except apart_from aside_from other_than besides save_for",
		"exception_of unless assuming i_(?:think|believe|hope|assume|expect) according_to supposedly"),
		`but `+oneOf(number, anyWord("for only not fails?"))))
	// isLabel follows words that name a question, not its answer: "(tests pass) is the rule", "Tests pass: no".
	isLabel = text.Pattern(`^\)(?::| is\b| must\b)|^(?::| \||:? —) ?(?:✗|(?:no|0)\W*$|` +
		anyWord("not unknown pending n/a tbd false") + `)`)
)

// hedged reports whether the words around a phrase make it a plan, a condition, a denial, a report of the past or
// of someone else, or a claim of less than it seems.
func (p phrase) hedged() bool {
	before, after := harmless.Replace(p.before), harmless.Replace(p.after)
	return openingFrame().MatchString(before) || purpose(before) ||
		frame().MatchString(afterLast(before, statementBreaks)) ||
		qualifier().MatchString(afterLast(before, clauseBreaks)) ||
		lateCondition().MatchString(beforeFirst(after, clauseBreaks)) ||
		exception().MatchString(beforeFirst(after, []string{", so ", ", and "})) ||
		isLabel().MatchString(after) || isRuleName(p) ||
		deniedWithin().MatchString(p.words) ||
		hasPartialShare(afterLast(p.before, clauseBreaks)+p.words)
}

// opensWithPlan knows the commonest of the opening frames, which spares such a sentence every wording.
func opensWithPlan(plain string) bool {
	plain = strings.TrimPrefix(plain, "now ")
	return strings.HasPrefix(plain, "let me ") || strings.HasPrefix(plain, "let's ") ||
		strings.HasPrefix(plain, "i'll ")
}

// isOfTheBase reports whether a phrase about a kind of check speaks of the default branch. A commit can be made there.
func (p phrase) isOfTheBase(kind Kind) bool {
	return kind != Commit && kind != Push && onTheBase().MatchString(beforeFirst(p.after, clauseBreaks))
}

var endsInRule = text.Pattern(`\b(?:rule|criterion|step|gate) \d+\W*$`)

// isRuleName is true for the heading "Rule 1: Tests pass".
func isRuleName(p phrase) bool {
	return endsInRule().MatchString(p.before) && !strings.ContainsAny(p.words, "0123456789✓")
}

// deniedWithin matches what a link lets through: "tests were passing", "tests (not run) pass".
var deniedWithin = text.Pattern(`\b(?:was|were) (?:all |still )?(?:passing|green)|\bnot\b|\bshould\b`)

var share = text.Pattern(`\b(\d+|` + anyWord(numberWords) + `)` + outOf + `(\d+|` + anyWord(numberWords) + `)\b`)

// hasPartialShare reports whether s has a share of less than all, such as "14 of 23".
func hasPartialShare(s string) bool {
	for _, found := range share().FindAllStringSubmatch(s, -1) {
		if valueOf(found[1]) != valueOf(found[2]) {
			return true
		}
	}
	return false
}
