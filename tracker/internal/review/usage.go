package review

import (
	"iter"
	"math"

	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/prices"
	"taskreplay/tracker/internal/replay"
)

// addUsage gives the run and each chapter their tokens, and the cost of those at list prices.
func addUsage(run *facts.Run, r *replay.Replay) {
	var whole bill
	chapters := make([]bill, len(r.Chapters))
	for s, estimate := range Estimates(run) {
		if whole.add(s, estimate); len(chapters) > 0 {
			chapters[max(0, r.ChapterAt(s.Step))].add(s, estimate)
		}
	}
	o := &r.Outcome
	if o.Usage = whole.tokens(); o.CostUSD == 0 {
		o.EstimatedUSD = whole.estimate()
	}
	estimated := o.EstimatedUSD > 0
	for i := range chapters {
		c := &r.Chapters[i]
		// The recorded cost of a run is also that of its only chapter.
		if c.Usage = chapters[i].tokens(); o.CostUSD == 0 || len(chapters) > 1 {
			c.EstimatedUSD = chapters[i].estimate()
		}
		estimated = estimated || c.EstimatedUSD > 0
	}
	if estimated {
		o.PricesDate = prices.Date()
	}
}

type bill struct {
	usage    replay.Usage
	dollars  float64
	unpriced bool // some of its tokens have no known price
}

func (b *bill) add(s *facts.Spending, estimate float64) {
	if b.usage = b.usage.Plus(s.Usage); estimate == unpriced {
		b.unpriced = true
	} else {
		b.dollars += estimate
	}
}

const unpriced = -1

// Estimates yields each of a run's spendings with its cost at list prices, which is negative if it is not known.
func Estimates(run *facts.Run) iter.Seq2[*facts.Spending, float64] {
	return func(yield func(*facts.Spending, float64) bool) {
		lists := map[string]prices.List{}
		for i := range run.Spendings {
			s, estimate := &run.Spendings[i], float64(unpriced)
			list, found := lists[s.Model]
			if !found {
				list = prices.Of(s.Model)
				lists[s.Model] = list
			}
			if context := s.Total() - s.Output; list != nil && !s.Premium {
				if s.Summed {
					context = 0
				}
				estimate = list.Dollars(s.Usage, s.HourWrites, context)
			}
			if !yield(s, estimate) {
				return
			}
		}
	}
}

func (b *bill) tokens() *replay.Usage {
	if b.usage.Total() == 0 {
		return nil
	}
	return new(b.usage)
}

func (b *bill) estimate() float64 {
	if b.unpriced {
		return 0
	}
	return math.Round(b.dollars*1e6) / 1e6
}
