package runners

var _ = register(Runner{
	Commands: "bun test",
	Language: javascript, Kinds: Test,
	Options: Options{
		Valued:  "--timeout --preload --reporter --reporter-outfile --rerun-each",
		Names:   "-t --test-name-pattern",
		Resnaps: "-u --update-snapshots",
	},
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: " 0 test",
			Pattern: `^error: (?:0 test files matching|regex .* matched 0 tests)`,
			Sample:  `error: regex "nope" matched 0 tests.`},
		{For: Test, Means: oneCount, Hint: " pass", Pattern: `^ ?\d+ pass$`, Sample: " 3 pass"},
		{For: Test, Means: counts, Hint: " fail", Pattern: `^ ?\d+ fail$`, Sample: " 1 fail"},
		{For: Test, Means: counts, Hint: " error", Pattern: `^ \d+ errors?$`, Sample: " 1 error"},
		{For: Test, Means: oneCount, Hint: " across ", Pattern: `^Ran \d+ tests? across `,
			Sample: "Ran 12 tests across 2 files. [30.00ms]"},
		{For: Test, Means: hintsAtFailure, Hint: "(fail) ",
			Pattern: `^\(fail\) (?P<name>.+?)(?: \[[\d.]+ms\])?$`, Sample: "(fail) sums two prices [0.2ms]"},
	},
	Samples: []Sample{
		{"bun test 2>&1 | tail", 0, " 3 pass\n 0 fail", "3 tests passed"},
		{"bun test 2>&1 | tail -2", 0, "0 fail\nRan 12 tests across 2 files.", "12 tests passed"},
	},
}, Runner{
	Commands: "bun",
	Language: javascript, Role: RunsScripts, Read: readPackageScript, Echo: dollarEcho,
	Options: Options{Folder: "--cwd --filter -F"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "error: script ", Pattern: `^error: script .* exited with code`,
			Sample: `error: script "test" exited with code 1`},
	},
	Samples: []Sample{{"bun run lint | tail", 0, `error: script "lint" exited with code 1`, "lint failed"}},
})
