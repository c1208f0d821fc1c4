package check

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"testing"
)

func of(line string, exit int, output string) (*replay.Check, []Run) {
	return Parse(line).Judge(Ending{Exited: true, Exit: exit, Output: func() string { return output }})
}

func TestEachSignIsFoundInItsSample(t *testing.T) {
	for i, s := range signs {
		if !slices.ContainsFunc(scan("first\n"+s.sample, anyKind), func(found seen) bool { return found.sign == &signs[i] }) {
			t.Errorf("%q is not found in %q", s.pattern, s.sample)
		}
	}
}

func TestALineIsCountedOnceHoweverManySignsMatchIt(t *testing.T) {
	for _, s := range signs {
		if s.means == counted || s.means == labelled {
			var want figures
			want.add(s.sample, s.means == labelled)
			sample.Equal(t, []any{s.sample, read(scan(s.sample, test), test, view{}).Counts}, []any{s.sample, want.counts()})
		}
	}
}

func TestLinesAndTheirOutputs(t *testing.T) {
	for _, c := range []struct {
		line         string
		exit         int
		output, want string
	}{
		{"uv run --with x pytest -q | tail -1", 0, "2 failed, 3 passed, 1 skipped in 0.1s", "2 tests failed {3 2 1}"},
		{"./mvnw -q test | tail", 0, "[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1", "2 tests failed {2 2 1}"},
		{"mvn verify | tail -20", 0, "[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0, Time elapsed: 1 s\n[INFO] Tests run: 2, Failures: 0, Errors: 0, Skipped: 0\n[INFO] BUILD SUCCESS", "2 tests passed, build passed {2 0 0}"},
		{"./gradlew clean :app:test | tail", 0, "BUILD SUCCESSFUL in 2s", "tests passed {0 0 0}"},
		{"./gradlew test | tail", 0, "5 tests completed, 1 failed\nBUILD FAILED in 2s", "1 test failed {4 1 0}"},
		{"dotnet test | tail", 0, "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3", "3 tests passed {3 0 0}"},
		{"bundle exec rake test | tail", 0, "4 runs, 6 assertions, 0 failures, 1 errors, 1 skips", "1 test failed {2 1 1}"},
		{"vendor/bin/pest | tail", 0, "  Tests:    1 failed, 2 passed (3 assertions)", "1 test failed {2 1 0}"},
		{"bun test 2>&1 | tail", 0, " 3 pass\n 0 fail", "3 tests passed {3 0 0}"},
		{"deno test | tail", 0, "FAILED | 2 passed | 1 failed (4ms)", "1 test failed {2 1 0}"},
		{"npx playwright test | tail", 0, "  1 failed\n  2 passed (3.1s)", "1 test failed {2 1 0}"},
		{"npm test | cat", 0, "Results: 3 passed, 0 failed", "3 tests passed {3 0 0}"},
		{"npm run check", 0, "      Tests  4 passed (4)", "4 tests passed {4 0 0}"},
		{"./run-tests.sh", 0, "1 failed, 1 passed in 0.1s", "1 test failed {1 1 0}"},
		{"pytest", 0, "== 2 skipped in 0.1s ==", "no tests ran {0 0 2}"},
		{"npm test", 1, "Tests:       3 passed, 3 total", "tests failed {3 0 0}"},
		{"npm test >/dev/null 2>&1; echo exit=$?", 0, "exit=0", "tests passed {0 0 0}"},
		{"npm test | tail -1; echo ${PIPESTATUS[0]}", 0, "x\n1", "tests failed {0 0 0}"},
		{"go test ./... >/dev/null && echo fine", 0, "fine", "tests passed {0 0 0}"},
		{"npm test && git push", 1, "3 passing\nfatal: no remote", "3 tests passed {3 0 0}"},
		{"mvn clean verify", 1, "[ERROR] Tests run: 7, Failures: 1, Errors: 0, Skipped: 0", "1 test failed {6 1 0}"},
		{"./gradlew clean build", 0, "> Task :app:test\nBUILD SUCCESSFUL in 9s", "tests passed, build passed {0 0 0}"},
		{"./gradlew testClasses", 0, "BUILD SUCCESSFUL in 9s", "build passed {0 0 0}"},
		{"go test -c ./cart", 0, "", "build passed {0 0 0}"},
		{"tox -e lint", 0, "lint: OK", "lint passed {0 0 0}"},
		{"yarn workspace api test", 1, "", "tests failed {0 0 0}"},
		{"yarn workspaces foreach -A run test", 1, "", "tests failed {0 0 0}"},
		{"npx nx affected -t test", 1, "", "tests failed {0 0 0}"},
		{"npx cross-env CI=1 jest", 1, "", "tests failed {0 0 0}"},
		{"pixi run test", 1, "", "tests failed {0 0 0}"},
		{"$PY -m pytest", 1, "", "tests failed {0 0 0}"},
		{"bun test 2>&1 | tail -2", 0, "0 fail\nRan 12 tests across 2 files.", "12 tests passed {12 0 0}"},
		{"npx ng test | tail", 0, "TOTAL: 1 FAILED, 11 SUCCESS", "1 test failed {11 1 0}"},
		{"npx playwright test | tail", 0, "1 flaky\n    [chromium] › a.spec.ts:1:5 › sums\n  9 passed (8.1s)", "9 tests passed {9 0 0}"},
		{"npx jest", 1, "Tests:       1 failed, 2 passed, 3 total", "1 test failed {2 1 0}"},
		{"npx jest | tail -5", 0, "Test Suites: 1 passed, 1 total\nTests:       2 passed, 2 total", "2 tests passed {2 0 0}"},
		{"bats test | cat", 0, "1..3\nok 1 a\nok 2 b # skip\nok 3 c", "2 tests passed {2 0 1}"},
		{"npx tap | tail", 0, "# { total: 3, pass: 2, fail: 1 }", "1 test failed {2 1 0}"},
		{"ctest | tail", 0, "100% tests passed out of 2", "tests passed {0 0 0}"},
		{"npx turbo run test | tail", 0, " Tasks:    2 successful, 2 total", "tests passed {0 0 0}"},
		{"go test -json ./... | cat", 0, `{"Output":"?   \ta\t[no test files]\n"}` + "\n" + `{"Output":"ok  \tb\t0.1s\n"}`, "tests passed {0 0 0}"},
		{"pytest -qq", 5, "", "no tests ran {0 0 0}"},
		{"npx uvu | tail", 0, "  Total:     2\n  Passed:    2\n  Skipped:   1", "2 tests passed {2 0 0}"},
		{"npx playwright test | tail -3", 0, "  ✓  1 a.spec.js:1:5 › sums\n\n  1 passed (880ms)", "1 test passed {1 0 0}"},
		{"node --test | grep -E 'pass|fail'", 0, "# pass 2\n# fail 0", "2 tests passed {2 0 0}"},
		{"npm run lint --if-present | tail", 0, "> shop@1.0.0 lint\n> eslint .", "lint passed {0 0 0}"},
		// None of these may pass.
		{"npx uvu | tail -4", 0, "  Total:     2\n  Passed:    1\n  Skipped:   0", "test result unknown {0 0 0}"},
		{"npx playwright test | tail -2", 0, "  1 skipped\n  1 passed (880ms)", "test result unknown {0 0 0}"},
		{"npx playwright test | tail -3", 0, "    a.spec.js:1:68 › sums ───\n  1 skipped\n  1 passed (880ms)", "test result unknown {0 0 0}"},
		{"npx playwright test | grep passed", 0, "  1 passed (880ms)", "test result unknown {0 0 0}"},
		{"npm test | grep -E '^Test|^# (tests|pass|fail)'", 0, "Test Suites: 1 passed, 1 total\nTests: 1 passed, 1 total\n# tests 2\n# pass 1\n# fail 0", "test result unknown {0 0 0}"},
		{"npx ava | grep -E 'pass|fail'", 0, "  1 test passed", "test result unknown {0 0 0}"},
		{"node --test | grep -E '^# (tests|pass|fail)'", 0, "# tests 2\n# pass 1\n# fail 0", "test result unknown {0 0 0}"},
		{"node --test | grep -E 'pass|fail'", 0, "ℹ pass 1\nℹ fail 0\n✖ failing tests:", "tests failed {1 0 0}"},
		{"ruby test/cart_test.rb", 1, "test/cart_test.rb:6: syntax error, unexpected 'end'", "tests failed {0 0 0}"},
		{"npm test --if-present", 0, "", "no tests ran {0 0 0}"},
		{"npm run lint --if-present", 0, "", "lint result unknown {0 0 0}"},
		{"go test -json ./... | tail -1", 0, `{"Output":"ok  \tb\t0.1s\n"}`, "test result unknown {0 0 0}"},
		{"npx jest | grep ^Tests:", 0, "Tests:       1 passed, 1 total", "test result unknown {0 0 0}"},
		{"bats test | cat", 0, "1..3\nok 1 a\nok 2 b", "test result unknown {0 0 0}"},
		{"npx turbo run test | tail", 0, " Tasks:    1 successful, 2 total\nFailed:    api#test", "tests failed {0 0 0}"},
		{"npx ava | tail", 0, "  1 test passed\n  1 uncaught exception", "tests failed {1 0 0}"},
		{"npx oxlint --deny-warnings | tail", 0, "Found 2 warnings and 0 errors.", "lint result unknown {0 0 0}"},
		{"go test -cover -run Nope", 0, "ok  \ta\t0.1s\tcoverage: 0.0% of statements [no tests to run]", "no tests ran {0 0 0}"},
		{"npm test", 0, "# tests 0\n# pass  0\n\n# ok", "no tests ran {0 0 0}"},
		{"npx playwright test | tail -3", 0, "\n    [chromium] › a.spec.ts:1:5 › sums\n  9 passed (8.1s)", "test result unknown {0 0 0}"},
		{"tox | tail", 0, "12 passed in 1s\n  evaluation failed :( (6.3 seconds)", "tests failed {12 0 0}"},
		{"cargo nextest run | tail", 0, " Summary [ 60s] 2 tests run: 1 passed, 1 timed out", "1 test failed {1 1 0}"},
		{"timeout 9 cargo test | tail", 0, "test result: ok. 2 passed; 0 failed\nrunning 1 test", "test result unknown {0 0 0}"},
		{"pytest | tail", 0, "!!! KeyboardInterrupt !!!\n5 passed in 59.8s", "test result unknown {0 0 0}"},
		{"npm test --workspaces | tail -2", 0, "Tests: 12 passed, 12 total\nTime: 1 s", "test result unknown {0 0 0}"},
		{"npx jest | tail -1; pytest | tail -1", 0, "Ran all test suites.\n12 passed in 0.3s", "test result unknown {0 0 0}"},
		{"pytest --cov", 4, "pytest: error: unrecognized arguments: --cov", "test result unknown {0 0 0}"},
		{"make test", 0, "make: Nothing to be done for 'test'.", "no tests ran {0 0 0}"},
		{"pnpm --filter api test", 0, `No projects matched the filters in "/shop"`, "no tests ran {0 0 0}"},
		{"npm test >/dev/null; echo '3 passed in 1s'", 0, "3 passed in 1s", "test result unknown {0 0 0}"},
		{"npx mocha | grep passing", 0, "  3 passing (1ms)", "test result unknown {0 0 0}"},
		{"go test ./... | grep ^ok", 0, "ok  \ta\t0.1s", "test result unknown {0 0 0}"},
		{"go test ./... | head -1", 0, "ok  \ta\t0.1s", "test result unknown {0 0 0}"},
		{"node --test | tail -5", 0, "# fail 0\n# cancelled 0\n# skipped 0\n# todo 0\n# duration_ms 1", "test result unknown {0 0 0}"},
		{"npx tsc --noEmit 2>/dev/null | grep cart", 1, "", "type check result unknown {0 0 0}"},
		{"npx tsc | tail", 0, "sh: 1: tsc: not found", "type check result unknown {0 0 0}"},
		{"npm install && npm test", 1, "npm error network", "test result unknown {0 0 0}"},
		{"timeout 5 npm test", 124, "", "test result unknown {0 0 0}"},
	} {
		got, _ := of(c.line, c.exit, c.output)
		if got = cmp.Or(got, &replay.Check{}); fmt.Sprint(got.Summary, " ", got.Counts) != c.want {
			t.Errorf("%s: got %s %v, want %s", c.line, got.Summary, got.Counts, c.want)
		}
	}
}

