package codex

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// A payload is the content of a rollout's line. Most things are there twice: as
// what the model saw, and as an event. Words are taken from the events, calls from
// the model's side, and results from whichever comes first.
type payload struct {
	Type, ID, Cwd, Model string
	CallID               string `json:"call_id"`
	Name                 string
	Arguments, Input     string
	Action               json.RawMessage
	Output               json.RawMessage
	Message, Text        string
	Item                 *item

	Printed string `json:"aggregated_output"`
	Exit    *int   `json:"exit_code"`
	Success *bool
	Stderr  string
	Changes json.RawMessage

	Info struct {
		Last usage `json:"last_token_usage"`
	}
	LastMessage *string `json:"last_agent_message"`
	Error       struct{ Message string }
	DurationMS  int64  `json:"duration_ms"`
	ThreadName  string `json:"thread_name"`
}

// An unshown call gets a step only if it goes wrong.
type unshown struct {
	use *format.Use
	at  event.Place
}

func (r *reader) rollout(rec *record) {
	p := rec.Payload
	r.Turn = strconv.Itoa(r.turns)
	switch step, prose := p.said(); {
	case rec.Type == "session_meta":
		r.Session, r.Cwd = cmp.Or(r.Session, p.ID), cmp.Or(r.Cwd, p.Cwd)
		r.Send(event.Counted, nil)
	case rec.Type == "turn_context":
		r.Model, r.Cwd = p.Model, cmp.Or(r.Cwd, p.Cwd)
	case rec.Type == "compacted":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case step != "":
		if said := string(step) + prose; said != r.lastSaid { // some versions have both kinds of event
			if r.lastSaid = said; step == replay.PromptStep {
				r.Turn = ""
			}
			r.Say(step, prose)
		}
	case p.isCall():
		r.call(p)
	case strings.HasSuffix(p.Type, "_call_output"):
		r.output(p)
	case p.Item != nil && (p.Item.Type == "CommandExecution" || p.Item.Type == "FileChange"):
		r.Used(r.own(p.Item.use())) // in a script, it has no call of its own
	case p.Type == "exec_command_end" || p.Type == "patch_apply_end":
		r.answer(p.CallID, p)
	case p.Type == "token_count" && p.Info.Last.Input > 0:
		r.Count(p.Info.Last.Input)
		r.turns++
	case p.Type == "thread_name_updated":
		r.Send(event.Titled, func(e *event.Event) { e.Text = p.ThreadName })
	case p.Type == "turn_aborted":
		r.End(event.End{Ending: replay.Interrupted})
	case p.Type == "task_complete" || p.Type == "turn_complete":
		end := event.End{Ending: replay.Finished, Reason: p.Error.Message, DurationMS: p.DurationMS}
		if r.lastSaid = ""; p.LastMessage == nil || end.Reason != "" { // older versions do not name the error
			end.Ending, end.Reason = replay.Errored, cmp.Or(end.Reason, "the turn ended with no reply")
		}
		r.End(end)
	}
}

// own makes a call's id one that no other session has.
func (r *reader) own(u *format.Use) *format.Use {
	u.ID = r.Session + u.ID
	return u
}

func (p *payload) said() (replay.StepKind, string) {
	kind, prose := p.Type, p.Message+p.Text
	if it := p.Item; it != nil {
		kind, prose = it.Type, strings.Join(it.Summary, "\n\n")
		for _, part := range it.Content {
			prose += part.Text
		}
	}
	switch kind {
	case "user_message", "UserMessage":
		return replay.PromptStep, prose
	case "agent_message", "AgentMessage":
		return replay.ReplyStep, prose
	case "agent_reasoning", "Reasoning":
		return replay.ThinkingStep, prose
	}
	return "", ""
}

func (p *payload) isCall() bool { return strings.HasSuffix(p.Type, "_call") && p.CallID != "" }

func (r *reader) call(p *payload) {
	u := r.own(p.call())
	r.lastSaid = ""
	var poll struct {
		Session json.RawMessage `json:"session_id"`
		Chars   string
	}
	if p.Name == "write_stdin" && rawjson.Decode(u.Input, &poll) && r.running[string(poll.Session)] != "" {
		if r.running[p.CallID] = r.running[string(poll.Session)]; poll.Chars == "" {
			r.unshown[p.CallID] = unshown{}
			return
		}
	}
	if p.Name == "exec" && u.Step != replay.TaskStep && hasOwnRecords(p.Input) {
		r.unshown[p.CallID] = unshown{u, r.At}
		return
	}
	r.Called(u)
}

var stillRunning = text.Pattern(`(?m)^Process running with session ID (\d+)$`)

