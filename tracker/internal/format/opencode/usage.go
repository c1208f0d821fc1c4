package opencode

import "taskreplay/tracker/internal/replay"

// tokens are those of a step. Input leaves out the cache.
type tokens struct {
	Input, Output, Reasoning, Total int64
	Cache                           struct{ Read, Write int64 }
}

func (t *tokens) context() int { return int(t.Input + t.Cache.Read + t.Cache.Write) }

func (t *tokens) usage() replay.Usage {
	u := replay.Usage{Input: t.Input, CacheRead: t.Cache.Read, CacheWrite: t.Cache.Write, Output: t.Output}
	// With some versions and providers the output has the reasoning in it, and then the total is reached without.
	if t.Total == 0 || u.Total() < t.Total {
		u.Output += t.Reasoning
	}
	return u
}
