package runners

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
)

const golang = "Go"

// goBuildOptions take a value in every subcommand that compiles.
const goBuildOptions Words = "-o -p -ldflags -gcflags -mod -modfile -coverpkg -covermode -overlay"

// goPackage matches the name of a package. One that was given as files has no name of its own.
const goPackage = `(?:command-line-arguments|(?P<file>\S+))`

var goTestOptions = Options{
	Valued: goBuildOptions + ` -timeout -count -parallel -cpu -coverprofile -cpuprofile -memprofile -shuffle -vet
		-exec -bench -benchtime -fuzz -fuzztime --format -f --junitfile --jsonfile`,
	Folder:   "-C",
	Names:    "-run --run -test.run --focus",
	Excludes: "-skip --skip",
	Adds:     "-tags --tags",
	Inert:    "-h -list",
	Narrows:  "-short",
	Resnaps:  "-update",
	Variable: "GOFLAGS",
}

var _ = register(Runner{
	Commands: "go test",
	Language: golang, Kinds: Test, Options: goTestOptions, Read: readPackages,
	Includes: "go build", Overlaps: "go vet",
	Signs: []Sign{
		{For: Test, Means: passes, Hint: "ok  \t",
			Pattern: `^ok  \t` + goPackage + `\t(?:\(cached\)|[\d.]+s)` +
				`(?:\s+coverage:.*(?:statements(?: in \S+)?|\[no statements\]))?$`,
			Sample: "ok  \tshop/cart\t0.026s", Unless: "FAIL"},
		{For: Test, Means: foundNoTests, Hint: "[no test",
			Pattern: `^(?:(?:\?|ok)\s.*\[no tests? (?:files|to run)\]$|\{.*"Output":"(?:\?|ok) .*\[no test)`,
			Sample:  "?   \tshop/stock\t[no test files]", Unless: "FAIL"},
		{For: Test, Means: fails, Hint: "\nFAIL", Pattern: `^FAIL(?:$|\t` + goPackage + `)`,
			Sample: "FAIL\tshop/cart [build failed]"},
		{For: Test, Means: foundNoTests, Hint: "\t\tcoverage: ", Pattern: `^\t?\S+\t\tcoverage: `,
			Sample: "\tshop/a\t\tcoverage: 0.0% of statements", Unless: "FAIL"},
		{For: Test, Means: fails, Hint: `"Action":"fail"`, Pattern: `^\{.*"Action":"fail"`,
			Sample: `{"Action":"fail","Package":"shop/cart"}`},
		{For: Test, Means: hintsAtFailure, Hint: "--- FAIL: ", Pattern: `^--- FAIL: (?P<name>\S+)`,
			Sample: "--- FAIL: TestSums (0.00s)"},
		{For: Test, Means: hintsAtFailure, Hint: "_test.go:", Pattern: `^\S+_test\.go:\d+:\d+: `,
			Sample: "cart/cart_test.go:5:9: undefined: newFixture"},
		{For: AnyKind, Means: cannotRun, Hint: "go: ",
			Pattern: `^go: (?:go\.mod file not found|cannot find main module)`,
			Sample:  "go: go.mod file not found in current directory"},
		{For: Test, Means: passes, Hint: `"Output":"ok `, Pattern: `^\{.*"Output":"ok  \\t(?P<file>[^\\]+)[^\[]*$`,
			Sample: `{"Action":"output","Output":"ok  \tshop/cart\t0.1s\n"}`,
			Unless: `{"Action":"fail","Output":"FAIL"}`},
		{For: Test, Means: needsFileCounts, Hint: `"Output":"ok `, Pattern: `^\{.*"Output":"ok `,
			Sample: `{"Output":"ok  \tshop/cart\t0.1s\n"}`},
		{For: Test, Means: hintsAtFailure, Hint: `"Action":"fail"`,
			Pattern: `^\{.*"Action":"fail","Package":"(?P<file>[^"]+)"(?:,"Test":"(?P<name>[^"/]+)")?`,
			Sample:  `{"Action":"fail","Package":"shop/cart","Test":"TestSums"}`},
		{For: Test, Means: notCompiled, Hint: " failed]", Pattern: `^FAIL\t\S+ \[(?:build|setup) failed\]`,
			Sample: "FAIL\tshop/cart [build failed]"},
		{For: Test, Means: namesSubtest, Hint: " --- FAIL: ", Pattern: `^\s+--- FAIL: (?P<name>\S+)`,
			Sample: "    --- FAIL: TestSums/gift (0.00s)"},
		{For: Test, Means: namesPass, Hint: "--- PASS: ", Pattern: `^\s*--- PASS: (?P<name>\S+)`,
			Sample: "--- PASS: TestSums (0.00s)"},
		{For: Test, Means: namesSource, Hint: "_test.go:", Pattern: `^\s+(?P<file>\w+_test\.go):\d+: `,
			Sample: "    cart_test.go:31: got 9, want 10"},
		{For: Test | Build | Lint, Means: neverStarted, Hint: "build constraints exclude",
			Pattern: `^(?:package )?\S+: build constraints exclude all Go files`,
			Sample:  "package shop/e2e: build constraints exclude all Go files in /shop/e2e"},
		{For: Test | Build | Lint, Means: neverStarted, Hint: "directory ",
			Pattern: `^(?:stat \S+ directory not found|pattern \S+ (?:directory prefix|lstat))`,
			Sample:  "stat /shop/crat: directory not found"},
		{For: Test | Build | Lint, Means: neverStarted, Hint: ": open ", Pattern: `^pattern \S+ open `,
			Sample: "pattern ./...: open /cache/go-build/ab: operation not permitted"},
		{For: Test | Build, Means: cannotRun, Hint: "requires cgo", Pattern: `^go(?: \w+)?: -\w+ requires cgo`,
			Sample: "go: -race requires cgo; enable cgo by setting CGO_ENABLED=1"},
		{For: Test | Build | Lint, Means: neverStarted, Hint: "no Go files in ", Pattern: `^no Go files in `,
			Sample: "no Go files in /shop"},
		{For: Test, Means: neverStarted, Hint: "flag provided but", Pattern: `^flag provided but not defined`,
			Sample: "flag provided but not defined: -updat"},
	},
	Samples: []Sample{
		{"go test -race -count 1 -timeout 5m ./...", 0, "", "tests passed"},
		{"go test ./cart", 0, "", "tests passed (some)"},
		{"go test ./... | grep ^ok", 0, "ok  \ta\t0.1s", "test result unknown"},
		{"go test ./... | head -1", 0, "ok  \ta\t0.1s", "test result unknown"},
		{"go test -json ./... | cat", 0, `{"Output":"ok  \tb\t0.1s\n"}`, "tests passed"},
		{"go test -json ./... | tail -1", 0, `{"Output":"ok  \tb\t0.1s\n"}`, "test result unknown"},
		{"go test -cover -run Nope", 0, "ok  \ta\t0.1s\tcoverage: 0.0% of statements [no tests to run]",
			"no tests ran"},
		{"go test ./crat", 1, "stat /shop/crat: directory not found\nFAIL\t./crat [setup failed]",
			"test result unknown"},
		{"go test -list . ./cart", 0, "", ""},
		{"go test -race ./...", 2, "go: -race requires cgo", "test result unknown"},
		{"GOFLAGS=-run=TestTax go test ./...", 0, "", "tests passed (some)"},
		{"go test ./... | sort | tail -1", 0, "ok  \ta\t0.1s", "test result unknown"},
	},
}, Runner{
	Commands: "gotestsum, ginkgo",
	Language: golang, Kinds: Test, Options: goTestOptions, Includes: "go build",
	Signs: []Sign{
		{For: Test, Means: counts, Hint: "DONE ", Pattern: `^DONE \d+ tests?`,
			Sample: "DONE 5 tests, 1 failure in 0.4s"},
		{For: Test, Means: hintsAtFailure, Hint: "=== FAIL: ", Pattern: `^=== FAIL: \S+ (?P<name>[^\s/]+) `,
			Sample: "=== FAIL: cart TestSums (0.00s)"},
	},
	Samples: []Sample{{"gotestsum --format dots | tail", 0, "DONE 5 tests, 1 failure in 0.4s", "1 test failed"}},
}, Runner{
	Commands: "go build, go test -c",
	Language: golang, Kinds: Build, Quiet: true, Read: readPackages,
	Options: Options{Valued: goBuildOptions, Folder: "-C", Adds: "-tags"},
	Signs: []Sign{
		{For: Build | Lint, Means: fails, Hint: ".go:",
			// Any file of Go whose name does not end in _test.
			Pattern: `^(?:vet: )?\S*(?:[^t]|[^s]t|[^e]st|[^t]est|[^_]test)\.go:\d+:\d+: `,
			Sample:  "cart/cart.go:4:2: self-assignment of a"},
	},
	Samples: []Sample{{"go build ./... | head", 0, "", "build passed"}, {"go test -c ./cart", 0, "", "build passed"}},
}, Runner{
	Commands: "go vet",
	Language: golang, Kinds: Lint, Quiet: true, Read: readPackages, Includes: "go build",
	Options: Options{Folder: "-C", Adds: "-tags"},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "_test.go:", Pattern: `^(?:vet: )?\S+_test\.go:\d+:\d+: `,
			Sample: "vet: cart/cart_test.go:5:9: undefined: newFixture"},
	},
	Samples: []Sample{{"go vet ./... 2>&1 | head", 0, "cart/cart.go:4:2: self-assignment of a", "lint failed"}},
}, Runner{
	Commands: "golangci-lint run",
	Language: golang, Kinds: Lint, Quiet: true, Extensions: "go", Includes: "go build, go vet",
	Options: Options{
		Valued:  "-c --config --timeout -E --enable -j --out-format",
		Filters: "--enable-only -D --disable --new-from-rev",
		Adds:    "--build-tags",
		Fixes:   "--fix",
	},
	Signs: []Sign{
		{For: Lint, Means: passes, Hint: "0 issues.", Pattern: `^0 issues\.$`, Sample: "0 issues."},
		{For: Lint, Means: fails, Hint: " issues:", Pattern: `^[1-9]\d* issues:$`, Sample: "1 issues:"},
		{For: Lint, Means: cannotRun, Hint: "Error: ",
			Pattern: `^Error: (?:parallel golangci-lint is running|can't load config|unknown flag)`,
			Sample:  "Error: parallel golangci-lint is running"},
	},
	Samples: []Sample{
		{"golangci-lint run | tail -2", 0, "1 issues:\n* ireturn: 1", "lint failed"},
		{"golangci-lint run --fix", 0, "0 issues.", "lint passed (fixes)"},
	},
}, Runner{
	Commands: "staticcheck, revive",
	Language: golang, Kinds: Lint, Quiet: true, Includes: "go build",
	Options: Options{Valued: "-f -config", Filters: "-checks", Inert: "-h -explain -list-checks"},
	Samples: []Sample{{"go tool staticcheck ./...", 1, "", "lint failed"}},
}, Runner{
	Commands: "gofmt, goimports, gofumpt",
	Language: golang, Extensions: "go", Options: Options{Valued: "-local", Formats: "-w"},
	Samples: []Sample{{"gofmt -s -w .", 0, "", "(formats)"}, {"gofmt -l .", 0, "", ""}},
}, Runner{
	Commands: "go fmt, golangci-lint fmt",
	Language: golang, Extensions: "go", Options: Options{Formats: "*"},
	Samples: []Sample{{"go fmt ./...", 0, "", "(formats)"}},
}, Runner{
	Commands: "go fix, go generate",
	Language: golang, Extensions: "go", Options: Options{Fixes: "*"},
	Samples: []Sample{{"go generate ./...", 0, "", "(fixes)"}},
}, Runner{
	Commands: "go run",
	Role:     Launches, Read: readTool,
	Samples: []Sample{
		{"go run a.example/v2/cmd/golangci-lint@latest run", 0, "0 issues.", "lint passed"},
		{"go run ./cmd/shop test", 1, "", ""},
	},
}, Runner{
	Commands: "go tool",
	Role:     Launches,
	Samples:  []Sample{{"go tool cover -func c.out", 0, "", ""}},
})

// readPackages is for the subcommands that take in no folder below those that they are given, but by "...".
func readPackages(in *Invocation, args []string) {
	in.check(args)
	s := &in.Selection
	s.Shallow = true
	// Files stand for their package, or for a part of it.
	for i, file := range s.Paths {
		if path.Ext(file) != ".go" || project.IsScratch(file) {
			continue
		}
		if s.Paths[i] = path.Dir(file); path.Base(file) != "*.go" && in.Kinds == Test {
			s.Filters = append(s.Filters, "file="+file)
		}
	}
	if s.Paths = slices.Compact(s.Paths); slices.Equal(s.Paths, []string{"."}) {
		s.Paths = nil
	}
}

// readTool is for "go run", which launches a tool where it is given one with a version.
func readTool(in *Invocation, args []string) {
	if len(args) > 0 && strings.Contains(args[0], "@") {
		module, _, _ := strings.Cut(args[0], "@")
		in.launch(append([]string{path.Base(module)}, args[1:]...))
	}
}
