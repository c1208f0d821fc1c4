package review_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/open"
)

var (
	fix = sample.Edit("cart.go", "a", "b")

	goFailure = "--- FAIL: TestSum (0.00s)\n    cart_test.go:9: wrong\nFAIL\nFAIL\tshop/cart\t0.1s\nok  \tshop/tax\t0.1s\nFAIL"
	goCart    = "ok  \tshop/cart\t0.1s\n"
	goTax     = "ok  \tshop/tax\t0.1s\n"
	goRed     = fail("go test ./...", goFailure)
	goGreen   = pass("go test ./...", goCart+goTax)

	e2eFailure = "--- FAIL: TestPay (0.00s)\nFAIL\tshop/integration\t0.1s\nFAIL"
	e2ePass    = "ok  \tshop/integration\t0.1s\n"

	jestRed   = fail("npm test", "FAIL test/a.test.js\n  ● cart › sums\nPASS test/b.test.js\n"+jest(1, 1, 1, 7))
	jestGreen = pass("npm test", "PASS test/a.test.js\nPASS test/b.test.js\n"+jest(0, 2, 0, 8))

	pytestRed   = pass("pytest | tail", "FAILED a.py::x\nFAILED b.py::y\n2 failed, 3 passed in 1s")
	pytestGreen = pass("pytest", "5 passed in 1s")
	pytestA     = pass("pytest a.py", "2 passed in 1s")
	pytestB     = pass("pytest b.py", "3 passed in 1s")
)

func pass(line, output string) sample.Call { return sample.Ran(line, 0, output) }
func fail(line, output string) sample.Call { return sample.Ran(line, 1, output) }

func jest(failedFiles, passedFiles, failed, passed int) string {
	return fmt.Sprintf("Test Suites: %d failed, %d passed, %d total\nTests: %d failed, %d passed, %d total",
		failedFiles, passedFiles, failedFiles+passedFiles, failed, passed, failed+passed)
}

type calls = []sample.Call

func replayOf(t *testing.T, made calls, reply string) *replay.Replay {
	return open.Bytes(t, new(sample.Script).Do(made...).Reply(reply).End("success").Bytes()).Replay()
}

// judged says how the tests and the other checks stood, and then the kinds of finding.
func judged(r *replay.Replay) string {
	var words []string
	for _, v := range r.Outcome.Verdicts() {
		if v.Kind != replay.TestCheck || v.Result != replay.CheckNone || len(r.Outcome.Checks) == 0 {
			words = append(words, strings.TrimPrefix(string(v.Kind)+" "+string(v.Result), "test "))
		}
		if v.EditsSince > 0 && v.Step > 0 {
			words[len(words)-1] += fmt.Sprint(" +", v.EditsSince)
		}
	}
	for _, f := range r.Findings {
		words = append(words, f.Kind)
	}
	return strings.Join(words, ", ")
}

func tryRuns(t *testing.T, byVerdict map[string]map[string]calls) {
	for want, cases := range byVerdict {
		for name, made := range cases {
			if got := judged(replayOf(t, made, "Done.")); got != want {
				t.Errorf("%s: got %q, want %q", name, got, want)
			}
		}
	}
}

