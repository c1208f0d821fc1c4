package cursor

import (
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// usage is that of all the requests before a result. Its input leaves out the cache.
type usage struct{ InputTokens, CacheReadTokens, CacheWriteTokens, OutputTokens int64 }

func (r *reader) meter(result *record) {
	u := &result.Usage
	r.Count(int(u.InputTokens + u.CacheReadTokens + u.CacheWriteTokens))
	r.Meter(event.Meter{Covers: event.SomeRequests, ID: result.RequestID, Usage: replay.Usage{
		Input: u.InputTokens, CacheRead: u.CacheReadTokens, CacheWrite: u.CacheWriteTokens, Output: u.OutputTokens,
	}})
}
