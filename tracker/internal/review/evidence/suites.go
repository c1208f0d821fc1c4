package evidence

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// How each suite of tests stood, where a project has several.

// The suites whose names no script gives
const (
	mainSuite = ""
	ciSuite   = "CI"
)

const mostSuites = 8

type suite struct {
	name     string
	language string
	latest   Checked
}

type suiteDecision struct {
	name string // as it is shown
	key  string // as in a suite
	decision
}

// separateSuiteOf returns the suite, such as "integration", that a run's script, paths or folder speak of.
func separateSuiteOf(r *command.Run) string {
	s := &r.Selection
	if name := runners.SeparateSuiteIn(s.Suite + " " + s.Dir); name != "" || s.Paths == nil {
		return name
	}
	name := runners.SeparateSuiteIn(s.Paths[0])
	if allAre(s.Paths, func(chosen string) bool { return runners.SeparateSuiteIn(chosen) == name }) {
		return name
	}
	return ""
}

// suitesOf returns the names of those that a run took in. A build tag adds its suite to the main one.
func suitesOf(r *command.Run) []string {
	s := &r.Selection
	tagged := runners.SeparateSuiteIn(strings.Join(s.Extras, " "))
	switch separate := separateSuiteOf(r); {
	case r.CI:
		return []string{ciSuite}
	case separate != "":
		return []string{separate}
	case tagged != "" && s.Narrow():
		return []string{tagged}
	case tagged != "":
		return []string{mainSuite, tagged}
	case strings.Contains(s.Suite, "unit"):
		return []string{"unit"}
	case s.Suite == "" && !s.Shallow && isSubfolder(s.Dir):
		return []string{path.Clean(s.Dir)} // a package of its own, in a repository of several
	}
	return []string{s.Suite}
}

func isSubfolder(dir string) bool {
	return !project.IsOutside(dir) && !project.IsPattern(dir) && path.Clean(dir) != "."
}

func (s *suite) takesIn(r *command.Run) bool {
	return slices.Contains(suitesOf(r), s.name) && (s.language == "" || r.Language == "" || s.language == r.Language)
}

// partOf returns what a run says of one of its suites. Where it took in two, the packages that failed tell.
func partOf(r Checked, name string) Checked {
	names := suitesOf(r.Run)
	if len(names) == 1 || r.Result != replay.CheckFailed {
		return r
	}
	isOwn := func(file string) bool { return (runners.SeparateSuiteIn(file) == names[1]) == (name == names[1]) }
	switch {
	case slices.ContainsFunc(r.FailingFiles, isOwn):
		return r
	case r.AllFailingFiles && slices.ContainsFunc(r.PassingFiles, isOwn):
		return r.with(replay.CheckPassed)
	}
	return r.with(replay.CheckUnknown)
}

func (w *follower) followSuites(r Checked) {
	if w.kind != replay.TestCheck || r.Scratch {
		return
	}
	for _, name := range suitesOf(r.Run) {
		known := slices.ContainsFunc(w.suites, func(s suite) bool { return s.name == name && s.takesIn(r.Run) })
		if !known && len(w.suites) < mostSuites {
			w.suites = append(w.suites, suite{name: name, latest: notChecked})
		}
	}
	for i := range w.suites {
		s := &w.suites[i]
		stale := s.latest.Step == 0 || s.latest.Result == replay.CheckUnknown || w.editsBetween(s.latest, r) > 0
		if r.codeAt < s.latest.codeAt || r.Result == replay.CheckUnknown && !stale && !r.lost {
			continue
		}
		if s.takesIn(r.Run) {
			s.latest, s.language = partOf(r, s.name), cmp.Or(s.language, r.Language)
		} else if s.name != ciSuite && r.Result == replay.CheckPassed {
			if covered, _ := cover(r.Run, s.latest.Run); covered == yes {
				s.latest = r
			}
		}
	}
}

func (w *follower) decideSuites() (decisions []suiteDecision) {
	for i := range w.suites {
		s := &w.suites[i]
		own := slices.DeleteFunc(slices.Clone(w.open), func(f failure) bool {
			return !s.takesIn(f.Run) || partOf(f.Checked, s.name).Result != replay.CheckFailed
		})
		if s.latest.Result == replay.CheckFailed && len(own) == 0 && w.now.lastPass.Step > s.latest.Step {
			s.latest = w.now.lastPass // a run of another suite has ended its failure
		}
		decisions = append(decisions, suiteDecision{w.nameOf(s), s.name, decide(own, s.latest)})
	}
	return decisions
}

// nameOf adds a suite's language to its name, where another has the same name.
func (w *follower) nameOf(s *suite) string {
	isNamesake := func(other suite) bool { return other.name == s.name && other.language != s.language }
	if slices.ContainsFunc(w.suites, isNamesake) {
		return cmp.Or(strings.TrimSpace(s.language+" "+s.name), "main")
	}
	return cmp.Or(s.name, "main")
}

// Suites returns a verdict for each suite of tests at the span's end, or nil unless different runs decide them.
func (s *Span) Suites() (verdicts []replay.Verdict) {
	decisions := s.standingAt(replay.TestCheck, s.Last).suites
	if !slices.ContainsFunc(decisions, func(d suiteDecision) bool { return d.Run != decisions[0].Run }) {
		return nil
	}
	for _, d := range decisions {
		v := s.verdictOf(replay.TestCheck, d.decision, s.Last)
		v.Suite, v.Command = s.Shorten(d.name), d.Command
		verdicts = append(verdicts, *v)
	}
	return verdicts
}
