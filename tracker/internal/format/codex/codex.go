// Package codex reads the stream of `codex exec --json`, and Codex's saved rollouts.
package codex

import (
	"cmp"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"

	json "github.com/goccy/go-json"
)

// Format is both of those.
type Format struct{}

func (Format) Describe() format.Description {
	return format.Description{
		Producer: "codex", Name: "Codex", RecordWith: "exec --json",
		EnableTasks: "Newer versions of Codex keep a plan only with tools.update_plan.enabled = true in config.toml.",
		Home:        format.Home{Variable: "CODEX_HOME", Default: ".codex", Sessions: []string{"sessions", "archived_sessions"}},
	}
}

func (Format) RoleOf(name string) format.Role {
	if strings.HasSuffix(name, "/.codex/history.jsonl") || strings.HasSuffix(name, "/session_index.jsonl") {
		return format.Clutter
	}
	return format.Candidate
}

// A record is a line of either form. A rollout's has a payload.
type record struct {
	Type      string
	Timestamp string
	Payload   *payload

	ThreadID string `json:"thread_id"`
	Item     *item
	Message  string
	Error    struct{ Message string }
	Usage    *usage
}

type usage struct {
	Input int `json:"input_tokens"` // with what was cached
}

func (Format) NewReader(_ string, emit func(*event.Event)) format.Reader {
	return &reader{Emitter: format.Emitter{Emit: emit}, running: map[string]string{}, unshown: map[string]unshown{}}
}

type reader struct {
	format.Emitter
	// Of a stream
	threads, tokens int
	lastPlan        string
	// Of a rollout
	turns    int
	lastSaid string
	running  map[string]string // the call of each command that has outlasted it, by its session or by the call that waits for it
	unshown  map[string]unshown
}

func (r *reader) Read(c format.Record) frame.Verdict {
	var rec record
	if !rawjson.Decode(c.JSON, &rec) {
		return frame.Invalid
	}
	r.At, r.Key = c.At, 0
	if rec.Payload != nil && rec.Timestamp != "" && (r.Session != "" && !r.Stream || slices.Contains(rolloutTypes, rec.Type)) {
		r.Stream = false
		r.SetTime(rec.Timestamp)
		r.Identify(string(c.JSON))
		r.rollout(&rec)
	} else if !r.stream(&rec) {
		return frame.Foreign
	}
	return frame.Taken
}

var rolloutTypes = []string{"session_meta", "turn_context", "response_item", "event_msg", "compacted"}

// useAt returns the call that some records hold, or nil.
func useAt(first, result format.Record) *format.Use {
	var call, answer record
	rawjson.Decode(first.JSON, &call)
	rawjson.Decode(result.JSON, &answer)
	switch {
	case call.Item != nil || answer.Item != nil:
		return cmp.Or(answer.Item, call.Item).use()
	case call.Payload != nil && call.Payload.isCall():
		return answer.Payload.answer(call.Payload.call())
	case answer.Payload != nil:
		return answer.Payload.answer(&format.Use{})
	}
	return nil
}

func (Format) Body(step *replay.Step, first, result format.Record) replay.Body {
	if u := useAt(first, result); u != nil && (step.Tool != "" || first.JSON == nil) {
		return u.Body()
	}
	var rec record
	if rawjson.Decode(first.JSON, &rec); rec.Payload != nil {
		_, prose := rec.Payload.said()
		return replay.Body{Text: prose}
	} else if rec.Item != nil {
		return replay.Body{Text: rec.Item.Text + rec.Item.Message}
	}
	return replay.Body{Text: rec.Error.Message}
}

func (Format) Edits(_ *replay.Step, first, result format.Record) []event.Edit {
	return cmp.Or(useAt(first, result), &format.Use{}).Changes
}

// commandOf returns a command as the model wrote it, from a line or from a shell's arguments.
func commandOf(value json.RawMessage) string {
	var words []string
	if rawjson.Decode(value, &words); len(words) == 3 && strings.HasPrefix(words[1], "-") && strings.Contains(strings.ToLower(words[1]), "c") {
		return words[2]
	} else if words != nil {
		return (&shell.Command{Words: words}).String()
	}
	return shell.Unwrapped(rawjson.String(value))
}

// noteRead takes note of the file that a command shows, since Codex has no other tool to read one. A plain cat shows all of it.
func noteRead(u *format.Use) {
	program, _, _ := strings.Cut(u.Title, " ")
	if u.Fault != "" || u.ExitUnknown || !slices.Contains([]string{"cat", "sed", "nl", "head", "tail"}, program) {
		return
	}
	line := shell.Parse(u.Title)
	if len(line.Commands) == 0 || line.Effects != nil || !slices.Contains(line.Succeeded, line.Commands[0]) {
		return
	}
	words := line.Commands[0].Words
	e := event.Edit{Path: shell.Join(u.Dir, words[len(words)-1]), Op: event.Seen}
	if len(line.Commands) == 1 && len(words) == 2 && program == "cat" && !strings.Contains(u.Printed, " truncated") {
		e.After = &u.Printed
	}
	if !shell.IsPattern(e.Path) && len(words) > 1 {
		u.Shows, u.Changes = e.Path, []event.Edit{e}
	}
}
