package claude

import (
	"cmp"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// syntheticModel marks a reply that Claude Code wrote itself.
const syntheticModel = "<synthetic>"

func (r *reader) conversation(e *envelope) {
	if e.Type == hookType {
		r.hook(&r.record)
	} else if e.Type == "assistant" {
		r.assistant(e)
	} else {
		r.user(e)
	}
}

func (r *reader) assistant(e *envelope) {
	m := &e.Message
	if e.IsAPIError {
		r.end(event.End{Ending: replay.Errored, Reason: joinText(m.Content)})
		return
	}
	if r.base.Turn = m.ID; m.ID == "" {
		r.base.Turn = r.unnamedTurn()
	}
	r.base.Tokens = int(m.Usage.Input + m.Usage.CacheRead + m.Usage.CacheCreate)
	r.interrupted, r.queue.shown = false, nil
	reply := replay.MessageStep
	if m.Model != syntheticModel {
		r.base.Model, reply = m.Model, replay.ReplyStep
	}
	for i := range m.Content {
		r.base.At.Block = int32(i)
		switch b := &m.Content[i]; {
		case b.Type == "text":
			if strings.TrimSpace(b.Text) != "" {
				r.sayAll(reply, b.Text)
			}
		case b.Type == "thinking":
			if strings.TrimSpace(b.Thinking) != "" {
				r.say(replay.ThinkingStep, text.Headline(b.Thinking))
			}
		case b.isResult():
			r.answer(b, &answer{content: b.Content, isError: b.IsError})
		case b.isCall():
			out := r.next(event.Called)
			if out.Call = callOf(b); out.Call.Step == replay.AgentStep && r.record.SavedSession != "" {
				out.Call.KeptIn = r.subagentFolder()
			} else if out.Call.Step == replay.CommandStep {
				out.Call.Dir, out.Call.KeepsDir = strings.Clone(r.record.Cwd), true
			}
			r.emit(out)
		case b.Name != "" && b.Input != nil:
			r.puzzle(b.Type)
		}
	}
	r.meter(m)
}

// unnamedTurn names the turn of a message that has no id, as the Python SDK's
// have none. A model replies once to what it is told, so the turn lasts until then.
func (r *reader) unnamedTurn() string {
	if r.turns == nil {
		r.turns = map[event.Agent]string{}
	}
	if r.turns[r.base.Agent] == "" {
		r.turns[r.base.Agent] = "at " + strconv.FormatInt(r.base.At.Offset, 10)
	}
	return r.turns[r.base.Agent]
}

func (r *reader) user(e *envelope) {
	delete(r.turns, r.base.Agent)
	blocks, answers := e.Message.Content, 0
	for i := range blocks {
		if blocks[i].isResult() {
			answers++
		}
	}
	if answers == 0 {
		r.userText(e, joinText(blocks))
		return
	}
	for i := range blocks {
		if b := &blocks[i]; b.isResult() {
			a := &answer{content: b.Content, isError: b.IsError, denial: e.denialOf(b), byUser: e.isUsersDecision(b)}
			// With several results in a record, nothing says whose the structured one is.
			if answers == 1 {
				a.structured = e.structured()
			}
			r.base.At.Block = int32(i)
			r.answer(b, a)
		}
	}
}

func (r *reader) answer(b *block, a *answer) {
	a.attached = r.attached
	out := r.next(event.Answered)
	out.CallID, out.Answer = b.CallID, a
	r.emit(out)
}

// userText tells the user's prompts from the records that only look like them.
func (r *reader) userText(e *envelope, s string) {
	s = withoutContext(s)
	tag := leadingTag(s)
	switch {
	case isNotification(tag):
		r.notification(s)
	case s == "" || e.IsMeta || e.IsSynthetic || e.IsCompactSummary:
	case strings.HasPrefix(s, "[Request interrupted by user"):
		r.end(event.End{Ending: replay.Interrupted})
	case strings.HasPrefix(tag, "local-command-"):
	case isShellOutput(s):
		if shellOutput(s) != "" {
			r.say(replay.MessageStep, "Output of the user's command")
		}
	case tag == "teammate-message":
		r.say(replay.MessageStep, lettersTitle(lettersIn(s)))
	case r.base.Agent != event.Agent{} || isInjected(s):
		r.say(replay.MessageStep, text.Headline(s))
	case tag == "command-name" || tag == "command-message":
		// Claude Code's own commands put the name first, and never reach the model.
		if tag == "command-name" && between(s, "<command-args>", "</command-args>") == "" {
			r.say(replay.MessageStep, typed(s))
		} else {
			r.prompt(typed(s))
		}
	default:
		r.prompt(typed(s))
	}
}

// typed returns what the user typed, from the markup that records a command.
func typed(s string) string {
	switch leadingTag(s) {
	case "command-name", "command-message":
		name := between(s, "<command-name>", "</command-name>")
		name = cmp.Or(name, between(s, "<command-message>", "</command-message>"))
		return strings.TrimSpace(name + " " + between(s, "<command-args>", "</command-args>"))
	case "bash-input":
		return "! " + between(s, "<bash-input>", "</bash-input>")
	}
	return s
}

// isShellOutput reports whether a message is what a command typed after "!" printed.
func isShellOutput(s string) bool {
	tag := leadingTag(s)
	return tag == "bash-stdout" || tag == "bash-stderr"
}

func shellOutput(s string) string {
	stdout, stderr := between(s, "<bash-stdout>", "</bash-stdout>"), between(s, "<bash-stderr>", "</bash-stderr>")
	return strings.Trim(stdout+"\n"+stderr, "\r\n")
}

// withoutContext removes what Claude Code and editors add before and after a
// message or result for the model's benefit.
func withoutContext(s string) string {
	for {
		s = strings.TrimSpace(s)
		tag := leadingTag(s)
		if tag != "system-reminder" && !strings.HasPrefix(tag, "ide_") {
			return withoutReminders(s)
		}
		_, s, _ = strings.Cut(s, "</"+tag+">")
	}
}

func withoutReminders(s string) string {
	for {
		trimmed := strings.TrimRight(s, "\n ")
		if !strings.HasSuffix(trimmed, "</system-reminder>") {
			return s
		}
		start := strings.LastIndex(trimmed, "<system-reminder>")
		if start < 0 {
			return s
		}
		s = strings.TrimRight(s[:start], "\n")
	}
}

func leadingTag(s string) string {
	if !strings.HasPrefix(s, "<") {
		return ""
	}
	return s[1:max(1, strings.IndexAny(s[:min(len(s), 40)], "> \n"))]
}

// between returns the text between the first open and the next close, or "".
func between(s, open, close string) string {
	_, rest, _ := strings.Cut(s, open)
	inner, _, found := strings.Cut(rest, close)
	if !found {
		return ""
	}
	return inner
}