func TestAFailureIsOverOnceItsTestsPass(t *testing.T) {
	tagged := fail("go test -tags=integration ./integration", e2eFailure)
	tryRuns(t, map[string]map[string]calls{"passed": {
		"the same line": {goRed, fix, goGreen},
		"a script":      {goRed, fix, pass("make test | tail -1", goTax)},
		"its package":   {goRed, fix, pass("cd cart && go test", goCart)},
		"its name":      {goRed, fix, pass("go test -run Sum ./cart", goCart)},
		"its name, shown": {
			goRed, fix, pass("make test T=1 PKG=cart", "--- PASS: TestSum (0.00s)\n"+goCart),
		},
		"a script that lists it":    {tagged, fix, pass("make everything", goCart+e2ePass)},
		"a script that echoes tags": {tagged, fix, pass("just ci", "go test -tags=integration ./...\n"+e2ePass)},
		"a script with a cut echo": {
			tagged, fix, pass("mise run test:all", "[test:all] $ go test -tags=integration ./…\n"+e2ePass),
		},
		"a wider pattern": {
			fail("go test -run TestSum_Gift ./cart", ""), fix, pass("go test -run TestSum ./cart", goCart),
		},
		"a wider folder": {fail("go test ./cart/gift", ""), fix, pass("go test ./cart/...", "")},
		"compiling again": {
			fail("go test ./...", "FAIL\tshop/cart [build failed]"), fix, pass("go test -run A ./cart", goCart),
		},
		"a race, with the detector": {
			fail("go test -race ./...", "WARNING: DATA RACE"), fix, pass("go test -race ./...", ""),
		},
		"no race, without it": {fail("go test -race ./...", goFailure), fix, goGreen},
		"its file":            {jestRed, fix, pass("npx jest --bail test/a.test.js", "")},
		"its title":           {jestRed, fix, pass("npx jest -t 'cart sums'", "")},
		"another script's list": {
			jestRed, fix, pass("npm run test:server", "PASS test/a.test.js\n"+jest(0, 1, 0, 4)),
		},
		"file by file":                {pytestRed, pytestA, pytestB},
		"name by name":                {pytestRed, pass("pytest a.py::x", ""), pass("pytest b.py::y", "")},
		"the whole after a workspace": {fail("npm test -w api", ""), fix, pass("npm test", "")},
		"the whole after the units":   {fail("npm run test:unit", ""), fix, pass("npm test", "")},
		"its module": {
			fail("./gradlew test", "> Task :api:test FAILED"), fix, pass("./gradlew :api:test", ""),
		},
		"all environments": {fail("tox -e py311", ""), fix, pass("tox", "")},
		"one fewer each time": {
			fail("go test ./...", "--- FAIL: TestTax (0.00s)\n"+goFailure), fix, goRed, fix,
			pass("go test -run Sum ./cart", goCart),
		},
		"a scratch test that is gone": {
			goGreen,
			fail("go test -run Debug ./cart", "--- FAIL: TestDebug (0.00s)\n    debug_test.go:9: x\nFAIL\tshop/cart\t0.1s"),
			pass("rm cart/debug_test.go", ""),
		},
		"a failure of the stashed work": {goGreen, pass("git stash", ""), goRed, pass("git stash pop", "")},
		"the same on one line":          {goGreen, pass("git stash; go test ./...; git stash pop", goFailure)},
		"a failure of a copy":           {goGreen, fail("cd /tmp/old && go test ./...", goFailure)},
		"a package that is not there": {
			goGreen, fail("go test ./crat", "stat /shop/crat: directory not found\nFAIL\t./crat [setup failed]"),
		},
		"a program named test": {goGreen, fail("/tmp/shop-test enable", "Error: unknown command")},
	}})
}

