package opencode

import (
	"path"

	"taskreplay/tracker/internal/format"
)

// OpenCode keeps no files of its own. A subagent is an export like its parent's, and is looked for beside that.

var layout = format.Layout{Haunts: haunts, SharesIDs: true}

func (Format) RoleOf(string) format.Role { return format.Candidate }

func haunts(t format.Transcript) []format.Haunt {
	isExport := func(name string) bool { return format.HasExtension(name, ".json") }
	return []format.Haunt{{Folder: path.Dir(t.Path), Admits: isExport, Keys: []string{"parentID"}}}
}
