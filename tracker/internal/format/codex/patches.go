package codex

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

var (
	patchCommand = text.Pattern(`^\s*(?:cd +['"]?([^'"&\n]+?)['"]? *&& *)?apply_?patch\b`)
	patchEnding  = text.Pattern(`^['"]?\s*\w*\s*$`) // a closing quote, or the word that ends a here-document
)

// describeShellPatch makes an edit of a command that only gives a patch to apply_patch.
func describeShellPatch(u *format.Use) {
	found := patchCommand().FindStringSubmatch(u.Title)
	if found == nil || !strings.Contains(u.Title, "*** Begin Patch") {
		return
	}
	if at := strings.LastIndex(u.Title, "*** End Patch"); at >= 0 {
		u.Strange = !patchEnding().MatchString(u.Title[at+len("*** End Patch"):]) // other commands follow
	}
	edits, folder := format.Patch(u.Title), u.Dir
	if found[1] != "" {
		folder = project.Join(folder, found[1])
	}
	for i := range edits {
		if e := &edits[i]; folder != "" {
			if e.Path = project.Join(folder, e.Path); e.MovedTo != "" {
				e.MovedTo = project.Join(folder, e.MovedTo)
			}
		}
	}
	u.Edit(edits...)
}

// changesOf reads a patch's files. A stream lists them with no text, and a rollout has them by path.
func changesOf(changes json.RawMessage) (edits []event.Edit) {
	type change struct {
		Path, Kind, Type string
		Content          *string
		Diff             string `json:"unified_diff"`
		MovedTo          string `json:"move_path"`
	}
	var list []change
	var byPath map[string]change
	if rawjson.IsObject(changes) {
		rawjson.Decode(changes, &byPath)
	} else {
		rawjson.Decode(changes, &list)
	}
	for _, name := range slices.Sorted(maps.Keys(byPath)) {
		list = append(list, byPath[name])
		list[len(list)-1].Path = name
	}
	for _, c := range list {
		e := event.Edit{Path: c.Path, MovedTo: c.MovedTo, Hunks: replay.ParseHunks(c.Diff)}
		switch cmp.Or(c.Kind, c.Type) {
		case "add":
			e.Op, e.After = event.Written, c.Content // it replaces any file that is there
		case "delete":
			e.Op, e.Before = event.Deleted, c.Content
		}
		edits = append(edits, e)
	}
	return edits
}

// sameFile reports whether an absolute path can be the one that a patch names.
func sameFile(absolute, named string) bool {
	slashed := func(name string) string { return path.Clean("/" + strings.ReplaceAll(name, `\`, "/")) }
	return strings.HasSuffix(slashed(absolute), slashed(named))
}

// markRewritten says that a file was there before. The record of a patch that deletes a file and adds it again
// has only the adding.
func markRewritten(u *format.Use, named string) {
	var nearest *event.Edit
	for i := range u.Changes {
		if e := &u.Changes[i]; sameFile(e.Path, named) && (nearest == nil || len(e.Path) < len(nearest.Path)) {
			nearest = e
		}
	}
	if nearest != nil && nearest.Op == event.Written {
		nearest.Op = event.Changed
	}
}

// keepRewrites marks the files of a patch's record that its call deleted and added.
func keepRewrites(recorded, called *format.Use) {
	for _, e := range called.Changes {
		if e.Op == event.Changed && e.After != nil {
			markRewritten(recorded, e.Path)
		}
	}
}
