package library

import (
	"cmp"
	"path"
	"slices"
	"strings"
	"time"

	"taskreplay/tracker/internal/project"
)

// A Table is many runs, to be filtered and summed. The command and the page share it.
type Table struct {
	// Runs each have a row.
	Runs []Found
}

// TableOf returns that of the runs among what was found, the newest activity first. It gives each row its repository.
func TableOf(found []Found) *Table {
	t := &Table{slices.DeleteFunc(slices.Clone(found), func(f Found) bool { return f.Row == nil })}
	slices.SortStableFunc(t.Runs, func(a, b Found) int {
		return cmp.Or(cmp.Compare(b.Row.Last, a.Row.Last), strings.Compare(a.Row.Path, b.Row.Path))
	})
	repositories := repositoriesOf(t.Rows())
	names := namesOf(repositories)
	for _, row := range t.Rows() {
		row.Repository = repositories[row.Project]
		row.ProjectName = names[row.Repository]
	}
	return t
}

// Rows returns the runs' rows.
func (t *Table) Rows() []*Row {
	rows := make([]*Row, len(t.Runs))
	for i := range rows {
		rows[i] = t.Runs[i].Row
	}
	return rows
}

// A Filter says which runs to keep. One that is zero keeps all.
type Filter struct {
	// Search has words that must all be in the title, project, agent, branches or path, in any letter case.
	Search string `json:"search,omitempty"`
	// Project is a part of the project's folder or name, and Repository all of a row's.
	Project    string `json:"project,omitempty"`
	Repository string `json:"repository,omitempty"`
	// Changed is the path of a file, or its end.
	Changed string `json:"changed,omitempty"`
	Branch  string `json:"branch,omitempty"`
	// Since and Until are Unix milliseconds. A run must have been active from the one, and begun before the other.
	Since     int64 `json:"since,omitempty"`
	Until     int64 `json:"until,omitempty"`
	NeedsLook bool  `json:"needsLook,omitempty"`

	// These keep the runs behind a line of Stats, by its name.
	Day    string `json:"day,omitempty"`
	Agent  string `json:"agent,omitempty"`
	Model  string `json:"model,omitempty"`
	Ran    string `json:"ran,omitempty"`
	Failed string `json:"failed,omitempty"`
}

// Select returns the runs that pass a filter. Days are those of a time zone.
func (t *Table) Select(f Filter, zone *time.Location) *Table {
	return &Table{slices.DeleteFunc(slices.Clone(t.Runs), func(one Found) bool {
		return !f.keepsRow(one.Row) || !f.keepsWork(one, zone)
	})}
}

func (f *Filter) keepsRow(row *Row) bool {
	lower := func(fields ...string) string { return strings.ToLower(strings.Join(fields, "\n")) }
	if f.Search != "" {
		all := lower(row.Title, row.Project, row.ProjectName, row.Producer, row.AgentName, row.Path)
		all += "\n" + lower(row.Branches...)
		if slices.ContainsFunc(strings.Fields(lower(f.Search)), func(word string) bool { return !strings.Contains(all, word) }) {
			return false
		}
	}
	switch {
	case f.Project != "" && !strings.Contains(lower(row.Project, row.Repository, row.ProjectName), lower(f.Project)),
		f.Repository != "" && row.Repository != f.Repository,
		f.Branch != "" && !slices.Contains(row.Branches, f.Branch),
		f.Agent != "" && row.Producer != f.Agent && row.AgentName != f.Agent,
		f.NeedsLook && !row.NeedsLook:
		return false
	}
	return row.Last >= f.Since && (f.Until == 0 || cmp.Or(row.Start, row.Last) < f.Until)
}

func (f *Filter) keepsWork(one Found, zone *time.Location) bool {
	anyTally := func(wanted string, has func(Tally) bool) bool {
		return wanted == "" || slices.ContainsFunc(one.Particulars.Tallies, has)
	}
	anyCalls := func(name string, has func(Calls) bool) bool {
		return anyTally(name, func(t Tally) bool {
			return slices.ContainsFunc(t.Calls, func(c Calls) bool { return c.Name == name && has(c) })
		})
	}
	usesModel := func(t Tally) bool {
		return t.Model == f.Model || slices.ContainsFunc(t.Spent, func(m ModelSpend) bool { return m.Model == f.Model })
	}
	return (f.Changed == "" || hasChanged(one, f.Changed)) &&
		anyTally(f.Day, func(t Tally) bool { return dayOf(t, one.Row, zone) == f.Day }) &&
		anyTally(f.Model, usesModel) &&
		anyCalls(f.Ran, func(c Calls) bool { return !c.Tool }) &&
		anyCalls(f.Failed, func(c Calls) bool { return c.Failed+c.Refused > 0 })
}

// hasChanged reports whether a run changed a file whose path ends with some whole names. A worktree's file also
// goes by its path in the repository's own folder.
func hasChanged(one Found, end string) bool {
	if end = path.Clean(project.Slashed(end)); !project.IsAbsolute(end) {
		end = "/" + end
	}
	return slices.ContainsFunc(one.Particulars.Changed, func(name string) bool {
		own, inRepository := project.Join(project.Slashed(one.Row.Project), name), project.Join(one.Row.Repository, name)
		return strings.HasSuffix("/"+own, end) || inRepository == end
	})
}

// dayOf returns the day on which a chapter began, as in 2026-03-01. Without times, it is that of its run's file.
func dayOf(t Tally, row *Row, zone *time.Location) string {
	return time.UnixMilli(cmp.Or(t.Start, row.Start, row.Last)).In(zone).Format(time.DateOnly)
}
