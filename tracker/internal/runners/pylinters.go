package runners

// Python's type checkers, linters and formatters.
var _ = register(Runner{
	Commands: "mypy",
	Language: python, Kinds: Types,
	Options: Options{
		Valued: "--config-file --python-version --cache-dir", Paths: "-p -m", Excludes: "--exclude", Inert: "-h -V",
	},
	Signs: []Sign{
		{For: Types, Means: passes, Hint: "Success: no issues", Pattern: `^Success: no issues found`,
			Sample: "Success: no issues found in 4 source files"},
		{For: Types, Means: fails, Hint: ": error: ", Pattern: `^\S+\.pyi?:\d+(?::\d+)?: error: `,
			Sample: "cart.py:3: error: Incompatible types"},
	},
	Samples: []Sample{{"mypy . | tail -1", 0, "Success: no issues found in 4 source files", "type check passed"}},
}, Runner{
	Commands: "pyright, basedpyright, pyre check, ty check, pyrefly check",
	Language: python, Kinds: Types,
	Options: Options{Valued: "-p --project --pythonversion --level"},
	Report:  &Report{Marks: "filesAnalyzed errorCount", Broken: "errorCount"},
	Samples: []Sample{
		{"pyright | tail -1", 0, "2 errors, 0 warnings, 0 informations", "type check failed"},
		{"pyright --outputjson | tail", 0, `"filesAnalyzed": 4, "errorCount": 0`, "type check passed"},
	},
}, Runner{
	Commands: "ruff check",
	Language: python, Kinds: Lint, Extensions: pythonExtensions,
	Options: Options{
		Valued: "--config --output-format --line-length --extend-select", Filters: "--select --ignore",
		Excludes: "--exclude", Inert: "-h --explain --show-settings", Fixes: "--fix",
	},
	Samples: []Sample{{"ruff check --fix . | tail", 0, "Found 1 error (1 fixed, 0 remaining).", "lint passed (fixes)"}},
}, Runner{
	Commands: "flake8, pyflakes, pycodestyle",
	Language: python, Kinds: Lint, Quiet: true,
	Options: Options{Valued: "--config --max-line-length", Filters: "--select --ignore", Excludes: "--exclude"},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: ".py:", Pattern: `^\S+\.py:\d+:\d+:? [A-Z]+\d{3,4}\b`,
			Sample: "cart.py:1:8: F401 'os' imported but unused"},
	},
	Samples: []Sample{{"flake8 | head", 0, "", "lint passed"}},
}, Runner{
	Commands: "pylint",
	Language: python, Kinds: Lint, Options: Options{Valued: "--rcfile -j -f", Filters: "-d --disable"},
	Signs: []Sign{
		{For: Lint, Means: passes, Hint: "rated at 10", Pattern: `^Your code has been rated at 10\.00/10`,
			Sample: "Your code has been rated at 10.00/10"},
	},
	Samples: []Sample{{"pylint shop | tail", 0, "Your code has been rated at 10.00/10", "lint passed"}},
}, Runner{
	Commands: "black, ruff format, isort",
	Language: python, Kinds: Lint, Extensions: pythonExtensions,
	Options: Options{Valued: "--config -l --line-length --profile", ChecksWith: "--check --check-only", Formats: "*"},
	Signs: []Sign{
		{For: Lint, Means: fails, Hint: "would be reformatted", Pattern: `^\d+ files? would be reformatted`,
			Sample: "1 file would be reformatted"},
	},
	Samples: []Sample{
		{"black --check . | tail", 0, "1 file would be reformatted", "lint failed"},
		{"uv run ruff format .", 0, "", "(formats)"},
	},
}, Runner{
	Commands: "autopep8",
	Language: python, Extensions: pythonExtensions, Options: Options{Formats: "-i --in-place"},
	Samples: []Sample{{"autopep8 -i a.py", 0, "", "(formats)"}},
})
