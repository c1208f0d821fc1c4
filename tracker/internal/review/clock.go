package review

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
)

// LongestGap is the longest time between steps, in milliseconds, that counts as work.
const LongestGap = 30 * 60 * 1000

// A clock runs only while the agent works. It stands still while the user is waited for.
type clock struct {
	// at has its reading at each position, in milliseconds.
	at []int64
	// total is the run's active time.
	total int64
}

// between returns the active time from one step to another.
func (c *clock) between(from, to int) int64 { return max(0, c.at[to]-c.at[from]) }

func clockOf(run *facts.Run) *clock {
	c, waits := &clock{at: make([]int64, len(run.Steps)+1)}, waitsOf(run)
	start := run.Outcome.Start
	latest := start
	for i := range run.Steps {
		s := &run.Steps[i]
		if c.at[i+1] = c.at[i]; s.Time <= latest {
			continue
		}
		worked := waits.workIn(latest, s.Time)
		isUsers := s.Agent == 0 && (s.Kind == replay.PromptStep || s.Kind == replay.MessageStep)
		if i == 0 || !isUsers {
			c.at[i+1] += worked
		}
		latest = s.Time
	}
	// A stream without times has only its duration. Otherwise records that are no steps can come after the last one.
	if c.total = run.Outcome.DurationMS; latest > start {
		c.total = c.at[len(run.Steps)] + waits.workIn(latest, start+run.Outcome.DurationMS)
	}
	return c
}

// waits are those that are not over yet, by their starts.
type waits []facts.Wait

func waitsOf(run *facts.Run) waits {
	return slices.SortedFunc(slices.Values(run.Waits), func(a, b facts.Wait) int { return cmp.Compare(a.From, b.From) })
}

// workIn returns how much of a gap between steps counts as work. Gaps must be asked about in their order.
func (w *waits) workIn(from, until int64) (worked int64) {
	for len(*w) > 0 && (*w)[0].From < until {
		wait := (*w)[0]
		worked, from = worked+max(0, wait.From-from), max(from, wait.Until)
		if wait.Until > until {
			break
		}
		*w = (*w)[1:]
	}
	if worked += max(0, until-from); worked > LongestGap {
		return 0
	}
	return worked
}
