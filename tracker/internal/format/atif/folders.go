package atif

import (
	"path"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/text"
)

// Where Harbor keeps a run: JOB/TRIAL/agent/trajectory.json, with trajectory.cont-1.json and so on beside it if the
// run was continued. No file names the one before it or its parent, so those are told by the names.

var layout = format.Layout{Haunts: haunts, Alias: alias}

// RoleOf passes over the requests in which Terminus sums up its context, which hold no work.
func (Format) RoleOf(name string) format.Role {
	if strings.HasPrefix(path.Base(name), "trajectory.summarization-") {
		return format.Clutter
	}
	return format.Candidate
}

var continuationName = text.Pattern(`\.cont-(\d+)\.json(?:\.\w+)?$`)

// continuationOf returns how many files come before one, by its name.
func continuationOf(name string) (earlier int) {
	if found := continuationName().FindStringSubmatch(name); found != nil {
		earlier, _ = strconv.Atoi(found[1])
	}
	return earlier
}

func isSubagents(name string) bool { return strings.HasPrefix(path.Base(name), "trajectory.subagent") }

// alias returns the name by which the files of subagents know their parent.
func alias(name string) string {
	if continuationOf(name) > 0 {
		return ""
	}
	return format.Stem(name)
}

func haunts(t format.Transcript) []format.Haunt {
	isOfTrial := func(name string) bool {
		return format.Stem(name) == path.Base(format.Stem(t.Path)) && format.HasExtension(name, ".json")
	}
	return []format.Haunt{{Folder: path.Dir(t.Path), Admits: isOfTrial}}
}

// trialOf returns the name of the trial whose folder a file is in, or "".
func trialOf(name string) string {
	if folder := path.Dir(name); path.Base(folder) == "agent" && path.Dir(folder) != "." {
		return path.Base(path.Dir(folder))
	}
	return ""
}
