package library

import (
	"slices"
	"strings"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/text"
)

// transcriptNames are the endings of the files that a search for runs reads.
var transcriptNames = text.Pattern(`(?i)\.(?:jsonl|ndjson|json|log)(?:\.gz)?$`)

// IsDetour reports whether a folder, by its name, can be passed over in a search for runs.
func IsDetour(folder string) bool { return folder == "node_modules" || folder == ".git" }

// Clusters groups files by their paths alone, so that each group can be read by itself: a transcript,
// with the folder that is named after it. It leaves out the files that cannot be part of a run.
func Clusters(paths []string) (clusters [][]int) {
	stems, wanted := map[string]bool{}, make([]bool, len(paths))
	for i, name := range paths {
		role := known.RoleOf(name)
		candidate := role == format.Candidate && transcriptNames().MatchString(name[max(0, len(name)-12):])
		if wanted[i] = (candidate || role == format.Attachment) && !slices.ContainsFunc(folders(name), IsDetour); candidate {
			stems[stem(name)] = true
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
	return clusters
}

func folders(name string) []string {
	return strings.FieldsFunc(name, func(c rune) bool { return c == '/' || c == '\\' })
}

// clusterOf returns the stem of the transcript whose folder a file is in, or else the file's own.
func clusterOf(name string, stems map[string]bool) string {
	for end, c := range name {
		if c != '/' && c != '\\' {
			continue
		}
		folder, holdsAgents := strings.CutSuffix(name[:end], "subagents")
		if folder = strings.TrimRight(folder, `-./\`); holdsAgents || stems[folder] && isSessionFolder(name[end:]) {
			return folder
		}
	}
	return stem(name)
}

// isSessionFolder reports whether the rest of a path is one that lies in a session's own folder, and not in any folder that shares a file's name.
func isSessionFolder(rest string) bool {
	return strings.Contains(rest, "subagents") || strings.Contains(rest, "tool-results")
}
