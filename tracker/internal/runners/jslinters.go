package runners

// JavaScript's linters and formatters.
var _ = register(Runner{
	Commands: "eslint, next lint, ng lint",
	Language: javascript, Kinds: Lint, Quiet: true, Extensions: webExtensions,
	Options: Options{
		Valued:   "-c --config -f --format -o --output-file --ext --rule --max-warnings --cache-location",
		Excludes: "--ignore-pattern",
		Inert:    "-h -v --init --print-config",
		Fixes:    "--fix",
	},
	Report: &Report{Marks: "errorCount warningCount fixableErrorCount", Broken: "errorCount"},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "✖ ", Pattern: `^✖ \d+ problems? \([1-9]`,
			Sample: "✖ 1 problem (1 error, 0 warnings)"},
		{For: Lint, Means: passes, Hint: "✖ ", Pattern: `^✖ \d+ problems? \(0 errors`,
			Sample: "✖ 1 problem (0 errors, 1 warning)"},
		{For: Lint, Means: fails, Hint: "  error  ", Pattern: `^\s+\d+:\d+ +error  `,
			Sample: "  2:17  error  'limit' is not defined  no-undef"},
		{For: Lint, Means: fails, Hint: "too many warnings", Pattern: `^ESLint found too many warnings`,
			Sample: "ESLint found too many warnings (maximum: 0)."},
		{For: Lint, Means: passes, Hint: "No ESLint warnings", Pattern: `No ESLint warnings or errors`,
			Sample: "✔ No ESLint warnings or errors"},
		{For: Lint, Means: cannotRun, Hint: "Oops! ", Pattern: `^Oops! Something went wrong`,
			Sample: "Oops! Something went wrong! :("},
	},
	Samples: []Sample{
		{"npx eslint . | tail", 0, "✖ 1 problem (1 error, 0 warnings)", "lint failed"},
		{"npx eslint . -f json | cat", 0, `[{"errorCount":1,"warningCount":0,"fixableErrorCount":0}]`, "lint failed"},
		{"npx eslint --fix src", 0, "", "lint passed (fixes)"},
	},
}, Runner{
	Commands: "standard, xo, tslint, jshint",
	Language: javascript, Kinds: Lint, Quiet: true, Extensions: webExtensions,
	Options: Options{Valued: "-c --config", Fixes: "--fix"},
	Samples: []Sample{{"npx standard", 1, "", "lint failed"}},
}, Runner{
	Commands: "stylelint",
	Language: javascript, Kinds: Lint, Quiet: true, Extensions: "css scss less",
	Options: Options{Valued: "-c --config -f --formatter", Fixes: "--fix"},
	Samples: []Sample{{"npx stylelint --fix a.css", 0, "", "lint passed (fixes)"}},
}, Runner{
	Commands: "oxlint",
	Language: javascript, Kinds: Lint, Extensions: webExtensions,
	Options: Options{
		Valued: "-c --config -f --format -A -W -D --max-warnings", Fixes: "--fix", Strict: "--deny-warnings",
	},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "Exceeded maximum", Pattern: `^Exceeded maximum number of warnings`,
			Sample: "Exceeded maximum number of warnings. Found 2."},
	},
	Samples: []Sample{
		{"npx oxlint | tail", 0, "Found 2 warnings and 0 errors.", "lint passed"},
		{"npx oxlint --deny-warnings | tail", 0, "Found 2 warnings and 0 errors.", "lint result unknown"},
	},
}, Runner{
	Commands: "biome check, biome lint, biome ci",
	Language: javascript, Kinds: Lint, Extensions: webExtensions + " json css",
	Options: Options{Valued: "--config-path --reporter --max-diagnostics", Fixes: "--write --apply --fix"},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "Some errors were",
			Pattern: `Some errors were emitted while running checks`,
			Sample:  "  × Some errors were emitted while running checks."},
		{For: Lint, Means: passes, Hint: "Checked ", Pattern: `^Checked \d+ files? in `,
			Sample: "Checked 12 files in 9ms. No fixes applied.", Unless: "Found 1 error."},
	},
	Samples: []Sample{{"npx biome check --write .", 0, "", "lint passed (fixes)"}},
}, Runner{
	Commands: "biome format, dprint fmt",
	Language: javascript, Options: Options{Formats: "*"},
	Samples: []Sample{{"npx biome format --write .", 0, "", "(formats)"}},
}, Runner{
	Commands: "prettier",
	Language: javascript, Kinds: Lint,
	Options: Options{
		Valued: "--config --ignore-path --parser --log-level", ChecksWith: "--check -c", Formats: "--write -w",
	},
	Signs: []Sign{
		{For: Lint, Means: passes, Hint: "Prettier code style!",
			Pattern: `^All matched files use Prettier code style!`,
			Sample:  "All matched files use Prettier code style!"},
		{For: Lint, Means: fails, Hint: "Code style issues", Pattern: `Code style issues found`,
			Sample: "[warn] Code style issues found in 2 files."},
	},
	Samples: []Sample{
		{"npx prettier --check . | tail", 0, "[warn] Code style issues found in 2 files.", "lint failed"},
		{"npx prettier --write .", 0, "", "(formats)"},
	},
})
