package library

import (
	"cmp"
	"fmt"
	"hash/fnv"
	"slices"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
)

// A Tally is what totals take from one chapter of a run.
type Tally struct {
	// Key is the same in a fork's copy of the chapter, and empty if the chapter has no time to tell it by.
	Key      string `json:"key,omitempty"`
	Start    int64  `json:"start,omitempty"` // Unix milliseconds
	Steps    int    `json:"steps"`
	ActiveMS int64  `json:"activeMs,omitempty"`
	// Model is the one that did most of it, and that its time and claims are put down to.
	Model  string       `json:"model,omitempty"`
	Spent  []ModelSpend `json:"spent,omitempty"`
	Claims int          `json:"claims,omitempty"`
	Backed int          `json:"backed,omitempty"`
	Calls  []Calls      `json:"calls,omitempty"`
}

// A ModelSpend is what one model used. A run's recorded cost is shared out by tokens.
type ModelSpend struct {
	Model        string       `json:"model,omitempty"`
	Usage        replay.Usage `json:"usage"`
	CostUSD      float64      `json:"costUsd,omitempty"`
	EstimatedUSD float64      `json:"estimatedUsd,omitempty"`
}

// Calls sums up the commands with one name, or the calls of another tool. Those of a tool count only if they went wrong.
type Calls struct {
	Name string `json:"name"`
	// Tool is false for a command.
	Tool    bool  `json:"tool,omitempty"`
	Count   int   `json:"count"`
	MS      int64 `json:"ms,omitempty"`
	Failed  int   `json:"failed,omitempty"`
	Refused int   `json:"refused,omitempty"`
}

func (c *Calls) add(other Calls) {
	c.Count, c.MS, c.Failed, c.Refused = c.Count+other.Count, c.MS+other.MS, c.Failed+other.Failed, c.Refused+other.Refused
}

func talliesOf(known *facts.Run, r *replay.Replay) []Tally {
	tallies, active := make([]Tally, len(r.Chapters)), int64(0)
	for i := range r.Chapters {
		c := &r.Chapters[i]
		t := Tally{
			Start: r.Steps[c.Step-1].Time, Steps: c.Last - c.Step + 1, ActiveMS: c.Work.DurationMS,
			Claims: len(c.Claims), Calls: callsIn(known, c), Key: keyOf(known, c),
		}
		for _, claim := range c.Claims {
			if claim.Verdict == replay.Backed {
				t.Backed++
			}
		}
		tallies[i], active = t, active+t.ActiveMS
	}
	if len(tallies) > 0 { // what lies between the chapters, or all of a stream without times
		tallies[len(tallies)-1].ActiveMS += max(0, r.Outcome.ActiveMS-active)
		addSpending(tallies, known, r)
	}
	return tallies
}

func keyOf(known *facts.Run, c *replay.Chapter) string {
	first := &known.Steps[c.Step-1]
	if first.Time == 0 {
		return ""
	}
	hash := fnv.New64a()
	fmt.Fprint(hash, first.Time, first.Title)
	if at := slices.IndexFunc(known.Details[c.Step-1:c.Last], func(d facts.Detail) bool { return d.Turn > 0 }); at >= 0 {
		fmt.Fprint(hash, known.TurnIDs[known.Details[c.Step-1+at].Turn-1])
	}
	return fmt.Sprintf("%x", hash.Sum64())
}

func callsIn(known *facts.Run, c *replay.Chapter) (all []Calls) {
	places := map[Calls]int{}
	for step := c.Step; step <= c.Last; step++ {
		s, command := &known.Steps[step-1], known.Details[step-1].Command
		one := Calls{Name: s.Tool, Tool: true}
		if command != nil && command.Name != "" {
			one = Calls{Name: command.Name}
		} else if s.Tool == "" || s.Fault != replay.Failed && s.Fault != replay.Refused {
			continue
		}
		if _, listed := places[one]; !listed {
			places[one], all = len(all), append(all, one)
		}
		sum := &all[places[one]]
		if sum.Count++; command != nil && command.TookMS <= review.LongestGap {
			sum.MS += command.TookMS
		}
		if s.Failed() {
			sum.Failed++
		} else if s.Fault == replay.Refused {
			sum.Refused++
		}
	}
	return all
}

func addSpending(tallies []Tally, known *facts.Run, r *replay.Replay) {
	o := &r.Outcome
	for s, estimate := range review.Estimates(known) {
		t := &tallies[max(0, r.ChapterAt(s.Step))]
		at := slices.IndexFunc(t.Spent, func(m ModelSpend) bool { return m.Model == s.Model })
		if at < 0 {
			at, t.Spent = len(t.Spent), append(t.Spent, ModelSpend{Model: s.Model})
		}
		m := &t.Spent[at]
		if m.Usage = m.Usage.Plus(s.Usage); o.EstimatedUSD > 0 {
			m.EstimatedUSD += estimate
		} else if o.Usage != nil {
			m.CostUSD += o.CostUSD * float64(s.Total()) / float64(o.Usage.Total())
		}
	}
	if o.Usage == nil && o.CostUSD > 0 {
		tallies[len(tallies)-1].Spent = []ModelSpend{{Model: o.Model, CostUSD: o.CostUSD}}
	}
	for i := range tallies {
		t := &tallies[i]
		if t.Model = o.Model; t.Spent != nil {
			most := slices.MaxFunc(t.Spent, func(a, b ModelSpend) int { return cmp.Compare(a.Usage.Total(), b.Usage.Total()) })
			t.Model = cmp.Or(most.Model, o.Model)
		}
	}
}
