package library

import (
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"
	"time"

	"taskreplay/tracker/internal/replay"
)

// Stats are the totals of some runs. Its JSON is that of `stats --json`.
type Stats struct {
	Totals
	// Days are in their order, and the other groups have the costliest first.
	Days     []Group `json:"days"`
	Projects []Group `json:"projects"`
	Agents   []Group `json:"agents"`
	Models   []Group `json:"models"`
	// Commands are those that took the most time in all, and Failures the calls that failed or were refused most.
	Commands []CallTotals `json:"commands"`
	Failures []CallTotals `json:"failures"`
}

// Totals sum up some chapters. One that a fork has copied counts once.
type Totals struct {
	Runs     int          `json:"runs"`
	Prompts  int          `json:"prompts"`
	ActiveMS int64        `json:"activeMs"`
	Usage    replay.Usage `json:"usage"`
	// CostUSD is what was recorded, and EstimatedUSD the list price of the runs that record none.
	CostUSD      float64 `json:"costUsd"`
	EstimatedUSD float64 `json:"estimatedUsd"`
	// Unpriced counts the runs that have neither.
	Unpriced int `json:"unpriced,omitempty"`
	// Backed counts those of the Claims that were so when they were made.
	Claims int `json:"claims"`
	Backed int `json:"backed"`
	// ChangedCode counts the runs that did, and Tested those of them whose tests passed after their last edit.
	ChangedCode int `json:"changedCode"`
	Tested      int `json:"tested"`

	last *Row // that was counted
}

// A Group is the totals of one day, project, agent or model. Its Name is empty where that is not known.
type Group struct {
	Name string `json:"name"`
	// Repository is set for a project.
	Repository string `json:"repository,omitempty"`
	Totals
}

// CallTotals are the sums of the calls with one name, in some runs.
type CallTotals struct {
	Calls
	// Runs counts those that made such a call. Among failures, it counts those in which one went wrong.
	Runs int `json:"runs"`
	last *Row
}

// mostCalls is the length of the lists of commands and failures.
const mostCalls = 10

// count takes note that a run has a part in the totals. Its parts must come one after another.
func (t *Totals) count(one Found) {
	if t.last == one.Row {
		return
	}
	if t.last, t.Runs = one.Row, t.Runs+1; one.Row.CostUSD+one.Row.EstimatedUSD == 0 {
		t.Unpriced++
	}
}

func (t *Totals) addWork(tally Tally) {
	t.Prompts, t.ActiveMS = t.Prompts+1, t.ActiveMS+tally.ActiveMS
	t.Claims, t.Backed = t.Claims+tally.Claims, t.Backed+tally.Backed
}

func (t *Totals) addSpend(m ModelSpend) {
	t.Usage, t.CostUSD, t.EstimatedUSD = t.Usage.Plus(m.Usage), t.CostUSD+m.CostUSD, t.EstimatedUSD+m.EstimatedUSD
}

func (t *Totals) addEnding(p *Particulars) {
	if p.ChangedCode {
		if t.ChangedCode++; p.Tested {
			t.Tested++
		}
	}
}

// groups are those of one kind, by name.
type groups map[string]*Group

// of returns the totals of a group, with a run counted in them.
func (all groups) of(name string, one Found) *Totals {
	if all[name] == nil {
		all[name] = &Group{Name: name}
	}
	all[name].count(one)
	return &all[name].Totals
}

// Stats sums up the runs. Days are those of a time zone.
func (t *Table) Stats(zone *time.Location) *Stats {
	s, days, projects, agents, models := &Stats{}, groups{}, groups{}, groups{}, groups{}
	calls, failures, owners := map[Calls]*CallTotals{}, map[Calls]*CallTotals{}, t.owners()
	for _, one := range t.Runs {
		s.count(one)
		ofRun := []*Totals{&s.Totals, projects.of(one.Row.ProjectName, one), agents.of(one.Row.Agent(), one)}
		projects[one.Row.ProjectName].Repository = one.Row.Repository
		var last []*Totals
		for i, tally := range one.Particulars.Tallies {
			if tally.Key != "" && owners[tally.Key] != &one.Particulars.Tallies[i] {
				continue
			}
			day := days.of(dayOf(tally, one.Row, zone), one)
			last = append(slices.Clip(ofRun), day, models.of(tally.Model, one))
			for _, totals := range last {
				totals.addWork(tally)
			}
			for _, m := range tally.Spent {
				for _, totals := range append(slices.Clip(ofRun), day, models.of(cmp.Or(m.Model, tally.Model), one)) {
					totals.addSpend(m)
				}
			}
			for _, c := range tally.Calls {
				addCalls(calls, c).count(one.Row)
				if totals := addCalls(failures, c); c.Failed+c.Refused > 0 {
					totals.count(one.Row)
				}
			}
		}
		for _, totals := range last {
			totals.addEnding(one.Particulars)
		}
	}
	s.Days, s.Projects, s.Agents, s.Models = days.sorted(), projects.sorted(), agents.sorted(), models.sorted()
	slices.SortFunc(s.Days, func(a, b Group) int { return strings.Compare(a.Name, b.Name) })
	s.Commands = top(calls, func(c CallTotals) int64 { return c.MS })
	s.Failures = top(failures, func(c CallTotals) int64 { return int64(c.Failed + c.Refused) })
	s.round()
	return s
}

// owners returns, by its key, the one copy of each chapter that counts: the longest, in the run that ended first.
func (t *Table) owners() map[string]*Tally {
	owners := map[string]*Tally{}
	for _, one := range slices.Backward(t.Runs) {
		for i := range one.Particulars.Tallies {
			if tally := &one.Particulars.Tallies[i]; owners[tally.Key] == nil || owners[tally.Key].Steps < tally.Steps {
				owners[tally.Key] = tally
			}
		}
	}
	return owners
}

// addCalls adds some calls to the totals of their name, and returns those.
func addCalls(sums map[Calls]*CallTotals, c Calls) *CallTotals {
	key := Calls{Name: c.Name, Tool: c.Tool}
	if sums[key] == nil {
		sums[key] = &CallTotals{Calls: key}
	}
	sums[key].add(c)
	return sums[key]
}

// count takes note that a run has a part in the totals. Its parts must come one after another.
func (t *CallTotals) count(row *Row) {
	if t.last != row {
		t.last, t.Runs = row, t.Runs+1
	}
}

func (t *Totals) round() {
	t.CostUSD, t.EstimatedUSD = math.Round(t.CostUSD*1e6)/1e6, math.Round(t.EstimatedUSD*1e6)/1e6
}

func (all groups) sorted() []Group {
	list := []Group{}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		all[name].round()
		list = append(list, *all[name])
	}
	slices.SortStableFunc(list, func(a, b Group) int {
		return cmp.Or(cmp.Compare(b.CostUSD+b.EstimatedUSD, a.CostUSD+a.EstimatedUSD), cmp.Compare(b.ActiveMS, a.ActiveMS))
	})
	return list
}

// top returns the calls that have most of something.
func top(all map[Calls]*CallTotals, amount func(CallTotals) int64) []CallTotals {
	list := []CallTotals{}
	for _, c := range all {
		if amount(*c) > 0 {
			list = append(list, *c)
		}
	}
	slices.SortFunc(list, func(a, b CallTotals) int {
		return cmp.Or(cmp.Compare(amount(b), amount(a)), strings.Compare(a.Name, b.Name))
	})
	return list[:min(len(list), mostCalls)]
}
