package claude

import (
	"maps"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// usage is that of a message. Each of its blocks repeats it, and the output grows from one to the next.
type usage struct {
	Input       int64 `json:"input_tokens"` // without the cache
	CacheRead   int64 `json:"cache_read_input_tokens"`
	CacheCreate int64 `json:"cache_creation_input_tokens"`
	Output      int64 `json:"output_tokens"` // in a stream, a placeholder
	Created     struct {
		ForAnHour int64 `json:"ephemeral_1h_input_tokens"`
	} `json:"cache_creation"`
	Speed string `json:"speed"`
}

func (u *usage) tokens() replay.Usage {
	return replay.Usage{Input: u.Input, CacheRead: u.CacheRead, CacheWrite: u.CacheCreate, Output: u.Output}
}

// modelTotals are a session's running totals, by model. They take in its subagents, and requests that leave no message.
type modelTotals map[string]struct{ InputTokens, CacheReadInputTokens, CacheCreationInputTokens, OutputTokens int64 }

// meters is what the reader remembers of the counts so far.
type meters struct {
	latest    event.Meter
	mainModel string
	results   replay.Usage // the sum of those that have no totals
}

// meter emits the tokens of a message, unless the block before told the same.
func (r *reader) meter(m *message) {
	count := event.Meter{
		ID: m.ID, Model: r.base.Model, Usage: m.Usage.tokens(),
		HourWrites: m.Usage.Created.ForAnHour, Premium: m.Usage.Speed == "fast",
	}
	if m.ID == "" {
		count.ID = r.base.Session + r.base.Agent.ID + r.base.Turn
	}
	if count.Total() == 0 || count == r.meters.latest {
		return
	}
	if r.meters.latest = count; r.base.Agent == (event.Agent{}) {
		r.meters.mainModel = count.Model
	}
	// It has no key, since the saved copy of a record tells more than the streamed one.
	r.out = r.base
	r.out.Kind, r.out.Key, r.out.Meter = event.Metered, 0, new(count)
	r.emit(&r.out)
}

// meterResult emits the totals of a result. In early versions it has only the main agent's tokens since the last.
func (r *reader) meterResult(res *resultRecord) {
	if res.Totals == nil && res.DataclassTotals == nil {
		r.meters.results = r.meters.results.Plus(res.Usage.tokens())
		r.meterTotal(r.meters.mainModel, r.meters.results)
	}
	r.meterTotals(res.Totals)
	r.meterTotals(res.DataclassTotals)
}

func (r *reader) meterTotals(totals modelTotals) {
	for _, model := range slices.Sorted(maps.Keys(totals)) {
		t := totals[model]
		r.meterTotal(strings.Clone(model), replay.Usage{
			Input: t.InputTokens, CacheRead: t.CacheReadInputTokens,
			CacheWrite: t.CacheCreationInputTokens, Output: t.OutputTokens,
		})
	}
}

func (r *reader) meterTotal(model string, total replay.Usage) {
	if total.Total() > 0 {
		e := r.next(event.Metered)
		e.Meter = &event.Meter{Covers: event.SessionSoFar, Model: model, Usage: total}
		r.emit(e)
	}
}
