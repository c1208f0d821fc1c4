// Package known lists the formats that are read. Nothing else may import one.
package known

import (
	"path"
	"strings"
	"sync"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/claude"
	"taskreplay/tracker/internal/format/codex"
	"taskreplay/tracker/internal/format/cursor"
	"taskreplay/tracker/internal/format/gemini"
	"taskreplay/tracker/internal/format/opencode"
)

// Formats are offered a record in this order, until one takes it.
var Formats = []format.Format{
	cursor.Format{}, // before Claude Code, whose records some of its resemble
	codex.Format{},
	gemini.Format{},
	opencode.Format{},
	claude.Format{},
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
