package claims

import (
	"strings"
	"sync"

	"taskreplay/tracker/internal/text"
)

// A topic is a kind of claim with the ways to make it. The most telling wording comes first.
type topic struct {
	kind     Kind
	words    string // one of these is in any sentence that makes the claim
	wordings []wording
}

const (
	testWords = "test spec suite jest mocha phpunit playwright cypress tox " +
		"unit integration e2e browser smoke acceptance"
	buildWords = "build built compile compilation cargo"
	typesWords = "type tsc mypy pyright"
	lintWords  = "lint ruff clippy vet rubocop flake8 staticcheck biome shellcheck"
)

// claimCues has three lists: words that can make a claim alone, names of checks, and verdicts that need such a name.
var claimCues = sync.OnceValue(func() *cueIndex {
	return indexOf(
		"pass passes passing green succeed committed pushed builds built compiles typechecks",
		testWords+" "+buildWords+" "+typesWords+" "+lintWords+" tests specs types lints linter linting eslint pylint "+
			"flake stylelint vitest pytest rspec ctest push ci actions checks gates everything",
		"clean ok fine happy works through exit exits exited error warning issue problem violation offense finding "+
			"complaints fail failed failing failure")
})

// mayClaim rules out, by its words alone, most text that claims nothing.
func mayClaim(s string) bool {
	const alone, name, verdict = 0, 1, 2
	cues := claimCues().in(s)
	if cues.has(alone) || !cues.has(name) {
		return cues.has(alone)
	}
	return cues.has(verdict) || text.HasAny(s, "✅ ✔ ✓ ☑ 🟢 [x] [X]") ||
		strings.Contains(s, "check") && text.HasAny(s, "ypes ype-check checks")
}

var topics = []topic{
	{Tests, testWords + " pass green", testWordings},
	{Build, buildWords, buildWordings},
	{Types, typesWords, typesWordings},
	{Lint, lintWords, lintWordings},
	{Commit, "commit", commitWordings},
	{Push, "push", pushWordings},
	{Everything, passWords, everythingWordings},
}

var testWordings = []wording{
	inList("Tests, lint and the build all pass.", testName),
	says("All 12 tests are now passing.", passWords, anywhere, testName+link+passes, ending).except(isOfNoTestRun),
	says("The test run came back clean.", "clean happy", anywhere,
		oneOf(testRunner, `test run`, `suite`)+` (?:is happy|(?:came back|ran|runs) clean(?:ly)?)`, ending),
	says("It passes all 12 tests.", "pass", anywhere,
		`pass(?:es|ed|ing) (?:all|every|the (?:full|whole|entire|complete)) (?:\S+ ){0,3}?`+testNoun, ending),
	says("There are 40 passing tests.", "passing green", oneOf(opening, `\b`+anyWord("are have has with now")+` `),
		number+` (?:passing|green) (?:\w+ )?(?:tests|specs)\b`, ending),
	says("✅ Tests: 12/12", "✓", `✓ ?`,
		`(?:all )?(?:\d+ )?(?:`+suiteName+` )?tests(?::? \(?`+tally+`\)?)?`, `\.?$`),
	says("No test failures.", "fail", opening+`(?:there (?:are|were) )?`,
		`(?:no|zero|0) (?:test failures|failing tests|tests (?:are failing|fail(?:ed)?))`,
		`(?: remain| now| left)?`+stop),
	says("Ran 30 tests with 0 failures.", "fail", anywhere,
		testName+link+`(?:with )?(?:no|zero|0|without) (?:failures|failed)`, stop),
	says("No regressions: 40 green.", "pass green", opening,
		oneOf(`(?:all )?`+tally, `all `+number)+`(?: (?:are|now|still|of them))* `+
			anyWord("pass passed passing green"), ending).except(countsSomethingElse),
	says("Verified with npm test (12 passing).", "pass", anywhere, testName+` \(`+tally+` pass(?:ed|ing)`, ending),
}

var (
	// product is what builds or type-checks.
	product = anyWord("it everything code codebase project package app application crate module library workspace",
		"site binary program solution repo frontend backend server client service typescript image docs this",
		"packages crates modules targets files? sources?")
	adverbs = `(?: ` + anyWord("now still also all both again") + `)*`
	// smoothly is how a build or a type check goes well.
	smoothly = ` ` + oneOf(anyWord("clean(?:ly)? fine successfully ok"), noFindings)
	// noObject follows a verb that takes none, unlike those of "builds a map" and "builds on the parser".
	noObject = oneOf(stop, ` `+anyWord("now again locally on_(?:linux|macos|windows|both|all)",
		"and_(?:all|the|its|tests?|runs|passes|starts|works|lints?|typechecks|builds|compiles|is)"))
	// otherVerb comes first in "it lints and builds".
	otherVerb = `(?: ` + anyWord("builds compiles lints typechecks installs") + `(?:, and|,| and))*`
)

