package gemini

import (
	"cmp"
	"strconv"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The messages of a saved chat.

var speakers = map[string]replay.StepKind{
	"user": replay.PromptStep, "gemini": replay.ReplyStep,
	"info": replay.MessageStep, "warning": replay.MessageStep, "error": replay.MessageStep,
}

// message reads a saved message, and reports whether it is one.
// It is written again whenever it changes, and counts once.
func (r *reader) message(m *record, inDocument bool) bool {
	step := speakers[m.Type]
	if step == "" || m.ID == "" || m.Timestamp == "" || m.Content == nil || m.Message != nil {
		return false
	}
	r.SetTime(m.Timestamp)
	r.Stream, r.Model, r.Turn, r.Tokens, r.At.Block = false, m.Model, "", max(0, m.Tokens.Input), 0
	if step == replay.ReplyStep {
		r.Turn = m.ID
	}
	repeated := r.seen[m.ID]
	if r.seen[m.ID], r.firstID = true, cmp.Or(r.firstID, m.ID); !repeated {
		r.Mark(m.ID)
	} else if r.Key = 0; r.Tokens > 0 { // which can be all that is new in it
		r.Count(r.Tokens)
	}
	r.Identify("thoughts", m.ID)
	r.Say(replay.ThinkingStep, m.thinking())
	r.Identify(m.ID)
	r.words(m, step)
	r.Meter(event.Meter{ID: m.ID, Usage: m.Tokens.usage()})
	r.calls(m, inDocument)
	return true
}

// words reads what a message says. A compaction is a summary in the user's name and thanks in the model's. The latest
// messages can then come again under new ids, in parts and with no model named.
func (r *reader) words(m *record, step replay.StepKind) {
	prose, typed := m.prose(), m.usersCommand()
	if typed != nil {
		prose = typed.Title
	}
	line := text.Headline(prose)
	switch {
	case step == replay.PromptStep && summary().MatchString(prose):
		r.restating = true
		r.Say(replay.CompactionStep, "Conversation compacted")
	case step == replay.ReplyStep && (prose == thanksForSummary || r.restating && m.Model == "" && m.Content[0] == '['):
	case step != replay.PromptStep:
		r.restating = r.restating && step != replay.ReplyStep
		r.Say(step, prose)
	case line == "" || injected().MatchString(prose) || r.restating && r.prompts[line]:
	case typed != nil:
		r.prompts[line], r.restating = true, false
		r.Used(typed)
	default:
		r.prompts[line], r.restating = true, false
		r.Say(step, prose)
	}
}

const thanksForSummary = "Got it. Thanks for the additional context!"

func (r *reader) calls(m *record, inDocument bool) {
	for i := range m.ToolCalls {
		c := &m.ToolCalls[i]
		r.At.Block = int32(i)
		// A document adds the calls of a reply without words to the message before it.
		if inDocument && i > 0 && c.Timestamp != m.ToolCalls[i-1].Timestamp {
			r.Turn, r.Tokens = m.ID+c.Timestamp, 0
		}
		u := c.use()
		r.Cwd = cmp.Or(r.Cwd, c.folder(u))
		if u.Step == replay.AgentStep { // a call has the time of its end, which is after its subagent's steps
			u.Unseen, u.KeptIn = false, "the folder "+cmp.Or(r.Session, "SESSION")+"/ beside it"
		} else {
			r.SetTime(c.Timestamp)
		}
		r.Called(u)
		if r.SetTime(c.Timestamp); c.Status == "success" || c.Status == "error" || c.Status == "cancelled" {
			r.Answered(u.ID, func(*event.Call) *format.Use { return u })
		}
	}
}

var (
	// injected matches what Gemini CLI says in the user's place.
	injected = text.Pattern(`^\s*(?:<(?:session_context|hook_context)>|System: |` +
		`This is the Gemini CLI\. We are setting up|` +
		`Here is (?:the user's editor|a summary of changes in the user's editor))`)
	summary = text.Pattern(`(?s)^\s*(?:<scratchpad>.*)?<state_snapshot>`)
	// hooksNote matches what a hook adds to a prompt, at either end.
	hooksNote = text.Pattern(`(?s)\s*<hook_context>.*?</hook_context>\s*`)
	// added matches the start of what it puts after the user's words.
	added = text.Pattern(`\s*(?:--- Content from referenced files ---|<hook_context>)`)
	// shellEscape is how it tells the model of a command that the user typed after "!".
	shellEscape = text.Pattern("(?s)^I ran the following shell command:\n```sh\n(.*?)\n```\\s*" +
		"This produced the following result:\n```\n(.*?)\n?```\\s*$")
)

// usersCommand returns the command that a message reports, or nil.
func (m *record) usersCommand() *format.Use {
	if m.Type != "user" {
		return nil
	}
	found := shellEscape().FindStringSubmatch(textOf(m.Content))
	if found == nil {
		return nil
	}
	u := &format.Use{
		Call:    event.Call{ID: m.ID, Tool: "shell", Step: replay.CommandStep, Title: found[1], Aside: true},
		Printed: found[2],
	}
	u.Exited(nil)
	if status := usersExit().FindStringSubmatch(u.Printed); status != nil {
		code, _ := strconv.Atoi(status[1])
		u.Exited(&code)
	}
	return u
}

var usersExit = text.Pattern(`^Command exited with code (\d+)\.`)

// prose returns a message's words. Those of the user are without the files and notes that went with them.
func (m *record) prose() string {
	prose := cmp.Or(textOf(m.DisplayContent), textOf(m.Content))
	if m.Type != "user" {
		return prose
	} else if prose == "" && m.isAttachment() {
		return "(an attachment)"
	}
	prose = hooksNote().ReplaceAllString(prose, "")
	if at := added().FindStringIndex(prose); at != nil {
		return prose[:at[0]]
	}
	return prose
}

// isAttachment reports whether a message begins with a picture or the like. One that a tool returns follows its result.
func (m *record) isAttachment() bool {
	var parts []struct{ InlineData, FileData *struct{} }
	rawjson.Decode(m.Content, &parts)
	return len(parts) > 0 && (parts[0].InlineData != nil || parts[0].FileData != nil)
}

func textOf(content json.RawMessage) string {
	var parts []struct {
		Text    string
		Thought bool
	}
	prose := rawjson.String(content)
	rawjson.Decode(content, &parts)
	for _, part := range parts {
		if !part.Thought {
			prose += part.Text
		}
	}
	return prose
}

func (m *record) thinking() string {
	var parts []string
	for _, thought := range m.Thoughts {
		parts = append(parts, strings.TrimSpace(thought.Subject+"\n\n"+thought.Description))
	}
	return strings.Join(parts, "\n\n")
}
