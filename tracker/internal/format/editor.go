package format

import (
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/rawjson"
)

// UseEditor describes a call of the text editor that Anthropic's models are trained on, and that several agents offer:
// as one tool with a command, or as a tool for each. The action is view, create, str_replace or insert.
func (u *Use) UseEditor(action string) {
	var in struct {
		Path string
		Text string `json:"file_text"`
		Old  string `json:"old_str"`
		New  string `json:"new_str"`
	}
	switch rawjson.Decode(u.Input, &in); action {
	case "view":
		u.Title, u.Reads = in.Path, true
	case "create": // which never writes over a file
		u.Edit(event.Edit{Path: in.Path, Op: event.Created, After: &in.Text})
	case "str_replace":
		u.Edit(event.Edit{Path: in.Path, Replacements: []event.Replacement{{Old: in.Old, New: in.New}}})
	case "insert":
		u.Edit(event.Edit{Path: in.Path, Hunks: []event.Hunk{Insertion(in.New)}})
	default:
		u.Edit(event.Edit{Path: in.Path})
	}
}

// Insertion returns the hunk of some text that was put into a file, at a place and in place of text that are not known.
func Insertion(added string) (h event.Hunk) {
	for line := range strings.Lines(added) {
		h.Lines = append(h.Lines, "+"+strings.TrimSuffix(line, "\n"))
	}
	return h
}
