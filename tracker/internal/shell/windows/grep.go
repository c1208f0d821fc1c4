package windows

import (
	"regexp"
	"strings"
)

// grep returns the Bash that looks in files, or else in its input, for any of some patterns.
func grep(options string, patterns, files []word) string {
	either := joined(patterns, "|")
	if strings.HasPrefix(either.text, "-") { // which would be taken for an option
		either = literal(`\` + either.text)
	}
	return call("grep "+options+" "+either.bash, files...)
}

// quoteForFindstr escapes the characters that are special to grep -E but not to findstr.
var quoteForFindstr = strings.NewReplacer("|", `\|`, "(", `\(`, ")", `\)`, "+", `\+`, "?", `\?`, "{", `\{`).Replace

// findstr returns the Bash for the program of that name, in whose pattern a space means "or" unless it follows /C:.
func findstr(args []word) string {
	var phrases []string
	var operands, patterns []word
	options := map[string]string{}
	for _, arg := range args {
		switch lower := strings.ToLower(arg.text); {
		case strings.HasPrefix(lower, "/c:"):
			phrases = append(phrases, arg.text[len("/c:"):])
		case among(lower, "/i /v /r /l /n /s"):
			options[lower] = lower[1:]
		case !arg.known || strings.HasPrefix(lower, "/"):
			return call("findstr", args...)
		default:
			operands = append(operands, arg)
		}
	}
	escape := quoteForFindstr
	if options["/l"] != "" || phrases != nil && options["/r"] == "" {
		escape = regexp.QuoteMeta
	}
	if phrases == nil && operands != nil {
		phrases, operands = strings.Fields(operands[0].text), operands[1:]
	}
	for _, phrase := range phrases {
		patterns = append(patterns, literal(escape(phrase)))
	}
	return grep("-"+options["/i"]+options["/v"]+"E", patterns, operands)
}
