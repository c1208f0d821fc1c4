package command

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/source"
	"taskreplay/tracker/internal/text"
)

// The files that sed, awk and small programs change.

var inPlaceOption = text.Pattern(`^(?:-[0-9nplaErszu]*i|--in-place)`)

func editsInPlace(c *shell.Command) bool {
	switch c.Program() {
	case "sed", "gsed", "perl", "ruby":
		return slices.ContainsFunc(c.Words[1:], inPlaceOption().MatchString)
	case "awk", "gawk":
		return slices.Contains(c.Words, "inplace")
	}
	return false
}

// inPlace notes the files that a command such as sed -i edits.
func (w writer) inPlace(c *shell.Command) {
	if !editsInPlace(c) {
		return
	}
	hasScript := false
	for i := 1; i < len(c.Words); i++ {
		word := c.Words[i]
		isShortOption := strings.HasPrefix(word, "-") && !strings.HasPrefix(word, "--")
		switch {
		case word == "" || word == "inplace": // after -i, for the sed of BSD and for awk
		case word == "--expression" || isShortOption && strings.ContainsAny(word[len(word)-1:], "ef"):
			i, hasScript = i+1, true
		case word[0] == '-':
		case !hasScript:
			hasScript = true
		default:
			write := Write{Op: Alter, Path: project.Join(w.dir, word)}
			if project.IsTest(word) {
				write.TestChange = source.ChangeToTest(substitutions(c))
			}
			w.add(write)
		}
	}
}

// What follows the s of a substitution. Each form captures the old text and the new.
const (
	betweenSlashes      = `/((?:\\.|[^/\\])+)/((?:\\.|[^/\\])*)/`
	betweenBarsOrHashes = `[|#]([^|#]+)[|#]([^|#]*)[|#]`
)

// substitution matches s/old/new/, and the same with | or # for the slashes.
var substitution = text.Pattern(`(?:^|[;\s\d/$])s(?:` + betweenSlashes + `|` + betweenBarsOrHashes + `)`)

// substitutions returns roughly what sed or perl takes out of a file and puts in, a line for each s/old/new/.
func substitutions(c *shell.Command) (before, after string) {
	const most = 20
	for _, found := range substitution().FindAllStringSubmatch(strings.Join(c.Words, " "), most) {
		before, after = before+found[1]+found[3]+"\n", after+found[2]+found[4]+"\n"
	}
	return strings.ReplaceAll(before, `\`, ""), strings.ReplaceAll(after, `\`, "")
}

const interpreters runners.Words = "python py node bun deno tsx ruby php perl"

func isInterpreter(c *shell.Command) bool {
	return interpreters.Has(strings.TrimRight(c.Program(), "0123456789."))
}

var (
	writesFiles = text.Guarded("rite ppend file_put_contents open( unlink os. Sync shutil", strings.Join([]string{
		`(?i:(?:write|append)_?(?:File|text|bytes))`, `File\.write`, `file_put_contents`,
		`open\([^)\n]*['"][wa][bt+]?['"]`, `unlink`, `os\.(?:remove|rename|replace)`, `(?:rm|rename|copyFile)Sync`,
		`shutil\.`,
	}, "|"))
	quotedPath = text.Pattern("['\"`]((?:[\\w@.~-]*/)*[\\w@.-]*\\.[A-Za-z]\\w{0,6})['\"`]")
)

// filesWrittenBy returns patterns for the files that a program may write: those that it names, or else any.
func filesWrittenBy(program string) (files []string) {
	const most = 40
	if !writesFiles(program) {
		return nil
	}
	for _, at := range quotedPath().FindAllStringSubmatchIndex(program, most) {
		name := program[at[2]:at[3]]
		hasFolder := strings.Contains(name, "/")
		appended := strings.HasSuffix(strings.TrimRight(program[:at[0]], " "), "+")
		if appended || name[0] == '.' && !hasFolder { // it is the end of a name
			name = "**/*" + name
		} else if !hasFolder {
			name = "**/" + name
		}
		files = append(files, strings.Clone(name))
	}
	if files == nil {
		return []string{project.Anything}
	}
	return files
}

// inline notes what a program that stands in the line itself may write.
func (w writer) inline(c *shell.Command) {
	if !isInterpreter(c) || editsInPlace(c) {
		return
	}
	program := c.Value("-e", "-c", "--eval", "-r")
	if c.Input != nil {
		program += *c.Input
	}
	for _, name := range filesWrittenBy(program) {
		w.add(Write{Op: Alter, Path: project.Join(w.dir, name), Guessed: true})
	}
}

// throwaway matches the names of programs that are written to change the project, and are no part of it.
var throwaway = text.Pattern(`^(?:fix|patch|apply|rewrite|rename|replace|refactor|migrate|codemod|update|edit)`)

// Wrote takes note of a file that the agent wrote. If that is a program which rewrites sources, running it is an edit.
func (in *Interpreter) Wrote(file, content string) {
	name := path.Base(file)
	if !runners.Words(".py .js .mjs .cjs .ts .rb .pl").Has(path.Ext(name)) {
		return
	}
	if !project.IsScratch(file) && !throwaway().MatchString(name) {
		return
	}
	if in.scripts == nil {
		in.scripts = map[string][]string{}
	}
	in.scripts[name] = slices.DeleteFunc(filesWrittenBy(content), func(target string) bool {
		return !project.IsSource(target)
	})
}

// writesOfScripts returns what the programs that the agent wrote, and that the line runs, may write.
func (l *Line) writesOfScripts() (writes []plannedWrite) {
	for _, w := range l.writes {
		if w.Op == Create && w.Text != nil {
			l.interpreter.Wrote(w.Path, *w.Text)
		}
	}
	for _, c := range l.checks {
		for _, name := range l.interpreter.scripts[c.Script] {
			w := Write{Op: Alter, Path: project.Join(c.Dir, name), Guessed: true}
			writes = append(writes, plannedWrite{w, c.Command})
		}
	}
	return writes
}
