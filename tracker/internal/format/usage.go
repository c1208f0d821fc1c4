package format

import (
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// UsageWithCache reads counts whose input takes in what was read from the cache or written to it.
// A replay.Usage keeps the three apart.
func UsageWithCache(input, read, written, output int64) replay.Usage {
	return replay.Usage{Input: max(0, input-read-written), CacheRead: read, CacheWrite: written, Output: output}
}

// Meter emits a count of tokens, unless it is empty. Its model is the current one, if it names none.
func (e *Emitter) Meter(m event.Meter) {
	if m.Total() == 0 {
		return
	}
	if m.Model == "" {
		m.Model = e.Model
	}
	key := e.Key
	if m.ID != "" {
		e.Key = 0 // a later copy can have more to tell
	}
	e.Send(event.Metered, func(out *event.Event) { out.Meter = &m })
	if m.ID != "" {
		e.Key = key
	}
}
