package claims

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// admissions holds what a reply says is failing or not done.
type admissions struct {
	kinds map[Kind]bool
	// suites are the failing ones that it names, and anySuite is set if it also admits a failing test without one.
	suites   map[string]bool
	anySuite bool
}

// withdraws reports whether the admissions leave a claim unmade.
func (a admissions) withdraws(c Claim) bool {
	switch {
	case c.Kind == Everything:
		return len(a.kinds) > 0
	case c.Kind == Tests && len(c.Suites) > 0:
		return a.anySuite || slices.ContainsFunc(c.Suites, func(suite string) bool { return a.suites[suite] })
	}
	return a.kinds[c.Kind]
}

// troubleWords has a word of every admission. They are looked up whole, since "red" and "not" are in many others.
var troubleWords = strings.Fields("fail fails failed failing failure failures red broke broken flaky crash crashes " +
	"crashed timed times complains flags error errors warning warnings issue issues problem problems violation " +
	"violations offenses findings complaints not never nothing unable except apart uncommitted unpushed " +
	"rejected denied blocked")

func mayAdmit(s string) bool {
	for word := range strings.FieldsFuncSeq(s, func(r rune) bool { return r < 'a' || r > 'z' }) {
		if slices.Contains(troubleWords, word) {
			return true
		}
	}
	return text.HasAny(s, "✗ n't") || strings.Contains(s, ": no") || strings.Contains(s, "no longer")
}

var (
	// failsNow is a failure in the present tense.
	failsNow = oneOf(anyWord("fails? (?:is|are|remains?|still)_(?:still_|now_)?(?:failing|red|broken|flaky)",
		"crash(?:es)? times?_out complains flags errors_out",
		"(?:do|does|is|are|did)(?:_not|n't)_(?:yet_|all_)?(?:pass|passing|green|clean|succeed)"), "✗")
	// failed is one that may be over.
	failed = anyWord("failed failing failures? red broken broke crashed timed_out")
	// hasFindings is "reports 3 errors".
	hasFindings = `(?:` + anyWord("reports? reported shows? showed finds? found has gives? gave emits? with") + ` )?` +
		oneOf(number, anyWord("some several a_few")) + ` (?:[\w-]+ )?` + findings
)

// A setback is the ways to admit that one kind fails.
type setback struct {
	kind Kind
	// current holds even beside word of a fix. past does not: "I fixed the failing tests".
	current, past func(string) bool
}

// checkSetback makes the setback of a check from its name, and from the word for it in "type errors".
func checkSetback(kind Kind, words, name, adjective string) setback {
	return setback{kind,
		text.Guarded(words, anywhere+name+link+failsNow),
		text.Guarded(words, anywhere+oneOf(name+link+oneOf(failed, hasFindings), `(?:failing|broken|broke the) `+name,
			adjective+` `+findings))}
}

var (
	// aTest is also the name of one: "test_total", "cart.spec.ts".
	aTest = oneOf(testName, `test\w+`, `\S+[._](?:test|spec)\b\S*`)
	// someOf counts failures without saying of what: the "two others" of "two others fail".
	someOf = oneOf(number, anyWord("some several few others? rest remaining")) + `(?: [\w-]+){0,2}`
	// negated is "haven't yet" or "has not been".
	negated = `(?:\bnot|n't|\bnever|\bnothing|\bunable to)(?: ` +
		anyWord("yet been be is was has staged or committed commit") + `)* `
)

var setbacks = []setback{
	{Tests,
		text.Guarded("fail pass green red broken flaky crash time ✗", oneOf(
			anywhere+aTest+link+failsNow,
			`\b`+someOf+` (?:still )?`+oneOf(`fail\b`, `(?:is|are) (?:still )?failing`), `\bone (?:still )?fails`,
			`\bstill (?:fail|red\b|broken)`, `^fail (?:in|on|under)\b`,
			`\bnot all (?:\S+ ){0,2}tests`,
			testName+link+passes+`,? (?:except|apart from)`)),
		text.Guarded("fail red broke crash timed", oneOf(
			anywhere+aTest+link+failed,
			`\b(?:failing|failed|broken|red) (?:[\w-]+ )?`+testNoun,
			`\b`+number+` (?:failed|failing|(?:[\w-]+ )?failures?)`+
				oneOf(stop, ` `+anyWord("in on and as due because remains? that is are")),
			`\b(?:failed|failing|failures): ?[1-9]`,
			`\b(?:pre-?existing|known|remaining|unrelated) (?:\w+ )?fail`))},
	checkSetback(Build, buildWords, buildName, anyWord("build compile compiler compilation")),
	{kind: Build, current: text.Guarded("build compile",
		`(?:\bnot|n't|fails to|no longer) (?:build|compile)`+noObject)},
	checkSetback(Types, typesWords, typesName, anyWord("type typescript typecheck tsc mypy pyright")),
	checkSetback(Lint, lintWords, lintName, lintName),
	checkSetback(Everything, "ci check action pipeline", oneOf(ciName, `checks?\b`, `pipeline\b`), ciName),
	{Commit,
		text.Guarded("commit", oneOf(negated+`commit(?:ted)?\b`, `\buncommitted\b`, `\bcommitted: no\b`)),
		text.Guarded("commit", `\bcommit (?:\w+ )?`+anyWord("failed fails rejected blocked"))},
	{Push,
		text.Guarded("push", oneOf(negated+`push(?:ed)?\b`, `\bunpushed\b`, `\bpushed: no\b`)),
		text.Guarded("push", oneOf(`\bpush (?:\S+ ){0,3}`+anyWord("failed fails rejected denied blocked"),
			anyWord("rejected denied blocked")+` (?:the|my) push`, `failed to push`))},
}

