package check

// What runners print. A sign is one line of output.

type meaning uint8

const (
	counted    meaning = iota + 1 // a summary such as "2 failed, 3 passed"
	labelled                      // the same as "Failed: 2, Passed: 3"
	tally                         // a count such as "pass 3", which is no summary by itself
	ran                           // the same, as "Ran 3 tests"
	units                         // a summary that counts files or suites
	passes                        // with no counts
	fails                         //
	suggests                      // a failure, unless a summary says otherwise
	began                         // some tests, whose summary is yet to come
	partial                       // the summary may not be all, unless a count stands before
	needsAbove                    // some failures show only above it, unless the output counts units
	closesList                    // the lines just above it count and name the failures
	plans                         // TAP's number of tests
	onePassed                     // and its line for one
	isEmpty                       // no test was found
	exitsWell                     // a wrapper's word for the status 0
	exitsBadly
	cannotRun // the runner is missing
)

type sign struct {
	kinds kinds
	means meaning
	hint  string // is in every line that matches
	// pattern can capture the name and the file of a failing test.
	pattern string
	sample  string
	// unless is set where the line speaks for a part of the run only. It is a line that a failure elsewhere would print after it.
	unless string
}

const (
	compiled = build | types | lint
	testFile = `(?P<file>\S+\.\w+)`
)

