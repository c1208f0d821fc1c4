package codex

import (
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/script"
)

// In code mode the model calls its tools from a script. Each patch also has a record of its own, with an id that
// matches no call. So has each command in newer versions, while in 0.144 a command is only in the script and its
// output. Either way it gets one step: from the script where that spells it out, and otherwise from its record.

// A scriptRun is a script that has not finished.
type scriptRun struct {
	*script.Script
	use    *format.Use // the script as a whole, which has a step only if its calls do not tell all
	shown  bool
	at     event.Place
	nested []nestedCall // one for each of Calls

	awaited string // the call that its next output answers
	cell    string // by which a call of wait continues it
	parts   []string
	places  []event.Place // of each part

	commandRecorded, spawnRecorded bool
}

// A nestedCall is one that a script makes.
type nestedCall struct {
	*format.Use
	sure     bool
	spelled  bool     // its command line or patch is known
	done     bool     // it has a step
	command  *command // if the step was made from the script
	isPolled bool
}

func describeNested(c script.Call) nestedCall {
	tool := c.Tool
	if namespace, name, found := strings.Cut(tool, "__"); found && !strings.HasPrefix(namespace, "mcp") &&
		(strings.HasPrefix(namespace, "multi_agent") || namespace == "collaboration") {
		tool = name
	}
	n := nestedCall{Use: describe("", tool, wrapped(c.Input)), sure: c.Sure, isPolled: tool == "write_stdin"}
	switch {
	case n.Step == replay.CommandStep:
		n.spelled = true
		if f := fieldsOf(c.Input); !c.Whole && !f.hasAny("cmd") {
			n.spelled = !strings.Contains(string(f["command"]), "null") // a word of it may be computed
		}
	case n.Step == replay.EditStep:
		n.spelled = len(n.Changes) > 0
	case tool == "" || isCommandTool(tool):
		n.Step, n.Strange = replay.CommandStep, false
	}
	return n
}

func (n *nestedCall) isWork() bool { return n.Step == replay.CommandStep || n.Step == replay.EditStep }

const unreadPlan = "Wrote a plan that cannot be read, since its script computes it"

// readScript returns a script's calls, and makes the script itself a task call if it writes a plan.
func readScript(u *format.Use, source string) *scriptRun {
	s := &scriptRun{Script: script.Read(source), use: u}
	for _, c := range s.Calls {
		n := describeNested(c)
		s.nested, u.Strange = append(s.nested, n), u.Strange || n.Strange
		if n.Step == replay.TaskStep {
			if u.Step, u.Change = replay.TaskStep, n.Change; !c.Sure || !c.Whole {
				u.Change = &event.Change{Op: event.Unread, Cause: unreadPlan}
			}
		}
	}
	return s
}

func (r *reader) startScript(callID string, u *format.Use, source string) {
	s := readScript(u, source)
	s.at, s.awaited = r.At, callID
	u.Strange = u.Strange || source == ""
	r.scripts = append(r.scripts[max(0, len(r.scripts)-maxOpen):], s)
	doesMore := func(n nestedCall) bool { return !n.isWork() && !n.isPolled && n.Step != replay.AgentStep }
	if len(s.nested) == 0 || u.Strange || slices.ContainsFunc(s.nested, doesMore) {
		r.showScript(s)
	}
	for _, n := range s.nested {
		in := argumentsOf(n.Use)
		if c := r.running(rawjson.String(in.Session)); n.isPolled && c != nil && c.typesCommand(in.Chars) {
			u.Strange = true
			r.showScript(s)
		} else if n.sure {
			r.direct(n.Tool, &in)
		}
	}
	r.advanceScripts()
}

func (r *reader) showScript(s *scriptRun) {
	if !s.shown {
		s.shown = true
		r.at(s.at, func() { r.Called(s.use) })
	}
}

