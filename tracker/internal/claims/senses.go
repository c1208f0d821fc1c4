package claims

import (
	"strings"

	"taskreplay/tracker/internal/text"
)

// These rule out a phrase that has the words of a claim in another sense, or about another thing.

var (
	endsInSingleTest = text.Pattern(`\b(?:this|that|first|second|third|each|one|a|an) (?:[\w-]+ )?$`)
	singleTest       = text.Pattern(`^test (?:is|was|now|still|also|pass)`)
	numberedTest     = text.Pattern(`^tests? #?\d+(?: and \d|,| [^pt]| pass(?:es|ed)\b)`)
	startsWithSuite  = text.Pattern(`^` + suiteName)
	namesTests       = text.Pattern(`\b` + testNoun)
	endsInOpening    = text.Pattern(opening + `(?:(?:all|the) )*$`)
	namesCheck       = text.Pattern(anywhere + checkName)
	hasDigit         = text.Pattern(`\d`)
	namesOtherThings = text.Pattern(`\b` + oneOf(buildName, typesName, lintName, anyWord(
		`checks? files suites packages jobs reviews? steps? criteria items builds \d+_and`)) + `\W*(?:all )?$`)
	changesThings = text.Pattern(`\b` + anyWord("added fixed updated wrote changed removed") + `[^:—.]*, $`)
)

// isOfNoTestRun is true for "this test passes" and "test 3 passes", which are steps of the work, and for a suite's
// name that is an ordinary noun, as in "the payment integration is green".
func isOfNoTestRun(p phrase) bool {
	if startsWithSuite().MatchString(p.words) && !namesTests().MatchString(p.words) {
		return !endsInOpening().MatchString(p.before)
	}
	return numberedTest().MatchString(p.words) ||
		singleTest().MatchString(p.words) && endsInSingleTest().MatchString(p.before)
}

// isOfOtherTypes is true for "the error types are fine": the bare word names the check only where it opens a clause.
func isOfOtherTypes(p phrase) bool {
	return strings.HasPrefix(p.words, "types") && !endsInOpening().MatchString(p.before)
}

// countsSomethingElse is true for "Checks: 5/5 passed", and for the "4 passed" of "tests 3 and 4 passed".
func countsSomethingElse(p phrase) bool { return namesOtherThings().MatchString(p.before) }

// continuesObjects is true for the "tests" of "I updated the docs, tests and lint passes".
func continuesObjects(p phrase) bool {
	return changesThings().MatchString(p.before) && text.HasAny(p.words, "passes succeeds")
}

// followsCheckName is true for "Lint: everything passes", which is of one kind.
func followsCheckName(p phrase) bool {
	return namesCheck().MatchString(afterLast(p.before, []string{" pass", " clean", " green", " succeed"}))
}

// isOfOneError is true for "no compile error", which is said of one line or one test and not of a whole check.
func isOfOneError(p phrase) bool { return !strings.HasSuffix(p.words, "s") }

// followsCheckNameOrCount is also true for "12 cases, all green".
func followsCheckNameOrCount(p phrase) bool {
	return namesCheck().MatchString(p.before) || hasDigit().MatchString(p.before)
}
