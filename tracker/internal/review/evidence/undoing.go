package evidence

import (
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// An undoer makes the checks stand as they did before some steps, once the files have been restored to that state.
type undoer struct {
	firstOf map[int]int        // the first step that each such rewind takes back, by its own step
	before  map[int][]follower // copies, by that first step
}

func undoerOf(rewinds []facts.Rewind) undoer {
	u := undoer{map[int]int{}, map[int][]follower{}}
	for _, w := range rewinds {
		if w.Restored {
			u.firstOf[w.Step], u.before[w.First] = w.First, nil
		}
	}
	return u
}

// reach is called before the followers take each step.
func (u undoer) reach(step int, followers map[replay.CheckKind]*follower) {
	if len(u.firstOf) == 0 {
		return
	}
	for _, earlier := range u.before[u.firstOf[step]] {
		w := followers[earlier.kind]
		*w = earlier.clone()
		w.stand(step)
	}
	if _, wanted := u.before[step]; wanted {
		for _, w := range followers {
			u.before[step] = append(u.before[step], w.clone())
		}
	}
}

func (w follower) clone() follower {
	w.open, w.passes, w.suites = slices.Clone(w.open), slices.Clone(w.passes), slices.Clone(w.suites)
	return w
}
