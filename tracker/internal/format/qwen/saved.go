package qwen

import (
	"cmp"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// A part is a piece of a saved message.
type part struct {
	Text         string
	Thought      bool
	FunctionCall *struct {
		ID, Name string
		Args     json.RawMessage
	}
	FunctionResponse *struct {
		ID       string
		Response struct{ Output, Error string }
	}
}

// savedTokens are those of one reply. The prompt's take in the cache.
type savedTokens struct {
	PromptTokenCount, CachedContentTokenCount, CandidatesTokenCount, TotalTokenCount int64
}

func (t *savedTokens) usage() replay.Usage {
	// Some providers count thoughts among the candidates' tokens, and some apart. The total has them either way.
	output := max(t.CandidatesTokenCount, t.TotalTokenCount-t.PromptTokenCount)
	return format.UsageWithCache(t.PromptTokenCount, t.CachedContentTokenCount, 0, output)
}

// bookkeeping is what a replay needs of a record of the type "system".
type bookkeeping struct {
	CustomTitle, TitleSource string
	UIEvent                  struct {
		Name  string `json:"event.name"`
		Error string `json:"error_message"`
		Agent string `json:"subagent_name"`
	}
}

func (rec *record) bookkeeping() (b bookkeeping) {
	rawjson.Decode(rec.SystemPayload, &b)
	return b
}

func (r *reader) saved(rec *record) {
	r.Session, r.Cwd, r.Branch, r.Stream = rec.SessionID, cmp.Or(r.Cwd, rec.Cwd), rec.GitBranch, false
	r.Agent = event.Agent{ID: rec.AgentID}
	r.SetTime(rec.Timestamp)
	switch r.Identify(rec.UUID); rec.Type {
	case "user":
		if isTyped := rec.Provenance == "real_user" || rec.Provenance == "" && rec.Subtype == ""; isTyped {
			r.Say(replay.PromptStep, rec.typed())
		} else {
			r.Say(replay.MessageStep, rec.typed())
		}
	case "assistant":
		r.Model, r.Turn, r.Tokens = cmp.Or(rec.Model, r.Model), rec.UUID, int(rec.UsageMetadata.PromptTokenCount)
		r.parts(rec)
		r.Meter(event.Meter{ID: rec.UUID, Usage: rec.UsageMetadata.usage()})
	case "system":
		r.system(rec)
	default:
		r.parts(rec)
	}
}

func (r *reader) parts(rec *record) {
	for i, p := range rec.Message.Parts {
		switch r.At.Block = int32(i); {
		case p.FunctionCall != nil:
			r.Called(callOf(r.ids.OfCall(p.FunctionCall.ID, rec.UUID), p.FunctionCall.Name, p.FunctionCall.Args))
		case p.FunctionResponse != nil:
			r.answer(p.FunctionResponse.ID, func(u *format.Use) *format.Use { return rec.ToolCallResult.complete(u, &p) })
		case rec.Type != "assistant":
		case p.Thought:
			r.Say(replay.ThinkingStep, p.Text)
		default:
			r.Say(replay.ReplyStep, p.Text)
		}
	}
}

// system reads Qwen Code's own notes. A saved chat has no other sign of an API error than one of these.
func (r *reader) system(rec *record) {
	switch b := rec.bookkeeping(); {
	case rec.Subtype == "chat_compression":
		r.Say(replay.CompactionStep, "Conversation compacted")
	case b.CustomTitle != "":
		r.Send(event.Titled, func(e *event.Event) { e.Text, e.Generated = b.CustomTitle, b.TitleSource == "auto" })
	case b.UIEvent.Name == "qwen-code.api_error" && b.UIEvent.Agent == "":
		r.End(event.End{Ending: replay.Errored, Reason: b.UIEvent.Error})
	}
}

// A savedResult is what the user was shown of a call, beside the text that the model got.
type savedResult struct {
	Status, ErrorType, ExecutionStatus string
	ResultDisplay                      json.RawMessage
}

func (res *savedResult) complete(u *format.Use, p *part) *format.Use {
	response := p.FunctionResponse.Response
	o := outcome{
		text: cmp.Or(response.Output, response.Error), failed: response.Error != "" || res.Status == "error",
		neverRan: res.ExecutionStatus == "not_started" || res.ErrorType == "invalid_tool_params",
	}
	if o.complete(u); u.Step != replay.EditStep || u.Fault != "" || len(u.Changes) != 1 {
		return u
	}
	var shown struct{ OriginalContent, NewContent *string }
	rawjson.Decode(res.ResultDisplay, &shown)
	// Long texts are cut before they are saved.
	isWhole := func(s *string) bool { return s != nil && !strings.Contains(*s, "truncated for saved session") }
	if e := &u.Changes[0]; isWhole(shown.NewContent) && e.Op == event.Created {
		e.After = shown.NewContent
	} else if isWhole(shown.NewContent) && isWhole(shown.OriginalContent) {
		*e = event.Edit{Path: e.Path, Before: shown.OriginalContent, After: shown.NewContent}
	}
	return u
}
