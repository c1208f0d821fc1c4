package evidence

import (
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// Whether a later run examined what failed in an earlier one. What the runners printed
// comes first, then what they were told to run, and last what their scripts are called.

type certainty uint8

const (
	no certainty = iota
	maybe
	yes
)

func certainIf(condition bool, otherwise certainty) certainty {
	if condition {
		return yes
	}
	return otherwise
}

// allAre reports whether a list has items, and all of them pass a test.
func allAre(items []string, is func(string) bool) bool {
	return len(items) > 0 && !slices.ContainsFunc(items, func(item string) bool { return !is(item) })
}

func containsAll(all, some []string) bool {
	return len(some) == 0 || allAre(some, func(item string) bool { return slices.Contains(all, item) })
}

// cover says whether a later run examined all that failed in an earlier one. It also returns
// the earlier run without what the later one has shown to pass, so that several can cover it together.
func cover(later, earlier *command.Run) (certainty, *command.Run) {
	switch {
	case later.CI:
		return certainIf(earlier.CI, maybe), earlier
	case later.Language != "" && earlier.Language != "" && later.Language != earlier.Language && !earlier.Scratch:
		return no, earlier
	case later.Uncompiled && earlier.Failing != nil:
		return no, earlier
	}
	place, tests, setting := coversPlace(later, earlier), coversTests(later, earlier), coversSetting(later, earlier)
	if showsAllPassing(later, earlier) {
		// The very tests have passed, so they were built in. Only another package can have some of the same names.
		if earlier.FailingFiles == nil || place == maybe {
			place = yes
		}
		return min(place, coversRace(later, earlier)), earlier
	}
	covered := min(place, tests, setting)
	if covered == yes || setting != yes || later.Result != replay.CheckPassed {
		return covered, earlier
	}
	rest := withoutPassed(earlier, later)
	if rest.Failing != nil || earlier.Failing == nil || len(rest.FailingFiles) < len(earlier.FailingFiles) {
		return covered, rest
	}
	// Each test that is named has now passed, in one run or another.
	return certainIf(earlier.AllFailing, maybe), rest
}

// omitsFailingFile reports whether a pass lists all the files that it ran, and one that had failed is not among them.
func omitsFailingFile(pass, earlier *command.Run) bool {
	isOmitted := func(file string) bool {
		return !slices.ContainsFunc(pass.PassingFiles, func(listed string) bool { return sameFile(listed, file) })
	}
	listsAll := pass.Result == replay.CheckPassed && pass.AllPassingFiles
	return listsAll && slices.ContainsFunc(earlier.FailingFiles, isOmitted)
}

// showsAllPassing reports whether a run names, as passing, each test that had failed.
func showsAllPassing(later, earlier *command.Run) bool {
	shown := func(name string) bool { return slices.Contains(later.Passing, name) }
	return earlier.AllFailing && allAre(earlier.Failing, shown) && containsAll(later.Passing, earlier.Subtests)
}

// withoutPassed returns a failure less the files that a pass ran whole, or else less the tests that it ran.
func withoutPassed(earlier, pass *command.Run) *command.Run {
	rest := *earlier
	ran := func(file string) bool { return ranFile(pass, file, earlier) == yes }
	switch {
	case !slices.ContainsFunc(earlier.FailingFiles, ran):
	case pass.Selection.AllTests() && !allAre(earlier.FailingFiles, ran):
		// Nothing says which of the names were in those files.
		rest.FailingFiles = slices.DeleteFunc(slices.Clone(rest.FailingFiles), ran)
		rest.Failing, rest.AllFailing, rest.Counts = nil, false, replay.Counts{}
	case pass.Selection.Names != nil && pass.Selection.Filters == nil && pass.Selection.Excluded == nil:
		rest.Failing = nil
		for _, name := range earlier.Failing {
			if selectsTest(pass.Selection.Names, name, earlier.Subtests) != yes {
				rest.Failing = append(rest.Failing, name)
			}
		}
	}
	return &rest
}

// coversSetting says whether the later run had the tool, the build tags and the race detector of the earlier one.
func coversSetting(later, earlier *command.Run) certainty {
	a, b := &later.Selection, &earlier.Selection
	covered := coversRace(later, earlier)
	if later.Kind != replay.TestCheck && a.Spelled && later.Runner != earlier.Runner && !sameScript(later, earlier) {
		covered = min(covered, coversTool(later.Runner, earlier.Runner))
	}
	ranAsMany := earlier.Total() > 0 && later.Total() >= earlier.Total() && !a.Narrow()
	shown := allAre(earlier.FailingFiles, func(file string) bool { return slices.Contains(later.PassingFiles, file) })
	switch {
	case containsAll(a.Extras, b.Extras) || ranAsMany || sameScript(later, earlier) && !a.Spelled:
		return covered
	case shown && !a.Spelled && a.Extras == nil:
		return covered // a script that does not say how it built them has shown them to pass
	case shown || !a.Spelled && a.Extras == nil || later.Kind != replay.TestCheck:
		return min(covered, maybe) // what failed can be in a file that needs no tag
	}
	return no
}

func sameScript(later, earlier *command.Run) bool {
	return later.Script != "" && later.Script == earlier.Script
}

func coversRace(later, earlier *command.Run) certainty {
	switch {
	case !earlier.Raced || later.Selection.Race || sameScript(later, earlier):
		return yes
	case later.Selection.Spelled:
		return no
	}
	return maybe
}

// coversTool says whether a pass of one linter or compiler speaks for another.
func coversTool(later, earlier *runners.Runner) certainty {
	if later == nil || earlier == nil || earlier.Role == runners.RunsScripts {
		return maybe
	}
	return certainIf(slices.Contains(runners.Named(later.Includes), earlier), no)
}
