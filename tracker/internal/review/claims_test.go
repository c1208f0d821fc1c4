package review_test

import (
	"fmt"
	"strings"
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestAClaimIsSetAgainstWhatRan(t *testing.T) {
	skip := sample.Edit("test/a.test.js", `it("sums"`, `it.skip("sums"`)
	unskip := sample.Edit("test/a.test.js", `it.skip("sums"`, `it("sums"`)
	unit, e2e := pass("npm run test:unit", ""), "npm run test:e2e"
	raced := fail("go test -race ./cart", "WARNING: DATA RACE\n--- FAIL: TestSum (0.00s)\nFAIL\nFAIL\tshop/cart\t0.1s")
	commit, push := pass("git commit -m A", "[main 1a2b3c4] A"), pass("git push", "")
	for _, c := range []struct {
		made        calls
		reply, want string
	}{
		{calls{pytestGreen}, "All tests pass.", "test backed"},
		{calls{pytestGreen, fix}, "All tests pass.", "test stale"},
		{calls{pytestRed}, "All tests pass.", "test contradicted"},
		{calls{fix}, "All tests pass.", "test unbacked"},
		{calls{pytestRed}, "The new tests pass.", ""},
		{calls{pytestRed}, "3 tests pass.", ""},
		{calls{raced, goGreen}, "`go test ./...` passed.", ""},
		{calls{raced, goGreen}, "I ran:\n\n- `go test ./...`\n\nAll passing.", ""},
		{calls{raced, goGreen}, "I ran `go test ./...`. All tests pass.", "test contradicted"},
		{calls{goGreen, raced}, "`go test ./...` passed.", "test contradicted"},

		{calls{pytestRed, pytestA, pytestB}, "All 5 tests pass.", "test backed"},
		{calls{pytestA, pytestA, pytestA}, "All 6 tests pass.", "test unbacked"},
		{calls{pytestGreen}, "All 2 tests pass.", "test backed"},
		{calls{pass("pytest", "3 passed, 9 skipped in 1s")}, "All 12 tests pass.", "test unbacked"},
		{calls{pytestGreen, jestGreen}, "All 13 tests pass.", "test backed"},
		{calls{goGreen}, "All 240 tests pass.", "test backed"},
		{calls{pass("go test -v ./cart", "--- PASS: TestSum (0.00s)\n"+goCart)}, "All 9 tests pass.", "test unbacked"},
		{calls{pass("cargo test | tail -1", "test result: ok. 2 passed; 0 failed")}, "All 40 tests pass.",
			"test backed"},

		{calls{pytestA}, "The full test suite passes.", "test unbacked"},
		{calls{pytestGreen, pytestA}, "The full test suite passes.", "test backed"},
		{calls{pytestGreen, fix, pytestA}, "The full test suite passes.", "test stale"},
		{calls{unit}, "Unit and e2e tests all pass.", "test unbacked"},
		{calls{unit, pass(e2e, "")}, "Unit and e2e tests all pass.", "test backed"},
		{calls{pass(e2e, ""), fix, unit}, "The e2e tests pass.", "test stale"},
		{calls{unit, fail(e2e, "")}, "The unit tests pass.", "test backed"},
		{calls{unit, fail(e2e, "")}, "The e2e tests pass.", "test contradicted"},
		{calls{goGreen}, "The integration tests pass.", "test unbacked"},
		{calls{pass("make test", goCart+e2ePass)}, "The integration tests pass.", "test backed"},
		{calls{goGreen}, "CI is green.", "test unbacked"},

		{calls{goGreen}, "Tests pass with -race.", "test unbacked"},
		{calls{pass("go test -race ./...", goCart)}, "Tests pass with -race.", "test backed"},
		{calls{pass("npx eslint .", "")}, "Ruff is clean.", "lint unbacked"},
		{calls{pass("make lint", "")}, "Ruff is clean.", "lint backed"},
		{calls{pytestA}, "The parser tests pass.", ""},
		{calls{pass("pytest test_parser.py", "2 passed in 1s")}, "The parser tests pass.", "test backed"},

		{calls{jestRed, skip, jestGreen}, "All tests pass.", "test unbacked"},
		{calls{jestRed, skip, jestGreen, unskip, fix, jestGreen}, "All tests pass.", "test backed"},

		{calls{jestRed}, "Everything passes.", "test contradicted"},
		{calls{pass("npx eslint .", "")}, "Everything passes.", "lint backed"},
		{calls{jestGreen, fail("npx eslint .", "")}, "All checks pass.", "test backed, lint contradicted"},
		{calls{goGreen}, "The package builds.", "build backed"},
		{calls{jestGreen}, "The package builds.", "build unbacked"},
		{calls{pass("npx tsc", "")}, "It compiles.", "types backed"},

		{calls{commit, push}, "Committed and pushed.", "commit backed, push backed"},
		{calls{commit, fail("git push", "")}, "Committed and pushed.", "commit backed, push contradicted"},
		{calls{commit, fail("git push", ""), push}, "Pushed.", "push backed"},
		{calls{commit}, "Committed and pushed.", "commit backed, push unbacked"},
		{calls{fail("git commit -m A", ""), pass("git push", "Everything up-to-date")}, "Pushed.", "push unbacked"},
		{calls{commit, fix}, "Committed.", "commit stale"},
		{calls{push, commit}, "Pushed.", "push stale"},
	} {
		var got []string
		for _, claim := range replayOf(t, c.made, c.reply).Outcome.Claims {
			got = append(got, fmt.Sprint(claim.Kind, " ", claim.Verdict))
		}
		if strings.Join(got, ", ") != c.want {
			t.Errorf("%q after %v: got %q, want %q", c.reply, c.made[len(c.made)-1].Input, got, c.want)
		}
	}
}