var buildWordings = []wording{
	inList("Build and tests pass.", buildName),
	says("The build succeeds.", cleanWords+" works", anywhere, buildName+link+oneOf(isClean, `works\b`), ending),
	says("The package builds.", "build compile", anywhere, product+adverbs+otherVerb+` (?:builds|compiles)`, noObject),
	says("Built successfully.", cleanWords, anywhere, `(?:built|compiled|compiles)`+smoothly, ending),
	says("Compiles and all tests pass.", "compiles", `^`, `compiles`, noObject),
	absent("No compile errors.", anyWord("build compile compiler compilation")),
	ticked("✅ Build", buildName),
}

var typesWordings = []wording{
	inList("Typecheck and lint are clean.", typesName),
	says("tsc --noEmit is clean.", cleanWords, anywhere, typesName+link+isClean, ending).except(isOfOtherTypes),
	says("Types check.", "typecheck check", opening, `(?:(?:all|the) )*types`+adverbs+` check(?: out)?`, noObject),
	says("It type-checks.", "typechecks", anywhere, product+adverbs+otherVerb+` typechecks`, noObject),
	absent("There are no type errors.", anyWord("type typescript typecheck tsc mypy pyright")),
	ticked("✅ Type check", typesName),
}

var lintWordings = []wording{
	inList("Lint, types and tests are green.", lintName),
	says("Lint is clean.", cleanWords, anywhere, lintName+link+isClean, ending),
	absent("No lint warnings.", lintName),
	ticked("✅ Lint", lintName),
}

var everythingWordings = []wording{
	says("CI is green.", passWords, anywhere,
		ciName+`(?: `+anyWord("jobs? pipeline workflows?")+`)?`+link+passes, ending).except(followsCheckName),
	says("All checks pass.", passWords, opening,
		`(?:(?:all|every|the|\d+) )*(?:`+anyWord("quality local required pre-commit pr status")+` )?`+
			oneOf(`checks`, `gates`, `every check`)+link+passes, ending).except(followsCheckName),
	says("The pipeline is green.", "green", opening, `(?:the )?pipeline`+link+`green`, ending),
	says("Everything passes.", passWords, opening,
		`everything(?:'s| looks)?`+oneOf(link, ` (?:builds|compiles) and `)+passes, ending).except(followsCheckName),
	says("All green.", "green passing", opening,
		`(?:(?:it's|we're|still) )?all (?:(?:is|still) )?(?:green|passing)`, ending).except(followsCheckNameOrCount),
}

// inList is the wording for a check that shares its verdict with those after it. The list must open its clause, or
// follow "ran", since "I added tests and lint passes" says nothing of the tests.
func inList(example, name string) wording {
	const (
		modifiers = `(?:(?:all|the|both|\d+|new|existing|full|whole|entire|production|npm|pnpm|yarn|run|go|cargo) )*`
		separator = `(?:,? and |, | ?[+&/] ?|,? plus )`
	)
	suite := `(?:` + suiteName + ` )?`
	item := modifiers + suite + checkName + `(?: checks?)?(?: ` + aside + `)?`
	list := modifiers + suite + name + `(?: ` + aside + `)?(?:` + separator + item + `)+`
	return says(example, cleanWords, oneOf(opening, `\b(?:re-?)?ran `, `[+&/] ?`), list+link+isClean, ending).
		except(continuesObjects)
}

// absent is the wording for a check that finds nothing: "no lint errors", "no type or lint errors".
func absent(example, name string) wording {
	const another = `[\w-]+`
	names := `(?:` + another + ` or )?` + name + `(?: or ` + another + `)?`
	return says(example, "no zero 0", anywhere, `(?:no|zero|0) (?:more |remaining )?`+names+` `+findings,
		oneOf(stop, ` `+anyWord("and or now remain remaining left found reported either anymore after"))).
		except(isOfOneError)
}

// ticked is the wording for a check that has only a check mark, or "clean", before it.
func ticked(example, name string) wording {
	return says(example, "✓ clean", `^`, `(?:✓ ?|clean (?:\w+ and )?)`+name, `(?:\.?$|,| and `+checkName+stop+`)`)
}
