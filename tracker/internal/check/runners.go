package check

import (
	"strings"
	"taskreplay/tracker/internal/replay"
)

// The programs that run checks. A row's name is a program with any subcommand.

type kinds uint8

const (
	test kinds = 1 << iota
	build
	types
	lint
	anyKind = test | build | types | lint
)

func (k kinds) list() (list []replay.CheckKind) {
	for i, kind := range replay.CheckKinds {
		if k&(1<<i) != 0 {
			list = append(list, kind)
		}
	}
	return list
}

type runner struct {
	kinds kinds
	// family is shared by the runners of one language. A pass in one says nothing of another.
	family string
	// quiet is set if it need print nothing when it passes, and signs.go knows its complaints.
	quiet bool
}

var runners = func() map[string]runner {
	all := map[string]runner{}
	for _, row := range []struct {
		runner
		names string
	}{
		{runner{test, "js", false}, "jest, vitest, mocha, _mocha, ava, tap, tape, uvu, jasmine, qunit, karma start, node --test, tsx --test, bun test, deno test, " +
			"ng test, react-scripts test, vue-cli-service test:unit, web-test-runner, wtr, cucumber-js"},
		{runner{test, "browser", false}, "playwright test, cypress run, wdio, testcafe"},
		{runner{types, "js", true}, "tsc, tsgo, vue-tsc, deno check"},
		{runner{types, "js", false}, "svelte-check, astro check, flow check, nuxi typecheck"},
		{runner{lint, "js", true}, "eslint, stylelint, standard, xo, tslint, jshint"},
		{runner{lint, "js", false}, "biome check, biome lint, biome ci, oxlint, deno lint, next lint, ng lint, prettier --check, prettier -c"},
		{runner{build, "js", false}, "vite build, next build, nuxt build, astro build, ng build, webpack, rollup, esbuild, tsup, parcel build, bun build, react-scripts build"},

		{runner{test, "python", false}, "pytest, py.test, unittest, nose2, nosetests, tox, nox, behave, manage.py test, django-admin test, django test, hatch test"},
		{runner{types, "python", false}, "mypy, pyright, basedpyright, pyre check, ty check, pyrefly check"},
		{runner{lint, "python", true}, "flake8, pyflakes, pycodestyle"},
		{runner{lint, "python", false}, "ruff check, ruff format --check, pylint, black --check, isort --check, isort --check-only"},
		{runner{build, "python", false}, "uv build, poetry build"},

		{runner{test, "go", false}, "go test, gotestsum, ginkgo"},
		{runner{build, "go", true}, "go build, go test -c"},
		{runner{lint, "go", true}, "go vet, staticcheck, golangci-lint run, revive"},

		{runner{test, "rust", false}, "cargo test, cargo t, cargo nextest run"},
		{runner{build, "rust", false}, "cargo build, cargo b, cargo test --no-run, rustc"},
		{runner{types, "rust", false}, "cargo check"},
		{runner{lint, "rust", false}, "cargo clippy, cargo fmt --check"},

		{runner{build, "jvm", true}, "javac, kotlinc"},
		{runner{test, "jvm", false}, "java org.junit.runner.JUnitCore"},

		{runner{test, "ruby", false}, "rspec, rails test, cucumber"},
		{runner{lint, "ruby", false}, "rubocop, standardrb"},
		{runner{types, "ruby", false}, "srb tc, steep check"},

		{runner{test, "dotnet", false}, "dotnet test, dotnet vstest"},
		{runner{build, "dotnet", false}, "dotnet build, dotnet publish, msbuild"},
		{runner{lint, "dotnet", false}, "dotnet format --verify-no-changes"},

		{runner{test, "php", false}, "phpunit, pest, paratest, artisan test, codecept run, behat"},
		{runner{types, "php", false}, "phpstan, psalm"},
		{runner{lint, "php", false}, "phpcs, pint --test"},

		{runner{test, "", false}, "ctest, meson test, bazel test, swift test, mix test, dart test, flutter test, zig test, zig build test, cabal test, stack test, bats, prove, busted"},
		{runner{build, "", false}, "cmake --build, ninja, meson compile, bazel build, swift build, mix compile, zig build, cabal build, stack build, xcodebuild build"},
		{runner{lint, "", false}, "shellcheck, actionlint, hadolint, swiftlint, ktlint, mix credo, dart analyze, flutter analyze, pre-commit run"},
	} {
		for name := range strings.SplitSeq(row.names, ", ") {
			all[name] = row.runner
		}
	}
	return all
}()

// launchers run the program that follows them. Each has the number of its own operands.
var launchers = map[string]int{
	"npx": 0, "pnpx": 0, "bunx": 0, "bun x": 0, "npm exec": 0, "pnpm exec": 0, "pnpm dlx": 0, "yarn exec": 0, "yarn dlx": 0, "dotenv": 0, "dotenv-cli": 0, "cross-env": 0, "corepack": 0, "c8": 0, "nyc": 0,
	"uv run": 0, "uvx": 0, "poetry run": 0, "pipenv run": 0, "pipx run": 0, "pdm run": 0, "hatch run": 0, "rye run": 0, "pixi run": 0, "conda run": 0, "coverage run": 0,
	"bundle exec": 0, "composer exec": 0, "go tool": 0, "mise exec": 0, "sail": 0,
	"docker exec": 1, "docker compose exec": 1, "docker compose run": 1, "docker-compose exec": 1, "docker-compose run": 1,
}

