package copilot

import (
	"maps"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

// tokens are those of a request or of a session. Input takes in the cache.
type tokens struct {
	Model                                                        string
	InputTokens, OutputTokens, CacheReadTokens, CacheWriteTokens int64
}

func (t *tokens) usage() replay.Usage {
	return format.UsageWithCache(t.InputTokens, t.CacheReadTokens, t.CacheWriteTokens, t.OutputTokens)
}

func (r *reader) meterRequest(t *tokens) {
	r.Meter(event.Meter{Model: t.Model, Usage: t.usage()})
}

// meterSession takes the totals of a shutdown. Older versions have no other count.
func (r *reader) meterSession(byModel map[string]struct{ Usage tokens }) {
	for _, model := range slices.Sorted(maps.Keys(byModel)) {
		total := byModel[model].Usage
		r.Meter(event.Meter{Covers: event.SessionSoFar, Model: model, Usage: total.usage()})
	}
}
