package runners

import "strings"

// The task runners that serve any language.
var _ = register(Runner{
	Commands: "make, gmake, mingw32-make",
	Role:     RunsScripts, Loud: true, Read: readMake, Echo: bareEcho,
	Options: Options{Folder: "-C --directory", Valued: "-f --file -I -o -W", Inert: "-h -v -n --dry-run --just-print"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: ": *** ", Pattern: `^g?make(?:\[\d+\])?: \*\*\* .*Error \d+$`,
			Sample: "make: *** [Makefile:3: test] Error 1"},
		{For: Test, Means: foundNoTests, Hint: "make: ",
			Pattern: `^g?make: (?:Nothing to be done for .(?:test|check)|.(?:test|check)\S* is up to date)`,
			Sample:  "make: 'test' is up to date."},
		{For: AnyKind, Means: cannotRun, Hint: ": *** No ",
			Pattern: `^g?make: \*\*\* No (?:rule to make|targets)`,
			Sample:  "make: *** No rule to make target 'test'.  Stop."},
	},
	Samples: []Sample{
		{"make -j 4", 0, "", "build passed"},
		{"make test", 0, "make: Nothing to be done for 'test'.", "no tests ran"},
		{"make test", 0, "go test -run TestSum ./cart\nok  \tshop/cart\t0.1s", "tests passed (some)"},
		{"make test TEST=TestSum", 0, "", "tests passed (some)"},
		{"make quick", 2, "--- FAIL: TestSum (0.00s)\nFAIL\tshop/cart\t0.1s", "tests failed"},
		{"make -n test", 0, "", ""},
		{"make test-deps", 0, "done", ""},
		{"make test-server", 0, "done", ""},
	},
}, Runner{
	Commands: "just",
	Role:     RunsScripts, Loud: true, Echo: bareEcho,
	Options: Options{
		Folder: "-d --working-directory", Valued: "-f --justfile", Inert: "-h -n --dry-run -l --list --show",
	},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "error: ", Pattern: `^error: [Rr]ecipe .* failed`,
			Sample: "error: Recipe `test` failed on line 2 with exit code 1"},
	},
	Samples: []Sample{{"just ci", 1, "cargo clippy\nerror: Recipe `ci` failed on line 2", "lint failed"}},
}, Runner{
	Commands: "task, mage",
	Role:     RunsScripts, Loud: true, Read: readTargets, Echo: taskEcho,
	Options: Options{
		Folder: "-d --dir", Valued: "-t --taskfile -o --output", Inert: "-h -n --dry -l --list -a --list-all",
	},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "Failed to run task", Pattern: `^task: Failed to run task`,
			Sample: `task: Failed to run task "test": exit status 1`},
	},
	Samples: []Sample{{"task test -- -run Sum", 0, "task: [test] go test ./... -run Sum", "tests passed (some)"}},
})

// readTargets reads the arguments of a program that runs each of its operands.
func readTargets(in *Invocation, args []string) {
	in.runTargets(args, func(target string) {
		if target != "run" {
			in.readName(target)
		}
	})
}

func readMake(in *Invocation, args []string) {
	hasTarget := false
	in.runTargets(args, func(target string) {
		if isNumber := strings.Trim(target, "0123456789") == ""; !isNumber && target != "all" { // as in -j 4
			hasTarget = true
			in.readName(target)
		}
	})
	if !hasTarget {
		in.Kinds, in.Perhaps = Build, IfTestsShow
	}
}

// bareEcho reads a command that is echoed with no mark. It is known by its program alone.
func bareEcho(line, _ string) (task, command string) {
	const mostWords = 6
	words := strings.SplitN(line, " ", mostWords)
	for len(words) > 1 && strings.Contains(words[0], "=") { // variables
		words = words[1:]
	}
	// RSpec lists its failures as commands with a comment.
	if words[0] == "" || strings.ContainsAny(words[0], ":\t") || strings.Contains(line, " # ") {
		return "", ""
	}
	if r, _ := lookUp(programName(words[0]), words[1:]); r == nil && words[0] != "cd" {
		return "", ""
	}
	return "", line
}

// taskEcho reads a line such as "task: [test] go test ./...".
func taskEcho(line, _ string) (task, command string) {
	if rest, isEcho := strings.CutPrefix(line, "task: ["); isEcho {
		task, command, _ = strings.Cut(rest, "] ")
	}
	return task, command
}
