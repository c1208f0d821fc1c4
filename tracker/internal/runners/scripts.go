package runners

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// What the name of a script, a target or a job says of it.

var kindWords = map[Kinds]Words{
	Test:  "test tests spec specs e2e coverage unittest unittests jest vitest pytest rspec mocha phpunit",
	Build: "build compile assemble classes",
	Types: "typecheck typechecks types type tsc mypy pyright phpstan",
	Lint:  "lint linter linting eslint clippy vet ruff rubocop checkstyle ktlint detekt golangci",
}

const (
	// vagueWords name scripts that may run any checks.
	vagueWords Words = "check checks verify validate ci all qa precommit"
	// choreVerbs name scripts that only look after checks, as in test:setup.
	choreVerbs Words = `clean install setup set init create generate gen seed serve start deploy publish report open
		list help fixtures deps upload post reset migrate up down`
	// choreNouns do so too, as in test-server, but after a colon they name a suite, as in test:server.
	choreNouns Words = "data db server dev ui docker image env"
	// mannerWords say how tests are run, and not which.
	mannerWords Words = "run full cov race verbose once quiet silent watch coverage sh"
)

var (
	wordInName = text.Pattern(`[A-Za-z][a-z\d]*`)
	formatName = text.Pattern(`^(?:format|fmt|prettify|prettier|(?:format|fmt|prettier)[:_-](?:fix|write))$`)
	fixName    = text.Pattern(`^(?:fix|(?:lint|eslint|check)[:_-](?:fix|write)|fix[:_-]\w+|generate|codegen)$`)
)

// A nameMeaning is what a name says.
type nameMeaning struct {
	kind  Kinds
	vague bool   // it may run any checks
	chore bool   // it only looks after checks
	suite string // the other words, as "unit" in test:unit
}

func kindOfWord(word string) Kinds {
	for kind, words := range kindWords {
		if words.Has(word) {
			return kind
		}
	}
	return 0
}

// meaningOf reads a name. A later word for a kind wins over "test", as in test:types.
func meaningOf(name string) (m nameMeaning) {
	const mostWords = 8
	var others []string
	chore := false
	for _, word := range wordInName().FindAllString(name, mostWords) {
		word = strings.ToLower(word)
		kind := kindOfWord(word)
		chore = chore || choreVerbs.Has(word) || choreNouns.Has(word) && !strings.HasPrefix(name, "test:")
		if kind != 0 && (m.kind == 0 || m.kind == Test) {
			m.kind = kind
		}
		if vagueWords.Has(word) {
			m.vague = true
		} else if (kind == 0 || word == "e2e") && !mannerWords.Has(word) {
			others = append(others, word)
		}
	}
	if chore {
		return nameMeaning{chore: true}
	}
	m.vague, m.suite = m.vague && m.kind == 0, strings.Join(others, ":")
	return m
}

// readName takes what a script's name says.
func (in *Invocation) readName(name string) {
	m := meaningOf(name)
	in.Script, in.Kinds = name, in.Kinds|m.kind
	if m.kind != 0 {
		in.Selection.Suite = cmp.Or(m.suite, in.Selection.Suite)
	}
	switch {
	case formatName().MatchString(name):
		in.Rewrite, in.Rewritten = max(in.Rewrite, Formats), []string{project.Anything}
		return
	case fixName().MatchString(name):
		in.Rewrite, in.Rewritten = Fixes, []string{project.Anything}
	}
	if m.vague {
		in.Perhaps = IfAnyShows
	} else if m.kind == 0 {
		in.Perhaps = max(in.Perhaps, IfTestsShow)
	}
}

// scriptOptions are guessed for what a script is given, while its runner is not known.
var scriptOptions = Options{
	Valued:   "--reporter --format -o --output --timeout -timeout --maxWorkers --workers -j --jobs -count -parallel",
	Names:    "-t --testNamePattern --test-name-pattern -k -run --grep -g --filter",
	Paths:    "--testPathPattern --testPathPatterns",
	Excludes: "--deselect --ignore --exclude -skip --skip",
	Filters:  "-m --project --shard --tag",
	Adds:     "-tags",
	Config:   "-c --config",
	Inert:    "-h --list --listTests --collect-only --co --dry-run",
	Narrows:  "--changed --onlyChanged -short",
	Resnaps:  "-u --updateSnapshot --update-snapshots --snapshot-update",
	Ignored:  "run watch",
}

