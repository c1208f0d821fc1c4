// Package known lists the formats that are read. Nothing else may import one.
package known

import (
	"path"
	"strings"
	"sync"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/atif"
	"taskreplay/tracker/internal/format/claude"
	"taskreplay/tracker/internal/format/codex"
	"taskreplay/tracker/internal/format/copilot"
	"taskreplay/tracker/internal/format/cursor"
	"taskreplay/tracker/internal/format/gemini"
	"taskreplay/tracker/internal/format/opencode"
	"taskreplay/tracker/internal/format/pi"
	"taskreplay/tracker/internal/format/qwen"
	"taskreplay/tracker/internal/format/vscode"
)

// Formats are offered a record in this order, until one takes it.
var Formats = append([]format.Format{atif.Format{Agents: restaters()}}, agents...)

// agents are the formats of one agent each.
var agents = []format.Format{
	vscode.Format{}, // before Copilot CLI, whose envelope one of its forms has
	copilot.Format{},
	pi.Format{},
	qwen.Format{},
	cursor.Format{},
	codex.Format{},
	gemini.Format{},
	opencode.Format{},
	claude.Format{}, // last, since the streams of Qwen Code and Cursor copy the form of its records
}

// Storer is the format whose agent keeps its sessions in a database.
var Storer format.Storer = opencode.Format{}

// restaters returns the formats whose agents' tools a trajectory can have, by their Producer.
func restaters() map[string]format.Restater {
	all := map[string]format.Restater{}
	for _, f := range agents {
		if restater, can := f.(format.Restater); can {
			all[f.Describe().Producer] = restater
		}
	}
	return all
}

// RoleOf says what a file is, by its path.
func RoleOf(name string) format.Role {
	name = "/" + strings.ReplaceAll(name, `\`, "/")
	base := path.Base(name)
	if base == ".DS_Store" || strings.HasPrefix(base, "._") || base == "Thumbs.db" || base == "desktop.ini" {
		return format.Clutter
	}
	for _, f := range Formats {
		if role := f.RoleOf(name); role != format.Candidate {
			return role
		}
	}
	return format.Candidate
}

// Layouts returns that of each format.
var Layouts = sync.OnceValue(func() (layouts []format.Layout) {
	for _, f := range Formats {
		layouts = append(layouts, f.Describe().Layout)
	}
	return layouts
})

// SideFolders returns the names of the folders in which sessions keep their subagents, and their attachments.
var SideFolders = sync.OnceValues(func() (subagents, attachments []string) {
	for _, f := range Formats {
		if d := f.Describe().Layout; d.Subagents != "" {
			subagents, attachments = append(subagents, d.Subagents), append(attachments, d.Attachments)
		}
	}
	return subagents, attachments
})

// Primers returns the paragraphs on how to get a transcript, each with a blank line after it.
func Primers() (text string) {
	for _, f := range Formats {
		if primer := f.Describe().Primer; primer != "" {
			text += primer + "\n\n"
		}
	}
	return text
}
