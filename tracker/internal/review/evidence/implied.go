package evidence

import (
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/runners"
)

// impliedBy returns what a run says of the other kinds of check. Go's tests compile what they test, for instance,
// so their pass ends a failure of the build. Where it only may, the implied result is unknown.
func impliedBy(r Checked) (implied []Checked) {
	compiled := r.Result == replay.CheckFailed && r.Failing != nil
	if r.CI || r.Result != replay.CheckPassed && !compiled {
		return nil
	}
	add := func(kind replay.CheckKind, runner *runners.Runner, result replay.CheckResult) {
		if kind == r.Kind || slices.ContainsFunc(implied, func(other Checked) bool { return other.Kind == kind }) {
			return
		}
		if compiled {
			result = replay.CheckUnknown
		}
		other := r.with(result)
		other.Kind, other.Runner, other.implied = kind, runner, true
		// Which of its tests are run makes no difference to what is compiled.
		s := r.Selection
		other.Selection = runners.Selection{
			Dir: s.Dir, Paths: s.Paths, Extras: s.Extras, Shallow: s.Shallow, Spelled: s.Spelled,
		}
		implied = append(implied, other)
	}
	if r.Runner != nil {
		for _, included := range runners.Named(r.Runner.Includes) {
			add(included.Kinds.List()[0], included, replay.CheckPassed)
		}
		for _, overlapped := range runners.Named(r.Runner.Overlaps) {
			add(overlapped.Kinds.List()[0], overlapped, replay.CheckUnknown)
		}
	}
	switch {
	case r.Broad: // a script such as "check" can have run a tool that passes in silence
		for _, kind := range []replay.CheckKind{replay.BuildCheck, replay.TypesCheck, replay.LintCheck} {
			add(kind, nil, replay.CheckUnknown)
		}
	case r.Kind == replay.BuildCheck && !r.Selection.Spelled: // most such scripts check types
		add(replay.TypesCheck, nil, replay.CheckUnknown)
	case r.Kind == replay.TypesCheck:
		add(replay.BuildCheck, nil, replay.CheckUnknown)
	}
	return implied
}
