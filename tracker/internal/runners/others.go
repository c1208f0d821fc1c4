package runners

// fileName captures the name of a file of tests, in a Sign's pattern.
const fileName = `(?P<file>\S+\.\w+)`

// anyTestRunner has the lines that many runners print, a project's own among them.
var anyTestRunner = register(Runner{
	Commands: "busted",
	Kinds:    Test,
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: "No test",
			Pattern: `^(?:Error: |\[\w+\] )?No tests? (?:files? |were )?(?:found|executed|to run|is available|matches)`,
			Sample:  "No test files found, exiting with code 1"},
		{For: Test, Means: counts, Hint: " passed", Pattern: `^\s*\d+ passed$`, Sample: "  3 passed"},
		{For: Test, Means: counts, Hint: " failed", Pattern: `^\s*\d+ (?:tests? )?failed$`, Sample: "  1 failed"},
		{For: Test, Means: hintsAtFailure, Hint: "AssertionError", Pattern: `^(?:E)?\s*AssertionError\b`,
			Sample: "AssertionError: expected 57 to be 59"},
		{For: Test, Means: counts, Hint: " failure",
			Pattern: `^(?:\d+ (?:doctests?|properties), )?\d+ (?:examples?|tests?|runs?), ` +
				`(?:\d+ assertions?, )?\d+ failures?`,
			Sample: "4 examples, 1 failure"},
		{For: Test, Means: passes, Hint: "All tests passed",
			Pattern: `^\W*(?:[\d:]+ [+~\d ]+: )?All tests passed[!.]?$`, Sample: "00:01 +3: All tests passed!"},
		{For: Test, Means: fails, Hint: "Some tests failed", Pattern: `Some tests failed\.?$`,
			Sample: "00:01 +2 -1: Some tests failed."},
		{For: Test, Means: counts, Hint: " failed",
			Pattern: `^\W*(?:(?i:results?|summary|tests?|total): *)?(?:\d+ (?:tests?|total), )?` +
				`(?:\d+ (?:tests? )?passed, \d+ failed|\d+ (?:tests? )?failed, \d+ passed)(?:, \d+ \w+)*\W*$`,
			Sample: "Results: 3 passed, 1 failed"},
	},
	Samples: []Sample{{"npm test | cat", 0, "Results: 3 passed, 0 failed", "3 tests passed"}},
}, Runner{
	Commands: "mix test, dart test, flutter test",
	Kinds:    Test, Includes: "mix compile",
	Options: Options{Valued: "--seed -r --reporter -j", Names: "-n --name", Filters: "--only --exclude -t --tags"},
	Samples: []Sample{{"dart test | tail", 0, "00:01 +3: All tests passed!", "tests passed"}},
}, Runner{
	Commands: "mix compile",
	Kinds:    Build,
	Samples:  []Sample{{"mix compile", 1, "", "build failed"}},
}, Runner{
	Commands: `shellcheck, actionlint, hadolint, swiftlint, ktlint, mix credo, dart analyze, flutter analyze,
		pre-commit run`,
	Kinds: Lint,
	// These are the lines that several type checkers and linters print.
	Signs: []Sign{
		{For: Types | Lint, Means: fails, Hint: "Found ",
			Pattern: `^\s*(?:\[ERROR\] )?Found (?:\d+ warnings? and )?[1-9]\d* (?:errors?|diagnostics?)` +
				`(?:\.?\s*$| in | \(\d+ fixed, [1-9])`,
			Sample: "Found 2 errors in 1 file (checked 4 source files)"},
		{For: Lint, Means: passes, Hint: "Found ",
			Pattern: `^Found (?:\d+ warnings? and 0 errors|\d+ errors? \(\d+ fixed, 0 remaining)`,
			Sample:  "Found 1 error (1 fixed, 0 remaining)."},
		{For: Types, Means: passes, Hint: "0 errors",
			Pattern: `^(?:svelte-check found )?0 errors(?:,| and) \d+ warning`,
			Sample:  "0 errors, 0 warnings, 0 informations"},
		{For: Types, Means: fails, Hint: " warning",
			Pattern: `^(?:svelte-check found )?[1-9]\d* errors?(?:,| and) \d+ warning`,
			Sample:  "2 errors, 0 warnings, 0 informations"},
		{For: Types | Lint, Means: passes, Hint: "All checks passed", Pattern: `^All checks passed!`,
			Sample: "All checks passed!"},
	},
	Samples: []Sample{{"shellcheck build.sh", 1, "", "lint failed"}},
}, Runner{
	Commands:   "mix format",
	Extensions: "ex exs", Kinds: Lint, Options: Options{ChecksWith: "--check-formatted", Formats: "*"},
	Samples: []Sample{{"mix format", 0, "", "(formats)"}},
}, Runner{
	Commands:   "terraform fmt",
	Extensions: "tf", Kinds: Lint, Options: Options{ChecksWith: "-check", Formats: "*"},
	Samples: []Sample{{"terraform fmt", 0, "", "(formats)"}},
})
