// Package shell reads the syntax of a command line: which programs it runs, with which
// words, where their output goes, and whose status is the line's. It never runs anything.
package shell

import (
	"slices"
	"strings"
	"time"

	"taskreplay/tracker/internal/project"
)

// Marks stand in a word for what the line alone does not tell.
const (
	Unknown    = project.Unknown // a variable, or a command's output
	StatusMark = "\x01"          // an exit status; see Command.Reports
)

// A Line is a command line.
type Line struct {
	Commands []*Command // in the order that they are written
	Status
	// Dir is where the shell stands afterwards, relative to where it began.
	Dir string
	// Unread is set if some or all of it could not be read, so that commands are missing.
	Unread bool
}

// Index returns the place of a command in the line, from 0.
func (l *Line) Index(c *Command) int { return slices.Index(l.Commands, c) }

// A Status is what the exit status of some commands tells of each.
type Status struct {
	Succeeded []*Command // if it is 0
	Suspects  []*Command // one of which failed, if it is not
}

// A Command is one program with its arguments.
type Command struct {
	// Words begin with the program, without wrappers such as env and timeout.
	Words []string
	Env   []string // as NAME=VALUE
	Dir   string   // relative to where the line began, unless it is absolute

	Input     *string    // from a here-document
	From      *Command   // whose output it reads through a pipe
	Into      *Command   // which reads its own
	Inner     []*Command // in its words, as $(…) or <(…)
	Redirects []Redirect
	Captured  bool // its output goes into a word

	// Needs are the commands that must succeed for it to run, and Unless those of which one must fail.
	Needs, Unless []*Command
	// Maybe is set where it depends on more than Needs whether it runs.
	Maybe      bool
	Background bool
	Timeout    time.Duration // after which it is ended, or 0
	// Reports is the status that a StatusMark in its words stands for.
	Reports Status
}

// A Redirect sends output to a file.
type Redirect struct {
	Path           string // relative as a Dir is
	Stdout, Stderr bool
	Append         bool
}

// Program returns the name of what the command runs, without its folder.
func (c *Command) Program() string { return Name(c.Words[0]) }

// String returns the command's words, with an ellipsis for what is not known.
func (c *Command) String() string {
	words := slices.Clone(c.Words)
	for i, word := range words {
		if words[i] = Shown(word); strings.ContainsAny(word, " |") {
			words[i] = `"` + words[i] + `"`
		}
	}
	return strings.Join(words, " ")
}

var marks = strings.NewReplacer(Unknown, "…", StatusMark, "…")

// Shown returns a word with an ellipsis for each mark.
func Shown(word string) string { return marks.Replace(word) }

// Name returns a program's name without its folder, its version or Windows' extension.
func Name(word string) string {
	if !strings.ContainsFunc(word, func(c rune) bool { return c == '/' || c == '\\' || c == '@' || c == '.' }) {
		return word
	}
	word = word[strings.LastIndexAny(word, `/\`)+1:]
	word, _, _ = strings.Cut(word, "@")
	for _, extension := range []string{".exe", ".cmd", ".bat"} {
		word = strings.TrimSuffix(word, extension)
	}
	return word
}

// Has reports whether the command has any of some options. One of a single letter can stand among others, as in -rf.
func (c *Command) Has(options ...string) bool {
	for _, word := range c.Words[1:] {
		if word == "--" {
			break
		}
		name, _, _ := strings.Cut(word, "=")
		cluster := len(word) > 1 && word[0] == '-' && word[1] != '-' && !strings.ContainsAny(word, " \n")
		for _, option := range options {
			if name == option || cluster && len(option) == 2 && strings.Contains(name, option[1:]) {
				return true
			}
		}
	}
	return false
}

// Unglued returns the command with each short option that takes a value apart from that: -am"Fix" gives -a -m Fix.
// It is given their letters.
func (c *Command) Unglued(letters string) *Command {
	apart := *c
	apart.Words = []string{c.Words[0]}
	isValue := false
	for _, word := range c.Words[1:] {
		at := strings.IndexAny(word, letters)
		if isValue || at < 1 || word[0] != '-' || word[1] == '-' {
			apart.Words, isValue = append(apart.Words, word), false
			continue
		}
		if at > 1 {
			apart.Words = append(apart.Words, word[:at])
		}
		apart.Words = append(apart.Words, "-"+word[at:at+1])
		if isValue = at+1 == len(word); !isValue {
			apart.Words = append(apart.Words, word[at+1:])
		}
	}
	return &apart
}

// Without returns the command less some options and their values.
func (c *Command) Without(valued ...string) *Command {
	rest := *c
	rest.Words = nil
	for i := 0; i < len(c.Words); i++ {
		if i > 0 && slices.Contains(valued, c.Words[i]) {
			i++
		} else {
			rest.Words = append(rest.Words, c.Words[i])
		}
	}
	return &rest
}

// Value returns what follows the first of some options.
func (c *Command) Value(options ...string) string {
	for i, word := range c.Words {
		if name, value, joined := strings.Cut(word, "="); joined && slices.Contains(options, name) {
			return value
		} else if slices.Contains(options, word) && i+1 < len(c.Words) {
			return c.Words[i+1]
		}
	}
	return ""
}

// Operands returns the arguments that are no options, nor the values of those that are named.
func (c *Command) Operands(valued ...string) (operands []string) {
	for i := 1; i < len(c.Words); i++ {
		switch word := c.Words[i]; {
		case word == "--":
			return append(operands, c.Words[i+1:]...)
		case slices.Contains(valued, word):
			i++
		case !strings.HasPrefix(word, "-") || word == "-":
			operands = append(operands, word)
		}
	}
	return operands
}

// IsShell reports whether the program is one of the shells that read Bash.
func (c *Command) IsShell() bool { return slices.Contains(shells, c.Program()) }

// CanFail is false for a command that, as good as always, succeeds.
func (c *Command) CanFail() bool { return !slices.Contains(reliable, c.Program()) }

var reliable = strings.Fields(": true echo printf cd pushd popd set mkdir touch sleep head tail tee sort wc pwd date")

// Stdout returns the file that the command's output goes to, or "".
func (c *Command) Stdout() string {
	for _, r := range slices.Backward(c.Redirects) {
		if r.Stdout {
			return r.Path
		}
	}
	return ""
}
