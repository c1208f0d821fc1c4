package gemini

import (
	"maps"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

// tokens are those of a saved message. Input takes in Cached, and Output leaves out Thoughts.
type tokens struct {
	Input                          int
	Cached, Tool, Output, Thoughts int64
}

func (t *tokens) usage() replay.Usage {
	used := format.UsageWithCache(int64(t.Input), t.Cached, 0, t.Output+t.Thoughts)
	used.Input += t.Tool
	return used
}

// stats end a stream, and are of that stream alone.
type stats struct {
	streamTokens
	Models     map[string]streamTokens
	DurationMS int64 `json:"duration_ms"`
}

type streamTokens struct {
	Input  int   `json:"input_tokens"` // with what was cached
	Cached int64 `json:"cached"`
	Output int64 `json:"output_tokens"`
	Total  int64 `json:"total_tokens"` // which alone has the thoughts
}

func (t streamTokens) usage() replay.Usage {
	input := int64(t.Input)
	return format.UsageWithCache(input, t.Cached, 0, max(t.Output, t.Total-input))
}

func (r *reader) meterStats(s *stats) {
	if len(s.Models) == 0 {
		r.Meter(event.Meter{Covers: event.SomeRequests, Usage: s.usage()})
	}
	for _, model := range slices.Sorted(maps.Keys(s.Models)) {
		r.Meter(event.Meter{Covers: event.SomeRequests, Model: model, Usage: s.Models[model].usage()})
	}
}
