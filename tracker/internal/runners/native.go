package runners

// The runners of C, C++, Swift and the like.
var _ = register(Runner{
	Commands: "ctest",
	Kinds:    Test,
	Options: Options{
		Valued: "-j --parallel -C --build-config --test-dir --timeout --preset", Names: "-R --tests-regex",
		Excludes: "-E --exclude-regex", Filters: "-L -LE -I", Inert: "-h -N --show-only",
	},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: "% tests passed",
			Pattern: `^\d+% tests passed, \d+ tests? failed out of`,
			Sample:  "67% tests passed, 1 tests failed out of 3"},
		{For: Test, Means: passes, Hint: "100% tests passed", Pattern: `^100% tests passed out of [1-9]`,
			Sample: "100% tests passed out of 2"},
		{For: Test, Means: fails, Hint: "tests FAILED:", Pattern: `^The following tests FAILED:`,
			Sample: "The following tests FAILED:"},
		{For: Test, Means: fails, Hint: "running CTest", Pattern: `^Errors while running CTest`,
			Sample: "Errors while running CTest"},
		{For: Test, Means: hintsAtFailure, Hint: "***",
			Pattern: `Test +#\d+: (?P<name>\S+) \.+ ?\*\*\*(?:Failed|Exception|Timeout)`,
			Sample:  "1/2 Test #1: sums ....***Failed    0.02 sec"},
		{For: Test, Means: hintsAtFailure, Hint: " (Failed)", Pattern: `^\s+\d+ - (?P<name>\S+) \(Failed\)`,
			Sample: "\t  1 - sums (Failed)"},
		{For: Test, Means: passes, Hint: "[  PASSED  ]", Pattern: `^\[  PASSED  \] [1-9]`,
			Sample: "[  PASSED  ] 3 tests.", Unless: "[  FAILED  ] 1 test, listed below:"},
		{For: Test, Means: fails, Hint: "[  FAILED  ]", Pattern: `^\[  FAILED  \] (?:\d|(?P<name>\S+))`,
			Sample: "[  FAILED  ] Cart.Sums"},
	},
	Samples: []Sample{
		{"ctest -V", 8, "50% tests passed, 1 tests failed out of 2", "1 test failed"},
		{"ctest -C Debug | tail", 0, "100% tests passed out of 2", "tests passed"},
		{"build/cart_test", 1, "[  FAILED  ] Cart.Sums", "tests failed (some)"},
		{"ctest -N", 0, "", ""},
	},
}, Runner{
	Commands: "swift test",
	Kinds:    Test, Includes: "swift build", Options: Options{
		Valued: "-c", Names: "--filter", Excludes: "--skip", Inert: "list",
	},
	Signs: []Sign{
		{For: Test, Means: fileCounts, Hint: "Executed ", Pattern: `^\s*Executed \d+ tests?, with `,
			Sample: "\t Executed 3 tests, with 1 failure (0 unexpected) in 0.1 seconds",
			Unless: "Executed 3 tests, with 1 failure"},
	},
	Samples: []Sample{{"swift test", 1, "", "tests failed"}},
}, Runner{
	Commands: "meson test, bazel test, zig test, zig build test, cabal test, stack test",
	Kinds:    Test, Includes: "swift build", Options: Options{Valued: "-C -j", Ignored: "//... all"},
	Samples: []Sample{{"bazel test //...", 3, "", "tests failed"}},
}, Runner{
	Commands: `swift build, cmake --build, ninja, meson compile, bazel build, zig build, cabal build, stack build,
		xcodebuild build`,
	Kinds:   Build,
	Options: Options{Valued: "-C -j --build --config --parallel", Paths: "--target", Ignored: "//... all"},
	Signs: []Sign{
		{For: Build, Means: fails, Hint: "error: ",
			Pattern: `^\S+\.(?:c|cc|cpp|h|hpp|java|kt|swift|zig):\d+(?::\d+)?: (?:fatal )?error: `,
			Sample:  "cart.c:3:9: error: 'x' undeclared"},
		{For: Build, Means: passes, Hint: "Build complete", Pattern: `^Build complete!`,
			Sample: "Build complete! (1.20s)"},
		{For: Build, Means: fails, Hint: "build stopped", Pattern: `^ninja: build stopped`,
			Sample: "ninja: build stopped: subcommand failed."},
	},
	Samples: []Sample{{"cmake --build build | tail", 0, "cart.c:3:9: error: 'x' undeclared", "build failed"}},
}, Runner{
	Commands:   "clang-format",
	Extensions: "c h cc cpp hpp", Options: Options{Formats: "-i"},
	Samples: []Sample{{"clang-format -i a.c", 0, "", "(formats)"}},
})
