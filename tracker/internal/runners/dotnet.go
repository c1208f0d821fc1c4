package runners

import (
	"slices"
	"strings"
)

const (
	dotnet              = ".NET"
	dotnetOptions Words = "-c --configuration -f --framework -v --verbosity -o --output -r --runtime"
)

var _ = register(Runner{
	Commands: "dotnet test, dotnet vstest",
	Language: dotnet, Kinds: Test, Read: readTestProjects, Includes: "dotnet build",
	Options: Options{
		Valued: dotnetOptions + " -l --logger --results-directory --collect -s --settings",
		Names:  "--filter", Paths: "--project", Inert: "-h -t --list-tests", Prebuilt: "--no-build",
	},
	Signs: []Sign{
		{For: Test, Means: labelledCounts, Hint: "!  - ", Pattern: `^(?:Passed|Failed)!  - Failed: `,
			Sample: "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3",
			Unless: "Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3"},
		{For: Test, Means: labelledCounts, Hint: "Test summary: ", Pattern: `^Test summary: total: `,
			Sample: "Test summary: total: 3, failed: 1, succeeded: 2, skipped: 0"},
		{For: Test, Means: passes, Hint: "Test Run Successful", Pattern: `^Test Run Successful`,
			Sample: "Test Run Successful.", Unless: "Test Run Failed."},
		{For: Test, Means: fails, Hint: "Test Run ", Pattern: `^Test Run (?:Failed|Aborted)`,
			Sample: "Test Run Failed."},
		{For: Test, Means: hintsAtFailure, Hint: "  Failed ", Pattern: `^  Failed (?P<name>\S+) \[`,
			Sample: "  Failed Shop.CartTests.Sums [4 ms]"},
	},
	Samples: []Sample{
		{"dotnet test | tail", 0, "Passed!  - Failed:     0, Passed:     3, Total:     3", "3 tests passed"},
		{"dotnet test | tail -1", 0, "Passed!  - Failed:     0, Passed:     3, Total:     3", "test result unknown"},
		{"dotnet test A.csproj | tail -1", 0, "Passed!  - Failed: 0, Passed: 3, Total: 3", "3 tests passed (some)"},
		{"dotnet test Shop.sln -c Release", 0, "", "tests passed"},
	},
}, Runner{
	Commands: "dotnet build, dotnet publish, msbuild",
	Language: dotnet, Kinds: Build, Options: Options{Valued: dotnetOptions},
	Signs: []Sign{
		{For: Build, Means: passes, Hint: "Build succeeded", Pattern: `^Build succeeded`,
			Sample: "Build succeeded."},
		{For: Build | Test, Means: fails, Hint: "Build FAILED", Pattern: `^Build FAILED`,
			Sample: "Build FAILED."},
		{For: Build | Test, Means: fails, Hint: ": error ", Pattern: `: error (?:CS|MSB|NETSDK|NU|FS)\d+`,
			Sample: "Cart.cs(3,9): error CS0103: The name 'x' does not exist"},
	},
	Samples: []Sample{{"dotnet build | tail", 0, "Build succeeded.", "build passed"}},
}, Runner{
	Commands: "dotnet format",
	Language: dotnet, Kinds: Lint, Extensions: "cs", Options: Options{ChecksWith: "--verify-no-changes", Formats: "*"},
	Samples: []Sample{{"dotnet format", 0, "", "(formats)"}},
})

// readTestProjects notes that, unless it is given one project, it tests each of a solution and sums none of them up.
func readTestProjects(in *Invocation, args []string) {
	in.check(args)
	in.Selection.Paths = slices.DeleteFunc(in.Selection.Paths, func(name string) bool {
		return strings.HasSuffix(name, ".sln") || strings.HasSuffix(name, ".slnx")
	})
	if len(in.Selection.Paths) == 0 {
		in.Selection.Paths, in.Several = nil, true
	}
}
