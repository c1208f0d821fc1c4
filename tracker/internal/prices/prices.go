// Package prices knows what the makers of models ask for tokens. The build rewrites its table from the data of
// genai-prices, with site/scripts/prices.ts.
package prices

import (
	_ "embed"
	"strconv"
	"strings"
	"sync"

	"taskreplay/tracker/internal/replay"
)

//go:embed table.txt
var tableText string

// A List is one model's prices, from the tier of the smallest context up.
type List []tier

// A tier has dollars for a million tokens. It holds for all of a request whose context is above some size.
type tier struct{ above, input, cacheRead, cacheWrite, hourWrite, output float64 }

type table struct {
	date  string
	lists map[string]List
}

var loaded = sync.OnceValue(func() table {
	t := table{lists: map[string]List{}}
	for line := range strings.Lines(tableText) {
		switch cells := strings.Fields(line); cells[0] {
		case "#":
		case "date":
			t.date = cells[1]
		default:
			row := tierOf(cells[1:])
			for name := range strings.SplitSeq(cells[0], ",") {
				t.lists[name] = append(t.lists[name], row)
			}
		}
	}
	return t
})

func tierOf(cells []string) (t tier) {
	for i, field := range []*float64{&t.above, &t.input, &t.cacheRead, &t.cacheWrite, &t.hourWrite, &t.output} {
		var err error
		if *field, err = strconv.ParseFloat(cells[i], 64); err != nil {
			panic("the table of prices is damaged: " + err.Error())
		}
	}
	return t
}

// Date returns the day on which the prices held, as 2006-01-02.
func Date() string { return loaded().date }

// Of returns the prices of a model, by its name as an agent records it. It is nil for one that is not known.
func Of(model string) List {
	name, lists := plainName(model), loaded().lists
	if list := lists[name]; list != nil { // a snapshot can have a price of its own
		return list
	}
	return lists[withoutSnapshot(name)]
}

// Dollars returns what some tokens cost. Of their cache writes, hourWrites are kept for an hour. The context is the
// whole input of their request, which chooses the tier.
func (l List) Dollars(u replay.Usage, hourWrites, context int64) float64 {
	t := l[0]
	for _, higher := range l[1:] {
		if float64(context) > higher.above {
			t = higher
		}
	}
	// The conversion keeps a processor from fusing the product with a sum, which would round differently.
	cost := func(tokens int64, price float64) float64 { return float64(float64(tokens) * price) }
	writes := cost(u.CacheWrite-hourWrites, t.cacheWrite) + cost(hourWrites, t.hourWrite)
	return (cost(u.Input, t.input) + cost(u.CacheRead, t.cacheRead) + writes + cost(u.Output, t.output)) / 1e6
}
