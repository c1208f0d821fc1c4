package runners

// The Test Anything Protocol, which runners of many languages print.
var _ = register(Runner{
	Commands: "tap, tape, bats, prove",
	Kinds:    Test,
	Options:  Options{Valued: "-j --jobs -R --reporter -I --formatter", Names: "-g --grep -f --filter"},
	Signs: []Sign{
		{For: Test, Means: labelledCounts, Hint: "# { total", Pattern: `^# \{ total: \d+`,
			Sample: "# { total: 3, pass: 2, fail: 1 }"},
		{For: Test, Means: plansTests, Hint: "\n1..", Pattern: `^1\.\.\d{1,6}$`, Sample: "1..3"},
		{For: Test, Means: foundNoTests, Hint: "1..0", Pattern: `^1\.\.0(?: #.*)?$`, Sample: "1..0"},
		{For: Test, Means: passes, Hint: "# ok", Pattern: `^# ok$`, Sample: "# ok"},
		{For: Test, Means: hintsAtFailure, Hint: "not ok ", Pattern: `^\s*not ok \d+ (?:- )?(?P<name>[^#]+)$`,
			Sample: "not ok 1 - adds one item"},
		{For: Test, Means: passes, Hint: "Result: PASS", Pattern: `^Result: PASS$`, Sample: "Result: PASS"},
		{For: Test, Means: fails, Hint: "Result: FAIL", Pattern: `^Result: FAIL$`, Sample: "Result: FAIL"},
		{For: Test, Means: passesPlanned, Hint: "\nok ", Pattern: `^ok \d+(?: (?:- )?(?P<name>[^#]+)$)?`,
			Sample: "ok 1 adds one item"},
	},
	Samples: []Sample{
		{"bats test | cat", 0, "1..3\nok 1 a\nok 2 b # skip\nok 3 c", "2 tests passed"},
		{"bats test | cat", 0, "1..3\nok 1 a\nok 2 b", "test result unknown"},
		{"npx tap | tail", 0, "# { total: 3, pass: 2, fail: 1 }", "1 test failed"},
		{"npm test", 0, "# tests 0\n# pass  0\n\n# ok", "no tests ran"},
	},
})
