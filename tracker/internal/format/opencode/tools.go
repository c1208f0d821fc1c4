package opencode

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// state is a call with its result.
type state struct {
	Status, Output, Error string
	Input                 json.RawMessage
	Time                  struct{ Start int64 }
	Metadata              struct {
		SessionID  string // of a subagent
		Background bool   // the subagent goes on after its call
		Exit       *int
		Exists     *bool
		Answers    [][]string // to each question
		Diff       string
		FileDiff   fileDiff
		Files      []fileDiff
	}
}

// A fileDiff has a patch or, in older versions, whole texts. A patch has lost the indentation that all its lines share.
type fileDiff struct {
	FilePath, MovePath, Type, Patch, Diff string
	Before, After                         *string
}

var plainTools = strings.Fields(`glob grep list skill webfetch websearch codesearch todoread question lsp invalid
	plan_enter plan_exit`)

var searchTools = strings.Fields("glob grep list webfetch websearch codesearch lsp")

func (p *part) use() *format.Use {
	s := &p.State
	var in struct {
		Command, Workdir, FilePath, Content, OldString, NewString, PatchText string
		Pattern, Name, URL, Query, Description, Prompt                       string
		ReplaceAll                                                           bool
		Todos                                                                json.RawMessage
	}
	rawjson.Decode(s.Input, &in)
	// A model's ids for its calls can repeat. Those of parts do not.
	u := &format.Use{Call: event.Call{ID: cmp.Or(p.ID, p.CallID), Tool: p.Tool, Input: s.Input}, Printed: s.Output}
	switch meta := &s.Metadata; p.Tool {
	case "bash":
		u.Step, u.Title, u.Dir = replay.CommandStep, in.Command, in.Workdir
		if u.Cut = p.wasKilled(); u.Cut {
			u.ExitUnknown, u.Printed = true, cmp.Or(s.Output, s.Error)
			return u
		}
		u.Exited(meta.Exit)
	case "edit":
		replacement := event.Replacement{Old: in.OldString, New: in.NewString, All: in.ReplaceAll}
		e := event.Edit{Path: in.FilePath, Replacements: []event.Replacement{replacement}}
		if meta.FileDiff.After != nil {
			e.Before, e.After, e.Replacements = meta.FileDiff.Before, meta.FileDiff.After, nil
		} else if in.OldString == "" {
			e = event.Edit{Path: in.FilePath, Op: event.Written, After: &in.NewString}
		} else {
			e.Hunks, e.Spaced = replay.ParseHunks(cmp.Or(meta.FileDiff.Patch, meta.Diff)), true
		}
		if in.OldString == "" && *cmp.Or(e.Before, new("")) == "" {
			e.Op, e.Before = event.Written, nil
		}
		u.Edit(e)
	case "write":
		e := event.Edit{Path: in.FilePath, Op: event.Written, After: &in.Content, MayReplace: true}
		if meta.Exists != nil {
			e.Op = map[bool]event.EditOp{false: event.Created, true: event.Changed}[*meta.Exists]
		}
		u.Edit(e)
	case "apply_patch", "patch":
		u.Edit(placed(format.Patch(in.PatchText), meta.Files)...)
	case "read":
		u.Title, u.Reads = in.FilePath, true
		if head := s.Output[:min(len(s.Output), 5000)]; !strings.Contains(head, "<type>directory") {
			u.Changes = format.Listing(in.FilePath, s.Output, strings.Contains(s.Output, "\n(End of file"))
		}
	case "todowrite":
		var todos []struct{ Content, Status string }
		rawjson.Decode(in.Todos, &todos)
		add := u.Plan()
		for _, todo := range todos {
			add(todo.Content, replay.Status(todo.Status))
		}
	case "task":
		u.Step, u.Title, u.Prompt, u.AgentID = replay.AgentStep, in.Description, in.Prompt, meta.SessionID
		u.KeptIn = "the file from “opencode export " + cmp.Or(meta.SessionID, "SUBAGENT") + "”"
	default:
		u.Title = cmp.Or(in.Pattern, in.Name, in.URL, in.Query)
		u.Searches = slices.Contains(searchTools, p.Tool)
		// An MCP tool is named SERVER_TOOL. It has none of the signs of OpenCode's own commands and edits.
		isOwn := meta.Exit != nil || meta.Exists != nil || meta.Diff != "" || meta.FileDiff != (fileDiff{}) ||
			meta.Files != nil || in.OldString+in.PatchText != "" || in.FilePath != "" && in.Content != ""
		isKnown := slices.Contains(plainTools, p.Tool) || strings.Contains(p.Tool, "_")
		u.Strange = isOwn || !isKnown && format.MayWork(p.Tool, s.Input)
	}
	if s.Status == "error" {
		says := func(words string) bool { return strings.Contains(s.Error, words) }
		refused := says("rejected permission") || says("invalid arguments") || says("rule which prevents")
		u.Fail(s.Error, refused)
		u.Cancelled = says("execution aborted")
	}
	p.addResponse(u)
	return u
}

var killedNote = text.Pattern(`<(?:bash|shell)_metadata>[^<]*(?:User aborted the command|terminated command after)`)

// wasKilled reports whether a command was stopped by the user or at its time limit, and so did not fail.
func (p *part) wasKilled() bool {
	const longestNote = 600
	end := p.State.Output[max(0, len(p.State.Output)-longestNote):]
	return strings.Contains(p.State.Error, "execution aborted") || killedNote().MatchString(end)
}

// placed gives the edits of a patch the line numbers, and the full paths, that its result has.
func placed(edits []event.Edit, files []fileDiff) []event.Edit {
	if len(files) != len(edits) {
		return edits
	}
	for i, f := range files {
		e := &edits[i]
		e.Path, e.MovedTo = cmp.Or(f.FilePath, e.Path), cmp.Or(f.MovePath, e.MovedTo)
		switch hunks := replay.ParseHunks(cmp.Or(f.Patch, f.Diff)); {
		case e.Op == event.Written:
		case f.Before != nil && f.After != nil:
			e.Before, e.After, e.Hunks = f.Before, f.After, nil
		case e.Op == event.Changed && hunks != nil:
			e.Hunks = indented(hunks, e.Hunks)
		}
	}
	return edits
}

// indented gives hunks back the indentation that their first changed line has in the patch as it was written.
func indented(hunks, written []event.Hunk) []event.Hunk {
	for _, line := range slices.Concat(linesIn(hunks)...) {
		if line[0] != '+' || strings.TrimSpace(line[1:]) == "" {
			continue
		}
		for _, original := range slices.Concat(linesIn(written)...) {
			indent, found := strings.CutSuffix(original[1:], line[1:])
			if found && original[0] == '+' && strings.TrimSpace(indent) == "" {
				for _, h := range hunks {
					for i, line := range h.Lines {
						if line[0] != '\\' && len(line) > 1 {
							h.Lines[i] = line[:1] + indent + line[1:]
						}
					}
				}
				return hunks
			}
		}
		break
	}
	return written
}

func linesIn(hunks []event.Hunk) (lines [][]string) {
	for _, h := range hunks {
		lines = append(lines, h.Lines)
	}
	return lines
}
