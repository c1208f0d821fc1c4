package shell

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/text"
)

// An Effect is what a command does to a file or folder, if it succeeds.
type Effect struct {
	Op Op
	// Path is relative to where the line began, unless it is absolute. It can hold a pattern or a mark; see IsPattern.
	Path    string
	From    string  // for Move and Copy
	Content *string // for Write and Append, if it is known
	By      *Command
}

// Op is the kind of an Effect.
type Op uint8

const (
	Write  Op = iota + 1
	Append    // which also creates
	Remove    // with all that is in it
	Move      // Path can be a folder to move it into
	Copy
	Alter   // it may change, in a way that the line does not tell
	Restore // the same, by version control
	Format  // the same, in ways that should not change what it does
)

// IsPattern reports whether a path stands for files that the line does not name.
func IsPattern(name string) bool { return strings.ContainsAny(name, "*?{"+Unknown+StatusMark) }

func effectsOf(commands []*Command) (all []Effect) {
	written := map[*Redirect]bool{} // a group's commands share its redirects
	for _, c := range commands {
		add := func(e Effect) {
			if e.By = c; !strings.HasPrefix(e.Path, "/dev/") {
				all = append(all, e)
			}
		}
		for i := range c.Redirects {
			r := &c.Redirects[i]
			e := Effect{Op: Write, Path: r.Path}
			if r.Append || written[r] {
				e.Op = Append
			}
			if text, known := c.Prints(); known && r.Stdout && r.Path == c.Stdout() {
				e.Content = &text
			}
			written[r] = true
			add(e)
		}
		c.effects(func(op Op, paths ...string) {
			for _, name := range paths {
				add(Effect{Op: op, Path: Join(c.Dir, name)})
			}
		}, add)
	}
	return all
}

func (c *Command) effects(each func(Op, ...string), add func(Effect)) {
	switch program := c.Program(); program {
	case "rm", "unlink", "trash":
		each(Remove, c.Operands()...)
	case "mv":
		c.transfer(Move, c.Operands("-t"), add)
	case "cp":
		c.transfer(Copy, c.Operands("-t"), add)
	case "tee":
		for _, name := range c.Operands() {
			e := Effect{Op: Write, Path: Join(c.Dir, name)}
			if c.Has("-a", "--append") {
				e.Op = Append
			}
			if text, known := c.Prints(); known {
				e.Content = &text
			}
			add(e)
		}
	case "sed", "gsed", "perl", "ruby", "awk", "gawk":
		if c.editsInPlace() {
			each(Alter, c.editedFiles()...)
		}
	case "truncate", "dos2unix", "unix2dos", "ed":
		each(Alter, c.Operands("-s")...)
	case "patch":
		each(Alter, c.patchedFiles()...)
	case "git":
		c.git().gitEffects(each, add)
	case "find":
		if slices.Contains(c.Words, "-delete") || slices.Contains(c.Words, "rm") || slices.Contains(c.Words, "sed") && slices.Contains(c.Words, "-i") {
			each(Alter, path.Join(append(c.Operands(), ".")[0], "**", cmp.Or(c.Value("-name"), "*")))
		}
	default:
		each(Format, c.formattedFiles()...)
		each(Alter, c.scriptedFiles()...)
	}
}

func (c *Command) transfer(op Op, operands []string, add func(Effect)) {
	to, intoFolder := c.Value("-t"), true
	if last := len(operands) - 1; to == "" && last > 0 {
		to, operands = operands[last], operands[:last]
		intoFolder = last > 1 || strings.HasSuffix(to, "/") || path.Base(to) == "." || path.Base(to) == ".." || IsPattern(operands[0]) ||
			path.Ext(to) == "" && path.Ext(operands[0]) != "" && !strings.HasPrefix(path.Base(operands[0]), path.Base(to))
	}
	for _, from := range operands {
		if e := (Effect{Op: op, From: Join(c.Dir, from), Path: Join(c.Dir, to)}); to != "" {
			if intoFolder {
				e.Path = Join(e.Path, path.Base(from))
			}
			add(e)
		}
	}
}

var inPlace = text.Pattern(`^(?:-[0-9nplaErszu]*i|--in-place|inplace$)`)

func (c *Command) editsInPlace() bool {
	return slices.ContainsFunc(c.Words[1:], inPlace().MatchString) && (!strings.HasSuffix(c.Program(), "awk") || slices.Contains(c.Words, "inplace"))
}