// showNested gives a step to a script's call. Its place has the call's number, from 1, for finding its body.
func (r *reader) showNested(s *scriptRun, i int) {
	n, at := &s.nested[i], s.at
	n.ID, n.done, at.Block = s.use.ID+" "+strconv.Itoa(i), true, int32(i+1)
	r.at(at, func() {
		if n.Step == replay.EditStep {
			r.Called(n.Use)
		} else {
			n.command = r.start(n.Use)
			n.command.inScript = s
		}
	})
}

func (n *nestedCall) isPlainCommand() bool {
	return n.Step == replay.CommandStep && n.sure && n.spelled
}

// advanceScripts shows the commands that come next in each script, up to a call whose record must be waited for.
func (r *reader) advanceScripts() {
	for _, s := range r.scripts {
		for i := range s.nested {
			if n := &s.nested[i]; !n.done && n.isPlainCommand() {
				r.showNested(s, i)
			} else if !n.done && n.isWork() {
				break
			}
		}
	}
}

// scriptCommandOf returns the id of the step that a command's record belongs to, or "" if it has none yet.
func (r *reader) scriptCommandOf(line, session string) string {
	isSame := func(u *format.Use) bool { return strings.TrimSpace(u.Title) == strings.TrimSpace(line) }
	c := r.running(session)
	if c == nil {
		c = r.findOpen(func(c *command) bool { return isSame(c.use) && slices.Contains(r.scripts, c.inScript) })
	}
	for _, s := range r.scripts {
		s.commandRecorded = true
		i := slices.IndexFunc(s.nested, func(n nestedCall) bool { return !n.done && n.spelled && isSame(n.Use) })
		if c == nil && i >= 0 {
			s.nested[i].done = true
			return ""
		}
	}
	if c == nil {
		c = r.findOpen(func(c *command) bool { return isSame(c.use) && (c.session == "" || session == "") })
	}
	if c == nil {
		return ""
	}
	r.close(c.use.ID)
	return c.use.ID
}

// scriptPatched finds the call that a patch's record belongs to, and shows the commands that came before it.
func (r *reader) scriptPatched(recorded *format.Use) {
	isPending := func(n nestedCall) bool { return n.Step == replay.EditStep && !n.done }
	isSame := func(n nestedCall) bool {
		return isPending(n) && (!n.spelled || slices.ContainsFunc(recorded.Changes, func(e event.Edit) bool {
			return sameFile(e.Path, n.Changes[0].Path)
		}))
	}
	for _, matches := range []func(nestedCall) bool{isSame, isPending} {
		for _, s := range r.scripts {
			if at := slices.IndexFunc(s.nested, matches); at >= 0 {
				s.nested[at].done = true
				keepRewrites(recorded, s.nested[at].Use)
				for i := range at {
					if n := &s.nested[i]; !n.done && n.isPlainCommand() {
						r.showNested(s, i)
					}
				}
				return
			}
		}
	}
}

// awaitScript reports whether a call of wait continues a script that is known.
func (r *reader) awaitScript(callID, cell string) bool {
	i := slices.IndexFunc(r.scripts, func(s *scriptRun) bool { return cell != "" && s.cell == cell })
	if i >= 0 {
		r.scripts[i].awaited = callID
	}
	return i >= 0
}

// scriptOutput reads an output, and reports whether it is a script's.
func (r *reader) scriptOutput(p *payload) bool {
	i := slices.IndexFunc(r.scripts, func(s *scriptRun) bool { return s.awaited == p.CallID })
	if i < 0 {
		return false
	}
	s, out := r.scripts[i], p.scriptOutput()
	for _, part := range out.parts {
		s.parts, s.places = append(s.parts, part), append(s.places, r.At)
	}
	if s.cell = out.cell; out.cell == "" {
		r.scripts = slices.Delete(r.scripts, i, i+1)
		r.finishScript(s, out)
	}
	return true
}

// abandonScripts takes what is known of the scripts that have not finished when their turn ends.
func (r *reader) abandonScripts() {
	scripts := r.scripts
	r.scripts = nil
	for _, s := range scripts {
		r.finishScript(s, scriptOutput{})
	}
}
