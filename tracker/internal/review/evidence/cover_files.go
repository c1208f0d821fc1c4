package evidence

import (
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// Whether a later run took in the files or packages that failed in an earlier one. See cover.

// coversPlace says whether the later run took in the files or packages that failed.
func coversPlace(later, earlier *command.Run) certainty {
	asTold := coversSelection(later, earlier)
	if earlier.FailingFiles == nil {
		return asTold
	}
	covered := yes
	for _, file := range earlier.FailingFiles {
		covered = min(covered, ranFile(later, file, earlier))
	}
	if covered == yes && !earlier.AllFailingFiles {
		// Others can have failed in the part of the output that is missing.
		return max(asTold, maybe, certainIf(showsEverything(later) && !later.Selection.Narrow(), no))
	}
	return covered
}

func showsEverything(r *command.Run) bool {
	return r.AllPassingFiles && runners.SeparateSuiteIn(r.Selection.Suite) == ""
}

// ranFile says whether a run took in a file or package that failed in an earlier one.
func ranFile(later *command.Run, file string, earlier *command.Run) certainty {
	a, b := &later.Selection, &earlier.Selection
	related := project.Within(a.Dir, b.Dir) || project.Within(b.Dir, a.Dir)
	listed := func(other string) bool {
		// A package's name is the same everywhere, but a file's is as seen from its runner's folder.
		return other == file && (related || path.Ext(file) == "") || related && a.Dir != b.Dir && sameFile(other, file)
	}
	if slices.ContainsFunc(later.PassingFiles, listed) || slices.ContainsFunc(later.FailingFiles, listed) {
		return yes
	}
	asTold := coversSelection(later, earlier)
	switch {
	case asTold == yes && (a.Spelled && b.Spelled || sameScript(later, earlier)):
		return yes // if it is not listed, it is gone
	case later.AllPassingFiles && later.Result == replay.CheckPassed:
		return certainIf(asTold == yes && a.Spelled && runners.SeparateSuiteIn(b.Suite+file) == "", no)
	case asTold == yes || !related:
		return asTold
	case !a.AllPaths():
		selects := func(chosen string) bool { return selectsFile(a, chosen, file) }
		return certainIf(slices.ContainsFunc(a.Paths, selects), no)
	case !project.Within(b.Dir, a.Dir): // it ran in a folder further in
		return certainIf(strings.Contains("/"+file+"/", "/"+path.Base(a.Dir)+"/"), no)
	}
	return asTold
}

func sameFile(a, b string) bool {
	return a == b || strings.HasSuffix(a, "/"+b) || strings.HasSuffix(b, "/"+a)
}

// selectsFile reports whether one of a selection's paths stands for a file or package.
func selectsFile(s *runners.Selection, chosen, file string) bool {
	folder, deep := strings.CutSuffix(chosen, "...")
	switch folder = strings.TrimSuffix(folder, "/"); {
	case s.Shallow && deep:
		return strings.Contains("/"+file+"/", "/"+folder+"/")
	case s.Shallow:
		return sameFile(file, folder)
	case project.IsPattern(chosen):
		return project.Matcher(chosen)(file)
	}
	return strings.Contains(file, folder) || sameFile(chosen, file)
}

// coversSelection says whether the later run was told to take in all the files that the earlier one was.
func coversSelection(later, earlier *command.Run) certainty {
	a, b := &later.Selection, &earlier.Selection
	ranAsMany := earlier.Total() > 0 && later.Total() >= earlier.Total()
	unknownPart := maybe // what failed can lie in the part that the later run took in
	if later.Total() > 0 && later.Total() < int(earlier.Failed) {
		unknownPart = no
	}
	switch {
	case !project.Within(b.Dir, a.Dir) && !project.Within(a.Dir, b.Dir):
		return no
	case !project.Within(b.Dir, a.Dir):
		return min(coversSuite(later, earlier), certainIf(ranAsMany, unknownPart))
	case a.Shallow && a.Paths == nil && (b.Paths != nil || b.Dir != a.Dir || !b.Shallow):
		return unknownPart
	case a.AllPaths():
		return coversSuite(later, earlier)
	case b.AllPaths() && b.Dir == a.Dir:
		return min(coversSuite(later, earlier), certainIf(ranAsMany && b.AllTests(), unknownPart))
	}
	chosen := func(name string) bool {
		name = path.Join(strings.TrimPrefix(strings.TrimPrefix(b.Dir, a.Dir), "/"), name)
		return slices.ContainsFunc(a.Paths, func(own string) bool { return own == name || selectsFile(a, own, name) })
	}
	if allAre(b.Paths, chosen) || b.Paths == nil && chosen("") {
		return yes
	}
	overlap := slices.ContainsFunc(b.Paths, func(wider string) bool {
		return chosen(wider) || slices.ContainsFunc(a.Paths, func(own string) bool {
			return selectsFile(b, wider, own)
		})
	})
	if overlap || b.Paths == nil {
		return unknownPart
	}
	return no
}

// coversSuite goes by the names of two scripts, and by how many tests they ran.
func coversSuite(later, earlier *command.Run) certainty {
	a, b := later.Selection.Suite, earlier.Selection.Suite
	apartA, apartB := runners.SeparateSuiteIn(a), separateSuiteOf(earlier)
	counted := later.Total() > 0 && earlier.Total() > 0
	fewer := counted && later.Total() < earlier.Total()
	switch {
	case earlier.CI:
		return maybe
	case a == b && (apartB == "" || apartA != "" || later.Selection.Spelled || sameScript(later, earlier)),
		a != "" && strings.HasPrefix(b, a+":"), apartA != "" && apartA == apartB:
		return yes
	case apartB != "" && slices.Contains(later.Selection.Extras, apartB):
		return yes
	case apartA != "" || apartB != "" && (a != "" || fewer || apartB == "e2e"):
		return no
	case later.Selection.Spelled && earlier.Selection.Spelled && later.Runner == earlier.Runner:
		return yes // the names are of scripts whose commands are known
	case apartB != "":
		return maybe
	case a == "" && !fewer && (strings.HasPrefix(b, "unit") || later.Kind != replay.TestCheck):
		return yes
	case counted && later.Total() == earlier.Total():
		return yes
	case a != "" && b != "" && counted:
		return no
	}
	return maybe
}
