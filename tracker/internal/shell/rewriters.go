package shell

import (
	"path"
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// Programs that change files which the line does not spell out.

const (
	web    = "js jsx mjs cjs ts tsx mts cts vue svelte"
	python = "py pyi"
)

// formatters rewrite files of some extensions, or of any, if they are given one of some words.
var formatters = map[string]struct{ when, extensions string }{
	"prettier": {"--write -w", ""}, "biome": {"--write --apply --fix", web + " json css"}, "dprint": {"fmt", ""},
	"eslint": {"--fix", web}, "oxlint": {"--fix", web}, "stylelint": {"--fix", "css scss less"}, "deno": {"fmt", ""},
	"black": {"", python}, "isort": {"", python}, "ruff": {"format --fix", python}, "autopep8": {"-i --in-place", python},
	"gofmt": {"-w", "go"}, "goimports": {"-w", "go"}, "gofumpt": {"-w", "go"}, "go": {"fmt fix", "go"},
	"cargo": {"fmt fix --fix", "rs"}, "rustfmt": {"", "rs"}, "rubocop": {"-a -A --autocorrect", "rb"},
	"clang-format": {"-i", "c h cc cpp hpp"}, "dotnet": {"format", "cs"}, "php-cs-fixer": {"fix", "php"}, "pint": {"", "php"},
	"mix": {"format", "ex exs"}, "terraform": {"fmt", "tf"},
}

var (
	// launchers are the words that can stand before a formatter's name.
	launchers     = strings.Fields("npx pnpm npm yarn bun bunx exec dlx run uv uvx poetry python python3 -m bundle make just -y --yes -s --silent")
	formatsByName = text.Pattern(`^(?:format|fmt|prettify|fix|(?:lint|format|prettier|eslint)[:_-](?:fix|write))$`)
)

// formattedFiles returns patterns for the files that a formatter may rewrite.
func (c *Command) formattedFiles() (files []string) {
	tool := &Command{Words: c.Words}
	for len(tool.Words) > 1 && slices.Contains(launchers, tool.Program()) {
		tool.Words = tool.Words[1:]
	}
	f, known := formatters[tool.Program()]
	when := strings.Fields(f.when)
	launched := len(tool.Words) < len(c.Words)
	switch {
	case tool.Has("--check", "--diff", "--dry-run", "--version", "--help", "--verify-no-changes"):
		return nil
	case !known && launched && (formatsByName().MatchString(tool.Words[0]) || tool.Words[0] == "lint" && slices.Contains(tool.Words, "--fix")):
		return []string{"**"}
	case !known || len(when) > 0 && !slices.ContainsFunc(tool.Words, func(word string) bool { return slices.Contains(when, word) }):
		return nil
	}
	targets := slices.DeleteFunc(tool.Operands("--config", "-c", "--ext", "--rule", "--select", "-l", "--line-length"), func(word string) bool {
		return slices.Contains(when, word) || word == "check" || word == "clippy" || word == "lint" || word == "format"
	})
	if len(targets) == 0 {
		targets = []string{"."}
	}
	for _, target := range targets {
		if target = strings.TrimSuffix(target, "..."); len(path.Ext(target)) > 1 {
			files = append(files, target)
		} else if f.extensions == "" {
			files = append(files, path.Join(target, "**"))
		} else {
			files = append(files, path.Join(target, "**/*.{"+strings.ReplaceAll(f.extensions, " ", ",")+"}"))
		}
	}
	return files
}

var (
	interpreters = strings.Fields("python node bun deno tsx ruby php perl")
	writesFiles  = text.Pattern(`(?i)(?:write|append)_?(?:File|text|bytes)|File\.write|file_put_contents|open\([^)\n]*['"][wa][bt+]?['"]|unlink|os\.(?:remove|rename|replace)|(?:rm|rename|copyFile)Sync|shutil\.`)
	quotedPath   = text.Pattern("['\"`]((?:[\\w@.~-]*/)*[\\w@.-]*\\.[A-Za-z]\\w{0,6})['\"`]( *\\+)?")
)

func (c *Command) isInterpreter() bool {
	return slices.Contains(interpreters, strings.TrimRight(c.Program(), "0123456789."))
}

// NamesItsTargets is false for a script, which can name a file for any reason.
func (c *Command) NamesItsTargets() bool {
	return c.editsInPlace() || !c.isInterpreter()
}

// scriptedFiles returns the files that a script in the line may write: those that it names, or else any.
func (c *Command) scriptedFiles() (files []string) {
	script := c.Value("-e", "-c", "--eval", "-r")
	if c.Input != nil {
		script += *c.Input
	}
	if script == "" || !c.isInterpreter() || !writesFiles().MatchString(script) {
		return nil
	}
	for _, at := range quotedPath().FindAllStringSubmatchIndex(script, 40) {
		name := script[at[2]:at[3]]
		if before := strings.TrimRight(script[:at[0]], " "); strings.HasSuffix(before, "+") || name[0] == '.' && !strings.Contains(name, "/") {
			name = "**/*" + name // it is the end of a name
		} else if !strings.Contains(name, "/") {
			name = "**/" + name
		}
		files = append(files, name)
	}
	if files == nil {
		return []string{"**"}
	}
	return files
}
