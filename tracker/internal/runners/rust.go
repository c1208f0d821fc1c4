package runners

const rust = "Rust"

var cargoOptions = Options{
	Valued:  "--target --target-dir -j --jobs --profile --color --message-format --test-threads -D -W -A",
	Filters: "-p --package --test --bin --example --manifest-path",
	Adds:    "--features -F",
	Inert:   "-h -V --list --explain",
	Narrows: "--lib --bins --examples --doc",
	Widens:  "--all-features --workspace --ignored --include-ignored",
	Fixes:   "--fix",
}

func cargoTestOptions() Options {
	o := cargoOptions
	o.Excludes, o.Several, o.OperandsAreNames = "--skip --exclude", "--no-fail-fast", true
	return o
}

var _ = register(Runner{
	Commands: "cargo test, cargo t, cargo nextest run",
	Language: rust, Kinds: Test, Loud: true, Options: cargoTestOptions(), Includes: "cargo build, cargo check",
	Signs: []Sign{
		{For: Test, Means: counts, Hint: "test result: ", Pattern: `^test result: (?:ok|FAILED)\. `,
			Sample: "test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured",
			Unless: "test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out"},
		{For: Test, Means: beginsSuite, Hint: "\nrunning ", Pattern: `^running [1-9]\d* tests?$`,
			Sample: "running 3 tests"},
		{For: Test, Means: fails, Hint: " failed:", Pattern: `^error: \d+ targets? failed:`,
			Sample: "error: 2 targets failed:"},
		{For: Test, Means: fails, Hint: "error: test ", Pattern: `^error: test (?:run )?failed`,
			Sample: "error: test failed, to rerun pass `--lib`"},
		{For: Test, Means: hintsAtFailure, Hint: " stdout ----", Pattern: `^---- (?P<name>.+) stdout ----$`,
			Sample: "---- cart::sums stdout ----"},
		{For: Test, Means: counts, Hint: "Summary [", Pattern: `^\s*Summary \[.*\] \d+ tests? run:`,
			Sample: "     Summary [   0.01s] 3 tests run: 2 passed, 1 failed, 0 skipped"},
		{For: Test, Means: hintsAtFailure, Hint: " ... FAILED", Pattern: `^test (?P<name>\S+) \.\.\. FAILED$`,
			Sample: "test cart::sums ... FAILED"},
		{For: Test, Means: notCompiled, Hint: "error: could not compile", Pattern: `^error: could not compile`,
			Sample: "error: could not compile `shop` (lib test)"},
		{For: Test, Means: namesPass, Hint: " ... ok", Pattern: `^test (?P<name>\S+) \.\.\. ok$`,
			Sample: "test cart::sums ... ok"},
	},
	Samples: []Sample{
		{"cargo +nightly test sums", 0, "", "tests passed (some)"},
		{"cargo test -- --test-threads 1", 0, "", "tests passed"},
		{"cargo nextest run | tail", 0, " Summary [ 60s] 2 tests run: 1 passed, 1 timed out", "1 test failed"},
		{"timeout 9 cargo test | tail", 0, "test result: ok. 2 passed; 0 failed\nrunning 1 test",
			"test result unknown"},
	},
}, Runner{
	Commands: "cargo build, cargo b, cargo test --no-run, rustc",
	Language: rust, Kinds: Build, Options: cargoOptions, Includes: "cargo check",
	Signs: []Sign{
		{For: AnyKind, Means: fails, Hint: "error: could not compile", Pattern: `^error: could not compile`,
			Sample: "error: could not compile `shop` (lib) due to 1 previous error"},
		{For: AnyKind, Means: hintsAtFailure, Hint: "error[E", Pattern: `^error\[E\d+\]`,
			Sample: "error[E0308]: mismatched types"},
		{For: Build | Types | Lint, Means: passes, Hint: "Finished ", Pattern: `^\s*Finished .* target\(s\) in `,
			Sample: "    Finished `dev` profile [unoptimized] target(s) in 0.61s"},
		{For: Build | Types | Lint, Means: fails, Hint: `"build-finished"`, Pattern: `"build-finished","success":false`,
			Sample: `{"reason":"build-finished","success":false}`},
	},
	Samples: []Sample{{"cargo build 2>&1 | tail", 0, "error: could not compile `shop`", "build failed"}},
}, Runner{
	Commands: "cargo check",
	Language: rust, Kinds: Types, Options: cargoOptions, Overlaps: "cargo build",
	Samples: []Sample{{"cargo check", 0, "", "type check passed"}},
}, Runner{
	Commands: "cargo clippy",
	Language: rust, Kinds: Lint, Options: cargoOptions, Extensions: "rs", Includes: "cargo check",
	Overlaps: "cargo build",
	Samples:  []Sample{{"cargo clippy --fix -- -D warnings", 0, "", "lint passed (fixes)"}},
}, Runner{
	Commands: "cargo fmt, rustfmt",
	Language: rust, Kinds: Lint, Extensions: "rs",
	Options: Options{Valued: "-p --edition", ChecksWith: "--check", Formats: "*"},
	Samples: []Sample{{"cargo fmt", 0, "", "(formats)"}, {"cargo fmt --all -- --check", 1, "", "lint failed"}},
}, Runner{
	Commands: "cargo fix",
	Language: rust, Extensions: "rs", Options: Options{Fixes: "*"},
	Samples: []Sample{{"cargo fix", 0, "", "(fixes)"}},
})
