package project

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// What a file's name says of it.

var (
	proseExtensions = text.SetOf(`.md .mdx .markdown .rst .adoc .txt .text .org .log .out .bak .orig .tmp
		.png .jpg .jpeg .gif .svg .ico .webp .pdf`)
	proseNames = text.SetOf(`readme license licence notice authors changelog changes todo codeowners
		.gitignore .gitkeep .gitattributes .editorconfig .env.example`)
	// buildText matches the text files that a build reads.
	buildText = text.Pattern(`^(?:requirements|constraints|cmakelists)[\w.-]*\.txt$`)
	// settingsFolders belong to an agent, an editor or git.
	settingsFolders = text.SetOf(".claude .codex .gemini .cursor .opencode .vscode .idea .git")

	sourceExtensions = text.SetOf(`.js .jsx .mjs .cjs .ts .tsx .mts .cts .py .go .rs .java .kt .kts .scala .rb .php
		.cs .fs .c .h .cc .cpp .hpp .swift .ex .exs .dart .lua .zig .sh .ps1 .sql .vue .svelte .css .scss .html
		.toml .yml .yaml .csproj .gradle`)
	sourceNames = text.SetOf("package.json tsconfig.json pom.xml Makefile")

	testFolders    = text.SetOf("test tests __tests__ __snapshots__ spec specs e2e testdata")
	fixtureFolders = text.SetOf("testdata fixtures __fixtures__ __snapshots__")
	// testName matches cart.test.ts, cart_spec.rb, test_cart.py, CartTest.java and CartIT.java.
	testName = text.Guarded("test Test spec Spec IT.",
		`[._-](?:test|spec)s?\.\w+(?:\.snap)?$|^(?:test_.*|tests?|conftest)\.\w+$|[a-z0-9](?:Tests?|Spec|IT)\.\w+$`)

	generatedFolders = text.SetOf(`node_modules dist build target coverage vendor generated __generated__
		__pycache__ __snapshots__ .next .venv`)
	generatedName = text.Pattern(`(?:[.-]lock\.(?:json|yaml)|\.lockb?|go\.sum|\.min\.\w+|\.map|\.pb\.go|_pb2\.py|` +
		`[._]gen(?:erated)?\.\w+|\.snap|\.pyc|\.tsbuildinfo)$`)

	temporaryPath = text.Pattern(`^(?:/private)?/(?:tmp|var/tmp|var/folders|dev)(?:/|$)|/AppData/Local/Temp/`)
	// scratchName matches a name that has such a word whole, or before a capital: tmp_cart.js and
	// debugCart.js, but not template.js.
	scratchName = text.Pattern(`(?:^|[._-])(?i:debug|dbg|scratch|tmp|temp|probe|repro|quick|try)(?:[^a-z]|$)`)
)

// inFolder reports whether one of the folders in a path has one of some names.
func inFolder(name string, folders text.Set) bool {
	parts := strings.Split(Slashed(name), "/")
	return slices.ContainsFunc(parts[:len(parts)-1], folders.Has)
}

func base(name string) string { return path.Base(Slashed(name)) }

func isProse(name string) bool {
	name = strings.ToLower(base(name))
	return proseNames[name] || proseExtensions[path.Ext(name)] && !buildText().MatchString(name)
}

// isSettings reports whether a file belongs to an agent or an editor. A worktree in their folder is a project.
func isSettings(name string) bool {
	if _, inWorktree, found := strings.Cut(Slashed(name), "/worktrees/"); found {
		name = inWorktree
	}
	return inFolder(name, settingsFolders)
}

// IsTemporary reports whether a path lies in the system's temporary folder, or in one that is not known.
func IsTemporary(name string) bool {
	name = Slashed(name)
	return strings.HasPrefix(name, Unknown) || IsAbsolute(name) && temporaryPath().MatchString(name)
}

// IsCode reports whether a change to a file can change what the checks find.
// Prose and pictures cannot, unless tests read them, and neither can temporary files or the agent's own settings.
func IsCode(name string) bool {
	isFixture := inFolder(name, fixtureFolders) && !strings.HasPrefix(strings.ToLower(base(name)), "readme")
	return (!isProse(name) || isFixture) && !isSettings(name) && !IsTemporary(name)
}

// IsSource reports whether a file is in a common programming language, or configures a project.
func IsSource(name string) bool { return sourceExtensions[path.Ext(name)] || sourceNames[base(name)] }

// IsTest reports whether a file holds tests, or what they expect.
func IsTest(name string) bool {
	return inFolder(name, testFolders) || testName(base(name)) && !isProse(name)
}

// MayHoldTests is IsTest, and true too for the sources of Rust, which have their tests in them.
func MayHoldTests(name string) bool { return IsTest(name) || strings.HasSuffix(name, ".rs") }

// IsGenerated reports whether a file is one that a tool writes.
func IsGenerated(name string) bool {
	return inFolder(name, generatedFolders) || generatedName().MatchString(name)
}

var buildFolder = text.Pattern(`(?:^|/)(?:build|target|coverage)/`)

// IsGeneratedInGit is IsGenerated for a file that is committed. What a build leaves seldom is, so sources in a folder
// of such a name are the project's own.
func IsGeneratedInGit(name string) bool {
	return IsGenerated(buildFolder().ReplaceAllString(name, "/"))
}

// IsScratch reports whether a file is named as one that is written to try something out, and then thrown away.
func IsScratch(name string) bool { return IsTemporary(name) || scratchName().MatchString(base(name)) }
