package project

import (
	"regexp"
	"strings"

	"taskreplay/tracker/internal/text"
)

// Unknown stands in a path for a part that a command line does not tell, such as a variable.
const Unknown = "\x00"

// Anything is the pattern for every file.
const Anything = "**"

// IsPattern reports whether a path stands for files that it does not name.
func IsPattern(name string) bool { return strings.ContainsAny(name, "*?{"+Unknown) }

var (
	wildcards = strings.NewReplacer(`\*\*/`, `(?:.*/)?`, `\*\*`, `.*`, `\*`, `[^/]*`, `\?`, `[^/]`, Unknown, `.*`)
	// choices is a list such as {js,ts}, after regexp.QuoteMeta.
	choices = text.Pattern(`\\\{[^{}]*\\\}`)
)

// Matcher returns a test for the paths that a pattern stands for, and for all in those that are folders.
func Matcher(pattern string) func(name string) bool {
	withWildcards := wildcards.Replace(regexp.QuoteMeta(pattern))
	expression := choices().ReplaceAllStringFunc(withWildcards, func(list string) string {
		return "(?:" + strings.ReplaceAll(list[2:len(list)-2], ",", "|") + ")"
	})
	compiled, err := regexp.Compile("^(?:" + expression + ")(?:/|$)")
	return func(name string) bool { return pattern == "." || err != nil || compiled.MatchString(name) }
}
