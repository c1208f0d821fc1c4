package format

import (
	"cmp"
	"hash/maphash"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
	"time"
)

// An Emitter sends a reader's events.
type Emitter struct {
	// Event is what all of them share. The reader sets it for each record.
	event.Event
	Emit func(*event.Event)
}

var seed = maphash.MakeSeed()

// Identify makes the next events count once, however often something with these ids is recorded.
// With no id, they count each time.
func (e *Emitter) Identify(ids ...string) {
	if e.Key = 0; len(ids) > 0 && ids[len(ids)-1] != "" {
		e.Key = maphash.String(seed, strings.Join(ids, "\x00")) &^ 0xff
	}
}

// SetTime takes a time in RFC 3339.
func (e *Emitter) SetTime(stamp string) {
	if t, err := time.Parse(time.RFC3339, stamp); err == nil && t.Unix() > 0 {
		e.Time = t.UnixMilli()
	}
}

// Send emits an event of a kind, which fill completes.
func (e *Emitter) Send(kind event.Kind, fill func(*event.Event)) {
	out := e.Event
	if out.Kind = kind; e.Key != 0 {
		e.Key++
	}
	if out.Time < 0 || out.Time > replay.LatestTime {
		out.Time = 0
	}
	if fill != nil {
		fill(&out)
	}
	e.Emit(&out)
}

// Say emits a prompt, a reply or some thinking, unless it is blank.
// What a subagent is told is a message, and no prompt.
func (e *Emitter) Say(step replay.StepKind, prose string) {
	if step == replay.PromptStep && e.Agent != (event.Agent{}) {
		step = replay.MessageStep
	}
	if strings.TrimSpace(prose) != "" {
		e.Send(event.Said, func(out *event.Event) { out.Step, out.Text, out.Prose = step, text.Headline(prose), prose })
	}
}

// SayMore emits a piece of one, which joins the piece before it.
func (e *Emitter) SayMore(step replay.StepKind, piece string) {
	e.Send(event.Said, func(out *event.Event) {
		out.Step, out.Text, out.Prose, out.Piece = step, text.Headline(piece), piece, true
	})
}

// Called emits a use's call. Fold ignores a second with the same id.
func (e *Emitter) Called(u *Use) {
	e.Key = 0
	e.Send(event.Called, func(out *event.Event) { out.Call = u.call() })
}

// Answered emits a result, whose meaning is worked out once its call is known.
func (e *Emitter) Answered(callID string, use func(*event.Call) *Use) {
	e.Key = 0
	e.Send(event.Answered, func(out *event.Event) {
		out.CallID, out.Answer = callID, &answer{make: use, size: int(e.At.Length)}
	})
}

// Used emits a call and its result from one record.
func (e *Emitter) Used(u *Use) {
	e.Called(u)
	e.Answered(u.ID, func(*event.Call) *Use { return u })
}

// End emits an ending. A reason that is an API's JSON is cut to its message.
func (e *Emitter) End(end event.End) {
	var body struct{ Error struct{ Message string } }
	from, to := strings.Index(end.Reason, "{"), strings.LastIndex(end.Reason, "}")
	if from >= 0 && to > from && rawjson.Decode([]byte(end.Reason[from:to+1]), &body) {
		end.Reason = cmp.Or(body.Error.Message, end.Reason)
	}
	e.Send(event.Ended, func(out *event.Event) { out.End = &end })
}

// Count emits the input tokens of the current turn.
func (e *Emitter) Count(tokens int) {
	e.Send(event.Counted, func(out *event.Event) { out.Tokens = max(0, tokens) })
}

// Lack emits what this form of transcript cannot show.
func (e *Emitter) Lack(gap event.Gap) {
	key := e.Key
	e.Key = 0
	e.Send(event.Lacks, func(out *event.Event) { out.Gap = &gap })
	e.Key = key
}

// Rewind emits the user's going back by some prompts.
func (e *Emitter) Rewind(prompts int, files event.Undoing) {
	e.Send(event.Rewound, func(out *event.Event) { out.Rewind = &event.Rewind{Prompts: prompts, Files: files} })
}

// Mark emits that the user can go back to this place, which has an id.
func (e *Emitter) Mark(id string) {
	if e.Identify("mark", e.Session, id); e.Key != 0 {
		e.Send(event.Marked, nil)
	}
	e.Key = 0
}

// RewindTo emits the user's going back to a place that was marked.
func (e *Emitter) RewindTo(id string, files event.Undoing) {
	e.Identify("mark", e.Session, id)
	rewind := &event.Rewind{Since: e.Key, Files: files}
	e.Identify("rewind", e.Session, id, strconv.Itoa(int(e.At.Line)))
	e.Send(event.Rewound, func(out *event.Event) { out.Rewind = rewind })
	e.Key = 0
}

// Retake emits the user's return to what lies between two marks, after going back on it.
func (e *Emitter) Retake(from, until string) {
	var between event.Rewind
	e.Identify("mark", e.Session, from)
	between.Since = e.Key
	e.Identify("mark", e.Session, until)
	between.Until, e.Key = e.Key, 0
	e.Send(event.Retaken, func(out *event.Event) { out.Rewind = &between })
}

// Puzzle emits that a record of some type may hold work, and was not understood.
func (e *Emitter) Puzzle(recordType string) {
	e.Send(event.Puzzled, func(out *event.Event) { out.Text = recordType })
}

// Retell emits that the file tells a session at second hand, so that a file of the agent's own is read in its place.
// The name is that of the agent, if the format holds the runs of many.
func (e *Emitter) Retell(agent string) {
	e.Send(event.Retold, func(out *event.Event) { out.Text = agent })
}
