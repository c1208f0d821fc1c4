package vscode

import (
	"cmp"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
)

// A transcriptRecord is a line of GitHub.copilot-chat/transcripts/ID.jsonl. It has Copilot CLI's envelope, but VS
// Code's tools, and of a result only whether the call succeeded.
type transcriptRecord struct {
	Type, Timestamp string
	Data            *struct {
		SessionID, VSCodeVersion          string
		Context                           struct{ Cwd string }
		MessageID, Content, ReasoningText string
		ToolCallID, ToolName              string
		Arguments                         json.RawMessage
		Success                           bool
	}
}

var transcriptGap = event.Gap{
	Name: "vscode",
	Message: "A VS Code transcript has no outputs, exit statuses, tokens or ending, and does not say what a file held. " +
		"The chat itself, from “Chat: Export Chat…”, has the outputs and statuses.",
}

func (r *reader) transcribed(rec *transcriptRecord, at event.Place) {
	d := rec.Data
	r.At, r.Key = at, 0
	switch r.SetTime(rec.Timestamp); rec.Type {
	case "session.start":
		r.inTranscript, r.Session, r.Cwd = true, d.SessionID, cmp.Or(r.Cwd, d.Context.Cwd)
		r.Retell("")
		r.Lack(transcriptGap)
	case "user.message":
		r.Turn = ""
		r.Say(replay.PromptStep, d.Content)
	case "assistant.message":
		r.Turn = d.MessageID
		r.Say(replay.ThinkingStep, d.ReasoningText)
		r.Say(replay.ReplyStep, d.Content)
	case "tool.execution_start":
		u := callOf(d.ToolName, d.Arguments)
		u.ID = d.ToolCallID
		r.Called(u)
	case "tool.execution_complete":
		r.Answered(d.ToolCallID, func(c *event.Call) *format.Use {
			u := callOf(c.Tool, c.Input)
			if u.ExitUnknown, u.Cut = true, true; !d.Success {
				u.Fail("The call failed", false)
			}
			return u
		})
	}
}