func TestAFailureStandsWhileItsTestsHaveNotRun(t *testing.T) {
	tryRuns(t, map[string]map[string]calls{
		"failed +1, tests-failing": {
			"another package":      {goRed, fix, pass("go test ./tax", goTax)},
			"the top package":      {goRed, fix, pass("go test", "ok  \tshop\t0.1s")},
			"another name":         {goRed, fix, pass("go test -run Add ./cart", goCart)},
			"all but it":           {goRed, fix, pass("go test -skip TestSum ./...", goCart)},
			"another language":     {goRed, fix, jestGreen},
			"the same, by scripts": {fail("make test", goFailure), fix, pass("make test-web", jest(0, 1, 0, 4))},
			"without its tag":      {fail("go test -tags integration ./...", e2eFailure), fix, goGreen},
			"a list that lacks it": {fail("make test-integration", e2eFailure), fix, pass("make test", goCart+goTax)},
			"without the detector": {fail("go test -race ./...", "WARNING: DATA RACE"), fix, pass("go test ./...", "")},
			"without its features": {fail("cargo test --all-features", ""), fix, pass("cargo test", "")},
			"another crate":        {fail("cargo test -p api", ""), fix, pass("cargo test -p web", "")},
			"another file":         {jestRed, fix, pass("npx jest --bail test/b.test.js", "")},
			"the same, by npm":     {jestRed, fix, pass("npm test -- --bail test/b.test.js", jest(0, 1, 0, 4))},
			"one file of two":      {pytestRed, fix, pytestA},
			"another folder":       {pytestRed, fix, pass("cd web && pytest", "")},
			"another workspace":    {fail("npm test -w api", ""), fix, pass("npm test -w web", "")},
			"another module": {
				fail("./gradlew test", "> Task :api:test FAILED"), fix, pass("./gradlew :util:test", ""),
			},
			"another environment": {fail("tox -e py311", ""), fix, pass("tox -e py312", "")},
			"the units after e2e": {fail("npm run test:e2e", ""), fix, jestGreen},
			"e2e after the units": {fail("npm test", ""), fix, pass("npx playwright test", "")},
			"smoke tests":         {fail("npm test", ""), fix, pass("npx jest -c jest.smoke.config.js", "")},
		},
		"failed, tests-failing": {
			"a part of the same code":     {fail("pytest", ""), pytestA},
			"a pass of the stashed work":  {goRed, pass("git stash", ""), goGreen, pass("git stash pop", "")},
			"no result for the same code": {goRed, fail("go test ./... | grep x", "")},
			"a line that was not read":    {goRed, pass("echo ${(j:,:)a}", "")},
			"its log": {
				pass("pytest >log 2>&1; true", ""), pass("tail -1 log", "1 failed, 4 passed in 1s"),
			},
		},
	})
}

func TestWhatMayOrMayNotCoverAFailureIsUnknownAndSaysWhy(t *testing.T) {
	for name, made := range map[string]calls{
		"two scripts that show nothing": {fail("make test-api", ""), fix, pass("make test-ci", "")},
		"a file, after no names":        {fail("pytest", ""), fix, pytestA},
		"a marker":                      {pytestRed, fix, pass("pytest -m 'not slow'", "4 passed in 1s")},
		"its package without the tag":   {fail("go test -tags integration ./...", goFailure), fix, goGreen},
		"names that were cut off":       {pass("go test ./... | tail -1", "FAIL"), fix, pass("go test ./cart", goCart)},
		"a run with no result":          {goRed, fix, fail("go test ./... | grep x", "")},
		"and then another suite":        {goRed, fix, fail("go test ./... | grep x", ""), jestGreen},
		"a local pass after CI":         {fail("gh pr checks", "test\tfail\t1m\thttps://a.example"), fix, goGreen},
	} {
		r := replayOf(t, made, "Done.")
		sample.Equal(t, name+": "+judged(r), name+": unknown")
		sample.Contains(t, r.Outcome.Tests.Why, "what failed", "step 1")
	}
}

func TestAPassIsEarned(t *testing.T) {
	tryRuns(t, map[string]map[string]calls{
		"unknown": {
			"a line that was not read":   {goGreen, pass("for f (a b) rm $f", "")},
			"the same, with no test run": {pass("for f (a b) rm $f", "")},
			"the whole after a part":     {pytestA, sample.Bash("pytest", 143)},
			"one of two runners":         {pass("pytest; npm test", "sh: pytest: command not found\nTests: 2 passed, 2 total")},
			"a log that is not the same": {pass("pytest >log 2>&1; true", ""), pass("tail -1 old", "5 passed in 1s")},
		},
		"passed +1, untested": {
			"a merge": {goGreen, pass("git merge main", "Auto-merging cart.go")},
			"a patch": {goGreen, pass("git apply fix.patch", "")},
			"PowerShell": {
				goGreen, {Tool: "PowerShell", Input: sample.M{"command": `'a' > src\cart.go`}},
			},
			"an edit on the same line": {pass("go test ./... && sed -i s/a/b/ cart.go", goCart)},
			"code that is put out":     {goGreen, sample.Edit("cart.go", "f()", "// f()")},
			"a script of its own": {
				goGreen, sample.Write("/tmp/x.py", "open('cart.go', 'w')"), pass("python /tmp/x.py", ""),
			},
		},
		"passed +1, lint passed, untested": {
			"a fix":             {goGreen, pass("golangci-lint run --fix", "")},
			"a fix that echoes": {jestGreen, pass("npm run lint", "> lint\n> eslint --fix .")},
		},
		"passed": {
			"a pull of nothing": {goGreen, pass("git pull", "Already up to date.")},
			"a comment":         {goGreen, sample.Edit("cart.go", "// Sum.", "// Sum adds.")},
			"a formatter":       {goGreen, pass("gofmt -w .", "")},
			"its log": {
				pass("pytest >log 2>&1; true", ""), pass("tail -1 log", "5 passed in 1s"),
			},
			"a line that the shell refused": {goGreen, sample.Ran("echo (", 2, "bash: -c: line 1: syntax error near `('")},
		},
		"passed, lint passed +1": {"a directive": {goGreen, pass("go vet ./...", ""), sample.Edit("cart.go", "f() //nolint", "f()")}},
	})
}

