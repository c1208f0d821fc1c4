package opencode

import (
	"path"
	"strings"

	"taskreplay/tracker/internal/format"
)

// OpenCode keeps its sessions in a store, and no files of them. An exported subagent is looked for beside its parent.

var layout = format.Layout{Haunts: haunts, SharesIDs: true}

var home = format.Home{Variable: "XDG_DATA_HOME", Default: ".local/share", Sessions: []string{"opencode/opencode*.db"}}

// RoleOf also keeps a search from opening the files of credentials that lie beside the store.
func (Format) RoleOf(name string) format.Role {
	base := path.Base(name)
	switch isOwn := strings.HasPrefix(base, "opencode"); {
	case isOwn && path.Ext(base) == ".db":
		return format.Store
	case isOwn && strings.HasPrefix(path.Ext(base), ".db-"),
		strings.HasSuffix(base, "auth.json") && path.Base(path.Dir(name)) == "opencode":
		return format.Clutter
	}
	return format.Candidate
}

func haunts(t format.Transcript) []format.Haunt {
	isExport := func(name string) bool { return format.HasExtension(name, ".json") }
	return []format.Haunt{{Folder: path.Dir(t.Path), Admits: isExport, Keys: []string{"parentID"}}}
}