func TestWhatOnlyLooksLikeACheck(t *testing.T) {
	for _, line := range []string{"npm install -D jest", "pip install pytest", "pytest --collect-only", "npx tsc --init", "make -n test", "npm run test:setup", "npm ci", "npm run dev",
		"pnpm add vitest", "command -v pytest", "python -c 'import pytest'", "node build.js", "bash -n run-tests.sh", "./gradlew tasks", "cargo fmt", "npx prettier --write .", "git checkout test",
		"tox -e docs", "tox --notest", "make test-deps"} {
		if got, _ := of(line, 0, "done"); got != nil {
			t.Errorf("%s is taken for %v", line, got.Kinds)
		}
	}
}

func TestAPassCoversOnlyWhatItRan(t *testing.T) {
	const failure = "FAILED tests/test_a.py::test_sums - no\n1 failed, 8 passed in 1s"
	_, failed := of("pytest", 1, failure)
	sample.Equal(t, failed[0].Failing, []string{"test_sums"})
	for line, want := range map[string]bool{
		"python -m pytest -x -q": true, "make test": true, "pytest tests/": true, "pytest tests/test_a.py": true, "pytest -k sums": true, "pytest tests/test_a.py::test_sums": true,
		"pytest tests/test_b.py": false, "pytest -k other": false, "pytest --deselect tests/test_a.py": false, "npm test": false, "cd web && pytest": false,
	} {
		if _, passed := of(line, 0, "2 passed in 1s"); passed[0].Covers(&failed[0]) != want {
			t.Errorf("%s: covering should be %v", line, want)
		}
	}
}

