package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"taskreplay/tracker/internal/shell/windows"
)

// Lines of PowerShell and cmd are rewritten as Bash, and then read like any other.

// A Dialect is the language of a command line.
type Dialect uint8

const (
	// Bash is also for a line whose shell the transcript does not name. That is read as PowerShell if it looks like it.
	Bash Dialect = iota
	PowerShell
)

// translated walks a line of another shell. One that cannot be rewritten is not understood.
func (w *walker) translated(rewrite func(string) (string, bool), line string, in context) Status {
	bash, ok := rewrite(line)
	if !ok {
		w.unread = true
		return Status{}
	}
	return w.script(bash, in)
}

// windowsScript returns the line that pwsh -Command or cmd /c is given, and the function that rewrites it.
func windowsScript(words []string) (line string, rewrite func(string) (string, bool)) {
	var introduces func(option string) bool
	switch strings.ToLower(Name(words[0])) {
	case "pwsh", "powershell":
		rewrite = windows.FromPowerShell
		introduces = func(option string) bool { return len(option) > 1 && strings.HasPrefix("-command", option) }
	case "cmd":
		rewrite = windows.FromCmd
		introduces = func(option string) bool { return option == "/c" || option == "//c" }
	default:
		return "", nil
	}
	at := slices.IndexFunc(words, func(word string) bool { return introduces(strings.ToLower(word)) })
	if at < 0 {
		return "", nil
	}
	return strings.NewReplacer(Unknown, "$_", StatusMark, "$_").Replace(strings.Join(words[at+1:], " ")), rewrite
}

// isOfPowerShell reports whether a program, as Bash reads it, is a cmdlet, a path with backslashes or $env:NAME.
func isOfPowerShell(written *syntax.Word, program string) bool {
	backslash := strings.LastIndexByte(written.Lit(), '\\')
	isPath := backslash > 0 && !strings.Contains(written.Lit(), "/") && !strings.Contains(written.Lit(), `\ `)
	return isPath || windows.IsCmdlet(program) || strings.HasPrefix(program, Unknown+":")
}

// mayBePowerShell reports whether a line that is no Bash has what only PowerShell writes.
func mayBePowerShell(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(c rune) bool { return strings.ContainsRune(" \n;|()", c) }) {
		isOperator := word == "&" || word == "$?" || word == "$LASTEXITCODE"
		if isOperator || strings.HasPrefix(word, "$env:") || windows.IsCmdlet(word) {
			return true
		}
	}
	return false
}
