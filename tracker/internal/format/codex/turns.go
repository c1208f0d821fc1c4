package codex

import (
	"cmp"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// A turn is what Codex does for one prompt, or for a request such as /compact.
type turn struct {
	open       bool // its start was recorded
	prompted   bool
	acted      bool // the model made a call
	modelSpoke bool // or wrote anything
	delivered  bool // it gave a plan or a review, which Codex does not count as a reply
	reviewing  bool
	compacted  bool
	userRan    bool // a command of the user's own has its record
	failure    string
	counted    string // the event.Turn of the latest request whose tokens are known

	lastSaid, lastType string // the latest words, and the type of their record
	// held says a reply that may yet prove to be a compaction's summary.
	held func()
}

func (r *reader) startTurn() {
	r.release()
	r.turn = turn{open: true, reviewing: r.turn.reviewing} // a review begins before its turn does
}

// act notes that the model made a call.
func (r *reader) act() {
	r.release()
	r.ended, r.turn.acted, r.turn.modelSpoke, r.turn.lastSaid = false, true, true, ""
}

func (r *reader) completeTurn(p *payload) {
	r.release()
	t := &r.turn
	end := &event.End{Ending: replay.Finished, Reason: messageOf(p.Error), DurationMS: p.DurationMS}
	isChore := !t.prompted && !t.acted && (t.compacted || t.userRan)
	switch {
	case end.Reason != "":
		end.Ending = replay.Errored
	case p.LastMessage == nil && t.failure != "":
		end.Ending, end.Reason = replay.Errored, t.failure
	case isChore && r.ended:
		end = nil // the run stands as the turn before left it
	case p.LastMessage == nil && !isChore && !t.delivered && !r.thread.namesErrors:
		end.Ending, end.Reason = replay.Errored, "the turn ended with no reply"
	}
	r.endTurn(end)
}

func (r *reader) endTurn(end *event.End) {
	r.release()
	key := r.Key
	r.abandonScripts()
	r.settlePolled()
	if r.Key = key; end != nil {
		r.End(*end)
	}
	r.turn, r.ended = turn{}, true
	r.requests++
}

// count reads the tokens of a request. Codex repeats the latest count whenever it has news of rate limits,
// and a fork can begin by repeating that of its base.
func (r *reader) count(p *payload) {
	last, total := p.Info.Last.Input, p.Info.Total.Input
	repeated := total > 0 && total == r.tokens || r.tokens == 0 && r.thread.inherits && !r.turn.modelSpoke
	if r.tokens = cmp.Or(total, r.tokens); last > 0 && !repeated {
		r.Count(last)
		r.meterCount(p)
		r.turn.counted = r.Turn
		r.requests++
	}
}