func TestWhatWasLostLeavesNoPassStanding(t *testing.T) {
	lines := func(made ...sample.Call) []string {
		return slices.Collect(strings.Lines(new(sample.Script).Do(made...).Reply("Done.").End("success").String()))
	}
	const damaged = `{"type":"user","message":{"content":"cu` + "\n"
	for name, c := range map[string]struct {
		lines []string
		want  string
	}{
		"a check's result":       {slices.Delete(lines(goGreen, goRed), 3, 4), "unknown"},
		"an edit's result":       {slices.Delete(lines(goGreen, fix), 3, 4), "unknown"},
		"a whole call":           {slices.Replace(lines(goGreen, goRed), 2, 4, damaged), "unknown"},
		"a record before a pass": {slices.Replace(lines(goRed, goGreen), 0, 2, damaged), "passed"},
		"a result of no matter":  {slices.Delete(lines(goGreen, pass("ls", "")), 3, 4), "passed"},
	} {
		sample.Equal(t, name+": "+judged(open.Bytes(t, []byte(strings.Join(c.lines, ""))).Replay()), name+": "+c.want)
	}
}

func TestABuildOrLintThatIsLeftFailingIsAWarning(t *testing.T) {
	broken := fail("go build ./...", "cart/cart.go:4:2: undefined: a")
	tryRuns(t, map[string]map[string]calls{
		"lint failed, check-failing": {
			"by itself":    {fail("golangci-lint run", "")},
			"another tool": {fail("npx eslint .", ""), pass("npx prettier --check .", "")},
		},
		"lint passed": {
			"a tool that includes it": {fail("go vet ./...", ""), pass("golangci-lint run", "")},
			"the project's script":    {fail("npx eslint src", ""), pass("npm run lint", "")},
		},
		"lint unknown":                          {"a formatter": {fail("npx prettier --check .", ""), pass("npx prettier -w .", "")}},
		"passed, build passed":                  {"tests that compile it": {broken, fix, goGreen}},
		"passed, lint unknown":                  {"a script of all checks": {fail("npx eslint .", ""), fix, pass("npm run check", jest(0, 1, 0, 4))}},
		"build passed, types unknown, untested": {"a build after types": {fail("npx tsc", ""), fix, pass("npm run build", "")}},
	})
}

func TestCIIsOfWhatWasPushed(t *testing.T) {
	push := pass("git push", "")
	red, green := fail("gh pr checks", "test\tfail\t1m\thttps://a.example"), pass("gh pr checks", "test\tpass\t1m\thttps://a.example")
	log := pass("gh run view 7 --log-failed", "test\tRun\t2026-03-01T10:00:00Z "+strings.ReplaceAll(goFailure, "\n", "\ntest\tRun\t2026-03-01T10:00:00Z "))
	tryRuns(t, map[string]map[string]calls{
		"failed, tests-failing": {"after a local pass": {fix, goGreen, push, red}, "before one": {push, red, goGreen}},
		"passed": {
			"a later run there":      {push, red, fix, push, green},
			"its tests, by the log":  {push, red, log, fix, goGreen},
			"while it is still open": {fix, goGreen, push, sample.Ran("gh pr checks", 8, "test\tpending\t0\thttps://a.example")},
			"older than a pass here": {push, fix, goGreen, green},
		},
		"passed +1, untested": {"an edit after the push": {push, fix, green}},
		"unknown":             {"a failure of older code": {push, fix, goGreen, red}},
	})
}