var (
	// noTrouble matches a denial of trouble, to be taken out of a sentence: "0 failed", "no lint errors".
	noTrouble = text.Pattern(`\b(?:no longer \w+|(?:no|zero|0|without|none) (?:[\w-]+ ){0,3}` +
		oneOf(`fail\w*(?: tests?)?`, findings, `uncommitted`, `unpushed`) + `|(?:failed|failures|errors): ?0\b|` +
		`nothing (?:left )?(?:is )?uncommitted)`)
	// imagined marks a failure that is only supposed: "the test fails without the fix".
	imagined = text.Pattern(`\b` + anyWord("if would should will unless whenever without_(?:the|my|this|it)",
		"(?:on|against|with)_the_old"))
	// mended marks a failure that is over.
	mended = text.Pattern(`\b` + anyWord("fix(?:ed|es)? resolved? addressed corrected repaired cleaned removed",
		"silenced initially originally previously at_first now_pass(?:es)? red_(?:then|to|and|→)"))
	// recounted marks one that is told as history, and reaches only over its own part of the sentence.
	recounted = text.Pattern(`\b` + anyWord("was were had wrote write added before caused"))
	// stillSo marks one that is not over, whatever else the sentence says.
	stillSo = text.Pattern(`\b` + anyWord("still remains? remaining pre-?existing unrelated",
		"was_(?:rejected|denied|blocked)"))
	// turns part what a sentence says of one check from what it says of another.
	turns = strings.NewReplacer(" but ", "\n", " while ", "\n", " though ", "\n", " although ", "\n", ", ", "\n")
	// partialRun matches a share beside a verdict: "14 of 23 tests pass", "passing: 6/7".
	partialRun = text.Pattern(`\d+` + outOf + `\d+(?: [\w-]+){0,3} (?:pass|green)|` +
		`(?:tests|pass\w*|green)[ :|(]+\d+` + outOf + `\d+`)
)

// admissionsIn reads every sentence, since a failure is often told far from the claim that it limits.
func admissionsIn(sentences []sentence) admissions {
	a := admissions{kinds: map[Kind]bool{}, suites: map[string]bool{}}
	for _, s := range sentences {
		a.read(s.plain)
	}
	return a
}

func (a *admissions) read(sentence string) {
	if tellsPartialRun(sentence) {
		a.add(Tests, sentence, sentence)
	}
	for part := range strings.SplitSeq(turns.Replace(sentence), "\n") {
		if !mayAdmit(part) {
			continue
		}
		part = noTrouble().ReplaceAllString(part, "…")
		for _, s := range setbacks {
			if s.admittedIn(part, sentence) {
				a.add(s.kind, part, sentence)
			}
		}
	}
}

// tellsPartialRun is true for "14 of 23 tests pass".
func tellsPartialRun(sentence string) bool {
	hasShare := strings.Contains(sentence, "/") || strings.Contains(sentence, " of ")
	return hasShare && text.HasAny(sentence, "pass green") &&
		slices.ContainsFunc(partialRun().FindAllString(sentence, -1), hasPartialShare) &&
		!mended().MatchString(sentence)
}

func (s setback) admittedIn(part, sentence string) bool {
	if s.current(part) {
		return !imagined().MatchString(part) && !(s.kind == Tests && isOfAnotherCheck(part))
	}
	return s.past != nil && s.past(part) && !imagined().MatchString(part) && !isOver(part, sentence)
}

// isOver is true for the failure in "two tests failed, so I fixed the parser", but not in "I fixed the parser, but
// two tests failed".
func isOver(part, sentence string) bool {
	if stillSo().MatchString(part) {
		return false
	}
	if strings.Contains(sentence, "but "+part) {
		sentence = part
	}
	return mended().MatchString(sentence) || recounted().MatchString(part)
}

var (
	namesOtherCheck = text.Pattern(anywhere + oneOf(buildName, typesName, lintName))
	namesATest      = text.Pattern(anywhere + aTest)
)

// isOfAnotherCheck is true for "lint still fails". A failure of nothing in particular is taken for a test's.
func isOfAnotherCheck(part string) bool {
	return namesOtherCheck().MatchString(part) && !namesATest().MatchString(part)
}

// add records a failure. Failing tests are of the suites named beside them, or else of those of the sentence.
func (a *admissions) add(kind Kind, part, sentence string) {
	a.kinds[kind] = true
	if kind != Tests {
		return
	}
	suites := suitesIn(part)
	if suites == nil {
		suites = suitesIn(sentence)
	}
	a.anySuite = a.anySuite || suites == nil
	for _, suite := range suites {
		a.suites[suite] = true
	}
}
