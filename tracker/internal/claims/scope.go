package claims

import (
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/text"
)

var (
	saysAll        = text.Pattern(`\b(?:all|every|everything)\b`)
	saysCI         = text.Pattern(`\b` + oneOf(ciName, `pipeline\b`))
	saysFull       = text.Pattern(`\b(?:full|whole|entire|complete) (?:[\w-]+ ){0,2}(?:suite|test run)\b`)
	saysRepository = text.Pattern(`\b(?:in|across) the (?:repo|repository|project|codebase)\b`)
	word           = text.Pattern(`-?[a-z][\w-]*`)
	// namesNoSubject has words that pick out tests, but not by what they are of.
	namesNoSubject = text.SetOf(`new newly added updated my these those both other remaining related relevant affected
		previously failing targeted focused regression`)
	// inclusion follows a claim and widens it: ", including the integration tests", " (unit and e2e)".
	inclusion = text.Pattern(`^(?:,| —)? \(?including [^,)—]*|` +
		`^:? \(?(?:(?:\d+ )?` + suiteName + `(?: tests)?[ ,+&/]*(?:and )?)+(?:\)|\.?$)`)
)

// describe works out how much a phrase claims.
func describe(kind Kind, quote string, p phrase) Claim {
	lead := subjectLead(p)
	said := lead + p.words
	rest := beforeFirst(p.after, append([]string{" and "}, clauseBreaks...))
	c := Claim{Kind: kind, Quote: quote, All: saysAll().MatchString(said), CI: saysCI().MatchString(said + rest)}
	c.Words, c.Local = word().FindAllString(said+rest, -1), strings.Contains(rest, "locally")
	switch kind {
	case Build:
		c.Compiles = text.HasAny(p.words, "compile compilation")
	case Tests:
		if !countsNoTests().MatchString(said) {
			c.Count = countOf(said, p.after)
		}
		c.Whole = saysFull().MatchString(said+rest) || c.All && saysRepository().MatchString(said+rest)
		c.Suites = suitesIn(said + inclusion().FindString(p.after))
		if c.Some = isOfSome(p, rest); c.Some {
			c.Picks = slices.DeleteFunc(word().FindAllString(lead, -1), func(w string) bool {
				return unrestricted().MatchString(w+" ") || namesNoSubject.Has(w)
			})
		}
	}
	return c
}

// leadWords matches the words that lead up to a name: "all 12 of the unit and ".
var leadWords = text.Pattern(`(?:(?:\d+ )?` + suiteName + `(?:, and|,| and| \+| &) )*(?:[\w./'-]+ )*$`)

// subjectLead returns the words before a phrase that belong to its subject: the "all 12 new " of "I fixed 2 bugs and
// all 12 new tests pass".
func subjectLead(p phrase) string {
	lead := leadWords().FindString(p.before)
	words := strings.SplitAfter(lead, " ")
	for i := len(words) - 1; i >= 0; i-- {
		joinsSuites := i > 0 && suitesIn(words[i-1]) != nil
		if slices.Contains(conjunctions, strings.TrimSpace(words[i])) && !joinsSuites {
			return strings.Join(words[i+1:], "")
		}
	}
	return lead
}

var conjunctions = strings.Fields("and but so that with now then confirmed verified shows ran reran re-ran")

var (
	suiteNames = []string{"unit", "integration", "e2e", "browser", "smoke", "acceptance"}
	suite      = text.Pattern(`\b` + suiteName)
)

func suitesIn(s string) (suites []string) {
	named := suite().FindAllString(s, -1)
	for _, name := range suiteNames {
		if slices.Contains(named, name) {
			suites = append(suites, name)
		}
	}
	return suites
}

