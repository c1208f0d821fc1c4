package runners

import (
	"slices"
	"strings"
)

var _ = register(Runner{
	Commands: "mise, mise run, mise r",
	Role:     RunsScripts, Loud: true, Read: readMise, Echo: miseEcho, Unprefixed: withoutTaskInBrackets,
	Options: Options{
		Folder: "-C --cd", Valued: "-j --jobs -o --output -E --env",
		Inert: "-h -n --dry-run tasks ls use trust which settings",
	},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "ERROR ",
			Pattern: `^(?:mise )?ERROR (?:task failed|.* exited with non-zero)`,
			Sample:  "ERROR task failed"},
		{For: AnyKind, Means: cannotRun, Hint: "ERROR ", Pattern: `^mise ERROR (?:no task|.*not trusted|error parsing)`,
			Sample: "mise ERROR no task test:all found"},
	},
	Samples: []Sample{
		{"mise run lint | tail", 0, "[lint:go] 1 issues:\n[lint:go] ERROR task failed", "lint failed"},
		{"mise run test | tail", 0, "[test] ok  \tshop/cart\t0.1s\n[test] FAIL\tshop/tax\t0.1s", "tests failed"},
		{"mise run test -- ./tax/...", 0, "[test] $ go test ./... ./tax/...", "tests passed"},
		{"mise run test -- -run Sum", 0, "[test] $ go test ./car…", "tests passed (some)"},
		{"mise run lint ::: test", 0, "", "tests passed, lint passed"},
		{"mise run test:all", 1, "mise ERROR no task test:all found", "test result unknown"},
	},
}, Runner{
	Commands: "mise exec, mise x",
	Role:     Launches,
	Read:     func(in *Invocation, args []string) { in.launch(args[slices.Index(args, "--")+1:]) },
	Samples:  []Sample{{"mise exec go@1.26 -- go vet ./...", 0, "", "lint passed"}},
})

// readMise reads the tasks, which have ":::" between them.
func readMise(in *Invocation, args []string) {
	args = in.afterOptions(&in.Via.Options, args)
	for at := slices.Index(args, ":::"); at >= 0; at = slices.Index(args, ":::") {
		in.runScript(args[:at])
		args = args[at+1:]
	}
	in.runScript(args)
}

// taskInBrackets splits a line such as "[lint:go] 1 issues:". The levels of a log are no tasks.
func taskInBrackets(line string) (task, rest string, found bool) {
	if len(line) < 3 || line[0] != '[' {
		return "", line, false
	}
	task, rest, found = strings.Cut(line[1:], "]")
	isName := task != "" && !strings.ContainsAny(task, " \"{") && strings.ToLower(task) == task
	if !found || !isName || Words("warn error info success").Has(task) {
		return "", line, false
	}
	return task, strings.TrimPrefix(rest, " "), true
}

func withoutTaskInBrackets(line string) string {
	_, rest, _ := taskInBrackets(line)
	return rest
}

// miseEcho reads a line such as "[test] $ go test ./...". A long one is cut, and ends in an ellipsis.
func miseEcho(line, _ string) (task, command string) {
	task, rest, found := taskInBrackets(line)
	if command, isEcho := strings.CutPrefix(strings.TrimSpace(rest), "$ "); found && isEcho {
		return task, command
	}
	return "", ""
}