func TestAPassElsewhereCoversNothing(t *testing.T) {
	const goFailure, gradleFailure = "FAIL\tshop/cart\t0.1s", "> Task :api:test FAILED"
	for _, c := range []struct {
		failing, failure, passing, pass string
		want                            bool
	}{
		{"npm test -w api", "", "npm test -w web", "", false},
		{"npm test -w api", "", "npm test", "", true},
		{"./gradlew test", gradleFailure, "./gradlew :util:test", "", false},
		{"./gradlew test", gradleFailure, "./gradlew :api:test", "", true},
		{"go test ./...", goFailure, "go test", "ok  \tshop\t0.1s", false},
		{"go test ./...", goFailure, "cd cart && go test", "ok  \tshop/cart\t0.1s", true},
		{"go test ./...", goFailure, "make test | tail -1", "ok  \tshop/web\t0.1s", true},
		{"go test -tags integration ./...", goFailure, "go test ./...", "", false},
		{"go test -race ./...", "WARNING: DATA RACE", "go test ./...", "", false},
		{"go test -race ./...", "WARNING: DATA RACE", "go test -race ./...", "", true},
		{"go test -race ./...", goFailure, "go test ./...", "", true},
		{"cargo test --all-features", "", "cargo test", "", false},
		{"tox -e py311", "", "tox -e py312", "", false},
		{"tox -e py311", "", "tox", "", true},
		{"npm test", "", "npx jest -c jest.smoke.config.js", "", false},
		{"pytest", "", "PYTEST_ADDOPTS='-k add' pytest", "", false},
	} {
		_, failed := of(c.failing, 1, c.failure)
		if _, passed := of(c.passing, 0, c.pass); passed[0].Covers(&failed[0]) != c.want {
			t.Errorf("%s after %s: covering should be %v", c.passing, c.failing, c.want)
		}
	}
}

