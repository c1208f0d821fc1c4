package runners

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/text"
)

// A Selection is what a check was asked to examine. The zero value is everything.
type Selection struct {
	Dir string
	// Suite is what the name of a script or of a file of settings says, such as "unit".
	Suite string
	// Paths are files, folders or parts of their names. One of Go's that includes those below it ends in "...".
	Paths []string
	// Names are patterns for the names of tests.
	Names []string
	// Excluded names what is left out, and Filters has the options that leave tests out in other ways.
	Excluded, Filters []string
	// Extras are the build tags, features and environments that bring more tests in.
	Extras []string
	// Shallow is set if a folder among the Paths, or else Dir, stands only for itself unless it ends in "...".
	Shallow bool
	// Race is set under Go's race detector.
	Race bool
	// Spelled is set if the runner's own arguments are known, and not only those of a script.
	Spelled bool
}

func (s Selection) clone() Selection {
	for _, list := range []*[]string{&s.Paths, &s.Names, &s.Excluded, &s.Filters, &s.Extras} {
		*list = slices.Clone(*list)
	}
	return s
}

// wholeProject has the operands that select all of a project's tests.
const wholeProject Words = "./... ... test tests spec src __tests__"

// read takes a runner's arguments.
func (s *Selection) read(o *Options, args []string) {
	for i := 0; i < len(args); i++ {
		if !strings.HasPrefix(args[i], "-") {
			s.readOperand(o, args[i])
			continue
		}
		option, value, joined := strings.Cut(args[i], "=")
		if !joined && i+1 < len(args) && o.takesValue(option) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		s.readOption(o, option, value)
	}
}

func (s *Selection) readOption(o *Options, option, value string) {
	switch {
	case option == "-race":
		s.Race = true
	case o.Names.Has(option) && value != "." && value != "":
		s.Names = append(s.Names, value)
	case o.Paths.Has(option):
		s.Paths = append(s.Paths, value)
	case o.Excludes.Has(option):
		s.Excluded = append(s.Excluded, value)
	case o.Filters.Has(option) || o.Narrows.Has(option):
		s.Filters = append(s.Filters, option+"="+value)
	case o.Adds.Has(option):
		s.Extras = append(s.Extras, strings.Fields(strings.ReplaceAll(value, ",", " "))...)
	case o.Widens.Has(option):
		s.Extras = append(s.Extras, option)
	case o.Config.Has(option):
		s.Suite = cmp.Or(SeparateSuiteIn(value), s.Suite)
	}
}

func (s *Selection) readOperand(o *Options, operand string) {
	// A number or a truth is the value of an option that is not listed.
	isValue := strings.Trim(operand, "0123456789%") == "" || operand == "true" || operand == "false"
	if isValue || operand == "." || operand == "./" || o.Ignored.Has(operand) {
		return
	}
	if o.OperandsAreNames {
		s.Names = append(s.Names, operand)
		return
	}
	file, name, named := strings.Cut(strings.ReplaceAll(operand, `\`, "/"), "::")
	if named {
		s.Names = append(s.Names, name[strings.LastIndex(name, ":")+1:])
	}
	s.Paths = append(s.Paths, strings.TrimSuffix(strings.TrimPrefix(file, "./"), "/"))
}

// AllPaths reports whether it takes in every file of its folder.
func (s *Selection) AllPaths() bool {
	return s.Paths == nil || slices.ContainsFunc(s.Paths, wholeProject.Has)
}

// AllTests reports whether it takes in every test of the files that it runs.
func (s *Selection) AllTests() bool { return s.Names == nil && s.Excluded == nil && s.Filters == nil }

// Narrow reports whether the check was told to leave something out.
func (s *Selection) Narrow() bool { return !s.AllPaths() || !s.AllTests() }

var separateSuite = text.Pattern(`(?i)e2e|end.?to.?end|integration|browser|smoke|acceptance`)

// SeparateSuiteIn returns the suite that a name speaks of, if it is one that a project's plain command seldom runs.
func SeparateSuiteIn(name string) string {
	suite := strings.ToLower(separateSuite().FindString(name))
	if strings.HasPrefix(suite, "end") {
		return "e2e"
	}
	return suite
}
