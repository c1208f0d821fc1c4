package command

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

var (
	// chores only set the stage for another command.
	chores = text.SetOf("cd pushd popd pwd echo printf export set unset source . true false : [ test exit")
	// dispatchers do what their first operand says.
	dispatchers = text.SetOf(`git gh go cargo npm npx pnpm yarn bun bunx deno node tsx mise make just task turbo nx
		uv uvx poetry pip python python3 ruby bundle rake php composer dotnet mvn mvnw gradle gradlew
		docker kubectl terraform brew apt apt-get bash sh swift mix flutter dart`)
	// groups are first operands that leave it to the second.
	groups = text.SetOf("run run-script exec dlx x pr issue compose mod tool")
)

// Name returns what a line is called where the like of it are counted together: its checks, or else its programs,
// each with its subcommand or script and no other argument. "cd web && npm run test:ci 2>&1 | tail" is
// "npm run test:ci".
func (l *Line) Name() string {
	if l.name != "" {
		return l.name
	}
	var main []*shell.Command
	for _, c := range l.checks {
		main = append(main, c.Command)
	}
	for _, c := range l.Commands {
		if l.checks == nil && c.From == nil && !c.Captured && !chores.Has(c.Program()) {
			main = append(main, c)
		}
	}
	if main == nil {
		main = l.Commands
	}
	const mostParts = 3
	var parts []string
	for _, c := range main {
		if name := nameOf(c); len(parts) < mostParts && !slices.Contains(parts, name) {
			parts = append(parts, name)
		}
	}
	if l.name = strings.Clone(text.Title(strings.Join(parts, " && "))); l.name == "" {
		l.name = "(not understood)"
	}
	return l.name
}

func nameOf(c *shell.Command) string {
	words := []string{c.Program()}
	hasCode := len(c.Words) > 1 && (c.Words[1] == "-c" || c.Words[1] == "-e") && c.Program() != "git"
	if dispatchers.Has(c.Program()) && !hasCode {
		for _, operand := range c.Operands("-C", "-c", "--prefix", "--cwd", "--dir", "--filter", "--workspace") {
			if words = append(words, operand); len(words) == 3 || !groups.Has(operand) {
				break
			}
		}
	}
	return shell.Shown(strings.Join(words, " "))
}
