package format_test

import (
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
)

func emitted(send func(*format.Emitter)) (events []event.Event) {
	send(&format.Emitter{Emit: func(e *event.Event) { events = append(events, *e) }})
	return events
}

func TestOnlyCopiesOfAnEventShareAKey(t *testing.T) {
	keys := func(ids ...string) [2]uint64 {
		events := emitted(func(e *format.Emitter) {
			e.Identify("the record before")
			e.Identify(ids...)
			e.Say(replay.ReplyStep, "One")
			e.Say(replay.ReplyStep, "Two")
		})
		return [2]uint64{events[0].Key, events[1].Key}
	}
	sample.Equal(t, keys("a", "bc"), keys("a", "bc"))
	sample.Equal(t, keys("a", ""), [2]uint64{})
	first, other := keys("a", "bc"), keys("ab", "c")
	if distinct := map[uint64]bool{0: true, first[0]: true, first[1]: true, other[0]: true}; len(distinct) != 4 {
		t.Errorf("the keys %v and %v should differ from each other and from 0", first, other)
	}
}

func TestGapsCallsAndAnswersHaveNoKey(t *testing.T) {
	var keyed []bool
	for _, e := range emitted(func(e *format.Emitter) {
		e.Identify("record")
		e.Lack(event.Gap{})
		e.Say(replay.ReplyStep, "A gap leaves the record's key in place")
		e.Used(&format.Use{})
	}) {
		keyed = append(keyed, e.Key != 0)
	}
	sample.Equal(t, keyed, []bool{false, true, false, false})
}

func TestBlankProseIsDroppedUnlessItIsAPiece(t *testing.T) {
	sample.Equal(t, emitted(func(e *format.Emitter) {
		e.Say(replay.ReplyStep, " \n")
		e.Say(replay.ReplyStep, "# Done\nAll pass.")
		e.SayMore(replay.ThinkingStep, " ")
	}), []event.Event{
		{Kind: event.Said, Step: replay.ReplyStep, Text: "Done", Prose: "# Done\nAll pass."},
		{Kind: event.Said, Step: replay.ThinkingStep, Prose: " ", Piece: true},
	})
}

func TestATimeThatCannotBeRightIsUnknown(t *testing.T) {
	for stamp, want := range map[string]int64{
		"1970-01-01T01:00:02.5+01:00": 2500, "0001-01-01T00:00:00Z": 0, "noon": 0,
	} {
		sample.Equal(t, emitted(func(e *format.Emitter) { e.SetTime(stamp); e.Count(1) })[0].Time, want)
	}
	for _, ms := range []int64{-1, replay.LatestTime + 1} {
		sample.Equal(t, emitted(func(e *format.Emitter) { e.Time = ms; e.Count(1) })[0].Time, 0)
	}
}

func TestAnAPIsErrorIsCutToItsMessage(t *testing.T) {
	for reason, want := range map[string]string{
		`status 429: {"error":{"message":"Slow down"}}, retried`: "Slow down",
		`{"code":500}`: `{"code":500}`,
		"} no JSON {":  "} no JSON {",
	} {
		sample.Equal(t, emitted(func(e *format.Emitter) { e.End(event.End{Reason: reason}) })[0].End.Reason, want)
	}
}
