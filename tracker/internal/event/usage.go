package event

import "taskreplay/tracker/internal/replay"

// A Meter is a count of the tokens that one model used.
type Meter struct {
	Covers Coverage
	// ID is the same in every count of one request, of which the largest holds. Counts with none add up.
	ID    string
	Model string
	replay.Usage
	// HourWrites are those of the cache writes that are kept for an hour.
	HourWrites int64
	// Premium is set if the request ran in a mode that costs more than the list price.
	Premium bool
}

// Coverage says what a Meter has counted.
type Coverage uint8

const (
	OneRequest   Coverage = iota
	SomeRequests          // none of which has a count of its own
	// SessionSoFar is a running total, which takes in the requests that have counts of their own.
	SessionSoFar
)