var (
	// figure matches a number that stands alone, with the words that may say what it counts.
	figure = text.Pattern(`(?:^|[ (])(` + number + `)(?:` + outOf + `\d+)?((?: [a-z][\w-]*){0,3})(?:[.%]\d*\w)?`)
	// otherUnit matches what is counted besides passing tests.
	otherUnit = text.Pattern(`^(?: [\w-]+)?? ` + anyWord("files? suites? packages? modules? crates?",
		"projects? targets? assertions? todo skipped pending ignored s ms seconds? minutes?",
		"times runs platforms versions"))
	// laterCount gives the number after the verdict: "pass (42/42)", "green: 8 passed, 32 todo".
	laterCount = text.Pattern(`^(?: ` + anyWord("now again locally too as_well cleanly successfully") + `)?` +
		`[ ,:—→|(✓]+(?:all )?([1-9]\d*)` +
		`(?:` + outOf + `\d+|\)|\.?$| (?:tests?|specs|total|in total|passed|passing|pass|green)\b)`)
	// countsNoTests matches a subject whose numbers are of something else: "test files: 3", "the cap test (line 52)".
	countsNoTests = text.Pattern(`^test (?:files|suites)\W+\d|\b(?:the|my) (?:\S+ )+test (?:\(|is |now |passes)`)
	// notACount stands before a number that is a name or a duration: "node 20", "in 3 s".
	notACount = text.Pattern(`\b` +
		anyWord("node python go java version step phase task round rule pr issue in on") + `$`)
)

// countOf returns the number of tests that are said to pass. It is 0 if there are several, as they may or may not
// add up: "40 unit tests and 5 e2e tests pass".
func countOf(said, after string) int {
	count := 0
	for rest := said; ; {
		at := figure().FindStringSubmatchIndex(rest)
		if at == nil {
			break
		}
		value, unit, isDecimal := valueOf(rest[at[2]:at[3]]), rest[at[4]:at[5]], at[1] > at[5]
		if !isDecimal && !otherUnit().MatchString(unit) && !notACount().MatchString(rest[:at[0]]) {
			if count != 0 && count != value {
				return 0
			}
			count = value
		}
		rest = rest[at[4]:]
	}
	if later := laterCount().FindStringSubmatch(after); count == 0 && later != nil {
		return valueOf(later[1])
	}
	return count
}

// valueOf reads a number in digits or in a word. It is 0 for one too large to be a count.
func valueOf(number string) int {
	if value, err := strconv.ParseInt(number, 10, 32); err == nil {
		return int(value)
	}
	return slices.Index(strings.Fields(numberWords), number) + 1
}

var (
	// unrestricted matches a lead in which no word picks out some tests: "all 12 of the existing unit ".
	unrestricted = text.Pattern(`^(?:` + oneOf(number, tally, suiteName, testRunner, ciName, anyWord(
		"all every the of our your its and full whole entire complete existing pre-existing active automated",
		"total test passing single project's repo's i there are have has",
		"go rust python npm pnpm yarn run final still")) +
		`[ ,+&]+)*$`)
	// narrowed matches what picks out some tests after their name: "tests in cart_test.go", "pytest -k total".
	narrowed = text.Pattern(`\b(?:in|for|under) [a-z./]|\b(?:new|added|written|wrote)\b|` +
		` (?:-k|-run|-t|-p|--filter)\b| \.?/?[a-z_]\w*[/.]\w`)
	// oneTest is "the test passes", and not "every test passes" or "npm test passes".
	oneTest = text.Pattern(`^(?:the )?test (?:is |now |still |also )*(?:pass|green)`)
	// everywhere has the form of a narrowing, and is none.
	everywhere = text.Pattern(`\b(?:in|for) (?:the |this )?` +
		anyWord("ci github total all both full whole entire repo repository project suite about under me now"))
	// testFile matches a label that is some tests: "cart_test.go: 12 passed".
	testFile    = text.Pattern(`[._](?:test|spec)\.\w+|\btest_\w+|\b(?:new|added) (?:\S+ ){0,2}(?:tests?|cases)\b`)
	bothSuites  = text.Pattern(`\bboth (?:the )?` + suiteName)
	startsCount = text.Pattern(`^(?:all )?` + number)
)

// isOfSome reports whether a claim of tests is about some only. Any word that is not known to leave the tests
// unrestricted is taken to pick out some, as "parser" does in "the parser tests".
func isOfSome(p phrase, rest string) bool {
	lead := subjectLead(p)
	if saysFull().MatchString(lead+p.words) || bothSuites().MatchString(lead+p.words) {
		return false
	}
	if oneTest().MatchString(lead+p.words) || startsCount().MatchString(p.words) && testFile().MatchString(p.before) {
		return true
	}
	isNamed := !text.HasAny(beforeFirst(p.words, []string{" "}), "pass no zero") && !startsCount().MatchString(p.words)
	return isNamed && !unrestricted().MatchString(lead) ||
		narrowed().MatchString(everywhere().ReplaceAllString(p.words+rest, ""))
}