// A taskRunner runs the project's own scripts or targets, whose names tell their kinds.
type taskRunner struct {
	family string
	// loud is set if it always says so when what it ran has failed.
	loud bool
	// many is set if all its operands are targets, and not the first one's arguments.
	many bool
	// bare is what it does with no target.
	bare kinds
}

var taskRunners = map[string]taskRunner{
	"npm": {family: "js"}, "pnpm": {family: "js", loud: true}, "yarn": {family: "js"}, "bun": {family: "js"}, "deno task": {family: "js"},
	"turbo": {family: "js", many: true}, "nx": {family: "js"}, "lerna": {family: "js"},
	"make": {loud: true, many: true, bare: build}, "gmake": {loud: true, many: true, bare: build},
	"just": {loud: true}, "task": {loud: true, many: true}, "mise": {}, "mage": {many: true}, "poe": {family: "python"},
	"rake": {family: "ruby", many: true}, "composer": {family: "php"},
	"mvn": {family: "jvm", many: true}, "mvnw": {family: "jvm", many: true}, "gradle": {family: "jvm", many: true}, "gradlew": {family: "jvm", many: true},
	"sbt": {family: "jvm", many: true}, "ant": {family: "jvm", many: true},
}

// interpreters run a file, or with -m a module.
var interpreters = map[string]string{
	"python": "python", "py": "python", "pypy": "python", "node": "js", "tsx": "js", "ts-node": "js", "ruby": "ruby", "php": "php", "sh": "", "bash": "", "zsh": "",
}

// nameKinds are what the words in a script's name say of it. The later word wins, as in test:types, unless it is a test.
var nameKinds = wordTable(map[kinds]string{
	test:  "test tests t spec specs e2e coverage unittest unittests jest vitest pytest rspec mocha phpunit",
	build: "build compile assemble classes",
	types: "typecheck typechecks types type tsc mypy pyright phpstan",
	lint:  "lint linter eslint clippy vet ruff rubocop checkstyle ktlint detekt",
})

func wordTable(rows map[kinds]string) map[string]kinds {
	table := map[string]kinds{}
	for kind, words := range rows {
		for word := range strings.FieldsSeq(words) {
			table[word] = kind
		}
	}
	return table
}

var (
	// vagueNames are of scripts that are checks only if their output shows one.
	vagueNames = strings.Fields("check checks verify validate ci all qa precommit")
	// choreNames are words in the name of a script that only looks after checks.
	choreNames = strings.Fields("clean install setup init create generate gen seed data db serve server start dev deploy publish report open list help ui docker image fixtures deps")
	// mavenPhases run the tests on the way.
	mavenPhases = strings.Fields("package verify install")

	// inert options make a runner do something other than check.
	inert = strings.Fields(`--version -V --help -h --init --list -list --listTests --list-tests --collect-only --co --fixtures --markers --showConfig --show-config --print-config
		--clearCache --dry-run --just-print --listFilesOnly --explain --show-only --notest`)
	inertWords = strings.Fields("init list help bench version")

	// valued options take the next word.
	valued = strings.Fields(`--reporter --test-reporter --config -c --format -f -o --output --outputFile --timeout -timeout --testTimeout --maxWorkers --workers -j --jobs -n
		--tb --maxfail --cov --cov-report --durations -count -tags -parallel -coverprofile --features --target --require -r --import --loader --env -e --environment --pool
		--with --python --extra --group --package -p --project -P --prefix --dir --cwd --directory --root -C --filter -F --workspace -w --test-dir --manifest-path
		--logger --verbosity --configuration --framework --color -W -u --user --name --retries --bail -pl -I`)
	// folderOptions say where a launcher works.
	folderOptions = strings.Fields("--prefix --dir --cwd --directory -C --filter -F --workspace -w")
	// selecting options leave tests out. Those in naming choose by the tests' names.
	naming    = strings.Fields("-t --testNamePattern --test-name-pattern -k -run --run-test --grep -g --fgrep --filter --example -R --tests -Dtest --name")
	selecting = strings.Fields("-m --project -p --package --test --bin --deselect --ignore --exclude -skip --skip --testPathPattern --testPathPatterns --testPathIgnorePatterns --shard --tag -pl")
	// widening options bring in tests that a run without them lacks.
	widening = strings.Fields("-tags --features --all-features --workspace --ignored --include-ignored")
	// everyPackage has the words that run each package's tests in turn.
	everyPackage = strings.Fields("--workspaces -ws workspaces run-many --no-fail-fast")
	resnapping   = strings.Fields("--updateSnapshot --update-snapshots --snapshot-update --test-update-snapshots")
	narrowing    = strings.Fields("--lib --bins --examples --doc --changed --onlyChanged -short --findRelatedTests")
)
