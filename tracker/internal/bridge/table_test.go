package bridge

import (
	"slices"
	"testing"
	"time"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/text"
)

func TestTheBrowsersZoneHasItsSummerTime(t *testing.T) {
	spring, autumn := time.Date(2026, 3, 29, 1, 0, 0, 0, time.UTC), time.Date(2026, 10, 25, 1, 0, 0, 0, time.UTC)
	zone, err := zoneOf([]ZoneShift{{0, -3600}, {spring.Unix(), 0}, {autumn.Unix(), -3600}})
	if err != nil {
		t.Fatal(err)
	}
	for moment, want := range map[time.Time]string{
		spring.Add(-time.Second): "03-28 23:59", spring: "03-29 01:00",
		autumn.Add(-time.Second): "10-25 00:59", autumn: "10-25 00:00",
	} {
		if got := moment.In(zone).Format("01-02 15:04"); got != want {
			t.Errorf("%v is %s there, want %s", moment, got, want)
		}
	}
}

func TestTheHeldTableFollowsItsChanges(t *testing.T) {
	found := func(id int, title string, calls ...library.Calls) library.Found {
		return library.Found{
			Files: []int{id}, Row: &library.Row{Title: title, Last: int64(id)},
			Particulars: &library.Particulars{Tallies: []library.Tally{{Calls: calls}}},
		}
	}
	var held heldRuns
	change := func(c TableChange) {
		data, _ := text.JSON(c)
		if err := held.change(data); err != nil {
			t.Fatal(err)
		}
	}
	expect := func(request TableRequest, want ...int) *TableView {
		t.Helper()
		request.Zone = []ZoneShift{{}}
		data, _ := text.JSON(request)
		view, err := held.view(data)
		if err != nil || !slices.Equal(view.Shown, want) || view.Stats.Runs != len(want) {
			t.Fatalf("%+v gives %+v and %v, want the runs %v", request, view, err, want)
		}
		return view
	}
	passed, failed := library.Calls{Name: "make", Count: 1}, library.Calls{Name: "make", Count: 1, Failed: 1}
	change(TableChange{Found: []library.Found{found(0, "cart", passed), found(4, "coupon", failed), found(7, "cart")}})
	if failures := expect(TableRequest{}, 7, 4, 0).Stats.Failures; failures[0].Runs != 1 || failures[0].Count != 2 {
		t.Errorf("the failures are %+v, want two calls, and the one run that they lead to", failures)
	}
	expect(TableRequest{Filter: library.Filter{Failed: "make"}}, 4)
	expect(TableRequest{Filter: library.Filter{Search: "cart"}, Searched: true, Matched: []int{4, 0}}, 0)
	expect(TableRequest{Searched: true})
	change(TableChange{Found: []library.Found{found(4, "cart")}, Gone: []int{7}})
	expect(TableRequest{Filter: library.Filter{Search: "cart"}}, 4, 0)
}
