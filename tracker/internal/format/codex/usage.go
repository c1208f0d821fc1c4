package codex

import (
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

type usage struct {
	Input      int   `json:"input_tokens"` // with what was read from the cache or written to it
	CacheRead  int64 `json:"cached_input_tokens"`
	CacheWrite int64 `json:"cache_write_input_tokens"`
	Output     int64 `json:"output_tokens"` // with the reasoning
}

func (u *usage) tokens() replay.Usage {
	return format.UsageWithCache(int64(u.Input), u.CacheRead, u.CacheWrite, u.Output)
}

// meterRecord reads a token_usage_record, which newer versions write for each request.
func (r *reader) meterRecord(p *payload) {
	m := event.Meter{Model: p.Model, Usage: p.Usage.tokens()}
	if p.ResponseID != "" {
		m.ID = p.ThreadID + p.TurnID + p.ResponseID
	}
	r.Meter(m)
	r.metered = true
}

// meterCount reads a token_count that is no repeat. Where a record came before it, that has told the same.
func (r *reader) meterCount(p *payload) {
	if !r.metered {
		r.Meter(event.Meter{Usage: p.Info.Last.tokens()})
	}
	r.metered = false
}
