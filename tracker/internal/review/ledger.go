package review

import (
	"sort"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review/evidence"
)

// A ledger holds running totals over some steps, so that a span is summed by
// one subtraction. Thousands of tasks can be active at once, and walking each
// one's steps would take quadratic time.
type ledger struct {
	steps []int32  // ascending
	sums  []totals // sums[i] covers steps[:i]
	files []int32  // the file of each edit, numbered from 0
	marks []int    // for each file, the last call of total that counted it
	calls int
}

type totals struct {
	tokens                                                       int64
	edits, added, removed, commands, failures, subagents, shared int32
}

// ledgers has one ledger for the main list, over every step, and one for each
// subagent's own list, over that agent's steps.
type ledgers struct {
	r     *facts.Run
	steps map[string][]int32
	built map[string]*ledger
}

func newLedgers(r *facts.Run) *ledgers {
	l := &ledgers{r: r, steps: map[string][]int32{}, built: map[string]*ledger{}}
	all := make([]int32, len(r.Steps))
	byAgent := make([][]int32, len(r.Agents))
	for i := range r.Steps {
		all[i] = int32(i + 1)
		if agent := r.Steps[i].Agent; agent > 0 {
			byAgent[agent-1] = append(byAgent[agent-1], all[i])
		}
	}
	for i, steps := range byAgent {
		l.steps[r.Agents[i].ID] = steps
	}
	l.steps[""] = all
	return l
}

func (l *ledgers) lastStep(list string) int {
	if steps := l.steps[list]; len(steps) > 0 {
		return int(steps[len(steps)-1])
	}
	return 0
}

// of returns a list's ledger. active counts the main list's tasks at each step.
func (l *ledgers) of(list string, active []int32) *ledger {
	if built := l.built[list]; built != nil {
		return built
	}
	g := &ledger{steps: l.steps[list], sums: make([]totals, len(l.steps[list])+1)}
	numbers := map[string]int32{}
	for i, step := range g.steps {
		s, sum := &l.r.Steps[step-1], g.sums[i]
		sum.tokens += int64(s.Tokens)
		detail := &l.r.Details[step-1]
		edit, command := detail.Files != nil, detail.Command != nil && detail.Command.State != facts.Refused
		for _, f := range detail.Files {
			if _, known := numbers[f.Path]; !known {
				numbers[f.Path] = int32(len(numbers))
			}
			g.files = append(g.files, numbers[f.Path])
			sum.edits, sum.added, sum.removed = sum.edits+1, sum.added+f.Added, sum.removed+f.Removed
		}
		switch {
		case command:
			sum.commands++
		case s.Kind == replay.AgentStep:
			sum.subagents++
		}
		if s.Failed() && s.Kind != replay.EndingStep {
			sum.failures++
		}
		if (edit || command) && list == "" && active[step] > 1 {
			sum.shared++
		}
		g.sums[i+1] = sum
	}
	g.marks = make([]int, len(numbers))
	l.built[list] = g
	return g
}

// total adds up the steps in the work's spans.
func (g *ledger) total(w *replay.Work) {
	g.calls++
	for _, span := range w.Spans {
		from, to := &g.sums[evidence.After(g.steps, int32(span[0]-1))], &g.sums[evidence.After(g.steps, int32(span[1]))]
		w.Added += int(to.added - from.added)
		w.Removed += int(to.removed - from.removed)
		w.Commands += int(to.commands - from.commands)
		w.Failures += int(to.failures - from.failures)
		w.Subagents += int(to.subagents - from.subagents)
		w.Shared += int(to.shared - from.shared)
		w.Tokens += int(to.tokens - from.tokens)
		for _, file := range g.files[from.edits:to.edits] {
			if w.Files == len(g.marks) {
				break
			}
			if g.marks[file] != g.calls {
				g.marks[file] = g.calls
				w.Files++
			}
		}
	}
}

// changes sums up the files that the ledger's steps edited.
func (g *ledger) changes() *replay.Changes {
	c := &replay.Changes{Files: len(g.marks)}
	if c.Files > 0 {
		c.Step = int(g.steps[sort.Search(len(g.steps), func(i int) bool {
			return int(g.sums[i+1].edits) == len(g.files)
		})])
	}
	return c
}
