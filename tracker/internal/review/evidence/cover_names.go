package evidence

import (
	"regexp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/project"
)

// Whether a later run took in, by their names, the tests that failed in an earlier one. See cover.

// coversTests says whether, in the files that it ran, the later run took in the tests that failed.
func coversTests(later, earlier *command.Run) certainty {
	a, b := &later.Selection, &earlier.Selection
	if earlier.Uncompiled {
		return yes
	}
	covered := coversNames(a.Names, earlier)
	for _, left := range a.Excluded {
		if slices.Contains(b.Excluded, left) {
			continue
		}
		leavesOut := func(name string) bool {
			return strings.Contains(left, name) || matches(left, name) ||
				project.IsPattern(left) && project.Matcher(left)(name)
		}
		if slices.ContainsFunc(slices.Concat(earlier.Failing, earlier.FailingFiles), leavesOut) {
			return no
		}
		covered = min(covered, certainIf(earlier.AllFailing && earlier.AllFailingFiles, maybe))
	}
	for _, filter := range a.Filters {
		option, _, _ := strings.Cut(filter, "=")
		if slices.Contains(b.Filters, filter) {
			continue
		}
		if slices.ContainsFunc(b.Filters, func(other string) bool { return strings.HasPrefix(other, option+"=") }) {
			return no // as with another package or shard
		}
		covered = min(covered, maybe)
	}
	return covered
}

func coversNames(patterns []string, earlier *command.Run) certainty {
	asked := earlier.Selection.Names
	// A pattern that is plain text, such as TestRefund_Partial, is part of the name of all that it selects.
	isNarrower := func(old string) bool {
		return allAre(strings.Split(strings.Trim(old, "^$()"), "|"), func(choice string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool {
				return pattern == old || matches(pattern, choice)
			})
		})
	}
	if patterns == nil || allAre(asked, isNarrower) {
		return yes
	}
	if earlier.Failing == nil && asked != nil {
		mayOverlap := func(old string) bool {
			return slices.ContainsFunc(patterns, func(pattern string) bool {
				return matches(old, pattern) || matches(pattern, old)
			})
		}
		return min(maybe, certainIf(slices.ContainsFunc(asked, mayOverlap), no))
	}
	covered := certainIf(earlier.AllFailing, maybe)
	for _, name := range earlier.Failing {
		covered = min(covered, selectsTest(patterns, name, earlier.Subtests))
	}
	return covered
}

// selectsTest says whether some patterns take in a test that failed. Go's can name a part of one, after a slash.
func selectsTest(patterns []string, name string, subtests []string) (selected certainty) {
	for _, pattern := range patterns {
		test, part, isOfPart := strings.Cut(pattern, "/")
		own := slices.DeleteFunc(slices.Clone(subtests), func(sub string) bool {
			return !strings.HasPrefix(sub, name+"/")
		})
		switch {
		case matches(pattern, name):
			return yes
		case !isOfPart || !matches(test, name):
		case allAre(own, func(sub string) bool { return matches(part, sub[len(name)+1:]) }):
			return yes
		case len(own) == 0:
			selected = maybe
		}
	}
	return selected
}

// suiteSeparators are what runners put between a suite and a test. A pattern has a space there.
var suiteSeparators = strings.NewReplacer(" › ", " ", " > ", " ")

// matches reports whether a runner's pattern for names selects one. A negation is not known to.
func matches(pattern, name string) bool {
	if strings.Contains(" "+pattern, " not ") || strings.Contains(pattern, "!") {
		return false
	}
	if _, value, isProperty := strings.Cut(pattern, "~"); isProperty { // FullyQualifiedName~Cart
		pattern = value
	}
	if strings.Contains(name, pattern) {
		return true
	}
	matched, _ := regexp.MatchString("(?i)"+strings.ReplaceAll(pattern, " or ", "|"), suiteSeparators.Replace(name))
	return matched
}
