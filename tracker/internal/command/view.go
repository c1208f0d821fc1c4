package command

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/runners"
	"taskreplay/tracker/internal/shell"
)

// How much of a check's output reached the transcript.

func (j *judge) viewOf(a *attempt, all []*attempt) runners.View {
	v := j.viewThrough(a.Command)
	v.CutEnd = v.CutEnd || a.Timeout > 0 && j.end.Took >= a.Timeout
	// A filter can have cut off the summary of another project, or of another command that it also reads.
	sharesFilter := slices.ContainsFunc(all, func(other *attempt) bool {
		return other.Command != a.Command && other.kind == a.kind && a.Into != nil && other.Into == a.Into &&
			!slices.Contains(other.Needs, a.Command) && !slices.Contains(a.Needs, other.Command)
	})
	failuresShowLast := a.Loud && v.Keeps == nil && !sharesFilter
	anyLanguage := a.Script != "" && a.Language == ""
	several := a.Several || sharesFilter
	v.LostSummary = several && (v.CutEnd || v.CutStart && !failuresShowLast) || anyLanguage && v.CutEnd
	return v
}

// viewThrough follows a command's output through pipes and files.
func (j *judge) viewThrough(c *shell.Command) runners.View {
	v := runners.View{CutEnd: j.end.Cut, Hidden: j.end.Output == nil}
	for _, r := range c.Redirects {
		v.CutEnd = v.CutEnd || r.Stderr && r.Path != c.Stdout()
	}
	var greps []*shell.Command
	sorted := false // so that the last lines are not the end
	for c = j.nextReader(c, &v); c != nil; c = j.nextReader(c, &v) {
		// Blank lines at the ends of an output are often trimmed.
		const trimmed = 3
		limit := limitOf(c)
		cut := j.lines+trimmed >= limit
		switch c.Program() {
		case "tail":
			v.CutStart, v.FewLines = v.CutStart || cut, v.FewLines || limit == 1 || limit == 2
			v.CutEnd = v.CutEnd || cut && sorted
		case "head":
			v.CutEnd = v.CutEnd || cut
		case "grep", "egrep", "rg":
			greps = append(greps, c)
		case "sort":
			sorted = true
		case "cat", "tee", "tr", "uniq", "less", "cut", "strip-ansi":
		case "sed":
			substitutes := strings.HasPrefix(append(c.Operands(), "")[0], "s")
			v.Hidden = v.Hidden || c.Has("-n") || !substitutes
		default:
			v.Hidden = true
		}
	}
	if greps != nil {
		v.Keeps = func(line string) bool {
			return !slices.ContainsFunc(greps, func(grep *shell.Command) bool { return !keeps(grep, line) })
		}
	}
	return v
}

// nextReader returns the command that gets another's output, through a pipe or a file.
// If there is none, and the output does not reach the transcript either, it marks the view as hidden.
func (j *judge) nextReader(writer *shell.Command, v *runners.View) *shell.Command {
	file := writer.Stdout()
	if file == "" {
		v.Hidden = v.Hidden || writer.Into == nil && (writer.Captured || writer.Background)
		return writer.Into
	}
	for _, c := range j.readers[slices.Index(j.readers, writer)+1:] {
		if file != "/dev/null" && reads(c, path.Base(file)) {
			return c
		}
	}
	v.Hidden = true
	return nil
}

// reads reports whether a command is given a file, which is known by its name without folders.
func reads(c *shell.Command, name string) bool {
	return slices.ContainsFunc(c.Operands(), func(operand string) bool {
		return path.Base(project.Slashed(operand)) == name
	})
}

// limitOf returns the number of lines that head or tail lets through, or 0 if it counts something else.
func limitOf(c *shell.Command) int {
	const usual = 10
	for _, word := range c.Words[1:] {
		if n, err := strconv.Atoi(strings.TrimLeft(word, "-n")); err == nil && !c.Has("-c") && word[0] != '+' {
			return n
		}
	}
	if len(c.Words) > 1 && strings.HasPrefix(c.Words[1], "-") {
		return 0
	}
	return usual
}

// basicToExtended rewrites the patterns of plain grep, in which | and brackets are special only after a backslash.
var basicToExtended = strings.NewReplacer(`\|`, "|", `\(`, "(", `\)`, ")", "|", `\|`, "(", `\(`, ")", `\)`)

// keeps reports whether a grep is sure to show a line.
func keeps(grep *shell.Command, line string) bool {
	pattern := cmp.Or(grep.Value("-e"), append(grep.Operands("-A", "-B", "-C", "-m"), "")[0])
	if grep.Program() == "grep" && !grep.Has("-E", "-P") {
		pattern = basicToExtended.Replace(pattern)
	}
	if grep.Has("-i") {
		pattern = "(?i)" + pattern
	}
	matched, err := regexp.MatchString(pattern, line)
	return err == nil && matched != grep.Has("-v") && !grep.Has("-c", "-q", "-o", "-l", "-m")
}
