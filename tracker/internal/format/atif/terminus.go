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

// typeInTerminal reads a step. Its screen is the result of a call, or one that names none.
func (t *trajectory) typeInTerminal(s *step, calls []*call, screen *result) {
	o := orderIn(s.text())
	for _, c := range calls {
		screen = cmp.Or(screen, c.result)
	}
	t.Cwd = cmp.Or(t.Cwd, folderOn(screen.text()))
	t.Say(replay.ReplyStep, o.words)
	if strings.HasPrefix(screen.text(), "Previous response had parsing errors") {
		return // and nothing of it was typed
	}
	send := func(keys string, at frame.Span, index int, shown *result) {
		u := typing(keys, shown.text())
		u.ID = t.idAt(at, index)
		t.place(at, index)
		t.Called(u)
		t.answer(u, shown)
	}
	for _, c := range calls {
		if c.tool() == "mark_task_complete" {
			t.finished = true
		} else {
			send(c.keystrokes(), c.at, 0, cmp.Or(c.result, screen))
		}
	}
	if calls != nil {
		return
	}
	for i, keys := range o.keystrokes {
		send(keys, s.at, i, screen)
	}
	if t.finished = o.complete; o.keystrokes == nil && strings.Contains(o.words, "keystrokes") {
		t.Puzzle("keystrokes")
	}
}

var (
	keyName = text.Pattern(`^(?:[CM]-.|Enter|Escape|Tab|Up|Down|[A-Za-z]|:\w+!?)?$`)
	// shellPrompt matches the start of a line such as "root@box:/app# ", and captures its folder.
	shellPrompt = text.Pattern(`(?m)^(?:\(\S+\) )?[\w.-]+@[\w.-]+:(\S*)[#$](?: |$)`)
)

// isKey reports whether some keystrokes are no command: a wait, a control key, or an answer such as "y".
func isKey(keys string) bool { return keyName().MatchString(strings.TrimSpace(keys)) }

// folderOn returns the folder of the first prompt on a screen, if that is a full path.
func folderOn(screen string) string {
	if found := shellPrompt().FindStringSubmatch(screen); found != nil && strings.HasPrefix(found[1], "/") {
		return found[1]
	}
	return ""
}

// typing describes some keystrokes with their part of a screen.
func typing(keys, screen string) *format.Use {
	u := &format.Use{Call: event.Call{Tool: "bash_command", Title: strings.TrimSpace(keys)}}
	if isKey(keys) {
		u.Title, u.Printed = cmp.Or(u.Title, "Waited for the terminal"), screen
		return u
	}
	// Its part runs from the prompt that echoes it to the next. With no next one, it may still have been running.
	u.Step, u.ExitUnknown, u.Cut = replay.CommandStep, true, true
	firstLine, _, _ := strings.Cut(u.Title, "\n")
	prompts := shellPrompt().FindAllStringIndex(screen, -1)
	for i, prompt := range prompts {
		part := screen[prompt[1]:]
		if i+1 < len(prompts) {
			part = screen[prompt[1]:prompts[i+1][0]]
		}
		if output, isEcho := afterEcho(part, firstLine); isEcho {
			u.Dir, u.Printed, u.Cut = folderOn(screen[prompt[0]:]), output, i+1 == len(prompts)
		}
	}
	return u
}

// afterEcho returns what follows a line's echo, which the terminal may have wrapped, without the echo of further lines.
func afterEcho(part, line string) (output string, isEcho bool) {
	for rest := line; rest != ""; {
		var shown string
		if shown, part, _ = strings.Cut(part, "\n"); shown == "" || !strings.HasPrefix(rest, strings.TrimRight(shown, " ")) {
			return "", false
		}
		rest = rest[min(len(rest), len(shown)):]
	}
	for strings.HasPrefix(part, "> ") && strings.Contains(line, "<<") {
		_, part, _ = strings.Cut(part, "\n")
	}
	return strings.TrimRight(part, "\n"), true
}
