package library

import (
	"maps"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/text"
)

// A project is a repository. It is told from the folders that runs began in, by their names alone, since the page
// has no disk to ask and many worktrees are gone.

var (
	// keptByATool matches a worktree in the folder of an agent or of a tool that runs several, and gives the name of
	// its repository.
	keptByATool = text.Pattern(`/\.codex/worktrees/[^/]+/([^/]+)|` +
		`/(?:\.cursor/worktrees|\.claude-worktrees|conductor/workspaces)/([^/]+)/[^/]+`)
	// besideOrInside matches the place of worktrees in a repository or next to it: shop/.worktrees/3,
	// shop/.claude/worktrees/fix and shop.worktrees/fix.
	besideOrInside = text.Pattern(`(?:/\.[\w-]+/worktrees|/\.?worktrees?|/\.trees|[._-]worktrees)/[^/]+`)
)

// repositoriesOf returns the repository of each row's project.
func repositoriesOf(rows []*Row) map[string]string {
	tops, named := map[string]string{}, map[string]string{}
	tracked := map[string]bool{} // the folders that are known to be in a repository
	for _, row := range rows {
		folder := strings.TrimSuffix(project.Slashed(row.Project), "/")
		if found := keptByATool().FindStringSubmatch(folder); found != nil {
			named[row.Project] = found[1] + found[2]
		} else if at := besideOrInside().FindStringIndex(folder); at != nil && at[0] > 0 {
			tops[row.Project], tracked[folder[:at[0]]] = folder[:at[0]], true
		} else if folder != "" {
			tops[row.Project], tracked[folder] = folder, tracked[folder] || row.Branches != nil
		}
	}
	joinNamesakes(rows, tops)
	byName := map[string][]string{}
	for folder, top := range tops {
		// A run can begin below the top of its repository. A home folder under git holds others.
		for above := top; above != path.Dir(above) && !project.IsHome(above); above = path.Dir(above) {
			if tracked[above] {
				tops[folder] = above
			}
		}
		if name := path.Base(tops[folder]); !slices.Contains(byName[name], tops[folder]) {
			byName[name] = append(byName[name], tops[folder])
		}
	}
	for folder, name := range named {
		if tops[folder] = name; len(byName[name]) == 1 {
			tops[folder] = byName[name][0]
		}
	}
	return tops
}

// joinNamesakes gives a folder that is named after its branch, as worktrees often are, to the repository in which
// another run was on that branch.
func joinNamesakes(rows []*Row, tops map[string]string) {
	isNamesake := func(row *Row, branch string) bool { return path.Base(tops[row.Project]) == path.Base(branch) }
	homeOf := map[string]string{} // by branch; empty if there are several
	for _, row := range rows {
		for _, branch := range row.Branches {
			if other, known := homeOf[branch]; isNamesake(row, branch) || tops[row.Project] == "" {
				continue
			} else if homeOf[branch] = tops[row.Project]; known && other != tops[row.Project] {
				homeOf[branch] = ""
			}
		}
	}
	for _, row := range rows {
		for _, branch := range row.Branches {
			if isNamesake(row, branch) && homeOf[branch] != "" && branch != "main" && branch != "master" {
				tops[row.Project] = homeOf[branch]
			}
		}
	}
}

// namesOf returns a name for each repository. Where several have one, each gets the first folder in which its path
// differs from the others': "cli (work)" and "cli (home)".
func namesOf(repositories map[string]string) map[string]string {
	alike := map[string][]string{}
	for _, top := range slices.Compact(slices.Sorted(maps.Values(repositories))) {
		alike[path.Base(top)] = append(alike[path.Base(top)], top)
	}
	names := map[string]string{}
	for name, tops := range alike {
		if len(tops) == 1 {
			names[tops[0]] = name
			continue
		}
		for top, place := range placesOf(tops) {
			names[top] = name + " (" + place + ")"
		}
	}
	return names
}

// placesOf returns, for each of some paths, as few folders as tell it from the others, from where they all part.
func placesOf(paths []string) map[string]string {
	folders, shared := make([][]string, len(paths)), 0
	for i, name := range paths {
		folders[i] = strings.Split(path.Dir(name), "/")
	}
	differs := func(f []string) bool { return shared >= len(f)-1 || f[shared] != folders[0][shared] }
	for !slices.ContainsFunc(folders, differs) {
		shared++
	}
	upTo := func(f []string, n int) string { return strings.Join(f[shared:min(len(f), shared+n)], "/") }
	counts := map[string]int{}
	for _, f := range folders {
		for n := 1; shared+n <= len(f); n++ {
			counts[upTo(f, n)]++
		}
	}
	places := map[string]string{}
	for i, f := range folders {
		n := 1
		for shared+n < len(f) && (counts[upTo(f, n)] > 1 || upTo(f, n) == "") {
			n++
		}
		places[paths[i]] = strings.TrimPrefix(upTo(f, n), "/")
	}
	return places
}
