// Package vscode reads Copilot Chat in VS Code: an exported chat, the store's log of changes to the same document
// (store.go), and the transcript that the extension writes for hooks (transcript.go).
package vscode

import (
	"bytes"
	"cmp"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// Format is all three of those.
type Format struct{}

func (Format) Describe() format.Description {
	// The stable edition's folder is "Code", and the other's "Code - Insiders".
	chats := []string{"Code*/User/workspaceStorage/*/chatSessions", "Code*/User/globalStorage/emptyWindowChatSessions"}
	return format.Description{
		Producer: "vscode", Name: "VS Code",
		EnableTasks: "Copilot Chat keeps a list in Agent mode, with its todos tool turned on.",
		Homes: []format.Home{
			{Variable: "XDG_CONFIG_HOME", Default: ".config", Sessions: chats},
			{Default: "Library/Application Support", Sessions: chats},
			{Variable: "APPDATA", Default: "AppData/Roaming", Sessions: chats},
		},
	}
}

// RoleOf passes over what VS Code and its extensions keep of a workspace beside its chats.
func (Format) RoleOf(name string) format.Role {
	isChat := strings.Contains(name, "/chatSessions/") || strings.Contains(name, "/transcripts/")
	if strings.Contains(name, "/workspaceStorage/") && !isChat {
		return format.Clutter
	}
	return format.Candidate
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}}
}

type reader struct {
	format.Emitter
	// chat is the document so far, and told the number of its requests that have been emitted.
	chat *node
	told int
	// prompts has, for each of those, whether the user typed it.
	prompts []bool
	// unplaced are the lines of the log that hold work, and are about something that the document lacks.
	unplaced []event.Place
	// requestID is that of the request being emitted, and pieces counts what it has given so far.
	requestID string
	pieces    int

	inTranscript bool
}

var chatGap = event.Gap{
	Name: "vscode",
	Message: "A VS Code chat has no totals of tokens, and times only for whole requests. " +
		"It does not say what a file held, nor whether the user undid the last request's edits.",
}

func (r *reader) Read(c format.Record) frame.Verdict {
	if r.chat == nil && !r.inTranscript && !format.Mentions(c.JSON, "requests", "vscodeVersion") {
		return frame.Foreign
	}
	var rec struct {
		change
		transcriptRecord
	}
	switch {
	case !rawjson.Decode(c.JSON, &rec):
		return frame.Invalid
	case c.Stub != nil:
		return frame.Foreign
	case rec.Data != nil && rec.Type != "" && (r.inTranscript || rec.Data.VSCodeVersion != ""):
		r.transcribed(&rec.transcriptRecord, c.At)
	case rec.Kind != nil:
		return r.changed(&rec.change, &node{json: bytes.Clone(c.JSON), at: c.At})
	default:
		return r.ReadCut(c)
	}
	return frame.Taken
}

// ReadCut reads a chat that is one document, as far as its requests are whole.
func (r *reader) ReadCut(c format.Record) frame.Verdict {
	head, spans := format.Head(c.JSON, "requests")
	if !r.begin(&node{json: head}) {
		return frame.Foreign
	}
	document := &node{json: c.JSON, at: c.At}
	for _, span := range spans {
		r.request(document.part(span))
	}
	r.chat = nil
	return frame.Taken
}

// begin takes up a document, and reports whether it is a chat.
func (r *reader) begin(chat *node) bool {
	if chat.get("requests") == nil || chat.get("responderUsername") == nil && chat.get("initialLocation") == nil {
		return false
	}
	r.chat, r.Session = chat, chat.get("sessionId").text()
	r.Lack(chatGap)
	r.name(chat.get("customTitle"))
	return true
}

// name takes the chat's title, which as a rule a model has made up.
func (r *reader) name(title *node) {
	r.Key = 0
	r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = title.text(), true })
}

// A step is made from an item of a chat, or from a line of a transcript. Their fields tell which.

func decoded[T any](c format.Record) (value T) {
	rawjson.Decode(c.JSON, &value)
	return value
}

func useAt(first, result format.Record) *format.Use {
	output := ""
	if result.At != first.At {
		output = textIn(result.JSON)
	}
	if d := decoded[transcriptRecord](first).Data; d != nil {
		return callOf(d.ToolName, d.Arguments)
	} else if news := decoded[editedFile](first); news.EventKind != 0 {
		return news.use()
	} else if p := decoded[part](first); p.Kind != "" {
		return p.use(output)
	}
	return new(decoded[roundCall](first)).use(output)
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	switch d := decoded[transcriptRecord](first).Data; {
	case step.Tool != "":
		return useAt(first, result).Body()
	case d != nil && step.Kind == replay.ThinkingStep:
		return replay.Body{Text: d.ReasoningText}
	case d != nil:
		return replay.Body{Text: d.Content}
	}
	said := decoded[struct{ Text, Message string }](first) // a prompt, or an error
	return replay.Body{Text: cmp.Or(said.Text, said.Message, new(decoded[part](first)).words())}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return useAt(first, result).Changes
}