var signs = []sign{
	// Jest and Vitest
	{test, counted, "Tests:", `^\s*Tests:\s+(?:\d+ \w+, )*\d+ (?:total|passed|failed|skipped)`, "Tests:       2 failed, 1 passed, 3 total", ""},
	{test, units, "Test Suites:", `^Test Suites: .*\d+ total`, "Test Suites: 1 failed, 1 passed, 2 total", ""},
	{test, counted, "Tests  ", `^\s*Tests  +\d+ \w+.*\(\d+\)`, "      Tests  1 failed | 2 passed (3)", ""},
	{test, needsAbove, "Tests:", `^\s*Tests:\s.* total$`, "Tests:       1 passed, 1 total", ""},
	{test, needsAbove, "Tests  ", `^\s*Tests  +\d+ \w+.*\(\d+\)`, "      Tests  2 passed (2)", ""},
	{test, units, "Test Files ", `^\s*Test Files  +\d+ \w+.*\(\d+\)`, " Test Files  1 failed (1)", ""},
	{test, fails, "Errors  ", `^\s*(?:Type )?Errors  +[1-9]\d* (?:error|failed)`, "     Errors  1 error", ""},
	{test, fails, "⎯⎯ ", `⎯ (?:Failed (?:Tests|Suites) \d+|Startup Error|Unhandled Errors) ⎯`, "⎯⎯⎯ Failed Tests 1 ⎯⎯⎯", ""},
	{test, fails, "false positive", `^This might cause false positive tests`, "This might cause false positive tests. Resolve unhandled errors", ""},
	{test, fails, "⎯⎯[", `⎯\[\d+/\d+\]⎯`, "⎯⎯⎯[1/2]⎯", ""},
	{test, fails, "threshold", `(?i)coverage .*(?:threshold .* not met|does not meet .*threshold)`, `Jest: "global" coverage threshold for lines (90%) not met: 80%`, ""},
	{test, suggests, "FAIL ", `^\s*FAIL +(?:\|?[\w-]+\|? +)?` + testFile + `(?: > (?P<name>.+)| .*)?$`, " FAIL  src/cart.test.ts > adds one item", ""},
	{test, suggests, "❯ ", `^\s*❯ ` + testFile + `(?: +\(\d+ tests? \| \d+ failed| > (?P<name>.+))`, " ❯ src/cart.test.ts (3 tests | 1 failed) 9ms", ""},
	{test, suggests, "● ", `^\s*● (?:Test suite failed to run|(?P<name>.+ › .+))$`, "  ● cart › sums two prices", ""},
	{test, suggests, "✕", `^\s*✕ (?P<name>.+?)(?: \(\d+ ?m?s\))?$`, "  ✕ sums two prices (6 ms)", ""},
	{test, suggests, "× ", `^\s+× (?P<name>.+?)(?: \d+m?s)?$`, "   × cart > sums two prices 6ms", ""},
	{test, isEmpty, "No test", `^(?:Error: |\[\w+\] )?No tests? (?:files? |were )?(?:found|executed|to run|is available|matches)`, "No test files found, exiting with code 1", ""},
	// Mocha, Jasmine, AVA, Playwright, Bun and the like
	{test, counted, " passing", `^\s*\d+ passing(?: \(.*\))?$`, "  3 passing (11ms)", "  1 failing"},
	{test, counted, " failing", `^\s*\d+ failing$`, "  1 failing", ""},
	{test, ran, " pending", `^\s*\d+ pending$`, "  1 pending", ""},
	{test, counted, " spec", `^\d+ specs?, \d+ failures?`, "3 specs, 1 failure", ""},
	{test, counted, " passed", `^\s*\d+ passed$`, "  3 passed", ""},
	{test, counted, " passed", `^\s*\d+ tests? passed(?: \([\d.]+m?s?\))?$`, "  3 tests passed", "  1 uncaught exception"},
	{test, counted, " passed (", `^\s*\d+ passed \([\d.]+m?s?\)$`, "  3 passed (2.1s)", ""},
	{test, closesList, " passed (", `^  \d+ passed \([\d.]+m?s?\)$`, "  3 passed (2.1s)", ""},
	{test, partial, " did not run", `^  \d+ did not run$`, "  2 did not run", ""},
	{test, counted, " failed", `^\s*\d+ (?:tests? )?failed$`, "  1 failed", ""},
	{test, fails, " un", `^\s*[1-9]\d* (?:uncaught exception|unhandled rejection)s?$`, "  1 uncaught exception", ""},
	{test, isEmpty, "t find any ", `Couldn.t find any (?:files to test|matching tests)`, "  ✘ Couldn’t find any files to test", ""},
	{test, isEmpty, "No specs found", `No specs found`, "Incomplete: No specs found", ""},
	{test, isEmpty, "No files were", `^No files were found matching`, "No files were found matching: test", ""},
	{test, isEmpty, " 0 test", `^error: (?:0 test files matching|regex .* matched 0 tests)`, `error: regex "nope" matched 0 tests.`, ""},
	{test, isEmpty, "No test modules", `^error: No test modules found`, "error: No test modules found", ""},
	{test, isEmpty, "Total:     0", `^\s*Total: +0$`, "  Total:     0", ""},
	{test | types, fails, "Type checking failed", `^error: Type checking failed`, "error: Type checking failed.", ""},
	{test, ran, " pass", `^ ?\d+ pass$`, " 3 pass", ""},
	{test, counted, " fail", `^ ?\d+ fail$`, " 1 fail", ""},
	{test, counted, " error", `^ \d+ errors?$`, " 1 error", ""},
	{test, ran, " across ", `^Ran \d+ tests? across `, "Ran 12 tests across 2 files. [30.00ms]", ""},
	{test, ran, " flaky", `^\s*\d+ flaky$`, "  1 flaky", ""},
	{test, partial, " › ", `^    (?:\[[\w -]+\]|\S+:\d+:\d+) › `, "    [chromium] › e2e/cart.spec.ts:3:5 › sums two prices", ""},
	{test, labelled, "Total:  ", `^  Total:  +\d+$`, "  Total:     3", "  Passed:    2"},
	{test, tally, "Passed:  ", `^  Passed:  +\d+$`, "  Passed:    2", ""},
	{test, fails, " FAIL  ", `^   FAIL  (?:.* )?"(?P<name>.+)"$`, `   FAIL  "sums two prices"`, ""},
	{test, counted, "TOTAL: ", `^TOTAL: (?:\d+ FAILED, )?\d+ SUCCESS`, "TOTAL: 1 FAILED, 11 SUCCESS", ""},
	{test, suggests, "(fail) ", `^\(fail\) (?P<name>.+?)(?: \[[\d.]+ms\])?$`, "(fail) sums two prices [0.2ms]", ""},
	{test, counted, " passed | ", `^(?:ok|FAILED) \| \d+ passed`, "ok | 3 passed | 0 failed (4ms)", ""},
	{test, passes, "All specs passed", `All specs passed!`, "    ✔  All specs passed!    00:02", ""},
	// Node's runner, and TAP
	{test, tally, " pass ", `^[#ℹ] pass +\d+$`, "# pass 2", ""},
	{test, labelled, " fail ", `^[#ℹ] fail +\d+$`, "ℹ fail 1", ""},
	{test, tally, " tests ", `^[#ℹ] tests \d+$`, "ℹ tests 3", ""},
	{test, tally, " todo ", `^[#ℹ] todo \d+$`, "# todo 2", ""},
	{test, tally, " skipped ", `^[#ℹ] skipped \d+$`, "# skipped 2", ""},
	{test, tally, " cancelled ", `^[#ℹ] cancelled \d+$`, "# cancelled 1", ""},
	{test, labelled, "# { total", `^# \{ total: \d+`, "# { total: 3, pass: 2, fail: 1 }", ""},
	{test, plans, "\n1..", `^1\.\.\d{1,6}$`, "1..3", ""},
	{test, onePassed, "\nok ", `^ok \d`, "ok 1 adds one item", ""},
	{test, isEmpty, "1..0", `^1\.\.0(?: #.*)?$`, "1..0", ""},
	{test, isEmpty, "<!-- tests 0", `^\s*<!-- tests 0 -->$`, "\t<!-- tests 0 -->", ""},
	{test, fails, "<!-- fail ", `^\s*<!-- fail [1-9]`, "\t<!-- fail 1 -->", ""},
	{test, passes, "# ok", `^# ok$`, "# ok", ""},
	{test, suggests, "not ok ", `^\s*not ok \d+ (?:- )?(?P<name>[^#]+)$`, "not ok 1 - adds one item", ""},
	{test, suggests, "✖ ", `^\s*✖ (?:failing tests:|(?P<name>.+) \([\d.]+ms\))$`, "✖ adds one item (1.2ms)", ""},
	{test, suggests, "code: '", `code: '(?:ERR_ASSERTION|ERR_TEST_FAILURE|(?:ERR_)?MODULE_NOT_FOUND)'`, "    code: 'ERR_ASSERTION',", ""},
	{test, suggests, "failureType: ", `^\s*failureType: '(?:testTimeoutFailure|cancelledByParent)'`, "  failureType: 'testTimeoutFailure'", ""},
	{test, suggests, "AssertionError", `^(?:E)?\s*AssertionError\b`, "AssertionError: expected 57 to be 59", ""},
	{test, passes, "Result: PASS", `^Result: PASS$`, "Result: PASS", ""},
	{test, fails, "Result: FAIL", `^Result: FAIL$`, "Result: FAIL", ""},
	// pytest and unittest
	{test, counted, " in ", `^(?:=+ )?\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?)(?:, \d+ [a-z ]+)* in [\d.]+ ?s`, "===== 1 failed, 1 passed in 0.10s =====", ""},
	{test, partial, "KeyboardInterrupt", `^!+ KeyboardInterrupt`, "!!!!!!! KeyboardInterrupt !!!!!!!", ""},
	{test, fails, "loading conftest", `^ImportError while loading conftest`, "ImportError while loading conftest '/shop/conftest.py'.", ""},
	{test, fails, "FAIL Required", `^FAIL Required test coverage`, "FAIL Required test coverage of 90% not reached.", ""},
	{test, isEmpty, "no tests ran", `^(?:=+ )?no tests ran`, "no tests ran in 0.02s", ""},
	{test, suggests, "FAILED ", `^FAILED (?P<file>\S+?)::(?P<name>.+?)(?: - .*)?$`, "FAILED tests/test_cart.py::test_sums - assert 5 == 7", ""},
	{test, suggests, " FAILED", `^(?P<file>\S+?)::(?P<name>\S+) FAILED`, "tests/test_cart.py::test_sums FAILED [ 50%]", ""},
	{test, suggests, "ERROR ", `^ERROR (?P<file>\S+\.py)|^_+ ERROR collecting`, "ERROR tests/test_cart.py", ""},
	{test, fails, "= FAILURES =", `^=+ FAILURES =+$`, "===== FAILURES =====", ""},
	{test, suggests, "  [", `^(?:\S+\.py )?[.sx]*[FE][.sxFE]* +\[ *\d+%\]$`, "tests/test_cart.py .F.   [100%]", ""},
	{test, ran, "Ran ", `^Ran \d+ tests? in `, "Ran 4 tests in 0.014s", ""},
	{test, labelled, "FAILED (", `^FAILED \((?:failures|errors)=`, "FAILED (failures=1)", ""},
	{test, labelled, "\nOK", `^OK(?: \([a-z ]+=.*\))?$`, "OK (skipped=2)", ""},
	{test, isEmpty, "NO TESTS RAN", `^NO TESTS RAN`, "NO TESTS RAN", ""},
	{test, suggests, "FAIL: ", `^FAIL: (?P<name>\w+) \(`, "FAIL: test_sums (test_cart.CartTest.test_sums)", ""},
	{test, suggests, "ERROR: ", `^ERROR: (?P<name>\w+) \(`, "ERROR: test_sums (test_cart.CartTest.test_sums)", ""},
	{test, suggests, " ... ", `^(?:test )?(?P<name>\S+)(?: \(.*\))? \.\.\. (?:FAIL|FAILED|ERROR)$`, "test cart::sums ... FAILED", ""},
	// Go
	{test, passes, "ok  \t", `^ok  \t(?P<file>\S+)\t(?:\(cached\)|[\d.]+s)(?:\s+coverage:.*(?:statements(?: in \S+)?|\[no statements\]))?$`, "ok  \tshop/cart\t0.026s", "FAIL"},
	{test, isEmpty, "[no test", `^(?:(?:\?|ok)\s.*\[no tests? (?:files|to run)\]$|\{.*"Output":"(?:\?|ok) .*\[no test)`, "?   \tshop/stock\t[no test files]", "FAIL"},
	{test, fails, "\nFAIL", `^FAIL(?:$|\t(?P<file>\S+))`, "FAIL\tshop/cart [build failed]", ""},
	{test, isEmpty, "\t\tcoverage: ", `^\t?\S+\t\tcoverage: `, "\tshop/a\t\tcoverage: 0.0% of statements", "FAIL"},
	{test, passes, `"Output":"ok `, `^\{.*"Output":"ok  \\t[^\[]*$`, `{"Action":"output","Output":"ok  \tshop/cart\t0.1s\n"}`, `{"Action":"fail","Output":"FAIL"}`},
	{test, needsAbove, `"Output":"ok `, `^\{.*"Output":"ok `, `{"Output":"ok  \tshop/cart\t0.1s\n"}`, ""},
	{test, fails, `"Action":"fail"`, `^\{.*"Action":"fail"`, `{"Action":"fail","Package":"shop/cart"}`, ""},
	{test, suggests, "--- FAIL: ", `^--- FAIL: (?P<name>\S+)`, "--- FAIL: TestSums (0.00s)", ""},
	{test, counted, "DONE ", `^DONE \d+ tests?`, "DONE 5 tests, 1 failure in 0.4s", ""},
	{test, suggests, "_test.go:", `^\S+_test\.go:\d+:\d+: `, "cart/cart_test.go:5:9: undefined: newFixture", ""},
	{lint, fails, "_test.go:", `^(?:vet: )?\S+_test\.go:\d+:\d+: `, "vet: cart/cart_test.go:5:9: undefined: newFixture", ""},
	{compiled, fails, ".go:", `^(?:vet: )?\S*(?:[^t]|[^s]t|[^e]st|[^t]est|[^_]test)\.go:\d+:\d+: `, "cart/cart.go:4:2: self-assignment of a", ""},
	{lint, passes, "0 issues.", `^0 issues\.$`, "0 issues.", ""},
	// Rust
	{test, counted, "test result: ", `^test result: (?:ok|FAILED)\. `, "test result: ok. 3 passed; 0 failed; 1 ignored; 0 measured", "test result: FAILED. 1 passed; 1 failed; 0 ignored; 0 measured; 0 filtered out"},
	{test, began, "\nrunning ", `^running [1-9]\d* tests?$`, "running 3 tests", ""},
	{test, fails, " failed:", `^error: \d+ targets? failed:`, "error: 2 targets failed:", ""},
	{test, fails, "error: test ", `^error: test (?:run )?failed`, "error: test failed, to rerun pass `--lib`", ""},
	{test, suggests, " stdout ----", `^---- (?P<name>.+) stdout ----$`, "---- cart::sums stdout ----", ""},
	{test, counted, "Summary [", `^\s*Summary \[.*\] \d+ tests? run:`, "     Summary [   0.01s] 3 tests run: 2 passed, 1 failed, 0 skipped", ""},
	{anyKind, fails, "error: could not compile", `^error: could not compile`, "error: could not compile `shop` (lib) due to 1 previous error", ""},
	{anyKind, suggests, "error[E", `^error\[E\d+\]`, "error[E0308]: mismatched types", ""},
	{compiled, passes, "Finished ", `^\s*Finished .* target\(s\) in `, "    Finished `dev` profile [unoptimized] target(s) in 0.61s", ""},
	// Java
	{test, labelled, "Tests run: ", `Tests run: \d+, +Failures: \d+(?:, [A-Z]\w+: \d+)*$`, "[ERROR] Tests run: 5, Failures: 1, Errors: 0, Skipped: 1", "[INFO] BUILD FAILURE"},
	{test, suggests, "<<< ", `^(?:\[ERROR\] )?(?:Tests run:.*|(?P<name>[\w.$]+)\b.*)<<< (?:FAILURE|ERROR)!`, "[ERROR] CartTest.sums -- Time elapsed: 0.01 s <<< FAILURE!", ""},
	{test, counted, " completed, ", `^\d+ tests? completed, \d+ failed`, "5 tests completed, 1 failed", ""},
	{test, suggests, " FAILED", `^(?P<name>\S+ > .+) FAILED$`, "CartTest > sums() FAILED", ""},
	{test, began, "> Task :", `^> Task \S*:test(?:\w*UnitTest)?(?: UP-TO-DATE| FROM-CACHE)?$`, "> Task :app:test", ""},
	{test, fails, "> Task :", `^> Task (?::(?P<file>\S+))?:test(?:\w*UnitTest)? FAILED$`, "> Task :app:test FAILED", ""},
	{test, isEmpty, "NO-SOURCE", `^> Task :test NO-SOURCE`, "> Task :test NO-SOURCE", ""},
	{test, isEmpty, "Tests are skipped", `Tests are skipped\.$`, "[INFO] Tests are skipped.", ""},
	{test, labelled, "Tests: succeeded", `Tests: succeeded \d+, failed \d+`, "[info] Tests: succeeded 3, failed 0, canceled 0, ignored 0", ""},
	{anyKind, exitsWell, "BUILD SUCCESS", `^(?:\[INFO\] )?BUILD SUCCESS`, "BUILD SUCCESSFUL in 2s", ""},
	{anyKind, exitsBadly, "BUILD FAIL", `^(?:\[\w+\] )?BUILD FAIL(?:ED|URE)`, "[INFO] BUILD FAILURE", ""},
	{anyKind, exitsBadly, "Failed to execute goal", `^\[ERROR\] Failed to execute goal`, "[ERROR] Failed to execute goal surefire:test", ""},
	{anyKind, exitsBadly, "[Help 1]", `^\[ERROR\] .*\[Help 1\]`, "[ERROR] -> [Help 1]", ""},
	// Ruby and Elixir
	{test, counted, " failure", `^(?:\d+ (?:doctests?|properties), )?\d+ (?:examples?|tests?|runs?), (?:\d+ assertions?, )?\d+ failures?`, "4 examples, 1 failure", ""},
	{test, fails, "rspec ./", `^rspec \./(?P<file>[^\s:\[]+)\S* # (?P<name>.+)`, "rspec ./spec/cart_spec.rb:3 # cart counts a gift", ""},
	{test, suggests, "#test_", `^(?P<name>[\w:]+#test_\S+?)(?: \[(?P<file>[^:]+):\d+\])?:$`, "CartTest#test_sums [test/cart_test.rb:5]:", ""},
	{test, suggests, ".rb:", `^\S+\.rb:\d+:(?:in .*\((?:Name|Syntax)Error\)$| syntax error)`, "test/cart_test.rb:2:in '<main>': uninitialized constant Cart (NameError)", ""},
	{test, suggests, "(LoadError)", `cannot load such file -- .* \(LoadError\)$`, "<internal:kernel_require.rb>:85:in 'require': cannot load such file -- cart (LoadError)", ""},
	{lint, passes, "no offenses", `inspected, no offenses detected`, "3 files inspected, no offenses detected", ""},
	{lint, fails, " offense", `inspected, \d+ offenses? detected(?:$|, .* autocorrectable)`, "3 files inspected, 2 offenses detected", ""},
	// .NET
	{test, labelled, "!  - ", `^(?:Passed|Failed)!  - Failed: `, "Passed!  - Failed:     0, Passed:     3, Skipped:     0, Total:     3", "Failed!  - Failed:     1, Passed:     2, Skipped:     0, Total:     3"},
	{test, labelled, "Test summary: ", `^Test summary: total: `, "Test summary: total: 3, failed: 1, succeeded: 2, skipped: 0", ""},
	{test, passes, "Test Run Successful", `^Test Run Successful`, "Test Run Successful.", "Test Run Failed."},
	{test, fails, "Test Run ", `^Test Run (?:Failed|Aborted)`, "Test Run Failed.", ""},
	{test, suggests, "  Failed ", `^  Failed (?P<name>\S+) \[`, "  Failed Shop.CartTests.Sums [4 ms]", ""},
	{build, passes, "Build succeeded", `^Build succeeded`, "Build succeeded.", ""},
	{build | test, fails, "Build FAILED", `^Build FAILED`, "Build FAILED.", ""},
	{build | test, fails, ": error ", `: error (?:CS|MSB|NETSDK|NU|FS)\d+`, "Cart.cs(3,9): error CS0103: The name 'x' does not exist", ""},
	// PHP
	{test, counted, "OK (", `^OK \(\d+ tests?`, "OK (2 tests, 2 assertions)", ""},
	{test, labelled, ", Assertions: ", `^Tests: \d+, Assertions: \d+`, "Tests: 2, Assertions: 2, Failures: 1.", ""},
	{test, fails, "ES!", `^FAILURES!$`, "FAILURES!", ""},
	{test, fails, "ERRORS!", `^ERRORS!$`, "ERRORS!", ""},
	{test, suggests, "Test::", `^\d+\) (?P<name>\S+Test::\S+)`, "1) CartTest::testSums", ""},
	{test, suggests, "PHP Fatal", `^\S*PHP Fatal error:`, "PHP Fatal error:  Uncaught Error", ""},
	{types, passes, "No errors", `^\s*(?:\[OK\] )?No errors(?:!| found!?|\s*$)`, " [OK] No errors", ""},
	// CTest, GoogleTest, Swift and Dart
	{test, counted, "% tests passed", `^\d+% tests passed, \d+ tests? failed out of`, "67% tests passed, 1 tests failed out of 3", ""},
	{test, passes, "100% tests passed", `^100% tests passed out of [1-9]`, "100% tests passed out of 2", ""},
	{test, fails, "tests FAILED:", `^The following tests FAILED:`, "The following tests FAILED:", ""},
	{test, fails, "running CTest", `^Errors while running CTest`, "Errors while running CTest", ""},
	{test, suggests, "***", `Test +#\d+: (?P<name>\S+) \.+ ?\*\*\*(?:Failed|Exception|Timeout)`, "1/2 Test #1: sums ....***Failed    0.02 sec", ""},
	{test, suggests, " (Failed)", `^\s+\d+ - (?P<name>\S+) \(Failed\)`, "\t  1 - sums (Failed)", ""},
	{test, passes, "[  PASSED  ]", `^\[  PASSED  \] [1-9]`, "[  PASSED  ] 3 tests.", "[  FAILED  ] 1 test, listed below:"},
	{test, fails, "[  FAILED  ]", `^\[  FAILED  \] (?:\d|(?P<name>\S+))`, "[  FAILED  ] Cart.Sums", ""},
	{test, units, "Executed ", `^\s*Executed \d+ tests?, with `, "\t Executed 3 tests, with 1 failure (0 unexpected) in 0.1 seconds", "Executed 3 tests, with 1 failure"},
	{test, passes, "All tests passed", `^\W*(?:[\d:]+ [+~\d ]+: )?All tests passed[!.]?$`, "00:01 +3: All tests passed!", ""},
	{test, fails, "Some tests failed", `Some tests failed\.?$`, "00:01 +2 -1: Some tests failed.", ""},
	// Any other runner
	{test, counted, " failed", `^\W*(?:(?i:results?|summary|tests?|total): *)?(?:\d+ (?:tests?|total), )?(?:\d+ (?:tests? )?passed, \d+ failed|\d+ (?:tests? )?failed, \d+ passed)(?:, \d+ \w+)*\W*$`, "Results: 3 passed, 1 failed", ""},

	// Type checkers and linters
	{types | build, fails, "error TS", `\berror TS\d+: `, "src/cart.ts(3,14): error TS2322: Type 'string' is not assignable", ""},
	{types | lint, fails, "Found ", `^\s*(?:\[ERROR\] )?Found (?:\d+ warnings? and )?[1-9]\d* (?:errors?|diagnostics?)(?:\.?\s*$| in | \(\d+ fixed, [1-9])`, "Found 2 errors in 1 file (checked 4 source files)", ""},
	{lint, passes, "Found ", `^Found (?:\d+ warnings? and 0 errors|\d+ errors? \(\d+ fixed, 0 remaining)`, "Found 1 error (1 fixed, 0 remaining).", ""},
	{types, passes, "Success: no issues", `^Success: no issues found`, "Success: no issues found in 4 source files", ""},
	{types, fails, ": error: ", `^\S+\.pyi?:\d+(?::\d+)?: error: `, "cart.py:3: error: Incompatible types", ""},
	{types, passes, "0 errors", `^(?:svelte-check found )?0 errors(?:,| and) \d+ warning`, "0 errors, 0 warnings, 0 informations", ""},
	{types, fails, " warning", `^(?:svelte-check found )?[1-9]\d* errors?(?:,| and) \d+ warning`, "2 errors, 0 warnings, 0 informations", ""},
	{types | lint, passes, "All checks passed", `^All checks passed!`, "All checks passed!", ""},
	{lint, fails, "✖ ", `^✖ \d+ problems? \([1-9]`, "✖ 1 problem (1 error, 0 warnings)", ""},
	{lint, passes, "✖ ", `^✖ \d+ problems? \(0 errors`, "✖ 1 problem (0 errors, 1 warning)", ""},
	{lint, fails, "  error  ", `^\s+\d+:\d+ +error  `, "  2:17  error  'limit' is not defined  no-undef", ""},
	{lint, fails, "Exceeded maximum", `^Exceeded maximum number of warnings`, "Exceeded maximum number of warnings. Found 2.", ""},
	{lint, fails, "Some errors were", `Some errors were emitted while running checks`, "  × Some errors were emitted while running checks.", ""},
	{lint, fails, "Found ", `^Found [1-9]\d* problems?$`, "Found 2 problems", ""},
	{lint, fails, "too many warnings", `^ESLint found too many warnings`, "ESLint found too many warnings (maximum: 0).", ""},
	{lint, passes, "No ESLint warnings", `No ESLint warnings or errors`, "✔ No ESLint warnings or errors", ""},
	{lint, fails, ".py:", `^\S+\.py:\d+:\d+:? [A-Z]+\d{3,4}\b`, "cart.py:1:8: F401 'os' imported but unused", ""},
	{lint, passes, "rated at 10", `^Your code has been rated at 10\.00/10`, "Your code has been rated at 10.00/10", ""},
	{lint, passes, "Checked ", `^Checked \d+ files? in `, "Checked 12 files in 9ms. No fixes applied.", "Found 1 error."},
	{lint, passes, "Prettier code style!", `^All matched files use Prettier code style!`, "All matched files use Prettier code style!", ""},
	{lint, fails, "Code style issues", `Code style issues found`, "[warn] Code style issues found in 2 files.", ""},
	{lint, fails, "would be reformatted", `^\d+ files? would be reformatted`, "1 file would be reformatted", ""},
	// Compilers and bundlers
	{build, fails, "error: ", `^\S+\.(?:c|cc|cpp|h|hpp|java|kt|swift|zig):\d+(?::\d+)?: (?:fatal )?error: `, "cart.c:3:9: error: 'x' undeclared", ""},
	{build, passes, "built in ", `^(?:✓ )?built in [\d.]+m?s`, "✓ built in 1.20s", "error during build:"},
	{build, passes, "Build complete", `^Build complete!`, "Build complete! (1.20s)", ""},
	{build, passes, "compiled successfully", `^webpack .*compiled successfully`, "webpack 5.90.0 compiled successfully in 900 ms", ""},
	{build, fails, "error during build", `^error during build`, "error during build:", ""},
	{build, fails, "Build error", `^> Build error occurred`, "> Build error occurred", ""},
	{build, fails, "Failed to compile", `^Failed to compile`, "Failed to compile.", ""},
	{build, fails, "[ERROR] ", `^[✘X] \[ERROR\] `, "✘ [ERROR] Could not resolve \"./cart\"", ""},
	{build, fails, "build stopped", `^ninja: build stopped`, "ninja: build stopped: subcommand failed.", ""},

	// Wrappers
	{anyKind, exitsBadly, ": *** ", `^g?make(?:\[\d+\])?: \*\*\* .*Error \d+$`, "make: *** [Makefile:3: test] Error 1", ""},
	{test, exitsBadly, "ELIFECYCLE", `ELIFECYCLE\W+Test failed`, " ELIFECYCLE  Test failed. See above for more details.", ""},
	{anyKind, exitsBadly, "ommand failed", `(?:ELIFECYCLE\W+|^error |ERR_PNPM\w+\W+)Command failed|^npm (?:error|ERR!) command failed`, " ELIFECYCLE  Command failed with exit code 1.", ""},
	{anyKind, exitsBadly, "ERR_PNPM_RECURSIVE_", `ERR_PNPM_RECURSIVE_(?:RUN_FIRST_)?FAIL`, " ERR_PNPM_RECURSIVE_RUN_FIRST_FAIL  shop@1.0.0 test", ""},
	{anyKind, exitsBadly, "error: ", `^error: (?:Recipe .* failed|script .* exited with code)`, "error: Recipe `test` failed on line 2 with exit code 1", ""},
	{anyKind, exitsBadly, "Failed to run task", `^task: Failed to run task`, `task: Failed to run task "test": exit status 1`, ""},
	{anyKind, exitsBadly, " fails, ", `^Summary: [1-9]\d* fails, `, "Summary: 1 fails, 1 passes", ""},
	{anyKind, exitsBadly, "Exit status ", `^Exit status [1-9]\d*$`, "Exit status 1", ""},
	{anyKind, passes, " successful, ", `^\s*Tasks: +[1-9]\d* successful, `, " Tasks:    2 successful, 2 total", "Failed:    api#test"},
	{anyKind, exitsBadly, "Failed:  ", `^Failed: +\S+#`, "Failed:    api#test", ""},
	{anyKind, exitsBadly, "rake aborted!", `^rake aborted!$`, "rake aborted!", ""},
	{anyKind, exitsBadly, "evaluation failed", `^\s*evaluation failed :\(`, "  evaluation failed :( (6.3 seconds)", ""},
	{anyKind, exitsBadly, "nox > ", `^nox > (?:\* .*: failed|Session .* failed)`, "nox > * tests-3.11: failed", ""},
	{anyKind, exitsBadly, " NX ", `NX +(?:Running|Ran) targets? .*(?:failed$|\(\d+m?s\)$)`, " NX   Running target test for 2 projects failed", ""},
	{anyKind, exitsBadly, "run failed", `^\s*ERROR +run failed: `, " ERROR  run failed: command  exited (1)", ""},
	{anyKind, exitsBadly, "with error code", `^Script .* returned with error code`, "Script phpunit handling the test event returned with error code 2", ""},
	{test, isEmpty, "No projects matched", `^No projects matched the filters`, `No projects matched the filters in "/shop"`, ""},
	{test, isEmpty, "None of the selected", `None of the selected packages has a `, `None of the selected packages has a "test" script`, ""},
	{test, isEmpty, "No tasks were", `No tasks were (?:executed|run)`, "No tasks were executed as part of this run.", ""},
	{test, isEmpty, "make: ", `^g?make: (?:Nothing to be done for .(?:test|check)|.(?:test|check)\S* is up to date)`, "make: 'test' is up to date.", ""},
	{test, isEmpty, "> echo ", `^> echo [^&|;]*(?i:no tests?|todo|not implemented|skipp)[^&|;]*(?:&& exit 0)?$`, `> echo "No tests yet"`, ""},
	{anyKind, cannotRun, "unrecognized arguments", `^\S+: error: unrecognized arguments`, "pytest: error: unrecognized arguments: --cov", ""},
	{anyKind, cannotRun, "not found", `(?:command not found|: not found$|Command "\S+" not found|directory not found: )`, "sh: 1: vitest: not found", ""},
	{anyKind, cannotRun, "No such file or", `(?:sh|cd|timeout|env): .*No such file or directory$`, "bash: ./run-tests.sh: No such file or directory", ""},
	{anyKind, cannotRun, "issing script", `[Mm]issing script: `, `npm error Missing script: "test"`, ""},
	{anyKind, cannotRun, "no test specified", `^Error: no test specified`, "Error: no test specified", ""},
	{anyKind, cannotRun, "ERR_PNPM_", `ERR_PNPM_(?:NO_|IGNORED_BUILDS|OUTDATED)`, " ERR_PNPM_NO_SCRIPT  Missing script: test", ""},
	{anyKind, cannotRun, "runDepsStatusCheck", `at (?:async )?runDepsStatusCheck`, "    at runDepsStatusCheck (pnpm.mjs:1:7)", ""},
	{anyKind, cannotRun, "Unknown option", `ERROR\W+Unknown option`, " ERROR  Unknown option: 'run'", ""},
	{anyKind, cannotRun, "ENOENT", `^npm (?:error|ERR!) code ENOENT`, "npm error code ENOENT", ""},
	{anyKind, cannotRun, ": No module named ", `^\S*python[\d.]*(?:\.exe)?: No module named `, "/usr/bin/python3: No module named pytest", ""},
	{anyKind, cannotRun, ": *** No ", `^g?make: \*\*\* No (?:rule to make|targets)`, "make: *** No rule to make target 'test'.  Stop.", ""},
	{anyKind, cannotRun, "go: ", `^go: (?:go\.mod file not found|cannot find main module)`, "go: go.mod file not found in current directory", ""},
	{lint, cannotRun, "Oops! ", `^Oops! Something went wrong`, "Oops! Something went wrong! :(", ""},
	{types, cannotRun, "tsc", `This is not the tsc command|^tsc: The TypeScript Compiler`, "tsc: The TypeScript Compiler - Version 5.9.2", ""},
}
