package cursor

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	json "github.com/goccy/go-json"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The transcripts in agent-transcripts/ID/, which have calls and no results.

// A block is a part of a message.
type block struct {
	Type, Text, Name string
	Input            json.RawMessage
}

var (
	savedGap = event.Gap{
		Name: "cursor",
		Message: "A transcript that Cursor saved has no results and no times. It shows what was tried, " +
			"but not whether a check passed or an edit went through.",
	}
	// wordsOnlyGap holds until a call comes, since early versions saved none.
	wordsOnlyGap = event.Gap{
		Name: "cursor", NoWork: true,
		Message: "This transcript of Cursor's has only words. Some versions save no commands or edits.",
	}
)

// isSaved goes by a role beside the message, which no other agent has without a type or an id.
func (r *reader) isSaved(rec *record) bool {
	speaks := (rec.Role == "user" || rec.Role == "assistant") && len(rec.Message.Content) > 0
	return rec.Session+rec.UUID == "" && (rec.Type == "" && speaks || rec.Type == "turn_ended" && r.begun)
}

func (r *reader) saved(rec *record, at event.Place) {
	if r.At, r.Turn = at, ""; !r.begun {
		r.begin()
	}
	if rec.Type == "turn_ended" {
		r.End(endingOf(rec))
		return
	}
	speaker := replay.PromptStep
	if rec.Role == "assistant" {
		speaker, r.Turn = replay.ReplyStep, fmt.Sprint(at.Offset)
	}
	for i := range rec.Message.Content {
		r.At.Block = int32(i)
		// With no ids, a block is known by its place.
		id := fmt.Sprint(r.Session, " ", r.Agent.ID, " ", at.Offset, " ", i)
		if b := &rec.Message.Content[i]; b.Type == "tool_use" {
			r.tried(b, id)
		} else if b.Input != nil {
			r.Puzzle(b.Type)
		} else {
			r.Say(speaker, b.prose(rec.Role))
		}
	}
}

// begin takes the session's id from the file's path: ID.jsonl, or ID/subagents/AGENT.jsonl.
func (r *reader) begin() {
	folder, name := path.Split(project.Slashed(r.fileName))
	r.begun = true
	if r.Session, _, _ = strings.Cut(name, "."); path.Base(folder) == "subagents" {
		r.Agent.ID, r.Session = r.Session, path.Base(path.Dir(path.Clean(folder)))
	} else {
		r.Lack(wordsOnlyGap)
	}
}

func endingOf(rec *record) event.End {
	switch reason := rawjson.String(rec.Error); {
	case rec.Status == "success":
		return event.End{Ending: replay.Finished}
	case rec.Status == "aborted" || strings.Contains(reason, "aborted"):
		return event.End{Ending: replay.Interrupted}
	default:
		return event.End{Ending: replay.Errored, Reason: text.FirstLine(reason)}
	}
}

var userQuery = text.Pattern(`(?s)<user_query>\s*(.*?)\s*</user_query>`)

// prose returns a block's words, without the editor's context and the marks of hidden thinking.
func (b *block) prose(role string) string {
	if role == "assistant" {
		return strings.TrimSpace(strings.ReplaceAll(b.Text, "[REDACTED]", ""))
	} else if found := userQuery().FindStringSubmatch(b.Text); found != nil {
		return found[1]
	} else if strings.HasPrefix(strings.TrimSpace(b.Text), "<") {
		return ""
	}
	return b.Text
}

func (r *reader) tried(b *block, id string) {
	if !r.showsCalls {
		r.showsCalls = true
		r.Lack(savedGap)
	}
	u := b.use()
	u.ID = id
	r.Used(r.merged(u, tool{Args: b.Input}))
}

var plainSavedTools = text.SetOf(`Glob Grep rg LS SemanticSearch ReadLints WebSearch WebFetch Await AwaitShell
	CreatePlan AskQuestion SwitchMode CallMcpTool FetchMcpResource ListMcpResources GenerateImage`)

// use returns what a call asked for. Nothing says how it went.
func (b *block) use() *format.Use {
	var in struct {
		arguments
		Contents, Patch, Input string
		Dir                    string `json:"working_directory"`
		Old                    string `json:"old_string"`
		New                    string `json:"new_string"`
		All                    bool   `json:"replace_all"`
	}
	rawjson.Decode(b.Input, &in)
	u := &format.Use{Call: event.Call{Tool: b.Name, Input: b.Input}}
	switch b.Name {
	case "Shell":
		u.Step, u.Title, u.Dir, u.ExitUnknown, u.Cut = replay.CommandStep, in.Command, in.Dir, true, true
	case "Write":
		u.Edit(event.Edit{Path: in.Path, Op: event.Written, After: &in.Contents, MayReplace: true})
	case "StrReplace":
		u.Edit(event.Edit{Path: in.Path, Replacements: []event.Replacement{{Old: in.Old, New: in.New, All: in.All}}})
	case "Delete":
		u.Edit(event.Edit{Path: in.Path, Op: event.Deleted})
	case "ApplyPatch":
		u.Edit(format.Patch(cmp.Or(in.Patch, in.Input, rawjson.String(b.Input)))...)
	case "Read", "ReadFile":
		u.Title = in.Path
	case "TodoWrite":
		u.Plan()
	case "Task", "Subagent":
		u.Step, u.Title, u.Prompt = replay.AgentStep, in.Description, in.Prompt
		u.KeptIn = "the folder subagents/ beside it"
	default:
		u.Title = cmp.Or(in.Pattern, in.Query)
		isKnown := plainSavedTools.Has(b.Name) || strings.HasPrefix(b.Name, "mcp_")
		u.Strange = !isKnown && format.MayWork(b.Name, b.Input)
	}
	for i := range u.Changes {
		u.Changes[i].Unconfirmed = true
	}
	return u
}
