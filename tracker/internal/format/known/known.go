// Package known lists the formats that are read. Nothing else may import one.
package known

import (
	"path"
	"strings"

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
	if base := path.Base(name); base == ".DS_Store" || strings.HasPrefix(base, "._") || base == "Thumbs.db" || base == "desktop.ini" {
		return format.Clutter
	}
	for _, f := range Formats {
		if role := f.RoleOf(name); role != format.Candidate {
			return role
		}
	}
	return format.Candidate
}
