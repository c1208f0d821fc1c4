package runners

const (
	python           = "Python"
	pythonExtensions = "py pyi"
)

var _ = register(Runner{
	Commands: "pytest, py.test, hatch test",
	Language: python, Kinds: Test, EmptyStatus: 5,
	Options: Options{
		Variable: "PYTEST_ADDOPTS",
		Valued: `-n --numprocesses --dist --tb --maxfail --cov --cov-report --cov-config --cov-fail-under --durations
			--timeout -p -o -W -r --color --junitxml --junit-xml --rootdir --log-level --log-cli-level --basetemp
			--import-mode --reruns --ds`,
		Names:    "-k",
		Excludes: "--deselect --ignore --ignore-glob",
		Filters:  "-m",
		Config:   "-c",
		Inert:    "-h -V --collect-only --co --fixtures --markers --setup-plan",
		Resnaps:  "--snapshot-update",
	},
	Report: &Report{Marks: "exitcode collected total", Passed: "passed", Failed: "failed error", Skipped: "skipped"},
	Signs: []Sign{
		{For: Test, Means: counts, Hint: " in ",
			Pattern: `^(?:=+ )?\d+ (?:passed|failed|errors?|skipped|deselected|xfailed|xpassed|warnings?)` +
				`(?:, \d+ [a-z ]+)* in [\d.]+ ?s`,
			Sample: "===== 1 failed, 1 passed in 0.10s ====="},
		{For: Test, Means: mayBePartial, Hint: "KeyboardInterrupt", Pattern: `^!+ KeyboardInterrupt`,
			Sample: "!!!!!!! KeyboardInterrupt !!!!!!!"},
		{For: Test, Means: fails, Hint: "loading conftest", Pattern: `^ImportError while loading conftest`,
			Sample: "ImportError while loading conftest '/shop/conftest.py'."},
		{For: Test, Means: fails, Hint: "FAIL Required", Pattern: `^FAIL Required test coverage`,
			Sample: "FAIL Required test coverage of 90% not reached."},
		{For: Test, Means: foundNoTests, Hint: "no tests ran", Pattern: `^(?:=+ )?no tests ran`,
			Sample: "no tests ran in 0.02s"},
		{For: Test, Means: hintsAtFailure, Hint: "FAILED ",
			Pattern: `^FAILED (?P<file>\S+?)::(?P<name>.+?)(?: - .*)?$`,
			Sample:  "FAILED tests/test_cart.py::test_sums - assert 5 == 7"},
		{For: Test, Means: hintsAtFailure, Hint: " FAILED", Pattern: `^(?P<file>\S+?)::(?P<name>\S+) FAILED`,
			Sample: "tests/test_cart.py::test_sums FAILED [ 50%]"},
		{For: Test, Means: hintsAtFailure, Hint: "ERROR ",
			Pattern: `^ERROR (?P<file>\S+\.py)|^_+ ERROR collecting`, Sample: "ERROR tests/test_cart.py"},
		{For: Test, Means: fails, Hint: "= FAILURES =", Pattern: `^=+ FAILURES =+$`,
			Sample: "===== FAILURES ====="},
		{For: Test, Means: hintsAtFailure, Hint: "  [", Pattern: `^(?:\S+\.py )?[.sx]*[FE][.sxFE]* +\[ *\d+%\]$`,
			Sample: "tests/test_cart.py .F.   [100%]"},
		{For: AnyKind, Means: cannotRun, Hint: "unrecognized arguments",
			Pattern: `^\S+: error: unrecognized arguments`, Sample: "pytest: error: unrecognized arguments: --cov"},
		{For: Test, Means: namesPass, Hint: " PASSED", Pattern: `^\S+?::(?P<name>\S+) PASSED`,
			Sample: "tests/test_cart.py::test_sums PASSED [ 50%]"},
		{For: Test, Means: namesPass, Hint: ".py .", Pattern: `^(?P<file>\S+\.py) [.sx]+ +\[ *\d+%\]$`,
			Sample: "tests/test_cart.py ...   [100%]"},
	},
	Samples: []Sample{
		{"uv run --with x pytest -q | tail -1", 0, "2 failed, 3 passed, 1 skipped in 0.1s", "2 tests failed"},
		{"pytest -p no:warnings -x tests", 0, "", "tests passed"},
		{"pytest -x a.py", 0, "", "tests passed (some)"},
		{"PYTEST_ADDOPTS='-k add' pytest", 0, "", "tests passed (some)"},
		{"pytest", 0, "== 2 skipped in 0.1s ==", "no tests ran"},
		{"pytest -qq", 5, "", "no tests ran"},
		{"pytest | tail", 0, "!!! KeyboardInterrupt !!!\n5 passed in 59.8s", "test result unknown"},
		{"pytest --cov", 4, "pytest: error: unrecognized arguments: --cov", "test result unknown"},
		{"pytest --collect-only", 0, "done", ""},
		{"pip install pytest", 0, "done", ""},
		{"command -v pytest", 0, "done", ""},
	},
})
