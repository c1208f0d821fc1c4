package runners

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
)

// JavaScript's package managers.
var _ = register(Runner{
	Commands: "npm",
	Language: javascript, Role: RunsScripts, Read: readPackageScript,
	Options: Options{Folder: "--prefix -w --workspace", Valued: "--loglevel", Several: "--workspaces -ws"},
	Signs: []Sign{
		{For: Test, Means: foundNoTests, Hint: "> echo ",
			Pattern: `^> echo [^&|;]*(?i:no tests?|todo|not implemented|skipp)[^&|;]*(?:&& exit 0)?$`,
			Sample:  `> echo "No tests yet"`},
		{For: AnyKind, Means: cannotRun, Hint: "issing script", Pattern: `[Mm]issing script: `,
			Sample: `npm error Missing script: "test"`},
		{For: AnyKind, Means: cannotRun, Hint: "no test specified", Pattern: `^Error: no test specified`,
			Sample: "Error: no test specified"},
		{For: AnyKind, Means: cannotRun, Hint: "ENOENT", Pattern: `^npm (?:error|ERR!) code ENOENT`,
			Sample: "npm error code ENOENT"},
		{For: AnyKind, Means: exitsNonZero, Hint: " command failed", Pattern: `^npm (?:error|ERR!) command failed`,
			Sample: "npm error command failed"},
	},
	Samples: []Sample{
		{"npm t", 1, "Tests:       3 passed, 3 total", "tests failed"},
		{"npm run test:server", 1, "", "tests failed"},
		{"npm run check", 0, "      Tests  4 passed (4)", "4 tests passed"},
		{"npm run verify", 1, "\n> verify\n> tsc --noEmit\n", "type check failed"},
		{"npm test", 0, "\n> test\n> tsc && jest\n\nTests: 2 passed, 2 total", "2 tests passed, type check passed"},
		{"npm test", 1, "\n> test\n> eslint .\n", "lint failed"},
		{"npm test", 0, "\n> shop@1.0.0 test\n> jest || true\n", "test result unknown"},
		{"npm test", 0, "\n> shop@1.0.0 test\n> jest cart\n", "tests passed (some)"},
		{"npm test -- --bail a.test.js", 0, "", "tests passed (some)"},
		{"npm run typecheck", 0, "> typecheck\n> tsc || true\n\na.ts(4,3): error TS2322: No.", "type check failed"},
		{"npm run lint --if-present | tail", 0, "> shop@1.0.0 lint\n> eslint .", "lint passed"},
		{"npm run lint --if-present", 0, "", "lint result unknown"},
		{"npm test --if-present", 0, "", "no tests ran"},
		{"npm test --workspaces | tail -2", 0, "Tests: 12 passed, 12 total\nTime: 1 s", "test result unknown"},
		{"npm install && npm test", 1, "npm error network", "test result unknown"},
		{"npm run lint:fix", 0, "", "lint passed (fixes)"},
		{"npm run format", 0, "", "(formats)"},
		{"npm run test:setup", 0, "done", ""},
		{"npm run dev", 0, "done", ""},
		{"npm ci", 0, "done", ""},
	},
}, Runner{
	Commands: "pnpm",
	Language: javascript, Role: RunsScripts, Loud: true, Read: readPackageScript,
	Options: Options{Folder: "-C --dir -F --filter", Valued: "--reporter --loglevel", Several: "-r --recursive"},
	Signs: []Sign{
		{For: Test, Means: exitsNonZero, Hint: "ELIFECYCLE", Pattern: `ELIFECYCLE\W+Test failed`,
			Sample: " ELIFECYCLE  Test failed. See above for more details."},
		{For: AnyKind, Means: exitsNonZero, Hint: "ERR_PNPM_RECURSIVE_",
			Pattern: `ERR_PNPM_RECURSIVE_(?:RUN_FIRST_)?FAIL`,
			Sample:  " ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  shop@1.0.0 test"},
		{For: AnyKind, Means: exitsNonZero, Hint: " fails, ", Pattern: `^Summary: [1-9]\d* fails, `,
			Sample: "Summary: 1 fails, 1 passes"},
		{For: AnyKind, Means: exitsNonZero, Hint: "Exit status ", Pattern: `^Exit status [1-9]\d*$`,
			Sample: "Exit status 1"},
		{For: Test, Means: foundNoTests, Hint: "No projects matched",
			Pattern: `^No projects matched the filters`, Sample: `No projects matched the filters in "/shop"`},
		{For: Test, Means: foundNoTests, Hint: "None of the selected",
			Pattern: `None of the selected packages has a `,
			Sample:  `None of the selected packages has a "test" script`},
		{For: AnyKind, Means: cannotRun, Hint: "ERR_PNPM_", Pattern: `ERR_PNPM_(?:NO_|IGNORED_BUILDS|OUTDATED)`,
			Sample: " ERR_PNPM_NO_SCRIPT  Missing script: test"},
		{For: AnyKind, Means: cannotRun, Hint: "runDepsStatusCheck", Pattern: `at (?:async )?runDepsStatusCheck`,
			Sample: "    at runDepsStatusCheck (pnpm.mjs:1:7)"},
		{For: AnyKind, Means: cannotRun, Hint: "Unknown option", Pattern: `ERROR\W+Unknown option`,
			Sample: " ERROR  Unknown option: 'run'"},
		{For: AnyKind, Means: exitsNonZero, Hint: "Command failed",
			Pattern: `(?:ELIFECYCLE\W+|^error |ERR_PNPM\w+\W+)Command failed`,
			Sample:  " ELIFECYCLE  Command failed with exit code 1."},
	},
	Samples: []Sample{
		{"pnpm --filter api test", 0, `No projects matched the filters in "/shop"`, "no tests ran"},
		{"pnpm -r test | cat", 0, "packages/a test:       Tests  1 failed (1)", "1 test failed"},
	},
}, Runner{
	Commands: "yarn",
	Language: javascript, Role: RunsScripts, Read: readPackageScript, Echo: dollarEcho,
	Options: Options{Folder: "--cwd", Several: "workspaces"},
	Samples: []Sample{
		{"yarn workspace api test", 1, "", "tests failed"},
		{"yarn workspaces foreach -A run test", 1, "", "tests failed"},
		{"yarn verify", 0, "$ eslint .\nDone in 1s.", "lint passed"},
	},
}, Runner{
	Commands: `npx, pnpx, bunx, bun x, npm exec, pnpm exec, pnpm dlx, yarn exec, yarn dlx, corepack,
		cross-env, dotenv, dotenv-cli, c8, nyc`,
	Role:    Launches,
	Options: Options{Valued: "-p --package -e --reporter -r", Folder: "--prefix -w --workspace"},
	Samples: []Sample{{"npx -y cross-env CI=1 jest", 1, "", "tests failed"}},
})

