package format_test

import (
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/sample/read"
)

func TestAUseGivesItsEventsAndItsBody(t *testing.T) {
	one, two := event.Edit{Path: "a", After: new("x\n")}, event.Edit{Path: "b", Before: new("y\n")}
	const added, removed = "@@ -0,0 +1,1 @@\n+x", "@@ -1,1 +0,0 @@\n-y"
	input := []replay.Field{{Name: "n", Value: "1"}, {Name: "prompt", Value: "Go"}}
	command := func(u *format.Use, status *int) { u.Step, u.Title = replay.CommandStep, "make"; u.Exited(status) }
	ran, plain := replay.Body{Command: "make", Output: "out"}, replay.Body{Input: input, Output: "out"}
	for _, c := range []struct {
		name string
		fill func(*format.Use)
		want string
		body replay.Body
	}{
		{"a plain tool is titled by its input", func(*format.Use) {}, `tool: n: "1", prompt: "Go" → ok`, plain},
		{"status 0", func(u *format.Use) { command(u, new(0)) }, `command: make → ok, "out"`, ran},
		{"status 2", func(u *format.Use) { command(u, new(2)) }, `command: make → failed, exit 2, "out"`, ran},
		{"no status", func(u *format.Use) { command(u, nil) }, `command: make → ok, exit unknown, "out"`, ran},
		{"a refusal's reason stands in for output",
			func(u *format.Use) { command(u, nil); u.Printed = ""; u.Fail("No", true) },
			`command: make → refused, "No"`, replay.Body{Command: "make", Output: "No"}},
		{"a diff takes the place of the output", func(u *format.Use) { u.Edit(one) },
			"edit: a → ok, a +1 -0", replay.Body{Diff: added}},
		{"each file has its diff", func(u *format.Use) { u.Edit(one, two) },
			"edit: a → ok, a +1 -0, b +0 -1", replay.Body{Diffs: []string{added, removed}}},
		{"a failed edit changes no file", func(u *format.Use) { u.Edit(one, two); u.Fail("No", false) },
			"edit: a → failed", replay.Body{Diff: added + "\n" + removed, Output: "out"}},
		{"an edit of nothing", func(u *format.Use) { u.Edit() },
			"edit: (no file named) (unknown tool) → ok", replay.Body{Output: "out"}},
		{"reading changes no file",
			func(u *format.Use) { u.Title, u.Changes = "a", []event.Edit{{Op: event.Seen, After: new("x")}} },
			"tool: a → ok", plain},
		{"an unknown status is pending",
			func(u *format.Use) { add := u.Plan(); add("A", replay.Completed); add("B", "started") },
			"task → ok, replace [A completed] [B pending]", plain},
		{"a failed plan is refused", func(u *format.Use) { u.Plan(); u.Fail("Bad list\nMore", false) },
			"task → refused, Bad list", plain},
		{"a task call with no change is refused", func(u *format.Use) { u.Step = replay.TaskStep },
			"task → refused", plain},
		{"a subagent's prompt is its text",
			func(u *format.Use) { u.Step, u.Title, u.Prompt = replay.AgentStep, "Look", "Go" },
			"agent: Look → ok", replay.Body{Text: "Go", Input: input[:1], Output: "out"}},
	} {
		t.Run(c.name, func(t *testing.T) {
			u := &format.Use{Printed: "out"}
			u.Input = []byte(`{"n":1,"prompt":"Go"}`)
			c.fill(u)
			events := emitted(func(e *format.Emitter) { e.Used(u) })
			sample.Equal(t, read.Call(events[0].Call, events[1].Answer), c.want)
			sample.Equal(t, u.Body(), c.body)
		})
	}
}
