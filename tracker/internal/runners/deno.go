package runners

var _ = register(Runner{
	Commands: "deno test",
	Language: javascript, Kinds: Test,
	Options: Options{Valued: "--config -c --reporter", Names: "--filter", Excludes: "--ignore"},
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: "No test modules", Pattern: `^error: No test modules found`,
			Sample: "error: No test modules found"},
		{For: Test | Types, Means: fails, Hint: "Type checking failed", Pattern: `^error: Type checking failed`,
			Sample: "error: Type checking failed."},
		{For: Test, Means: counts, Hint: " passed | ", Pattern: `^(?:ok|FAILED) \| \d+ passed`,
			Sample: "ok | 3 passed | 0 failed (4ms)"},
	},
	Samples: []Sample{{"deno test -A | tail", 0, "FAILED | 2 passed | 1 failed (4ms)", "1 test failed"}},
}, Runner{
	Commands: "deno check",
	Language: javascript, Kinds: Types, Quiet: true,
	Samples: []Sample{{"deno check a.ts | tail", 0, "error: Type checking failed.", "type check failed"}},
}, Runner{
	Commands: "deno lint",
	Language: javascript, Kinds: Lint, Options: Options{Fixes: "--fix"}, Extensions: webExtensions,
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "Found ", Pattern: `^Found [1-9]\d* problems?$`,
			Sample: "Found 2 problems"},
	},
	Samples: []Sample{{"deno lint | tail", 0, "Found 2 problems", "lint failed"}},
}, Runner{
	Commands: "deno fmt",
	Language: javascript, Kinds: Lint, Options: Options{ChecksWith: "--check", Formats: "*"},
	Samples: []Sample{{"deno fmt", 0, "", "(formats)"}},
}, Runner{
	Commands: "deno task",
	Language: javascript, Role: RunsScripts, Options: Options{Folder: "--cwd", Valued: "-c --config"},
	Samples: []Sample{{"deno task test", 1, "", "tests failed"}},
})
