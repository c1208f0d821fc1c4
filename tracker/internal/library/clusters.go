package library

import (
	"slices"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// transcriptNames are the endings of the files that a search for runs reads.
var transcriptNames = text.Pattern(`(?i)\.(?:jsonl|ndjson|json|log|txt)(?:\.gz|\.zst)?$`)

// IsDetour reports whether a folder, by its name, can be passed over in a search for runs.
func IsDetour(folder string) bool { return folder == "node_modules" || folder == ".git" }

// Clusters groups files by their paths alone, so that each group can be read by itself: a transcript,
// with the folder that is named after it. It has a sentence for each file that it leaves out for its ending.
// The agents' own files that are no transcripts, and those in a detour, go unmentioned.
func Clusters(paths []string) (clusters [][]int, passedOver []string) {
	stems, wanted := map[string]bool{}, make([]bool, len(paths))
	for i, name := range paths {
		switch role := known.RoleOf(name); {
		case role == format.Clutter || slices.ContainsFunc(folders(name), IsDetour):
		case role == format.Store:
			passedOver = append(passedOver, name+" is a database. "+run.StoreAdvice)
		case role == format.Attachment || role == format.NameIndex:
			wanted[i] = true
		case transcriptNames().MatchString(name[max(0, len(name)-12):]):
			wanted[i], stems[format.Stem(name)] = true, true
		default:
			passedOver = append(passedOver, name+" is not named like a transcript")
		}
	}
	places := map[string]int{}
	for i, name := range paths {
		if !wanted[i] {
			continue
		}
		key := clusterOf(name, stems)
		if _, begun := places[key]; !begun {
			places[key], clusters = len(clusters), append(clusters, nil)
		}
		clusters[places[key]] = append(clusters[places[key]], i)
	}
	return clusters, passedOver
}

func folders(name string) []string {
	return strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == '\\' })
}

// clusterOf returns the stem of the transcript whose folder a file is in, or else the file's own.
func clusterOf(name string, stems map[string]bool) string {
	subagents, _ := known.SideFolders()
	for end, c := range name {
		if c != '/' && c != '\\' {
			continue
		}
		for _, side := range subagents {
			if folder, holdsAgents := strings.CutSuffix(name[:end], side); holdsAgents {
				return strings.TrimRight(folder, `-./\`)
			}
		}
		if stems[name[:end]] && isInSideFolder(name[end:]) {
			return name[:end]
		}
	}
	return format.Stem(name)
}

// isInSideFolder reports whether the rest of a path lies in a session's own folder, and not in any that shares a file's name.
func isInSideFolder(rest string) bool {
	return slices.ContainsFunc(slices.Concat(known.SideFolders()), func(side string) bool { return strings.Contains(rest, side) })
}
