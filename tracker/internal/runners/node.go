package runners

const (
	javascript    = "JavaScript"
	webExtensions = "js jsx mjs cjs ts tsx mts cts vue svelte"
)

var _ = register(Runner{
	Commands: "node --test, tsx --test",
	Language: javascript, Kinds: Test,
	Options: Options{
		Valued: `-r --require --import --loader --env-file --test-reporter --test-reporter-destination
			--test-timeout --test-concurrency`,
		Names:    "--test-name-pattern",
		Excludes: "--test-skip-pattern",
		Filters:  "--test-shard",
		Narrows:  "--test-only",
		Resnaps:  "--test-update-snapshots",
	},
	Signs: []Sign{
		{For: Test, Means: oneLabelled, Hint: " pass ", Pattern: `^[#ℹ] pass +\d+$`, Sample: "# pass 2"},
		{For: Test, Means: labelledCounts, Hint: " fail ", Pattern: `^[#ℹ] fail +\d+$`, Sample: "ℹ fail 1"},
		{For: Test, Means: oneLabelled, Hint: " tests ", Pattern: `^[#ℹ] tests \d+$`, Sample: "ℹ tests 3"},
		{For: Test, Means: oneLabelled, Hint: " todo ", Pattern: `^[#ℹ] todo \d+$`, Sample: "# todo 2"},
		{For: Test, Means: oneLabelled, Hint: " skipped ", Pattern: `^[#ℹ] skipped \d+$`, Sample: "# skipped 2"},
		{For: Test, Means: oneLabelled, Hint: " cancelled ", Pattern: `^[#ℹ] cancelled \d+$`,
			Sample: "# cancelled 1"},
		{For: Test, Means: foundNoTests, Hint: "<!-- tests 0", Pattern: `^\s*<!-- tests 0 -->$`,
			Sample: "\t<!-- tests 0 -->"},
		{For: Test, Means: fails, Hint: "<!-- fail ", Pattern: `^\s*<!-- fail [1-9]`,
			Sample: "\t<!-- fail 1 -->"},
		{For: Test, Means: hintsAtFailure, Hint: "✖ ",
			Pattern: `^\s*✖ (?:failing tests:|(?P<name>.+) \([\d.]+ms\))$`, Sample: "✖ adds one item (1.2ms)"},
		{For: Test, Means: hintsAtFailure, Hint: "code: '",
			Pattern: `code: '(?:ERR_ASSERTION|ERR_TEST_FAILURE|(?:ERR_)?MODULE_NOT_FOUND)'`,
			Sample:  "    code: 'ERR_ASSERTION',"},
		{For: Test, Means: hintsAtFailure, Hint: "failureType: ",
			Pattern: `^\s*failureType: '(?:testTimeoutFailure|cancelledByParent)'`,
			Sample:  "  failureType: 'testTimeoutFailure'"},
		{For: Test, Means: namesPass, Hint: "✔ ", Pattern: `^\s*✔ (?P<name>.+) \([\d.]+ms\)$`,
			Sample: "✔ adds one item (1.2ms)"},
	},
	Samples: []Sample{
		{"node --test | tail -12", 0, "# tests 3\n# pass 3\n# fail 0\n# cancelled 0", "3 tests passed"},
		{"node --import tsx --test a.test.ts", 0, "", "tests passed (some)"},
		{"node --test | grep -E 'pass|fail'", 0, "# pass 2\n# fail 0", "2 tests passed"},
		{"node --test | grep -E 'pass|fail'", 0, "ℹ pass 1\nℹ fail 0\n✖ failing tests:", "tests failed"},
		{"node --test | grep -E '^# (tests|pass|fail)'", 0, "# tests 2\n# pass 1\n# fail 0", "test result unknown"},
		{"node --test | tail -4", 0, "# fail 0\n# cancelled 0\n# skipped 0\n# todo 0", "test result unknown"},
	},
}, Runner{
	Commands: "node, tsx, ts-node",
	Language: javascript, Role: Interprets,
	Options: Options{
		Valued: "-r --require --import --loader --env-file", Inert: "-e --eval -p --print -c --check -v -",
	},
	Samples: []Sample{
		{"node test.js", 1, "AssertionError: expected 57 to be 59", "tests failed (some)"},
		{"node scripts/ci.js", 0, "Test Suites: 1 passed, 1 total\nTests: 2 passed, 2 total", "2 tests passed"},
		{"node build.js", 0, "done", ""},
		{"node report.js", 0, "Results: 3 passed, 1 failed", ""},
	},
})
