package runners

// JavaScript's less common test runners.
var _ = register(Runner{
	Commands: "ava",
	Language: javascript, Kinds: Test,
	Options: Options{
		Valued: "-c --concurrency -T --timeout --config", Names: "-m --match", Resnaps: "-u --update-snapshots",
	},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " passed", Pattern: `^\s*\d+ tests? passed(?: \([\d.]+m?s?\))?$`,
			Sample: "  3 tests passed", Unless: "  1 uncaught exception"},
		{For: Test, Means: fails, Hint: " un",
			Pattern: `^\s*[1-9]\d* (?:uncaught exception|unhandled rejection)s?$`, Sample: "  1 uncaught exception"},
		{For: Test, Means: foundNoTests, Hint: "t find any ",
			Pattern: `Couldn.t find any (?:files to test|matching tests)`,
			Sample:  "  ✘ Couldn’t find any files to test"},
	},
	Samples: []Sample{
		{"npx ava | tail", 0, "  1 test passed\n  1 uncaught exception", "tests failed"},
		{"npx ava | grep -E 'pass|fail'", 0, "  1 test passed", "test result unknown"},
	},
}, Runner{
	Commands: "jasmine",
	Language: javascript, Kinds: Test,
	Options: Options{Valued: "--config --require --reporter", Names: "--filter", Inert: "-h -v init examples"},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " spec", Pattern: `^\d+ specs?, \d+ failures?`,
			Sample: "3 specs, 1 failure"},
		{For: Test, Means: foundNoTests, Hint: "No specs found", Pattern: `No specs found`,
			Sample: "Incomplete: No specs found"},
	},
	Samples: []Sample{{"npx jasmine | tail", 0, "3 specs, 1 failure", "1 test failed"}},
}, Runner{
	Commands: "uvu",
	Language: javascript, Kinds: Test,
	Options: Options{Valued: "-r --require", Excludes: "-i --ignore"},
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: "Total:     0", Pattern: `^\s*Total: +0$`,
			Sample: "  Total:     0"},
		{For: Test, Means: labelledCounts, Hint: "Total:  ", Pattern: `^  Total:  +\d+$`,
			Sample: "  Total:     3", Unless: "  Passed:    2"},
		{For: Test, Means: oneLabelled, Hint: "Passed:  ", Pattern: `^  Passed:  +\d+$`,
			Sample: "  Passed:    2"},
		{For: Test, Means: fails, Hint: " FAIL  ", Pattern: `^   FAIL  (?:.* )?"(?P<name>.+)"$`,
			Sample: `   FAIL  "sums two prices"`},
	},
	Samples: []Sample{
		{"npx uvu | tail", 0, "  Total:     2\n  Passed:    2\n  Skipped:   1", "2 tests passed"},
		{"npx uvu | tail -4", 0, "  Total:     2\n  Passed:    1\n  Skipped:   0", "test result unknown"},
	},
}, Runner{
	Commands: "karma start, ng test",
	Language: javascript, Kinds: Test,
	Options: Options{Valued: "--browsers --reporters --karma-config", Paths: "--include"},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: "TOTAL: ", Pattern: `^TOTAL: (?:\d+ FAILED, )?\d+ SUCCESS`,
			Sample: "TOTAL: 1 FAILED, 11 SUCCESS"},
	},
	Samples: []Sample{{"npx ng test | tail", 0, "TOTAL: 1 FAILED, 11 SUCCESS", "1 test failed"}},
}, Runner{
	Commands: "qunit, web-test-runner, wtr, cucumber-js",
	Language: javascript, Kinds: Test,
	Options: Options{
		Valued: "-r --require --reporter --config --format", Names: "-f --filter --name", Filters: "--tags",
	},
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: "No files were", Pattern: `^No files were found matching`,
			Sample: "No files were found matching: test"},
	},
	Samples: []Sample{{"npx qunit", 1, "No files were found matching: test", "no tests ran"}},
})
