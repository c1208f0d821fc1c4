package runners

const php = "PHP"

var _ = register(Runner{
	Commands: "phpunit, pest, paratest, artisan test, codecept run, behat",
	Language: php, Kinds: Test,
	Options: Options{
		Valued: "--bootstrap --log-junit -d --processes", Names: "--filter", Config: "-c --configuration",
		Filters: "--testsuite --group --exclude-group", Inert: "-h --list-tests --init",
	},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: "Tests: ",
			Pattern: `^\s*Tests: +(?:\d+ \w+, )*\d+ (?:passed|failed|skipped)(?: \(.*)?$`,
			Sample:  "  Tests:    1 failed, 2 passed (3 assertions)"},
		{For: Test, Means: counts, Hint: "OK (", Pattern: `^OK \(\d+ tests?`,
			Sample: "OK (2 tests, 2 assertions)"},
		{For: Test, Means: labelledCounts, Hint: ", Assertions: ", Pattern: `^Tests: \d+, Assertions: \d+`,
			Sample: "Tests: 2, Assertions: 2, Failures: 1."},
		{For: Test, Means: fails, Hint: "ES!", Pattern: `^FAILURES!$`, Sample: "FAILURES!"},
		{For: Test, Means: fails, Hint: "ERRORS!", Pattern: `^ERRORS!$`, Sample: "ERRORS!"},
		{For: Test, Means: hintsAtFailure, Hint: "Test::", Pattern: `^\d+\) (?P<name>\S+Test::\S+)`,
			Sample: "1) CartTest::testSums"},
		{For: Test, Means: hintsAtFailure, Hint: "PHP Fatal", Pattern: `^\S*PHP Fatal error:`,
			Sample: "PHP Fatal error:  Uncaught Error"},
	},
	Samples: []Sample{
		{"vendor/bin/phpunit | tail", 0, "OK (2 tests, 2 assertions)", "2 tests passed"},
		{"vendor/bin/pest | tail", 0, "  Tests:    1 failed, 2 passed (3 assertions)", "1 test failed"},
	},
}, Runner{
	Commands: "phpstan, psalm",
	Language: php, Kinds: Types, Options: Options{Valued: "-c -l --level --memory-limit", Ignored: "analyse analyze"},
	Signs: []Sign{
		{For: Types, Means: passes, Hint: "No errors", Pattern: `^\s*(?:\[OK\] )?No errors(?:!| found!?|\s*$)`,
			Sample: " [OK] No errors"},
	},
	Samples: []Sample{{"vendor/bin/phpstan analyse | tail", 0, " [OK] No errors", "type check passed"}},
}, Runner{
	Commands: "phpcs",
	Language: php, Kinds: Lint,
	Samples: []Sample{{"vendor/bin/phpcs", 1, "", "lint failed"}},
}, Runner{
	Commands: "pint, php-cs-fixer fix",
	Language: php, Kinds: Lint, Extensions: "php", Options: Options{ChecksWith: "--test", Formats: "*"},
	Samples: []Sample{{"vendor/bin/pint", 0, "", "(formats)"}},
}, Runner{
	Commands: "composer",
	Language: php, Role: RunsScripts, Read: readTargets, Options: Options{Folder: "-d", Inert: "require show validate"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "with error code",
			Pattern: `^Script .* returned with error code`,
			Sample:  "Script phpunit handling the test event returned with error code 2"},
	},
	Samples: []Sample{{"composer run test", 1, "", "tests failed"}},
}, Runner{
	Commands: "php",
	Language: php, Role: Interprets, Options: Options{Valued: "-d", Inert: "-r -l -v"},
	Samples: []Sample{{"php artisan test", 1, "", "tests failed"}},
}, Runner{
	Commands: "composer exec, sail",
	Role:     Launches,
	Samples:  []Sample{{"sail artisan test", 1, "", "tests failed"}},
})