// passOn takes the arguments that a script gets.
func (in *Invocation) passOn(args []string) {
	if scriptOptions.Inert.HasAny(args) {
		in.Kinds, in.Perhaps = 0, Never
	}
	in.Args, in.Resnaps, in.withoutArgs = args, scriptOptions.Resnaps.HasAny(args), in.Selection.clone()
	in.Selection.read(&scriptOptions, args)
	if in.Kinds&Lint != 0 && slices.Contains(args, "--fix") {
		in.Rewrite, in.Rewritten = Fixes, []string{project.Anything}
	}
}

// runScript reads the name of one script, and its arguments.
func (in *Invocation) runScript(words []string) {
	if len(words) > 0 {
		in.readName(words[0])
		in.passOn(words[1:])
	}
}

// runTargets reads the arguments of a program such as make, all of whose operands are targets.
func (in *Invocation) runTargets(args []string, each func(target string)) {
	o := &in.Via.Options
	var options []string
	for len(args) > 0 && args[0] != "--" {
		rest := in.afterOptions(o, args)
		options = append(options, args[:len(args)-len(rest)]...)
		if len(rest) == 0 || slices.Contains(options, "--") {
			args = rest
			break
		}
		if name, value, isVariable := strings.Cut(rest[0], "="); isVariable {
			in.readVariable(name, value)
		} else {
			each(rest[0])
		}
		args = rest[1:]
	}
	in.Selection.read(&Options{
		Names: o.Names, Paths: o.Paths, Excludes: o.Excludes, Valued: o.Valued + " " + o.Folder,
	}, options)
	in.passOn(append(in.Args, args...))
}

// readVariable takes a variable such as TEST=TestSum or PKG=./cart for a selection that only the script understands.
func (in *Invocation) readVariable(name, value string) {
	if strings.HasSuffix(name, "ARGS") || strings.HasSuffix(name, "FLAGS") || strings.HasSuffix(name, "OPTS") {
		in.Args = append(in.Args, strings.Fields(value)...)
	} else if text.HasAny(name, "TEST PKG PACKAGE RUN FILE FILTER NAME SPEC") {
		in.Selection.Filters = append(in.Selection.Filters, name+"="+value)
	}
}

var shellExtensions = text.SetOf(".sh .bash .zsh .ps1")

// runFile reads a file that is run by itself, or by an interpreter.
func (in *Invocation) runFile(words []string, interpreted bool) {
	file, args := project.Slashed(words[0]), words[1:]
	name := shell.Name(file)
	extension := path.Ext(name)
	stem := strings.TrimSuffix(name, extension)
	isScript := shellExtensions[extension] || extension == "" && (interpreted || name != path.Base(file))
	in.Script, in.Perhaps = name, IfTestsShow
	switch named := meaningOf(stem); {
	case project.IsScratch(file) || extension != "" && !isScript:
		// A file of tests can be run by itself, but so can any scratch file with such a name.
		if strings.Contains(strings.ToLower(file), "test") || strings.Contains(name, "spec") {
			in.Perhaps, in.Selection.Paths = IfTestsHint, []string{file}
		}
	case len(args) > 0 && kindOfWord(args[0]) != 0 && (isScript || named.suite == "" || stem == "dev"):
		in.Perhaps = Never
		in.runScript(args) // ./build.sh test
	case isScript || named.suite == "" || path.Base(path.Dir(file)) == "scripts":
		in.Perhaps = Never
		in.runScript(append([]string{stem}, args...))
	case named.kind == Test: // a built program such as shop-test may be a test, or the shop
		in.Perhaps, in.Selection.Paths = IfTestsHint, []string{file}
	}
}
