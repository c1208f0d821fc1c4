package runners

// The runners that drive a browser.
var _ = register(Runner{
	Commands: "playwright test",
	Language: javascript, Kinds: Test, Suite: "e2e",
	Options: Options{
		Valued:   "--reporter --timeout -j --workers --retries --output --trace --max-failures -c --config",
		Names:    "-g --grep",
		Excludes: "--grep-invert",
		Filters:  "--project --shard",
		Inert:    "-h --list",
		Narrows:  "--only-changed",
		Resnaps:  "-u --update-snapshots",
	},
	Report: &Report{
		Marks: "expected unexpected flaky", Passed: "expected flaky", Failed: "unexpected", Skipped: "skipped",
	},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " passed (", Pattern: `^\s*\d+ passed \([\d.]+m?s?\)$`,
			Sample: "  3 passed (2.1s)"},
		{For: Test, Means: followsFailures, Hint: " passed (", Pattern: `^  \d+ passed \([\d.]+m?s?\)$`,
			Sample: "  3 passed (2.1s)"},
		{For: Test, Means: mayBePartial, Hint: " did not run", Pattern: `^  \d+ did not run$`,
			Sample: "  2 did not run"},
		{For: Test, Means: oneCount, Hint: " flaky", Pattern: `^\s*\d+ flaky$`, Sample: "  1 flaky"},
		{For: Test, Means: mayBePartial, Hint: " › ", Pattern: `^    (?:\[[\w -]+\]|\S+:\d+:\d+) › `,
			Sample: "    [chromium] › e2e/cart.spec.ts:3:5 › sums two prices"},
		{For: Test, Means: hintsAtFailure, Hint: " › ",
			Pattern: `^  \d+\) (?:\[[\w -]+\] › )?(?P<file>\S+?):\d+:\d+ › (?P<name>.+?)[ ─]*$`,
			Sample:  "  1) [chromium] › e2e/cart.spec.ts:3:5 › sums two prices ───"},
	},
	Samples: []Sample{
		{"npx playwright test | tail", 0, "  1 failed\n  2 passed (3.1s)", "1 test failed"},
		{"npx playwright test | tail", 0, "1 flaky\n    [chromium] › a.spec.ts:1:5 › a\n  9 passed (8s)",
			"9 tests passed"},
		{"npx playwright test | tail -3", 0, "  ✓  1 a.spec.js:1:5 › sums\n\n  1 passed (880ms)", "1 test passed"},
		{"npx playwright test | tail -2", 0, "  1 skipped\n  1 passed (880ms)", "test result unknown"},
		{"npx playwright test | tail -3", 0, "    a.js:1:68 › sums ───\n  1 skipped\n  1 passed (8ms)",
			"test result unknown"},
		{"npx playwright test | tail -3", 0, "\n    [chromium] › a.ts:1:5 › sums\n  9 passed (8.1s)",
			"test result unknown"},
		{"npx playwright test | grep passed", 0, "  1 passed (880ms)", "test result unknown"},
		{"npx playwright test --reporter json | tail", 0, `"expected": 2, "unexpected": 1, "flaky": 0`,
			"1 test failed"},
	},
}, Runner{
	Commands: "cypress run, wdio, testcafe",
	Language: javascript, Kinds: Test, Suite: "e2e",
	Options: Options{Valued: "-b --browser -e --env -c --config -r --reporter", Paths: "-s --spec", Ignored: "run"},
	Signs: []Sign{
		{For: Test, Means: passes, Hint: "All specs passed", Pattern: `All specs passed!`,
			Sample: "    ✔  All specs passed!    00:02"},
	},
	Samples: []Sample{{"npx cypress run -b chrome | tail", 0, "  ✔  All specs passed!  00:02", "tests passed"}},
})
