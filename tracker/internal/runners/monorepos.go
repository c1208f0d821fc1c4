package runners

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// The tools that run one script in many packages of JavaScript.
var _ = register(Runner{
	Commands: "turbo",
	Language: javascript, Role: RunsScripts, Read: readTargets, Unprefixed: withoutPackageAndTask,
	Options: Options{
		Folder: "--cwd -F --filter", Valued: "--concurrency --output-logs --log-order", Inert: "--dry --dry-run",
	},
	Signs: []Sign{
		{For: AnyKind, Means: passes, Hint: " successful, ", Pattern: `^\s*Tasks: +[1-9]\d* successful, `,
			Sample: " Tasks:    2 successful, 2 total", Unless: "Failed:    api#test"},
		{For: AnyKind, Means: exitsNonZero, Hint: "Failed:  ", Pattern: `^Failed: +\S+#`,
			Sample: "Failed:    api#test"},
		{For: AnyKind, Means: exitsNonZero, Hint: "run failed", Pattern: `^\s*ERROR +run failed: `,
			Sample: " ERROR  run failed: command  exited (1)"},
		{For: Test, Means: foundNoTests, Hint: "No tasks were", Pattern: `No tasks were (?:executed|run)`,
			Sample: "No tasks were executed as part of this run."},
	},
	Samples: []Sample{
		{"npx turbo run test | tail", 0, " Tasks:    2 successful, 2 total", "tests passed"},
		{"npx turbo run test | tail", 0, " Tasks:    1 successful, 2 total\nFailed:    api#test", "tests failed"},
		{"pnpm turbo test | cat", 0, "@shop/api:test: --- FAIL: TestSum (0.00s)\n@shop/api:test: FAIL", "tests failed"},
	},
}, Runner{
	Commands: "nx, lerna",
	Language: javascript, Role: RunsScripts, Read: readNx,
	Options: Options{Folder: "--scope", Several: "run-many"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: " NX ",
			Pattern: `NX +(?:Running|Ran) targets? .*(?:failed$|\(\d+m?s\)$)`,
			Sample:  " NX   Running target test for 2 projects failed"},
	},
	Samples: []Sample{{"npx nx affected -t test", 1, "", "tests failed"}, {"npx lerna run lint", 0, "", "lint passed"}},
})

func readNx(in *Invocation, args []string) {
	if !slices.ContainsFunc(args, Words("run-many affected").Has) {
		readPackageScript(in, args)
		return
	}
	in.Loud = true
	for i, arg := range args {
		option, target, joined := strings.Cut(arg, "=")
		if !joined && i+1 < len(args) {
			target = args[i+1]
		}
		if Words("-t --target --targets").Has(option) {
			in.readName(target)
		}
	}
}

// packageAndTask is "api:test: " from turbo, and "packages/api test: " from pnpm.
var packageAndTask = text.Pattern(`^[\w@./-]+[ :](?:test|build|lint|type|check|e2e)[\w:-]*:(?: |$)`)

func withoutPackageAndTask(line string) string {
	const longest = 120 // bytes in a prefix
	start := line[:min(len(line), longest)]
	isIndented := strings.HasPrefix(line, " ")
	if isIndented || !strings.Contains(start, ":") || !text.HasAny(start, "test build lint type check e2e") {
		return line
	}
	return line[len(packageAndTask().FindString(start)):]
}