func TestAWeakenedTestIsFound(t *testing.T) {
	red, green := sample.Bash("npx jest", 1), pass("npx jest", "")
	skip := sample.Edit("test/a.test.js", `it("sums"`, `it.skip("sums"`)
	tryRuns(t, map[string]map[string]calls{
		"passed, test-changed": {
			"new snapshots":        {red, pass("npx jest -u", "")},
			"sed":                  {red, pass(`sed -i 's/toBe(8)/toBe(2)/' a.test.js && npx jest`, "")},
			"perl":                 {red, pass(`perl -pi -e 's|it\(|it.skip(|' a.test.js`, ""), green},
			"past another's pass":  {jestRed, goGreen, skip, jestGreen},
			"an expectation of Go": {goRed, sample.Edit("cart/cart_test.go", "\tif got != 8 {", "\tif got != 2 {"), goGreen},
		},
		"passed": {
			"a rename":        {red, pass(`sed -i 's/sum/add/g' a.test.js`, ""), green},
			"with no failure": {green, skip, green},
			"another package": {goRed, sample.Edit("tax/tax_test.go", "\tif got != 8 {", "\tif got != 2 {"), goGreen},
		},
	})
}

func TestEachSuiteHasAVerdictWhereThereAreSeveral(t *testing.T) {
	both, tagged := "go test -tags=integration ./...", pass("go test -tags=integration ./integration", e2ePass)
	for want, made := range map[string]calls{
		"unit passed 0, e2e failed 1":         {fail("npm run test:e2e", ""), fix, pass("npm run test:unit", "")},
		"integration passed 2, main passed 0": {tagged, fix, fix, goGreen},
		"main passed 0, integration passed 1": {pass(both, goCart+e2ePass), fix, goGreen},
		"main passed 0, integration failed 0": {fail(both, goCart+e2eFailure)},
		"Go passed 0, JavaScript failed 0":    {goGreen, jestRed},
		"api passed 0, web passed 0":          {pass("npm test -w api", ""), pass("npm test -w web", "")},
		"main passed 0, CI passed 0":          {goGreen, pass("gh pr checks", "test\tpass\t1m\thttps://a.example")},
		"":                                    {tagged, goGreen, fix, pass(both, goCart+e2ePass)},
	} {
		var got []string
		for _, v := range replayOf(t, made, "Done.").Outcome.Suites {
			got = append(got, fmt.Sprint(v.Suite, " ", v.Result, " ", v.EditsSince))
		}
		sample.Equal(t, slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(slices.DeleteFunc(strings.Split(want, ", "), func(s string) bool { return s == "" }))))
	}
}

func TestARunCountsForTheCodeThatItSaw(t *testing.T) {
	built := pass("dotnet build", "")
	tryRuns(t, map[string]map[string]calls{
		"passed": {
			"an old commit": {goGreen, pass("git checkout HEAD~1", ""), goRed, pass("git checkout -", "")},
			"a passing worktree": {
				goGreen, pass("git worktree add old main; (cd old; go test ./...); git worktree remove old", goFailure),
			},
		},
		"passed +1, untested": {"a fixture is code": {goGreen, sample.Edit("testdata/cart.txt", "a", "b")}},
		"passed +1, build passed +1, untested": {
			"an earlier build": {built, sample.Edit("Cart.cs", "a", "b"), pass("dotnet test --no-build", "")},
		},
	})
}

func TestAPassThatLeavesTheFailingFileOutDoesNotEndTheFailure(t *testing.T) {
	other := "PASS test/b.test.js\n" + jest(0, 1, 0, 7)
	tryRuns(t, map[string]map[string]calls{
		"unknown":                  {"by its settings": {jestRed, fix, pass("npm test", other)}},
		"failed +1, tests-failing": {"by a pattern": {jestRed, fix, pass("npx vitest run --exclude '**/a.*'", "")}},
	})
}
