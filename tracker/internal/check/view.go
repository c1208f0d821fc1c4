package check

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/shell"
)

// A view is how much of a command's output reached the transcript.
type view struct {
	cutStart, cutEnd bool
	hidden           bool // all of it, or no one knows what
	fewLines         bool // tail left too few for a failure to show above a summary
	greps            []*shell.Command
	// partial is set if what is missing may have had a summary of its own.
	partial bool
}

// viewOf follows a command's output through pipes and files. The transcript has a number of lines.
func viewOf(c *shell.Command, line *shell.Line, lines int) (v view) {
	for _, r := range c.Redirects {
		v.cutEnd = v.cutEnd || r.Stderr && r.Path != c.Stdout()
	}
	for {
		if file := c.Stdout(); file != "" {
			c = readerOf(file, c, line)
			v.hidden = v.hidden || c == nil
		} else if c.Into == nil {
			v.hidden = v.hidden || c.Captured || c.Background
			c = nil
		} else {
			c = c.Into
		}
		if c == nil {
			return v
		}
		// Blank lines at the ends of an output are often trimmed.
		limit := limitOf(c)
		cut := lines+3 >= limit
		switch c.Program() {
		case "tail":
			v.cutStart, v.fewLines = v.cutStart || cut, v.fewLines || limit == 1 || limit == 2
		case "head":
			v.cutEnd = v.cutEnd || cut
		case "grep", "egrep", "rg":
			v.greps = append(v.greps, c)
		case "cat", "tee", "tr", "sort", "uniq", "less", "cut", "strip-ansi":
		case "sed":
			v.hidden = v.hidden || c.Has("-n") || !strings.HasPrefix(append(c.Operands(), "")[0], "s")
		default:
			v.hidden = true
		}
	}
}

// readerOf returns the first command after a writer that shows its file.
func readerOf(file string, writer *shell.Command, line *shell.Line) *shell.Command {
	for _, c := range line.Commands[slices.Index(line.Commands, writer)+1:] {
		if file != "/dev/null" && slices.ContainsFunc(c.Operands(), func(name string) bool { return shell.Join(c.Dir, name) == file }) {
			return c
		}
	}
	return nil
}

// limitOf returns the number of lines that head or tail lets through.
func limitOf(c *shell.Command) int {
	for _, word := range c.Words[1:] {
		if n, err := strconv.Atoi(strings.TrimLeft(word, "-n")); err == nil && !c.Has("-c") && word[0] != '+' {
			return n
		}
	}
	if len(c.Words) > 1 && strings.HasPrefix(c.Words[1], "-") {
		return 0
	}
	return 10
}

// complete reports whether a complaint would have shown, wherever it stood.
func (v view) complete() bool { return !v.hidden && !v.cutEnd && v.greps == nil }

// shows reports whether a line at the end of the output would have reached the transcript.
func (v view) shows(line string) bool {
	return !v.hidden && !v.cutEnd && !slices.ContainsFunc(v.greps, func(grep *shell.Command) bool { return !keeps(grep, line) })
}

func keeps(grep *shell.Command, line string) bool {
	pattern := cmp.Or(grep.Value("-e"), append(grep.Operands("-A", "-B", "-C", "-m"), "")[0])
	if grep.Program() == "grep" && !grep.Has("-E", "-P") {
		pattern = strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")", "|", `\|`, "(", `\(`, ")", `\)`).Replace(pattern)
	}
	if grep.Has("-i") {
		pattern = "(?i)" + pattern
	}
	matched, err := regexp.MatchString(pattern, line)
	return err == nil && matched != grep.Has("-v") && !grep.Has("-c", "-q", "-o", "-l", "-m")
}
