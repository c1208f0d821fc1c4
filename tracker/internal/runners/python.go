package runners

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// Python's interpreter, its launchers, and the test runners other than pytest.
var _ = register(Runner{
	Commands: "unittest, nose2, nosetests, behave, manage.py test, django-admin test, django test",
	Language: python, Kinds: Test, EmptyStatus: 5,
	Options: Options{
		Valued:   "-t --top-level-directory --settings --parallel --verbosity",
		Names:    "-k",
		Paths:    "-s --start-directory",
		Excludes: "--exclude-tag",
		Filters:  "--tag -p --pattern",
		Ignored:  "discover",
	},
	Signs: []Sign{
		{For: Test, Means: oneCount, Hint: "Ran ", Pattern: `^Ran \d+ tests? in `,
			Sample: "Ran 4 tests in 0.014s"},
		{For: Test, Means: labelledCounts, Hint: "FAILED (", Pattern: `^FAILED \((?:failures|errors)=`,
			Sample: "FAILED (failures=1)"},
		{For: Test, Means: labelledCounts, Hint: "\nOK", Pattern: `^OK(?: \([a-z ]+=.*\))?$`,
			Sample: "OK (skipped=2)"},
		{For: Test, Means: foundNoTests, Hint: "NO TESTS RAN", Pattern: `^NO TESTS RAN`, Sample: "NO TESTS RAN"},
		{For: Test, Means: hintsAtFailure, Hint: "FAIL: ", Pattern: `^FAIL: (?P<name>\w+) \(`,
			Sample: "FAIL: test_sums (test_cart.CartTest.test_sums)"},
		{For: Test, Means: hintsAtFailure, Hint: "ERROR: ", Pattern: `^ERROR: (?P<name>\w+) \(`,
			Sample: "ERROR: test_sums (test_cart.CartTest.test_sums)"},
		{For: Test, Means: hintsAtFailure, Hint: " ... ", Pattern: `^(?P<name>\S+)(?: \(.*\))? \.\.\. (?:FAIL|ERROR)$`,
			Sample: "test_sums (test_cart.CartTest.test_sums) ... FAIL"},
		{For: Test, Means: namesPass, Hint: ") ... ok", Pattern: `^(?P<name>\S+) \(.*\) \.\.\. ok$`,
			Sample: "test_sums (test_cart.CartTest.test_sums) ... ok"},
	},
	Samples: []Sample{{"python -m unittest discover 2>&1 | tail", 0, "Ran 4 tests in 0.1s\n\nOK", "4 tests passed"}},
}, Runner{
	Commands: "tox, nox",
	Language: python, Role: RunsScripts, Read: readEnvironments,
	Options: Options{Inert: "-h -l --list --notest list"},
	Signs: []Sign{
		{For: AnyKind, Means: exitsNonZero, Hint: "evaluation failed", Pattern: `^\s*evaluation failed :\(`,
			Sample: "  evaluation failed :( (6.3 seconds)"},
		{For: AnyKind, Means: exitsNonZero, Hint: "nox > ",
			Pattern: `^nox > (?:\* .*: failed|Session .* failed)`, Sample: "nox > * tests-3.11: failed"},
	},
	Samples: []Sample{
		{"tox | tail", 0, "12 passed in 1s\n  evaluation failed :( (6.3 seconds)", "tests failed"},
		{"tox -e lint", 0, "lint: OK", "lint passed"},
		{"tox -e docs", 0, "done", ""},
		{"tox --notest", 0, "done", ""},
	},
}, Runner{
	Commands: "python, py, pypy",
	Language: python, Role: Interprets, Read: readPython,
	Signs: []Sign{
		{For: AnyKind, Means: cannotRun, Hint: ": No module named ",
			Pattern: `^\S*python[\d.]*(?:\.exe)?: No module named `,
			Sample:  "/usr/bin/python3: No module named pytest"},
	},
	Samples: []Sample{
		{"$PY -m pytest", 1, "", "tests failed"},
		{"python3.12 -m pytest -c ci.ini", 1, "", "tests failed"},
		{"python -c 'import pytest'", 0, "done", ""},
	},
}, Runner{
	Commands: `uv run, uvx, poetry run, pipenv run, pipx run, pdm run, hatch run, rye run, pixi run, conda run,
		coverage run, poe`,
	Role: Launches,
	Read: launchOrRunScript(Options{
		Valued: "--with --python -p --extra --group --package --from -n --name -e --environment --source --env-file",
		Folder: "--directory --project -C",
	}),
	Samples: []Sample{{"pixi run test", 1, "", "tests failed"}, {"coverage run -m pytest", 0, "", "tests passed"}},
}, Runner{
	Commands: "uv build, poetry build",
	Language: python, Kinds: Build,
	Samples: []Sample{{"uv build", 0, "", "build passed"}},
})

func readPython(in *Invocation, args []string) {
	for ; len(args) > 0 && strings.HasPrefix(args[0], "-"); args = args[1:] {
		switch args[0] {
		case "-m":
			in.read(args[1:])
			return
		case "-c", "-", "-V":
			return
		case "-W", "-X":
			args = args[min(1, len(args)-1):]
		}
	}
	in.interpret(args)
}

// runsTests matches the names of environments that run the tests, such as py312.
var runsTests = text.Pattern(`^(?:py|\d|unit|integration|cov)`)

// readEnvironments takes the kinds from the names of the environments that tox or nox is told to run.
func readEnvironments(in *Invocation, args []string) {
	in.Kinds = Test
	for i, arg := range args[:max(0, len(args)-1)] {
		if !Words("-e -s --session --sessions").Has(arg) {
			continue
		}
		in.Kinds, in.Selection.Filters = 0, []string{"-e=" + args[i+1]}
		for name := range strings.SplitSeq(args[i+1], ",") {
			if in.readName(name); runsTests().MatchString(name) && meaningOf(name).kind == 0 {
				in.Kinds |= Test
			}
		}
		in.Selection.Suite = SeparateSuiteIn(args[i+1])
	}
	if at := slices.Index(args, "--"); at >= 0 {
		in.passOn(args[at+1:])
	}
}