func (c *Command) editedFiles() (files []string) {
	hasScript := false
	for i := 1; i < len(c.Words); i++ {
		switch word := c.Words[i]; {
		case word == "" || word == "inplace": // after -i, for the sed of BSD and for awk
		case word == "--expression" || word[0] == '-' && !strings.HasPrefix(word, "--") && strings.ContainsAny(word[len(word)-1:], "ef"):
			i, hasScript = i+1, true
		case word[0] == '-':
		case hasScript:
			files = append(files, word)
		default:
			hasScript = true
		}
	}
	return files
}

var substitution = text.Pattern(`(?:^|[;\s\d/$])s(?:/((?:\\.|[^/\\])+)/((?:\\.|[^/\\])*)/|[|#]([^|#]+)[|#]([^|#]*)[|#])`)

// Substitutions returns roughly what sed or perl takes out of a file and puts in, a line for each s/old/new/.
func (c *Command) Substitutions() (before, after string) {
	if !c.editsInPlace() {
		return "", ""
	}
	for _, found := range substitution().FindAllStringSubmatch(strings.Join(c.Words, " "), 20) {
		before, after = before+found[1]+found[3]+"\n", after+found[2]+found[4]+"\n"
	}
	return strings.ReplaceAll(before, `\`, ""), strings.ReplaceAll(after, `\`, "")
}

var patchHeader = text.Pattern(`(?m)^\+\+\+ (?:b/)?(\S+)`)

func (c *Command) patchedFiles() (files []string) {
	if c.Has("--check", "--dry-run", "--stat") {
		return nil
	} else if c.Input == nil {
		return []string{"**"}
	}
	for _, found := range patchHeader().FindAllStringSubmatch(*c.Input, -1) {
		files = append(files, found[1])
	}
	return files
}

// git returns a git command as if its subcommand were the program.
func (c *Command) git() *Command {
	sub := *c
	for sub.Words = c.Words[1:]; len(sub.Words) > 1 && strings.HasPrefix(sub.Words[0], "-"); sub.Words = sub.Words[1:] {
		switch sub.Words[0] {
		case "-C":
			sub.Dir = Join(sub.Dir, sub.Words[1])
			sub.Words = sub.Words[1:]
		case "-c":
			sub.Env = append(slices.Clip(sub.Env), sub.Words[1])
			sub.Words = sub.Words[1:]
		}
	}
	if len(sub.Words) == 0 {
		sub.Words = []string{""}
	}
	return &sub
}

func (c *Command) gitEffects(each func(Op, ...string), add func(Effect)) {
	switch operands := c.Operands("-s", "--source", "-m", "-b", "-B"); c.Words[0] {
	case "rm":
		if !c.Has("--cached") {
			each(Remove, operands...)
		}
	case "mv":
		c.transfer(Move, operands, add)
	case "apply":
		each(Alter, c.patchedFiles()...)
	case "restore":
		if !c.Has("--staged", "-S") || c.Has("--worktree", "-W") {
			each(Restore, operands...)
		}
	case "checkout":
		if at := slices.Index(c.Words, "--"); at >= 0 {
			operands = c.Words[at+1:]
		} else { // a branch's name seldom has a dot
			operands = slices.DeleteFunc(operands, func(name string) bool { return !strings.Contains(path.Base(name), ".") })
		}
		each(Restore, operands...)
	case "reset":
		if c.Has("--hard") {
			each(Restore, "**")
		}
	case "stash":
		if len(operands) == 0 || slices.Contains([]string{"push", "save", "pop", "apply"}, operands[0]) {
			each(Restore, "**")
		}
	case "revert":
		each(Restore, "**")
	}
}

// Matcher returns a test for the paths that a pattern stands for, and for all in those that are folders.
func Matcher(pattern string) func(name string) bool {
	expression := strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`, Unknown, `.*`, StatusMark, `.*`).Replace(regexp.QuoteMeta(pattern))
	expression = braces().ReplaceAllStringFunc(expression, func(list string) string {
		return "(?:" + strings.ReplaceAll(list[2:len(list)-2], ",", "|") + ")"
	})
	compiled, err := regexp.Compile("^(?:" + expression + ")(?:/|$)")
	return func(name string) bool { return pattern == "." || err != nil || compiled.MatchString(name) }
}

var braces = text.Pattern(`\\\{[^{}]*\\\}`)
