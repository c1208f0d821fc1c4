package library

import (
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
)

// A Pick is the one run that a user means by some files, or else the runs to choose among.
type Pick struct {
	Files   []run.File
	Indexes []int // of Files, among those given
	LeftOut []replay.Notice
	Among   []*Entry
}

// PickOne takes the files that were named, with those in folders that belong to
// them. Unless merge is set, files of different sessions are a choice.
func PickOne(files []File, merge bool) (p Pick) {
	wanted := make([]bool, len(files))
	for i, file := range files {
		wanted[i] = !file.Shown && (!file.InFolder || len(files) == 1)
	}
	if slices.Contains(wanted, false) || !merge && len(files) > 1 {
		entries, strays := Sort(files)
		entries = withoutShown(entries, files)
		chosen, among := choose(entries)
		if among == nil && !merge && differ(chosen) {
			among = chosen
		}
		if among != nil {
			return Pick{Among: among}
		}
		for _, stray := range strays {
			if !wanted[stray.File] && !files[stray.File].Shown {
				p.LeftOut = append(p.LeftOut, run.Stray(files[stray.File].Name, stray.Why))
			}
		}
		for _, e := range entries {
			if !slices.Contains(chosen, e) && !slices.ContainsFunc(chosen, e.isBaseOf) {
				p.LeftOut = append(p.LeftOut, run.Stray(files[e.Files[0]].Name, "belongs to another conversation"))
			}
		}
		for _, e := range chosen {
			for _, i := range e.Files {
				wanted[i] = true
			}
		}
	}
	for i, file := range files {
		if wanted[i] {
			p.Files, p.Indexes = append(p.Files, file.File), append(p.Indexes, i)
		}
	}
	return p
}

// withoutShown takes the open run's files out of the entries, unless the new ones add to it: they are more of its
// subagents, or the main file that it lacked. A new file takes the place of an open one of the same name.
func withoutShown(all []*Entry, files []File) (entries []*Entry) {
	for _, e := range all {
		fresh := map[string]bool{}
		for _, i := range e.Files {
			if !files[i].Shown {
				fresh[baseName(files[i].Name)] = true
			}
		}
		e.Files = slices.DeleteFunc(e.Files, func(i int) bool {
			return files[i].Shown && (e.freshMain && e.shownMain || fresh[baseName(files[i].Name)])
		})
		if len(fresh) > 0 {
			entries = append(entries, e)
		}
	}
	return entries
}

// AreBlank reports whether files hold nothing yet, or only what an agent writes before its first message.
func AreBlank(files []run.File) bool {
	return len(files) > 0 && !slices.ContainsFunc(files, func(file run.File) bool {
		about, _ := run.Survey(file)
		return !about.Blank
	})
}

// differ reports whether the entries are known to be of several sessions.
func differ(entries []*Entry) bool {
	return len(slices.DeleteFunc(slices.Clone(entries), func(e *Entry) bool { return e.session == "" })) > 1
}

// choose returns the entries that make up the run, or else those to choose among.
func choose(all []*Entry) (chosen, among []*Entry) {
	where := func(test func(*Entry) bool) []*Entry {
		return slices.DeleteFunc(slices.Clone(all), func(e *Entry) bool { return !test(e) })
	}
	// A fork that is named together with its base is one run.
	isNamedFork := func(of *Entry) bool {
		return slices.ContainsFunc(all, func(e *Entry) bool { return e.named && of.isBaseOf(e) })
	}
	named := where(func(e *Entry) bool { return e.named && !isNamedFork(e) })
	others := where(func(e *Entry) bool { return !e.named })
	mains := where(func(e *Entry) bool { return e.hasMain })
	switch {
	case len(named) > 0 && len(others) == 1 && !others[0].hasMain:
		return append(named, others[0]), nil // a transcript beside a folder of subagents that do not name it
	case len(named) > 0:
		return named, nil
	case len(all) <= 1:
		return all, nil
	case len(mains) == 1:
		return mains, nil
	case len(mains) > 1:
		return nil, mains
	}
	return nil, all
}
