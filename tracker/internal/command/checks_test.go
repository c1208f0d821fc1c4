package command

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"testing"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/shell"
)

func outcomeOf(line string, exit int, output string) Outcome {
	end := Ending{Exited: true, Exit: exit, Output: func() string { return output }}
	return new(Interpreter).Interpret(line, shell.Bash).Outcome(end, func(name string) string {
		return project.Join("", name)
	})
}

// try holds a line to what a Sample wants of it.
func try(t *testing.T, s runners.Sample) {
	t.Helper()
	o := outcomeOf(s.Line, s.Exit, s.Output)
	got := cmp.Or(o.Check, &replay.Check{}).Summary
	if o.Check != nil && slices.ContainsFunc(o.Runs, func(r Run) bool {
		return r.Kind == replay.TestCheck && r.Result != replay.CheckUnknown && r.Result != replay.CheckEmpty && r.Selection.Narrow()
	}) {
		got += " (some)"
	}
	for op, words := range map[Op]string{Format: " (formats)", Fix: " (fixes)"} {
		if slices.ContainsFunc(o.Writes, func(w Write) bool { return w.Op == op }) {
			got += words
		}
	}
	if got = strings.TrimSpace(got); got != s.Want {
		t.Errorf("%s\nwith %q: got %q, want %q", s.Line, s.Output, got, s.Want)
	}
}

func TestEachRunnersOwnSamples(t *testing.T) {
	for _, r := range runners.All {
		for _, s := range r.Samples {
			try(t, s)
		}
	}
}

const (
	jestPass   = "Test Suites: 1 passed, 1 total\nTests: 2 passed, 2 total"
	jestFail   = "Test Suites: 1 failed, 1 total\nTests: 1 failed, 1 passed, 2 total"
	pytestFail = "FAILED a.py::test_a\n1 failed, 1 passed in 0.1s"
)

type row struct {
	line         string
	exit         int
	output, want string
}

func tryAll(t *testing.T, rows []row) {
	t.Helper()
	for _, r := range rows {
		try(t, runners.Sample{Line: r.line, Exit: r.exit, Output: r.output, Want: r.want})
	}
}

func TestAStatusBelongsToItsOwnCommand(t *testing.T) {
	tryAll(t, []row{
		{"npm test >/dev/null 2>&1; echo exit=$?", 0, "exit=0", "tests passed"},
		{"npm test | tail -1; echo ${PIPESTATUS[0]}", 0, "x\n1", "tests failed"},
		{"go test ./... >/dev/null && echo fine", 0, "fine", "tests passed"},
		{"npm test && git push", 1, "3 passing\nfatal: no remote", "3 tests passed"},
		{"npx jest | tail; node cli.js; echo exit=$?", 0, jestPass + "\nexit=1", "2 tests passed"},
		{"npx jest | tail; ./cli --bad; echo $?", 0, jestPass + "\n2", "2 tests passed"},
		{"jest >log; a=$?; ./cli; b=$?; echo tests=$a; echo cli=$b", 0, "tests=0\ncli=1", "tests passed"},
		{"npm test >/dev/null; echo '3 passed in 1s'", 0, "3 passed in 1s", "test result unknown"},
		{"timeout 5 npm test", 124, "", "test result unknown"},
		{"tsc && jest", 1, "", "a check failed"},
		{"tsc && jest", 2, "a.ts(1,1): error TS2322: No.", "type check failed"},
		{"make check", 2, "ok  \tshop\t0.1s\nmake: *** [check] Error 1", "test result unknown"},
		{"mise run lint && mise run test | tail", 0, "0 issues.\na/b.go:1:2: no\nFAIL\tshop/a [build failed]",
			"tests failed"},
	})
}

func TestAFilterThatMayHideAFailureGivesNoPass(t *testing.T) {
	tryAll(t, []row{
		{"npm test | grep -E '^Test|^# (tests|pass|fail)'", 0, jestPass + "\n# tests 2\n# pass 1\n# fail 0",
			"test result unknown"},
		{"npx jest | tail -1; pytest | tail -1", 0, "Ran all test suites.\n12 passed in 0.3s", "test result unknown"},
		{"for d in a b; do (cd $d; npx jest); done 2>&1 | tail -2", 0, jestPass, "test result unknown"},
		{"(cd a && npx jest && cd ../b && npx jest) 2>&1 | tail -2", 0, jestPass, "2 tests passed"},
	})
}

func TestLinesOfWindows(t *testing.T) {
	tryAll(t, []row{
		{`.venv\Scripts\python.exe -m pytest`, 1, pytestFail, "1 test failed"},
		{`& "C:\Program Files\nodejs\npm.cmd" test 2>&1 | Select-Object -Last 9`, 0, jestFail, "1 test failed"},
		{`$env:CI='1'; .\gradlew.bat test`, 1, "", "tests failed"},
		{`npm run lint; if ($?) { npm test }`, 0, "", "lint passed, tests passed"},
		{`npm test | Out-Null; Write-Host "exit $LASTEXITCODE"`, 0, "exit 1", "tests failed"},
		{`go test ./... | Select-String '^ok'`, 0, "ok  \tshop\t0.1s", "test result unknown"},
		{`cmd /c "set CI=1 && npm test"`, 1, "", "tests failed"},
		{`powershell.exe -NoProfile -Command "dotnet test"`, 0, "", "tests passed"},
	})
}

func TestALineThatWasNotUnderstoodSaysSo(t *testing.T) {
	const line = "for f (a b) echo $f; npm test"
	tryAll(t, []row{{line, 1, jestFail, "1 test failed"}, {line, 0, jestPass, "test result unknown"}})
	sample.Equal(t, outcomeOf(line, 0, "").Unread, true)
	sample.Equal(t, outcomeOf(line, 2, "bash: -c: line 1: syntax error near unexpected token `('").Unread, false)
}

func TestCountsAreKept(t *testing.T) {
	for line, c := range map[string][2]string{
		"pytest | tail -1":   {"2 failed, 3 passed, 1 skipped in 0.1s", "{3 2 1}"},
		"mvn -q test | tail": {"[ERROR] Tests run: 5, Failures: 1, Errors: 1, Skipped: 1", "{2 2 1}"},
		"rake test | tail":   {"4 runs, 6 assertions, 0 failures, 1 errors, 1 skips", "{2 1 1}"},
		"bats test | cat":    {"1..3\nok 1 a\nok 2 b # skip\nok 3 c", "{2 0 1}"},
	} {
		sample.Equal(t, line+fmt.Sprint(outcomeOf(line, 0, c[0]).Check.Counts), line+c[1])
	}
}

func FuzzOutcome(f *testing.F) {
	f.Add("cd a && X=1 timeout 5 git -C b commit -m \"$(cat <<'E'\nx\nE\n)\" | tee -a f; sed -i s/a/b/ $f", "")
	f.Add(`"" ""; git; mv; cp -t; find -delete; env; printf; sed -i "" ""; git commit -m; npm run; make --; python -W`, "")
	for _, r := range runners.All {
		for _, s := range r.Samples {
			f.Add(s.Line, s.Output)
		}
	}
	f.Fuzz(func(t *testing.T, line, output string) {
		if o := outcomeOf(line, len(output)%2, output); o.Check != nil && (o.Check.Kinds == nil || o.Check.Result == "") {
			t.Errorf("a check lacks its kind or result: %+v", o.Check)
		}
	})
}
