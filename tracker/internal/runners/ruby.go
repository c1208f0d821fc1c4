package runners

const ruby = "Ruby"

var _ = register(Runner{
	Commands: "rspec",
	Language: ruby, Kinds: Test,
	Options: Options{
		Valued: "-f --format -o --out -r --require -I --seed --order", Names: "-e --example -E",
		Excludes: "--exclude-pattern", Filters: "-t --tag", Inert: "-h -v --init --dry-run",
	},
	Report: &Report{
		Marks: "example_count failure_count", Total: "example_count", Failed: "failure_count",
		Skipped: "pending_count", Broken: "errors_outside_of_examples_count",
	},
	Signs: []Sign{
		{For: Test, Means: fails, Hint: "rspec ./", Pattern: `^rspec \./(?P<file>[^\s:\[]+)\S* # (?P<name>.+)`,
			Sample: "rspec ./spec/cart_spec.rb:3 # cart counts a gift"},
	},
	Samples: []Sample{
		{"bundle exec rspec -f d | tail", 0, "4 examples, 1 failure", "1 test failed"},
		{"rspec -f json | cat", 0, `{"summary":{"example_count":4,"failure_count":0}}`, "4 tests passed"},
	},
}, Runner{
	Commands: "rails test, cucumber",
	Language: ruby, Kinds: Test, Options: Options{Valued: "--seed --format", Names: "-n --name", Filters: "--tags"},
	Signs: []Sign{
		{For: Test, Means: hintsAtFailure, Hint: "#test_",
			Pattern: `^(?P<name>[\w:]+#test_\S+?)(?: \[(?P<file>[^:]+):\d+\])?:$`,
			Sample:  "CartTest#test_sums [test/cart_test.rb:5]:"},
		{For: Test, Means: hintsAtFailure, Hint: ".rb:",
			Pattern: `^\S+\.rb:\d+:(?:in .*\((?:Name|Syntax)Error\)$| syntax error)`,
			Sample:  "test/cart_test.rb:2:in '<main>': uninitialized constant Cart (NameError)"},
		{For: Test, Means: hintsAtFailure, Hint: "(LoadError)",
			Pattern: `cannot load such file -- .* \(LoadError\)$`,
			Sample:  "<internal:kernel_require.rb>:85:in 'require': cannot load such file -- cart (LoadError)"},
	},
	Samples: []Sample{{"bin/rails test -n test_sums", 0, "", "tests passed (some)"}},
}, Runner{
	Commands: "rubocop, standardrb",
	Language: ruby, Kinds: Lint, Extensions: "rb",
	Options: Options{Valued: "-c --config -f --format", Filters: "--only --except", Fixes: "-a -A --autocorrect --fix"},
	Signs: []Sign{
		{For: Lint, Means: passes, Hint: "no offenses", Pattern: `inspected, no offenses detected`,
			Sample: "3 files inspected, no offenses detected"},
		{For: Lint, Means: fails, Hint: " offense",
			Pattern: `inspected, \d+ offenses? detected(?:$|, .* autocorrectable)`,
			Sample:  "3 files inspected, 2 offenses detected"},
	},
	Samples: []Sample{{"rubocop -A | tail", 0, "3 files inspected, no offenses detected", "lint passed (fixes)"}},
}, Runner{
	Commands: "srb tc, steep check",
	Language: ruby, Kinds: Types,
	Samples: []Sample{{"srb tc", 1, "", "type check failed"}},
}, Runner{
	Commands: "rake",
	Language: ruby, Role: RunsScripts, Read: readTargets, Options: Options{Inert: "-h -T -n --dry-run"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "rake aborted!", Pattern: `^rake aborted!$`,
			Sample: "rake aborted!"},
	},
	Samples: []Sample{{
		"bundle exec rake test | tail", 0, "4 runs, 6 assertions, 0 failures, 1 errors", "1 test failed",
	}},
}, Runner{
	Commands: "ruby",
	Language: ruby, Role: Interprets, Options: Options{Valued: "-I -r", Inert: "-e -c -v"},
	Samples: []Sample{{"ruby a_test.rb", 1, "a_test.rb:6: syntax error, unexpected 'end'", "tests failed (some)"}},
}, Runner{
	Commands: "bundle exec",
	Role:     Launches,
	Samples:  []Sample{{"bundle exec rails console", 0, "", ""}},
})
