package check

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// What a file's name says of it.

var (
	proseNames  = text.Pattern(`(?i)\.(?:md|mdx|markdown|rst|adoc|txt|text|org|log|out|png|jpe?g|gif|svg|ico|webp|pdf|bak|orig|tmp)$|(?:^|/)(?:readme|license|licence|notice|authors|changelog|changes|todo|codeowners|\.gitignore|\.gitkeep|\.gitattributes|\.editorconfig|\.env\.example)$|(?:^|/)\.(?:claude|codex|gemini|cursor|opencode|vscode|idea|git)/`)
	buildTexts  = text.Pattern(`(?i)(?:^|/)(?:requirements|constraints|CMakeLists)[\w.-]*\.txt$`)
	temporary   = text.Pattern(`^(?:/private)?/(?:tmp|var/tmp|var/folders|dev)/|/AppData/Local/Temp/|^\x00`)
	sourceNames = text.Pattern(`\.(?:[cm]?[jt]sx?|py|go|rs|java|kts?|scala|rb|php|cs|fs|[ch]|cc|[ch]pp|swift|exs?|dart|lua|zig|sh|sql|vue|svelte|s?css|html|toml|ya?ml)$|(?:^|/)(?:package|tsconfig)\.json$`)
	testFolders = strings.Fields("test tests __tests__ __snapshots__ spec specs e2e testdata")
	testNames   = text.Guarded("est pec IT.", `[._-](?:test|spec)s?\.\w+(?:\.snap)?$|^(?:test_.*|tests?|conftest)\.\w+$|[a-z0-9](?:Tests?|Spec|IT)\.\w+$`)
	madeNames   = text.Pattern(`(?:^|/)(?:node_modules|dist|build|target|coverage|vendor|generated|__generated__|__pycache__|__snapshots__|\.next|\.venv)/|(?:[.-]lock\.(?:json|yaml)|\.lock|\.lockb|go\.sum|\.min\.\w+|\.map|\.pb\.go|_pb2\.py|[._]gen(?:erated)?\.\w+|\.snap|\.pyc|\.tsbuildinfo)$`)
)

// IsProjectCode reports whether a change to a file can change what the checks find. Prose, pictures, temporary files and the agent's own settings cannot.
func IsProjectCode(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	return (!proseNames().MatchString(name) || buildTexts().MatchString(name)) && !temporary().MatchString(name)
}

// IsTest reports whether a file holds tests, or what they expect.
func IsTest(name string) bool {
	name = strings.ReplaceAll(name, `\`, "/")
	folders := strings.Split(name, "/")
	inTests := slices.ContainsFunc(folders[:len(folders)-1], func(folder string) bool { return slices.Contains(testFolders, folder) })
	return inTests || testNames(folders[len(folders)-1]) && !proseNames().MatchString(name)
}

// MayHoldTests is IsTest, and true too for the sources of Rust, which have their tests in them.
func MayHoldTests(name string) bool { return IsTest(name) || strings.HasSuffix(name, ".rs") }

// IsSource reports whether a file is in a common programming language, or configures a project.
func IsSource(name string) bool { return sourceNames().MatchString(name) }

// IsGenerated reports whether a file is one that a tool writes.
func IsGenerated(name string) bool {
	return madeNames().MatchString(strings.ReplaceAll(name, `\`, "/"))
}
