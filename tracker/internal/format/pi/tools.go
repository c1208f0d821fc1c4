package pi

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// listTool is that of the example extension todo.ts. Pi itself has none.
const listTool = "todo"

// details are what a result holds beside its text.
type details struct {
	Patch, Error string
	Todos        *[]struct {
		Text string
		Done *bool
	}
}

// list returns the tasks as a write of all of them. Other extensions can have another shape under the same names.
func (d *details) list() *event.Change {
	unread := &event.Change{Op: event.Unread, Cause: "Kept a list in a form that is not known"}
	if d.Todos == nil {
		return unread
	}
	var u format.Use
	add := u.Plan()
	for _, todo := range *d.Todos {
		if todo.Done == nil {
			return unread
		} else if *todo.Done {
			add(todo.Text, replay.Completed)
		} else {
			add(todo.Text, replay.Pending)
		}
	}
	u.Change.Cause = "Looked at the list"
	return u.Change
}

type replacement struct{ OldText, NewText string }

// inTurn orders some replacements so that making one after another does what Pi does, which matches them all in the
// file as it was. None may come before one whose old text it writes. It returns nil if no order will do, as for a swap.
func inTurn(together []replacement) (ordered []event.Replacement) {
	together = slices.DeleteFunc(together, func(r replacement) bool { return r.OldText == r.NewText })
	for len(together) > 0 {
		next := slices.IndexFunc(together, func(r replacement) bool {
			return !slices.ContainsFunc(together, func(other replacement) bool {
				return other != r && strings.Contains(r.NewText, other.OldText)
			})
		})
		if next < 0 {
			return nil
		}
		ordered = append(ordered, event.Replacement{Old: together[next].OldText, New: together[next].NewText})
		together = slices.Delete(together, next, next+1)
	}
	return ordered
}

// callOf reads what a call asks for.
func callOf(id, tool string, arguments json.RawMessage) *format.Use {
	var in struct {
		Command, Path, Content, Pattern string
		Offset, Limit                   int
		replacement                     // older versions take only one
		Edits                           []replacement
	}
	rawjson.Decode(arguments, &in)
	in.Path = strings.TrimPrefix(in.Path, "@") // which Pi drops too
	u := &format.Use{Call: event.Call{ID: id, Tool: tool, Input: arguments}}
	switch tool {
	case "bash":
		u.Step, u.Title = replay.CommandStep, in.Command
	case "read":
		if u.Title, u.Reads = in.Path, true; in.Offset <= 1 {
			u.Changes = []event.Edit{{Path: in.Path, Op: event.Seen}}
		}
	case "write":
		u.Edit(event.Edit{Path: in.Path, Op: event.Written, After: &in.Content, MayReplace: true})
	case "edit":
		u.Edit(event.Edit{Path: in.Path, Replacements: inTurn(append(in.Edits, in.replacement))})
	case listTool:
		u.Step = replay.TaskStep
	case "grep", "find", "ls":
		u.Title, u.Searches = cmp.Or(in.Pattern, in.Path), true
	default:
		u.Strange = format.MayWork(tool, arguments)
	}
	return u
}

var (
	// endNote matches the last line of a command that did not succeed.
	endNote = text.Pattern(`\s*Command (?:exited with code (-?\d+)|timed out after \d+ seconds|aborted)$`)
	// neverRan matches the errors of a call that Pi did not start.
	neverRan = text.Pattern(`^(?:Validation failed for tool|Tool (?:\S+ not found|execution was blocked)|Skipped due)`)
	// partNote matches what stands after, or in place of, a file that was not read whole.
	partNote = text.Pattern(`\[(?:Showing lines |\d+ more lines in file|Line \d+ is )[^\n]*\]\s*$|^Read image file`)
)

// end returns as much of a text as one of those notes can take up.
func end(s string) string { return s[max(0, len(s)-400):] }

// complete gives a call the result that a message is.
func (m *message) complete(u *format.Use) *format.Use {
	u.Printed = format.TextOf(m.Content)
	var note []string
	if u.Step == replay.CommandStep && m.IsError {
		note = endNote().FindStringSubmatch(end(u.Printed))
	}
	switch {
	case note != nil:
		u.Printed = strings.TrimSuffix(u.Printed, note[0])
		if status, err := strconv.Atoi(note[1]); err == nil {
			u.Exited(&status)
		} else { // it was stopped, and so did not fail
			u.ExitUnknown, u.Cut = true, true
		}
	case m.IsError || m.Details.Error != "":
		u.Fail(u.Printed, neverRan().MatchString(u.Printed))
	case u.Step == replay.TaskStep:
		u.Change = m.Details.list()
	case u.Step == replay.EditStep && len(u.Changes) == 1 && m.Details.Patch != "":
		u.Changes[0].Hunks = replay.ParseHunks(m.Details.Patch)
	case u.Reads && u.Changes != nil && !partNote().MatchString(end(u.Printed)):
		u.Changes[0].After = new(u.Printed)
	}
	if u.Step == replay.CommandStep && u.Printed == "(no output)" {
		u.Printed = ""
	}
	return u
}

// usersCommand reads a command that the user typed after "!".
func (m *message) usersCommand() *format.Use {
	id := "!" + strconv.FormatInt(m.Timestamp, 10)
	u := &format.Use{Call: event.Call{ID: id, Tool: "bash", Step: replay.CommandStep, Title: m.Command, Aside: true}}
	u.Printed, u.Cut = m.Output, m.ExitCode == nil
	u.Exited(m.ExitCode)
	return u
}
