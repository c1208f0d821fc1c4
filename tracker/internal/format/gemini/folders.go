package gemini

import (
	"path"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/text"
)

// Where Gemini CLI keeps the files of a session: its chat in chats/, and each subagent in chats/PARENT/ID.jsonl.

var layout = format.Layout{Haunts: haunts}

func (Format) RoleOf(name string) format.Role {
	if strings.Contains(name, "/.gemini/tmp/") && !strings.Contains(name, "/chats/") {
		return format.Clutter
	}
	return format.Candidate
}

var uuid = text.Pattern(`^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$`)

// parentOf returns the session that started a subagent, which only the name of its file's folder tells. It is empty for
// a file that was taken out of that.
func parentOf(file string) string {
	folder := path.Dir(file)
	if name := path.Base(folder); path.Base(path.Dir(folder)) == "chats" || uuid().MatchString(name) {
		return name
	}
	return ""
}

func haunts(t format.Transcript) []format.Haunt {
	// The id comes from the file, and must not lead anywhere else.
	if t.ID == "" || strings.ContainsAny(t.ID, `/\.:`) {
		return nil
	}
	folder := path.Dir(t.Path)
	found := []format.Haunt{{Folder: path.Join(folder, t.ID), Depth: 2, Own: true}}
	if above := path.Dir(folder); path.Base(above) == "chats" { // it is a subagent's, which can have its own
		found = append(found, format.Haunt{Folder: path.Join(above, t.ID), Depth: 2, Own: true})
	}
	return found
}
