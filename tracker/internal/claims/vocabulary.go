package claims

// These are the pieces that wordings and admissions are made of. They match sentences as simplify leaves them.

// Names of checks.
var (
	suiteName = anyWord("unit integration e2e browser smoke acceptance")
	// arguments can follow a command: " --noemit", " ./...", " src".
	arguments  = `(?: (?:--?[\w=:-]*|\S*[./]\S*[\w./]|\.|src|run|check))*`
	testRunner = anyWord("pytest jest vitest rspec mocha phpunit playwright cypress ctest tox",
		"(?:npm|pnpm|yarn|bun|go|cargo|make|mvn|gradle|dotnet|mix|deno|swift)_(?:run_)?test")
	testNoun = anyWord("test_(?:suite|case|run|file|result)s? tests? specs suites?")

	testName  = oneOf(testRunner+`(?::\w+)?`+arguments, testNoun, suiteName)
	buildName = oneOf(anyWord("build compilation compile cargo_check")+arguments, `builds\b`)
	typesName = oneOf(anyWord("typecheck(?:s|er|ing)? tsc mypy pyright")+arguments, `types\b`)
	lintName  = anyWord("lint(?:s|ers?|ing)? eslint ruff clippy vet rubocop flake8 pylint staticcheck biome",
		"shellcheck stylelint") + arguments
	ciName = anyWord("ci(?:/cd)? github_actions")
	// checkName includes checks that are of no kind, since they are listed beside those that are.
	checkName = oneOf(testName, buildName, typesName, lintName, ciName,
		anyWord("format(?:ter|ting)? fmt gofmt prettier black"))
)

// Numbers.
var (
	numberWords = "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen " +
		"sixteen seventeen eighteen nineteen twenty"
	number = oneOf(`[1-9]\d*\b`, anyWord(numberWords))
	// outOf stands between the numbers of a share: "14/23", "14 of the 23".
	outOf = `(?: ?/ ?| (?:out )?of (?:the )?)`
	// tally is "12" or "12/12".
	tally = `[1-9]\d*(?:` + outOf + `\d+)?\b`
)

// Verdicts, each with the words of which a sentence must have one to match it.
const (
	passWords  = "pass green succeed success ✓"
	cleanWords = passWords + " clean ok fine happy error warning issue problem violation offense finding " +
		"complaint exit"
)

var (
	passes   = oneOf(anyWord("pass(?:es|ed|ing)? green succeed(?:s|ed)? successful(?:ly)? success"), "✓")
	findings = anyWord("errors? warnings? issues? problems? violations? offenses? findings? complaints")
	// noFindings is "with no errors" or "reports 0 issues". "No new errors" allows that the check still fails.
	noFindings = `(?:` + anyWord("with reports? reported shows? showed finds? found has gives? returns?") + ` )?` +
		anyWord("no zero 0 without(?:_any)?") + ` ` + findings
	isClean = oneOf(passes, anyWord("clean(?:ly)? ok fine happy exit(?:s|ed)?_(?:with_)?(?:code_)?0"), noFindings)
)

// What stands around and between a name and its verdict.
var (
	gap = `[ ,:—→=|]+`
	// linkWord says nothing of its own: the "are all now" of "tests are all now passing".
	linkWord = anyWord("all both each everything they it which is are was were has have been do does",
		"now still also again currently fully completely back_to back total and",
		"remains? remained stays? stayed continues?_to comes? came went goes through turned confirmed verified",
		"run runs ran completed? completes finish(?:es|ed) written implemented added checks? step status")
	// place says which ones: "in cart_test.go", "for the parser", "across 3 files".
	place = anyWord("in across for under on") + ` (?:(?:the|this|that|all|both|\d+) (?:[\w-]+ )?)?[^ ,:]+`
	aside = `\([^()]*\)`
	// link joins a name to its verdict.
	link = `(?:` + gap + oneOf(linkWord, tally+`(?: tests)?`, place, aside, "✓", `i (?:added|wrote)`) + `)*` + gap

	// anywhere is the start of a word that is not part of a path or of a name such as "pre-build".
	anywhere = `(?:^|[^\w./-]|golangci-)`
	// opening is the start of a clause. It tells "Types pass" from "functions that take these types pass".
	opening = `(?:^|[,:—→|(✓] ?|\b` +
		anyWord("and so but now then confirmed verified (?:confirmed|verified)_that") + ` )`

	// stop is the end of a clause: the end of the text, punctuation or an emoji.
	stop = `(?:$|[.:](?:$|\W)| ?[^\w\s'"/=.:<{\[$-]| [/-] )`
	// ending can follow a verdict. An object cannot, which rules out "the test passes a null cart".
	ending = oneOf(stop, ` \d+/\d+`, ` in (?:~?\d|\S+[./_]\w)`, ` `+anyWord(
		"and but so plus including now again too also still here as since after before when",
		"with without on across for under against at via using from end e2e",
		"clean(?:ly)? locally successfully consistently reliably fine green unchanged unmodified overall",
		"this_time every_time twice both in_(?:ci|both|all|about|under|total|full|strict|release|debug|github)"))
)
