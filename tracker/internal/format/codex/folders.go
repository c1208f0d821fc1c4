package codex

import (
	"bytes"
	"path"
	"strings"
	"time"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/text"
)

// Where Codex keeps the files of a thread: each rollout in sessions/YEAR/MONTH/DAY/ by the day that it began, or in
// archived_sessions/, and all threads' names in one file beside those folders.

const (
	current   = "sessions"
	archived  = "archived_sessions"
	nameIndex = "session_index.jsonl"
)

var layout = format.Layout{Haunts: haunts, NameIndex: nameIndexOf, Names: names, Alias: rolloutID}

func (Format) RoleOf(name string) format.Role {
	switch {
	case path.Base(name) == nameIndex:
		return format.NameIndex
	case strings.HasSuffix(name, "/.codex/history.jsonl"):
		return format.Clutter
	}
	return format.Candidate
}

var dayFolder = text.Pattern(`(?:^|/)\d{4}/\d\d/\d\d$`)

// shelfOf returns the folder that holds a rollout's day, or else the rollout itself, and how many levels down it is.
func shelfOf(rollout string) (folder string, depth int) {
	if folder = path.Dir(rollout); dayFolder().MatchString(folder) {
		return path.Join(folder, "../../.."), 3
	}
	return folder, 0
}

func isInHome(shelf string) bool { return path.Base(shelf) == current || path.Base(shelf) == archived }

func haunts(t format.Transcript) []format.Haunt {
	admits := func(name string) bool { return mayBelong(name, t) }
	keys := []string{"id", "session_id", "parent_thread_id"}
	shelf, depth := shelfOf(t.Path)
	if !isInHome(shelf) {
		return []format.Haunt{{Folder: shelf, Depth: depth, Admits: admits, Keys: keys}}
	}
	return []format.Haunt{
		{Folder: path.Join(shelf, "..", current), Depth: 3, Admits: admits, Keys: keys},
		{Folder: path.Join(shelf, "..", archived), Depth: 3, Admits: admits, Keys: keys},
	}
}

// mayBelong goes by a name like rollout-2026-03-01T10-00-00-THREAD.jsonl. A base or a revert has a known thread there,
// and a subagent began while its parent was being written.
func mayBelong(name string, t format.Transcript) bool {
	if !format.HasExtension(name, ".jsonl") {
		return false
	}
	const stamp = "2006-01-02T15-04-05"
	rest := strings.TrimPrefix(name, "rollout-")
	began, err := time.Parse(stamp, rest[:min(len(rest), len(stamp))])
	if err != nil || strings.Contains(name, t.ID) || t.Base != "" && strings.Contains(name, t.Base) {
		return true
	}
	const slack = 24 * 3600_000 // since the name is in a local time
	return began.UnixMilli() > t.Start-slack && (t.Written < t.Start || began.UnixMilli() < t.Written+slack)
}

// rolloutID returns the second id in the name of a thread's file after a revert, which ends in THREAD_ROLLOUT.jsonl.
func rolloutID(rollout string) string {
	_, id, _ := strings.Cut(path.Base(format.Stem(rollout)), "_")
	return id
}

func nameIndexOf(rollout string) string {
	shelf, _ := shelfOf(rollout)
	if isInHome(shelf) {
		return path.Join(shelf, "..", nameIndex)
	}
	return path.Join(shelf, nameIndex)
}

// names reads the index, in which the last line for a thread holds.
func names(index []byte) map[string]string {
	byThread := map[string]string{}
	for line := range bytes.Lines(index) {
		var entry struct {
			ID   string
			Name string `json:"thread_name"`
		}
		if rawjson.Decode(line, &entry) && entry.ID != "" {
			byThread[strings.Clone(entry.ID)] = strings.Clone(entry.Name)
		}
	}
	return byThread
}
