package library

import (
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
)

// A Pick is the one run that a user means by some files, or else the runs to choose among.
type Pick struct {
	Files   []run.File
	LeftOut []replay.Notice
	Among   []*Entry
}

// PickOne takes the files that were named, with those in folders that belong to them.
func PickOne(files []File) (p Pick) {
	wanted := make([]bool, len(files))
	for i, file := range files {
		wanted[i] = !file.InFolder || len(files) == 1
	}
	if slices.Contains(wanted, false) {
		entries, strays := Sort(files)
		chosen, among := choose(entries)
		if among != nil {
			return Pick{Among: among}
		}
		for _, stray := range strays {
			if !wanted[stray.File] {
				p.LeftOut = append(p.LeftOut, run.Stray(files[stray.File].Name, stray.Why))
			}
		}
		for _, e := range entries {
			if !slices.Contains(chosen, e) {
				p.LeftOut = append(p.LeftOut, run.Stray(files[e.Files[0]].Name, "belongs to another conversation"))
				continue
			}
			for _, i := range e.Files {
				wanted[i] = true
			}
		}
	}
	for i, file := range files {
		if wanted[i] {
			p.Files = append(p.Files, file.File)
		}
	}
	return p
}

// choose returns the entries that make up the run, or else those to choose among.
func choose(all []*Entry) (chosen, among []*Entry) {
	where := func(test func(*Entry) bool) []*Entry {
		return slices.DeleteFunc(slices.Clone(all), func(e *Entry) bool { return !test(e) })
	}
	named := where(func(e *Entry) bool { return e.named })
	others := where(func(e *Entry) bool { return !e.named })
	mains := where(func(e *Entry) bool { return e.hasMain })
	switch {
	case len(named) > 0 && len(others) == 1 && !others[0].hasMain:
		return all, nil // a transcript beside a folder of subagents that do not name it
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