// ownCommands are those of the package managers themselves, which run no script.
const ownCommands Words = "ci i install add remove uninstall update view info ls list why audit outdated init link"

// readPackageScript reads the arguments of npm, pnpm, yarn or bun.
func readPackageScript(in *Invocation, args []string) {
	o := &in.Via.Options
	switch args = in.afterOptions(o, args); {
	case len(args) > 2 && args[0] == "workspace":
		in.Selection.Dir, args = project.Join(in.Selection.Dir, args[1]), args[2:]
	case len(args) > 2 && args[0] == "workspaces":
		args = slices.DeleteFunc(slices.Clone(args[1:]), Words("foreach").Has)
	}
	if args = in.afterOptions(o, args); len(args) == 0 || ownCommands.Has(args[0]) {
		return
	}
	if Words("run run-script exec").Has(args[0]) {
		if args = in.afterOptions(o, args[1:]); len(args) == 0 {
			return
		}
	}
	// All but npm run a package's program by its name too.
	isNpm := in.Via.Name() == "npm"
	if r, _ := lookUp(args[0], args[1:]); r != nil && !isNpm && (r.Language == javascript || r.Role == Launches) {
		in.read(args)
		return
	}
	name, rest := args[0], args[1:]
	if name == "t" {
		name = "test"
	}
	if isNpm { // its own options can follow the name
		rest = in.afterOptions(o, rest)
	}
	if strings.Contains(name, ".") { // bun runs files too
		in.runFile(args, true)
		return
	}
	in.runScript(append([]string{name}, rest...))
}

// npmEcho reads the second of two lines such as "> shop@1.0.0 test" and "> jest".
func npmEcho(line, above string) (task, command string) {
	command, isEcho := strings.CutPrefix(line, "> ")
	heading, follows := strings.CutPrefix(above, "> ")
	words := strings.Fields(heading)
	if !isEcho || !follows || len(words) == 0 {
		return "", ""
	}
	if len(words) > 1 && strings.Contains(words[0], "@") {
		return words[1], command
	}
	return words[0], command
}

// dollarEcho reads a line such as "$ jest".
func dollarEcho(line, _ string) (task, command string) {
	if command, isEcho := strings.CutPrefix(line, "$ "); isEcho {
		return "", command
	}
	return "", ""
}
