package bridge

import (
	"encoding/binary"
	"maps"
	"slices"
	"time"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"

	json "github.com/goccy/go-json"
)

// The calls that filter, sum up and search the page's table of runs. One worker holds the table for as long as it is
// open. A run's id is the first of its Files.

// heldRuns are the runs that the page has found so far.
type heldRuns struct {
	byID  map[int]library.Found
	table *library.Table // nil after a change
}

// A TableChange adds or replaces some runs, and takes others away by their ids.
type TableChange struct {
	Found []library.Found `json:"found,omitempty"`
	Gone  []int           `json:"gone,omitempty"`
}

func (h *heldRuns) change(request []byte) error {
	var change TableChange
	if err := json.Unmarshal(request, &change); err != nil {
		return err
	}
	if h.table = nil; h.byID == nil {
		h.byID = map[int]library.Found{}
	}
	for _, id := range change.Gone {
		delete(h.byID, id)
	}
	for _, one := range change.Found {
		h.byID[one.Files[0]] = one
	}
	return nil
}

// A TableRequest asks for the runs that pass a filter.
type TableRequest struct {
	Filter library.Filter `json:"filter"`
	// Searched is set if only the runs whose ids are in Matched count.
	Searched bool  `json:"searched,omitempty"`
	Matched  []int `json:"matched,omitempty"`
	// Zone is the browser's time zone, in the order of time.
	Zone []ZoneShift `json:"zone"`
}

// A ZoneShift says how many seconds the clocks are ahead of UTC, from a Unix second on.
type ZoneShift struct {
	From   int64 `json:"from"`
	Offset int32 `json:"offset"`
}

// A TableView answers a TableRequest.
type TableView struct {
	// Shown has the ids of the runs that pass, and Stats sums them up.
	Shown []int          `json:"shown"`
	Stats *library.Stats `json:"stats"`
	// NeedLook counts those of them that need a look.
	NeedLook int `json:"needLook"`
	// Projects has that of every run, passing or not, by the folder that it ran in.
	Projects map[string]TableProject `json:"projects"`
}

// A TableProject is a repository, and the name that tells it from the others.
type TableProject struct {
	Repository string `json:"repository"`
	Name       string `json:"name"`
}

func (h *heldRuns) view(data []byte) (*TableView, error) {
	var request TableRequest
	if err := json.Unmarshal(data, &request); err != nil {
		return nil, err
	}
	zone, err := zoneOf(request.Zone)
	if err != nil {
		return nil, err
	}
	if h.table == nil {
		h.table = library.TableOf(slices.Collect(maps.Values(h.byID)))
	}
	kept := h.table.Select(request.Filter, zone)
	if request.Searched {
		slices.Sort(request.Matched)
		kept.Runs = slices.DeleteFunc(kept.Runs, func(one library.Found) bool {
			_, matched := slices.BinarySearch(request.Matched, one.Files[0])
			return !matched
		})
	}
	view := &TableView{Shown: []int{}, Stats: kept.Stats(zone), Projects: map[string]TableProject{}}
	for _, one := range kept.Runs {
		if view.Shown = append(view.Shown, one.Files[0]); one.Row.NeedsLook {
			view.NeedLook++
		}
	}
	for _, row := range h.table.Rows() {
		if row.Repository != "" {
			view.Projects[row.Project] = TableProject{row.Repository, row.ProjectName}
		}
	}
	return view, nil
}

// zoneOf returns a time zone with its summer times. In a browser, time.Local has only today's offset, and the one
// way to make a zone that shifts is from the bytes of a zone file (RFC 8536).
func zoneOf(shifts []ZoneShift) (*time.Location, error) {
	var offsets []int32
	var times, kinds, types []byte
	for _, shift := range shifts {
		if !slices.Contains(offsets, shift.Offset) {
			offsets = append(offsets, shift.Offset)
			types = append(binary.BigEndian.AppendUint32(types, uint32(shift.Offset)), 0, 0)
		}
		times = binary.BigEndian.AppendUint64(times, uint64(shift.From))
		kinds = append(kinds, byte(slices.Index(offsets, shift.Offset)))
	}
	header := func(shifts, types, letters int) []byte {
		bytes := append([]byte("TZif2"), make([]byte, 27)...)
		for _, count := range []int{shifts, types, letters} {
			bytes = binary.BigEndian.AppendUint32(bytes, uint32(count))
		}
		return bytes
	}
	// The part for 32-bit readers is left empty, and so is the one name that all offsets share.
	file := slices.Concat(header(0, 0, 0), header(len(shifts), len(offsets), 1), times, kinds, types, []byte{0})
	return time.LoadLocationFromTZData("Browser", file)
}

// grep returns the line of a run that matches a query best, or why it could not be read, or neither.
func (b *Bridge) grep(data []byte) (Grepped, error) {
	request, files, err := b.take(data)
	if err != nil {
		return Grepped{}, err
	}
	found := library.Read(files, request.Name, library.Wants{Query: request.Query})
	if found.Row == nil {
		return Grepped{Problem: found.Problem}, nil
	}
	return Grepped{Hit: found.Row.Match}, nil
}

// Grepped is what the search of one run gave.
type Grepped struct {
	Hit     *run.Hit `json:"hit,omitempty"`
	Problem string   `json:"problem,omitempty"`
}
