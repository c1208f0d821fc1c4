package facts

import "slices"

// A ModelSwitch is a step that another model made than the one before it.
type ModelSwitch struct {
	Step  int
	Model string // empty if it is not recorded
}

// ModelAt returns the model that made a step, or "" if that is not recorded.
func (r *Run) ModelAt(step int) string {
	after, _ := slices.BinarySearchFunc(r.Models, step+1, func(s ModelSwitch, step int) int { return s.Step - step })
	if after == 0 {
		return ""
	}
	return r.Models[after-1].Model
}
