package facts

import "taskreplay/tracker/internal/replay"

// A Spending is the tokens of one request to a model, or of several that the transcript counts only together.
// No token is in two of them.
type Spending struct {
	// Step is the latest one when the tokens were first counted, and 0 before any.
	Step  int
	Model string // as recorded, and empty if it is not
	replay.Usage
	HourWrites int64 // see event.Meter
	Premium    bool
	// Summed is set if it is of several requests, so that the size of their contexts is not known.
	Summed bool
}
