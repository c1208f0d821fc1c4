package runners

import "strings"

// posixShell runs the scripts that no task runner does.
var posixShell = register(Runner{
	Commands: "sh, bash, zsh, pwsh, powershell",
	Role:     Interprets, Echo: traceEcho,
	Options: Options{Valued: "-o -ExecutionPolicy", Inert: "-n"},
	Signs: []Sign{
		{For: AnyKind, Means: cannotRun, Hint: "not found",
			Pattern: `(?:command not found|: not found$|Command "\S+" not found|directory not found: )`,
			Sample:  "sh: 1: vitest: not found"},
		{For: AnyKind, Means: cannotRun, Hint: "No such file or",
			Pattern: `(?:sh|cd|timeout|env): .*No such file or directory$`,
			Sample:  "bash: ./run-tests.sh: No such file or directory"},
		{For: AnyKind, Means: cannotRun, Hint: "\nUsage: ", Pattern: `^Usage: `, Sample: "Usage: test.sh FOLDER"},
		{For: AnyKind, Means: cannotRun, Hint: "the Docker daemon", Pattern: `annot connect to the Docker daemon`,
			Sample: "Cannot connect to the Docker daemon at unix:///var/run/docker.sock."},
		{For: AnyKind, Means: cannotRun, Hint: "is not recognized as",
			Pattern: `is not recognized as (?:an internal or external command|(?:the|a) name of a cmdlet)`,
			Sample:  "'pytest' is not recognized as an internal or external command,"},
	},
	Samples: []Sample{
		{"./run-tests.sh", 0, "1 failed, 1 passed in 0.1s", "1 test failed"},
		{"./build.sh test", 1, "", "tests failed"},
		{"script/test", 1, "", "tests failed"},
		{"script/test", 1, "Usage: test FOLDER", "test result unknown"},
		{"pwsh -NoProfile -File scripts/test.ps1", 1, "", "tests failed"},
		{"bash scripts/release.sh", 1, "FAIL\tshop/cart\t0.1s", "tests failed"},
		{"bash -x lint.sh", 1, "+ go vet ./...", "lint failed"},
		{"bash -n run-tests.sh", 0, "done", ""},
		{"./deploy.sh", 1, "AssertionError: no such host", ""},
		{"/tmp/shop-test enable", 1, "Error: unknown command", ""},
		{"./shop-test enable", 1, "Error: unknown command", ""},
		{"./shop test", 1, "Error: unknown command", ""},
		{"bash /tmp/test_hook.sh", 1, "no hook ran", ""},
	},
}, Runner{
	Commands: `docker exec, docker run, docker compose exec, docker compose run,
		docker-compose exec, docker-compose run`,
	Role: Launches, Read: readContainer,
	Samples: []Sample{
		{"docker compose exec -T web pytest", 1, "", "tests failed"},
		{"docker compose run web pytest", 1, "Cannot connect to the Docker daemon", "test result unknown"},
		{"docker run --rm -v .:/src tests", 1, "1 failed, 1 passed in 0.1s", "1 test failed"},
	},
}, Runner{
	Commands: "eval, ssh, docker compose up, act",
	Role:     Launches,
	Read:     func(in *Invocation, _ []string) { in.Script, in.Perhaps = "elsewhere", IfTestsShow },
	Samples:  []Sample{{`eval "$run"`, 1, "1 failed, 1 passed in 0.1s", "1 test failed"}},
})

// traceEcho reads a line of "set -x", such as "+ go test ./...".
func traceEcho(line, above string) (task, command string) {
	if command, isEcho := strings.CutPrefix(line, "+ "); isEcho {
		return bareEcho(command, above)
	}
	return "", ""
}

// readContainer passes over the name of a container or an image. What that runs by itself, only the output tells.
func readContainer(in *Invocation, args []string) {
	o := Options{Valued: `-e --env --env-file -u --user -w --workdir -v --volume -p --name --network
		--platform --entrypoint`}
	if args = in.afterOptions(&o, args); len(args) > 0 {
		in.launch(args[1:])
	}
	if !in.MayCheck() && in.Rewrite == 0 && len(args) < 2 {
		in.Script, in.Perhaps = "container", IfTestsShow
	}
}
