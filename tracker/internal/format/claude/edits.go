package claude

import (
	"bytes"
	"slices"
	"strings"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

type hunk struct {
	OldStart, NewStart int
	Lines              []string
}

func hunksOf(patch []hunk) (hunks []event.Hunk) {
	for _, h := range patch {
		hunks = append(hunks, event.Hunk(h))
	}
	return hunks
}

type replacement struct {
	Old string `json:"old_string"`
	New string `json:"new_string"`
	All bool   `json:"replace_all"`
}

// Edits returns what the call shows of each file that it changed.
func (a *answer) Edits(c *event.Call) []event.Edit {
	if c.Step == replay.CommandStep {
		return shellEdits(a.said().ShellDiff)
	}
	said := a.said()
	e := event.Edit{Path: c.Title, Hunks: hunksOf(said.Patch), Spaced: true}
	if said.Original != "" {
		e.Before = &said.Original
	}
	var in struct {
		replacement
		Edits   []replacement `json:"edits"`
		Content *string       `json:"content"`
		Cell    string        `json:"new_source"`
		Mode    string        `json:"edit_mode"`
	}
	if rawjson.Decode(c.Input, &in); c.Tool == "NotebookEdit" {
		// A cell is shown as a replacement, which the notebook's JSON does not have in that form.
		if in.Old, in.New = said.OldCell, in.Cell; in.Mode == "delete" {
			in.New = ""
		}
	}
	for _, r := range append(in.Edits, in.replacement) {
		if r.Old != r.New {
			e.Replacements = append(e.Replacements, event.Replacement(r))
		}
	}
	startsFromNothing := c.Tool == "Edit" && in.Old == "" && in.New != "" && said.Original == ""
	switch e.After = in.Content; {
	case said.Type == "create" || a.startsWith("File created") || startsFromNothing:
		if e.Op, e.Hunks = event.Created, nil; e.After == nil {
			e.After, e.Replacements = &in.New, nil
		}
	case e.After != nil && said.Type == "" && !a.startsWith("The file "):
		e.Op = event.Written
	}
	return []event.Edit{e}
}

// counted returns the files that a call changed. An edit's patch tells that without its long input.
func (a *answer) counted(c *event.Call) (files []replay.FileChange) {
	if patch := a.said().Patch; len(patch) > 0 {
		return []replay.FileChange{format.Count(&event.Edit{Path: c.Title, Hunks: hunksOf(patch)})}
	}
	for _, e := range a.Edits(c) {
		files = append(files, format.Count(&e))
	}
	return files
}

// shellEdits reads the files that Claude Code saw a command change.
func shellEdits(diff json.RawMessage) (edits []event.Edit) {
	var d struct {
		Files []struct {
			FilePath         string
			Hunks            []hunk
			Created, Deleted bool
		}
		ChangedFiles, CreatedFiles, DeletedFiles []string
	}
	rawjson.Decode(diff, &d)
	hunks := map[string][]hunk{}
	for _, f := range d.Files {
		if hunks[f.FilePath] = f.Hunks; !slices.Contains(d.ChangedFiles, f.FilePath) {
			d.ChangedFiles = append(d.ChangedFiles, f.FilePath)
		}
		if f.Created {
			d.CreatedFiles = append(d.CreatedFiles, f.FilePath)
		} else if f.Deleted {
			d.DeletedFiles = append(d.DeletedFiles, f.FilePath)
		}
	}
	for _, name := range d.ChangedFiles {
		e := event.Edit{Path: name, Hunks: hunksOf(hunks[name])}
		if slices.Contains(d.CreatedFiles, name) {
			e.Op = event.Created
		} else if slices.Contains(d.DeletedFiles, name) {
			e.Op = event.Deleted
		}
		edits = append(edits, e)
	}
	return edits
}

func (Format) Edits(step *replay.Step, first, result format.Record) []event.Edit {
	var rec record
	parse(first.JSON, &rec, new(buffers), rawjson.String)
	_, b := rec.block(first.At.Block)
	if b == nil || !b.isCall() {
		return nil
	}
	c, a, more := callOf(b), answerIn(result), &details{}
	if c.Tool != "Edit" && c.Step != replay.CommandStep { // whose results have nothing more
		more = detailsIn(result.JSON)
	}
	if c.Reads {
		return readEdits(c, a, more)
	}
	edits := a.Edits(c)
	switch {
	case c.Tool == "NotebookEdit":
		edits[0] = event.Edit{Path: c.Title, Before: more.NotebookBefore, After: more.NotebookAfter}
	case c.Step == replay.EditStep && edits[0].After != nil && bytes.HasPrefix(more.Content, []byte(`"`)):
		edits[0].After = new(rawjson.String(more.Content)) // as it was written, after any change by the user
	case c.Step == replay.CommandStep && edits == nil:
		if found := staleFiles().FindStringSubmatch(a.said().Stale); found != nil {
			for name := range strings.SplitSeq(found[1], ", ") {
				edits = append(edits, event.Edit{Path: name, Op: event.Touched})
			}
		}
	}
	return edits
}

var staleFiles = text.Pattern(`previously read: (.*?)(?: and \d+ more)?\. Call Read`)

func readEdits(c *event.Call, a *answer, more *details) []event.Edit {
	var in struct{ Offset, Limit json.RawMessage }
	rawjson.Decode(c.Input, &in)
	f := more.File
	askedWhole := f.StartLine <= 1 && f.NumLines >= f.TotalLines
	if askedWhole && f.Content != nil && strings.Count(*f.Content, "\n")+1 >= f.TotalLines {
		return []event.Edit{{Path: c.Title, Op: event.Seen, After: f.Content}}
	}
	return format.Listing(c.Title, a.text(), in.Offset == nil && in.Limit == nil && more.File.Content == nil)
}
