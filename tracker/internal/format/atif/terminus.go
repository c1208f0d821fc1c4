package atif

import (
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// Terminus, the benchmark's own agent, types into a terminal. For all that it types in one step it is shown one screen,
// which has no exit status.

// taskIn returns the task from the vendor's text around it.
func taskIn(message string) string {
	_, task, _ := strings.Cut(message, "Task Description:")
	task, _, _ = strings.Cut(task, "Current terminal state:")
	return cmp.Or(strings.TrimSpace(task), message)
}

// An order is a reply of Terminus. Where a trajectory has no calls, the reply is JSON that holds them.
type order struct {
	words      string
	keystrokes []string
	complete   bool
}

func orderIn(message string) order {
	var reply struct {
		Analysis, Plan string
		Commands       []struct{ Keystrokes string }
		Complete       bool `json:"task_complete"`
	}
	from, to := strings.Index(message, "{"), strings.LastIndex(message, "}")
	if from < 0 || to < from || !rawjson.Decode([]byte(message[from:to+1]), &reply) || reply.Analysis+reply.Plan == "" {
		return order{words: message}
	}
	o := order{words: strings.TrimSpace(reply.Analysis + "\n\n" + reply.Plan), complete: reply.Complete}
	for _, command := range reply.Commands {
		o.keystrokes = append(o.keystrokes, command.Keystrokes)
	}
	return o
}

func (c *call) keystrokes() string {
	var in struct{ Keystrokes string }
	rawjson.Decode(c.Arguments, &in)
	return in.Keystrokes
}

// typed is some keystrokes, with the place of their call. In a reply that holds several, that has their index.
type typed struct {
	keys  string
	at    frame.Span
	index int
}

// typeInTerminal reads a step. Its screen is the result of a call, or one that names none.
func (t *trajectory) typeInTerminal(s *step, calls []*call, shown *result) {
	o := orderIn(s.text())
	var all []typed
	for _, c := range calls {
		if shown = cmp.Or(shown, c.result); c.tool() == "mark_task_complete" {
			t.finished = true
		} else {
			all = append(all, typed{keys: c.keystrokes(), at: c.at})
		}
	}
	if calls == nil {
		for i, keys := range o.keystrokes {
			all = append(all, typed{keys, s.at, i})
		}
		t.finished = o.complete
	}
	sc := screenOf(shown.text())
	t.Cwd = cmp.Or(t.Cwd, sc.folder(0))
	t.goOnRunning(sc, shown)
	t.place(s.at, 0)
	t.Say(replay.ReplyStep, o.words)
	switch {
	case strings.HasPrefix(shown.text(), "Previous response had parsing errors"): // and nothing of it was typed
		t.finished = false
	case calls == nil && all == nil && strings.Contains(o.words, "keystrokes"):
		t.Puzzle("keystrokes")
	default:
		t.send(all, sc, shown)
	}
}

func (t *trajectory) send(all []typed, sc screen, shown *result) {
	var lines []string
	for _, one := range all {
		lines = append(lines, one.keys)
	}
	for i, part := range sc.partsOf(lines) {
		u := typing(all[i].keys, sc, part)
		if u.Step == replay.CommandStep {
			t.endRunning()
		}
		u.ID = t.idAt(all[i].at, all[i].index)
		t.place(all[i].at, all[i].index)
		t.Called(u)
		if shown == nil {
			continue
		} else if t.place(shown.at, part); u.Cut && part != noPart {
			t.running = &running{u, t.At}
		} else {
			t.Answered(u.ID, func(*event.Call) *format.Use { return u })
		}
	}
}

// running is a command that no prompt has followed yet, with the place of the latest part of its output.
type running struct {
	*format.Use
	at event.Place
}

// goOnRunning gives such a command what the next screen shows before its first prompt.
func (t *trajectory) goOnRunning(sc screen, shown *result) {
	r := t.running
	if r == nil {
		return
	}
	if more := sc.output(leadingPart, ""); more != "" {
		t.At = r.at
		t.Send(event.Printed, func(e *event.Event) { e.CallID = r.ID })
		t.place(shown.at, leadingPart)
		r.Printed, r.at = r.Printed+more, t.At
	}
	if r.Cut = len(sc.prompts) == 0 || !sc.isNew; len(sc.prompts) > 0 || !sc.isNew {
		t.endRunning()
	}
}

func (t *trajectory) endRunning() {
	if r := t.running; r != nil {
		t.running, t.At = nil, r.at
		t.Answered(r.ID, func(*event.Call) *format.Use { return r.Use })
	}
}

var keyName = text.Pattern(`^(?:[CM]-.|Enter|Escape|Tab|Up|Down|[A-Za-z]|:\w+!?)?$`)

// isKey reports whether some keystrokes are no command: a wait, a control key, or an answer such as "y".
func isKey(keys string) bool { return keyName().MatchString(strings.TrimSpace(keys)) }

// typing describes some keystrokes with a part of a screen.
func typing(keys string, sc screen, part int) *format.Use {
	u := &format.Use{Call: event.Call{Tool: "bash_command", Title: strings.TrimSpace(keys)}}
	if isKey(keys) {
		u.Title, u.Printed = cmp.Or(u.Title, "Waited for the terminal"), sc.text
		return u
	}
	prompt := part - firstPromptPart
	u.Step, u.ExitUnknown, u.Printed, u.Dir = replay.CommandStep, true, sc.output(part, keys), sc.folder(prompt)
	u.Cut = prompt < 0 || prompt == len(sc.prompts)-1
	return u
}