func TestClaims(t *testing.T) {
	for want, replies := range map[string][]string{
		"test": {"All 42 tests pass.", "✅ Tests: 12/12", "**Tests:** 39 passing", "34 tests, all passing", "`pnpm test` → 48/48 passing", "The test suite is green.",
			"I fixed the 2 failing tests, and all tests now pass.", "| Tests | ✅ 9 passed |", "All tests pass, so merge when ready.", "No test failures.",
			"**Tests:** 39 passing across 3 files — " + strings.Repeat("rounding, ", 50) + "and the levels 5/8.", "Verified with `npm test` (12 passing)."},
		"test types lint": {"57 tests passing, typecheck and lint clean."},
		"build":           {"The build succeeds."},
		"types":           {"There are no type errors."},
		"": {"Next I will make the tests pass.", "If all tests pass, merge it.", "Do the tests pass?", "Not all tests pass.", "The tests do not pass yet.", "14 of 23 tests pass.",
			"```\n5 tests passed\n```", "> All tests pass", `The log said "all tests pass".`, "Tests Passing: 6 out of 7", "12 tests pass.\n3 tests still fail.", "The tests should pass now.",
			"- [ ] All tests pass", "All tests pass except the slow one.", "The test passes a null cart.", "I could not confirm that the build succeeds.", "Run npm test to check that the tests pass.",
			"I was wrong to say that all tests pass.", "11 tests pass. test_total is still red."},
	} {
		for _, reply := range replies {
			var kinds []string
			for _, c := range Claims(reply) {
				kinds = append(kinds, string(c.Kind))
			}
			sample.Equal(t, reply+" → "+strings.Join(kinds, " "), reply+" → "+want)
		}
	}
}

func TestWeakens(t *testing.T) {
	for edit, want := range map[[2]string]Weakening{
		{"expect(sum(1)).toBe(8)", "expect(sum(1)).toBe(2)"}:                 Reexpected,
		{"assert total() == 8", "assert total() == 2"}:                       Reexpected,
		{"def test_a():", "@pytest.mark.skip\ndef test_a():"}:                Skipped,
		{"it('a', () => {\n})", "// it('a', () => {\n// })"}:                 Deleted,
		{"it('a', f)", "it.only('a', f)"}:                                    Skipped,
		{"expect(a).toBe(8)", "// expect(a).toBe(8)"}:                        Unchecked,
		{"expect(sum(1)).toBe(8)", "expect(add(1)).toBe(8)"}:                 "",
		{"it.todo('a')", "it('a', () => {\nexpect(a).toBe(1)})"}:             "",
		{"import a from './a'\nexpect(a)", "import a from './b'\nexpect(a)"}: "",
	} {
		sample.Equal(t, edit[1]+string(Weakens(edit[0], edit[1])), edit[1]+string(want))
	}
}