func (r *reader) output(p *payload) {
	header, _ := p.printed()
	held, hidden := r.unshown[p.CallID]
	command := cmp.Or(r.running[p.CallID], p.CallID)
	delete(r.unshown, p.CallID)
	delete(r.running, p.CallID)
	if held.use != nil && strings.HasPrefix(header, "Script failed") {
		at := r.At
		r.At = held.at
		r.Called(held.use)
		r.At, hidden = at, false
	}
	if found := stillRunning().FindStringSubmatch(header); found != nil {
		r.running[found[1]] = command
		r.Send(event.Printed, func(e *event.Event) { e.CallID = r.Session + command })
	} else if command != p.CallID {
		r.answer(command, p)
	} else if !hidden {
		r.answer(p.CallID, p)
	}
	if command != p.CallID && !hidden {
		r.answer(p.CallID, p)
	}
}

func (r *reader) answer(callID string, p *payload) {
	r.Answered(r.Session+callID, func(c *event.Call) *format.Use {
		return p.answer((&payload{Name: c.Tool, Arguments: string(c.Input)}).call())
	})
}

func (p *payload) call() *format.Use {
	u := &format.Use{Call: event.Call{ID: p.CallID, Tool: cmp.Or(p.Name, p.Type), Input: []byte(cmp.Or(p.Arguments, string(p.Action)))}}
	if p.Input != "" {
		u.Input, _ = text.JSON(map[string]string{"input": p.Input})
	}
	var in struct {
		Cmd, Workdir, Input, Message string
		Command                      json.RawMessage
	}
	switch rawjson.Decode(u.Input, &in); u.Tool {
	case "exec_command", "shell", "shell_command", "local_shell_call", "container.exec":
		u.Step, u.Title, u.Dir = replay.CommandStep, cmp.Or(in.Cmd, commandOf(in.Command)), in.Workdir
		if strings.HasPrefix(u.Title, "apply_patch") && strings.Contains(u.Title, "*** Begin Patch") {
			var words []string
			rawjson.Decode(in.Command, &words)
			u.Edit(format.Patch(cmp.Or(strings.Join(words, "\n"), u.Title))...)
		}
	case "apply_patch":
		u.Edit(format.Patch(in.Input)...)
	case "update_plan":
		readPlan(u, u.Input)
	case "exec":
		readScript(u, in.Input)
	case "spawn_agent":
		u.Step, u.Unseen, u.Prompt, u.Title = replay.AgentStep, true, in.Message, text.Headline(in.Message)
	default:
		u.Strange = !strings.Contains(u.Tool, "__") && !slices.Contains(plainTools, u.Tool)
	}
	return u
}

var plainTools = strings.Fields("write_stdin wait wait_agent send_input close_agent view_image web_search_call request_user_input read_file list_dir grep_files tool_search_call")

func readPlan(u *format.Use, arguments []byte) {
	var in struct {
		Plan []struct{ Step, Status string }
	}
	rawjson.Decode(arguments, &in)
	add := u.Plan()
	for _, entry := range in.Plan {
		add(entry.Step, replay.Status(entry.Status))
	}
}

var exitStatus = text.Pattern(`(?m)^(?:Process exited with code|Exit code:) (-?\d+)$`)

// printed returns a result's text, apart from the lines that head it.
func (p *payload) printed() (header, output string) {
	var parts []struct{ Text string }
	output = rawjson.String(p.Output)
	rawjson.Decode(p.Output, &parts)
	for _, part := range parts {
		output += part.Text
	}
	var older struct {
		Output   string
		Metadata struct {
			Exit *int `json:"exit_code"`
		}
	}
	if rawjson.IsObject([]byte(output)) && rawjson.Decode([]byte(output), &older) && older.Metadata.Exit != nil {
		return fmt.Sprint("Exit code: ", *older.Metadata.Exit), older.Output
	}
	if header, rest, found := strings.Cut(output, "\nOutput:\n"); found && len(header) < 300 {
		return header, rest
	}
	return "", output
}

// answer completes a call with this result. There is no flag for an error, so only the text tells.
func (p *payload) answer(u *format.Use) *format.Use {
	if p == nil {
		return u
	} else if p.Item != nil {
		return p.Item.use()
	}
	header, output := p.printed()
	if found := exitStatus().FindStringSubmatch(header); found != nil {
		status, _ := strconv.Atoi(found[1])
		p.Exit = &status
	}
	switch u.Printed = output + p.Printed; {
	case p.Type == "patch_apply_end":
		if u.Edit(changesOf(p.Changes)...); p.Success != nil && !*p.Success {
			u.Fail(p.Stderr, false)
		}
	case u.Tool == "exec":
		scriptEnded(u, header)
	case u.Step == replay.TaskStep && !strings.HasPrefix(output, "Plan updated"):
		u.Fail(output, true)
	case u.Step == replay.CommandStep && p.Exit != nil:
		u.Exited(p.Exit)
		u.Whole = p.Type == "exec_command_end"
		noteRead(u)
	case u.Step == replay.CommandStep && header == "", u.Step == replay.EditStep && !strings.Contains(output, "Success."):
		u.Fail(output, strings.Contains(output, "rejected") || strings.Contains(output, "failed to parse"))
	case u.Step == replay.CommandStep:
		u.Exited(nil)
	}
	return u
}
