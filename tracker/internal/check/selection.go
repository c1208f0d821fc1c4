package check

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// A Selection is what a check was asked to examine. The zero value is everything.
type Selection struct {
	Dir    string
	family string
	suite  string   // the rest of a script's name, such as "unit"
	paths  []string // or parts of paths
	names  []string // patterns for tests' names
	others []string // options that leave tests out in other ways
	extras []string // options that bring more in, and environments
	race   bool     // it has Go's -race
	deep   bool     // it has Go's "...", and so the packages below
}

// everything has the operands that select nothing.
var everything = strings.Fields(". ./ ./... ... run watch discover analyse analyze")

func (s *Selection) read(program string, args []string) {
	for i := 0; i < len(args); i++ {
		option, value, joined := strings.Cut(args[i], "=")
		names := slices.Contains(naming, option) || option == "-e" && program == "rspec"
		if !joined && i+1 < len(args) && (names || slices.Contains(selecting, option) || slices.Contains(valued, option)) && !strings.HasPrefix(args[i+1], "-") {
			i++
			value = args[i]
		}
		s.deep, s.race = s.deep || strings.HasSuffix(option, "..."), s.race || option == "-race"
		switch file, name, named := strings.Cut(args[i], "::"); {
		case names:
			s.names = append(s.names, value)
		case slices.Contains(selecting, option) && (option != "-p" || program == "cargo"), slices.Contains(narrowing, option):
			s.others = append(s.others, option+"="+value)
		case slices.Contains(widening, option) && (program == "go" || program == "cargo"):
			s.extras = append(s.extras, option)
		case (option == "-c" || option == "--config") && separateSuite().MatchString(value):
			s.suite = value
		case strings.HasPrefix(option, "-") || slices.Contains(everything, option):
		case program == "cargo" || joined:
			s.names = append(s.names, args[i])
		case named:
			s.paths, s.names = append(s.paths, file), append(s.names, name[strings.LastIndex(name, ":")+1:])
		default:
			s.paths = append(s.paths, strings.TrimSuffix(strings.TrimPrefix(strings.TrimSuffix(option, "..."), "./"), "/"))
		}
	}
}

var wholeFolder = text.Pattern(`^(?:tests?|spec|src|__tests__)$`)

// Narrow reports whether the check was told to leave something out.
func (s *Selection) Narrow() bool {
	return s.names != nil || s.others != nil || s.paths != nil && !slices.ContainsFunc(s.paths, wholeFolder().MatchString)
}

// separateSuite matches tests that the plain command seldom runs.
var separateSuite = text.Pattern(`e2e|integration|browser|smoke|acceptance`)

// Covers reports whether a later run examined all that failed in an earlier one.
func (later *Run) Covers(earlier *Run) bool {
	a, b := &later.Selection, &earlier.Selection
	related := a.family == b.family || (a.family == "" || b.family == "") && a.family != "browser" && b.family != "browser"
	switch {
	case !related && !earlier.Scratch, earlier.raced && a.family == "go" && !a.race:
		return false
	case a.names == nil && a.others == nil && !containsAll(a.extras, b.extras) && (a.extras != nil || a.family != "python"):
		return a.family == "rust" && later.Total() >= earlier.Total() && earlier.Total() > 0 && !a.Narrow()
	case a.names == nil && a.others == nil && later.passedFiles != nil && earlier.FailingFiles != nil:
		return containsAll(later.passedFiles, earlier.FailingFiles)
	case !within(b.Dir, a.Dir):
		return within(a.Dir, b.Dir) && (later.hasFailuresOf(earlier) || later.Total() >= earlier.Total() && earlier.Total() > 0)
	case a.suite != b.suite && (separateSuite().MatchString(a.suite) || separateSuite().MatchString(b.suite)):
		return false
	case a.suite == b.suite && slices.Equal(a.paths, b.paths) && slices.Equal(a.names, b.names) && slices.Equal(a.others, b.others):
		return true
	case !a.Narrow() && (a.suite == "" || a.suite == b.suite || strings.HasPrefix(b.suite, a.suite+":") || b.Narrow()):
		return true
	case later.hasFailuresOf(earlier):
		return true
	case a.Narrow() && b.Narrow():
		return a.names == nil && a.others == nil && b.paths != nil && a.selects(b.paths)
	case later.Total() > 0 && earlier.Total() > 0:
		return later.Total() >= earlier.Total()
	}
	// With no counts to compare, one script is taken for another, but a selection is not taken for the whole.
	return !a.Narrow() && !strings.HasPrefix(a.suite, b.suite+":")
}

func containsAll(all, some []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

// Without returns a failure less the files that a later pass ran whole, so that several passes can cover it together.
func (r *Run) Without(pass *Run) *Run {
	s := &pass.Selection
	if s.paths == nil || s.names != nil || s.others != nil || len(r.FailingFiles) < 2 {
		return r
	}
	rest := *r
	rest.FailingFiles = slices.DeleteFunc(slices.Clone(r.FailingFiles), func(file string) bool { return s.selects([]string{file}) })
	if rest.failedFiles -= int32(len(r.FailingFiles) - len(rest.FailingFiles)); len(rest.FailingFiles) == 0 {
		return r
	}
	return &rest
}

// hasFailuresOf reports whether the run selects by name or by file each test that failed in another.
func (r *Run) hasFailuresOf(other *Run) bool {
	s, named := &r.Selection, len(other.Failing) > 0 && len(other.Failing) >= int(other.Failed)
	if s.names == nil {
		return s.paths != nil && s.others == nil && other.FailingFiles != nil && (named || other.Failed == 0 || len(other.FailingFiles) >= int(other.failedFiles) && other.failedFiles > 0) && s.selects(other.FailingFiles)
	}
	return named && !slices.ContainsFunc(other.Failing, func(name string) bool {
		return !slices.ContainsFunc(s.names, func(pattern string) bool { return matchesName(pattern, name) })
	})
}

func matchesName(pattern, name string) bool {
	if strings.HasPrefix(pattern, "not ") || strings.Contains(pattern, "!") {
		return false
	}
	matched, _ := regexp.MatchString("(?i)"+strings.ReplaceAll(pattern, " or ", "|"), name)
	return matched || strings.Contains(name, pattern)
}

// selects reports whether each of some files is among the selection's paths.
func (s *Selection) selects(files []string) bool {
	return !slices.ContainsFunc(files, func(file string) bool {
		return !slices.ContainsFunc(s.paths, func(chosen string) bool {
			return strings.Contains(file, chosen) || strings.HasSuffix(chosen, "/"+file) || shell.IsPattern(chosen) && shell.Matcher(chosen)(file)
		})
	})
}

// Names reports whether the run was of one file alone, which a path names.
func (s *Selection) Names(file string) bool {
	return len(s.paths) == 1 && (file == s.paths[0] || strings.HasSuffix(file, "/"+s.paths[0]))
}

// within reports whether a folder is another, or inside it. One that is not known is taken to be.
func within(inner, outer string) bool {
	inner, outer = path.Clean(inner), path.Clean(outer)
	return outer == "." || inner == outer || strings.HasPrefix(inner, outer+"/") || shell.IsPattern(inner+outer)
}
