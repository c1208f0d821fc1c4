package summary

import (
	"time"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// tokens says how many were used: "840 tokens", "9.5K tokens".
func tokens(u *replay.Usage) string {
	if u.Total() == 1 {
		return "1 token"
	}
	return text.Rounded(u.Total()) + " tokens"
}

// usageDetails says what any estimate rests on.
func usageDetails(o *replay.Outcome) []string {
	day, err := time.Parse(time.DateOnly, o.PricesDate)
	if err != nil {
		return nil
	}
	prices := " at the list prices of " + day.Format("2 January 2006")
	switch {
	case o.EstimatedUSD == 0:
		return []string{"A prompt's cost, marked ≈, is an estimate" + prices + "."}
	case o.Changes != nil && o.Changes.Incomplete:
		return []string{"The cost is an estimate" + prices + ", without the work that the transcript does not show."}
	}
	return []string{"The cost is an estimate" + prices + "."}
}
