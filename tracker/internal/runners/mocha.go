package runners

var _ = register(Runner{
	Commands: "mocha, _mocha",
	Language: javascript, Kinds: Test,
	Options: Options{
		Valued: "-R --reporter -O --reporter-option -r --require -t --timeout -j --jobs -u --ui " +
			"--retries --extension",
		Names:    "-g --grep -f --fgrep",
		Excludes: "--ignore --exclude",
		Config:   "--config",
		Inert:    "-h -V init --dry-run",
		Narrows:  "-i --invert",
	},
	Report: &Report{Marks: "suites passes failures", Passed: "passes", Failed: "failures", Skipped: "pending"},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " passing", Pattern: `^\s*\d+ passing(?: \(.*\))?$`,
			Sample: "  3 passing (11ms)", Unless: "  1 failing"},
		{For: Test, Means: counts, Hint: " failing", Pattern: `^\s*\d+ failing$`, Sample: "  1 failing"},
		{For: Test, Means: oneCount, Hint: " pending", Pattern: `^\s*\d+ pending$`, Sample: "  1 pending"},
	},
	Samples: []Sample{
		{"npx mocha -R dot -t 5000 | tail", 0, "  3 passing (1ms)", "3 tests passed"},
		{"npx mocha | grep passing", 0, "  3 passing (1ms)", "test result unknown"},
		{"npx mocha -R json | head", 0, `{"stats": {"suites": 1, "passes": 2, "pending": 0, "failures": 1`,
			"1 test failed"},
	},
})
