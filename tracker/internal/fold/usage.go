package fold

import (
	"cmp"
	"hash/maphash"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/prices"
	"taskreplay/tracker/internal/replay"
)

// mostTokens bounds a count, so that no sum of them overflows.
const mostTokens = 1 << 36

// usage gathers the counts of tokens.
type usage struct {
	spent  []facts.Spending
	byID   map[uint64]int // indexes into spent, by the hash of a request's id
	totals map[totalKey]*runningTotal
	rises  []rise
}

type totalKey struct{ session, model string }

// A runningTotal is what a session says that one model has used. Its stream and its saved file each keep their own.
type runningTotal struct {
	inStream, inSaved struct{ banked, running replay.Usage }
	highest           replay.Usage
}

// A rise is the growth of a running total.
type rise struct {
	facts.Spending
	after int // how many of spent came before it
}

func newUsage() usage { return usage{byID: map[uint64]int{}, totals: map[totalKey]*runningTotal{}} }

func (b *Builder) metered(e *event.Event) {
	m, u := e.Meter, &b.usage
	s := facts.Spending{Step: len(b.steps), Model: m.Model, Premium: m.Premium, Summed: m.Covers != event.OneRequest}
	s.Usage = larger(replay.Usage{}, smaller(m.Usage, replay.Usage{
		Input: mostTokens, CacheRead: mostTokens, CacheWrite: mostTokens, Output: mostTokens,
	}))
	s.HourWrites = max(0, min(m.HourWrites, s.CacheWrite))
	if m.Covers == event.SessionSoFar {
		u.totalled(e, s)
	} else if u.repeats(m.ID, &s) {
		return
	} else {
		u.spent = push(u.spent, s)
	}
	b.weight++
}

// repeats reports whether a request was counted before. If so, it keeps the most that either count tells.
func (u *usage) repeats(id string, s *facts.Spending) bool {
	if id == "" {
		return false
	}
	hash := maphash.String(seed, id)
	i, found := u.byID[hash]
	if !found {
		u.byID[hash] = len(u.spent)
		return false
	}
	kept := &u.spent[i]
	kept.Usage, kept.HourWrites = larger(kept.Usage, s.Usage), max(kept.HourWrites, s.HourWrites)
	kept.Model, kept.Premium = cmp.Or(kept.Model, s.Model), kept.Premium || s.Premium
	return true
}

func (u *usage) totalled(e *event.Event, s facts.Spending) {
	key := totalKey{e.Session, s.Model}
	total := cmp.Or(u.totals[key], &runningTotal{})
	form := &total.inSaved
	if u.totals[key] = total; e.Stream {
		form = &total.inStream
	}
	if s.Total() < form.running.Total() {
		form.banked = form.banked.Plus(form.running) // the total restarted on a resume
	}
	form.running = s.Usage
	s.Usage = excess(form.banked.Plus(form.running), total.highest)
	total.highest = total.highest.Plus(s.Usage)
	u.rises = append(u.rises, rise{s, len(u.spent)})
}

// spendings returns the counts in their order. A running total adds only what the counts before it lack, such as
// the output of a stream's turns, or requests that the transcript does not show.
func (u *usage) spendings() []facts.Spending {
	if u.rises == nil {
		return u.spent
	}
	all := make([]facts.Spending, 0, len(u.spent)+len(u.rises))
	books, next := balances{byModel: map[string]*balance{}, byName: map[string]*balance{}}, 0
	for rises := u.rises; len(rises) > 0; {
		for ; next < rises[0].after; next++ {
			all = append(all, books.count(u.spent[next]))
		}
		// The totals of one record, one for each model, are all taken in before any is compared.
		n := 0
		for ; n < len(rises) && rises[n].after == next && rises[n].Step == rises[0].Step; n++ {
			books.tell(rises[n].Spending)
		}
		for _, r := range rises[:n] {
			if r.Usage = books.lacking(r.Model); r.Total() > 0 {
				all = append(all, books.count(r.Spending))
			}
		}
		rises = rises[n:]
	}
	return append(all, u.spent[next:]...)
}

// A balance sets what the running totals have told against what has been counted.
type balance struct{ told, counted replay.Usage }

type balances struct {
	whole           balance
	byModel, byName map[string]*balance // the same ones, by each spelling and by prices.Name
}

func (b *balances) of(model string) *balance {
	if b.byModel[model] == nil {
		name := prices.Name(model)
		b.byName[name] = cmp.Or(b.byName[name], &balance{})
		b.byModel[model] = b.byName[name]
	}
	return b.byModel[model]
}

func (b *balances) count(s facts.Spending) facts.Spending {
	own := b.of(s.Model)
	own.counted, b.whole.counted = own.counted.Plus(s.Usage), b.whole.counted.Plus(s.Usage)
	return s
}

func (b *balances) tell(s facts.Spending) {
	own := b.of(s.Model)
	own.told, b.whole.told = own.told.Plus(s.Usage), b.whole.told.Plus(s.Usage)
}

// lacking returns a model's tokens that are told and not counted. They are no more than all models lack together,
// since behind a gateway a total and a request can have different names for one model.
func (b *balances) lacking(model string) replay.Usage {
	own := b.of(model)
	return smaller(excess(own.told, own.counted), excess(b.whole.told, b.whole.counted))
}

func larger(a, b replay.Usage) replay.Usage { return a.Plus(excess(b, a)) }

func smaller(a, b replay.Usage) replay.Usage {
	return replay.Usage{
		Input: min(a.Input, b.Input), CacheRead: min(a.CacheRead, b.CacheRead),
		CacheWrite: min(a.CacheWrite, b.CacheWrite), Output: min(a.Output, b.Output),
	}
}

// excess returns how many more of each kind of token a has than b, or none.
func excess(a, b replay.Usage) replay.Usage {
	return replay.Usage{
		Input: max(0, a.Input-b.Input), CacheRead: max(0, a.CacheRead-b.CacheRead),
		CacheWrite: max(0, a.CacheWrite-b.CacheWrite), Output: max(0, a.Output-b.Output),
	}
}
