package library

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/run"
)

// A Finder finds the files that belong with a transcript on a disk. It remembers what it has seen of each file, so that
// it can be asked again and again while a run is followed.
type Finder struct {
	Disk *Disk
	// Problem, if set, is told of a run's own folder that cannot be read.
	Problem func(error)

	ids      map[string][]string // what each file has under a haunt's keys, by its path
	surveyed map[string]*relative
	listings map[string][]os.DirEntry // during one search
}

// A relative is a file that may belong to the run. Its name is an absolute path.
type relative struct {
	File
	card  *Card
	about *run.About
	own   bool // it lies in a folder that is all the run's
}

// Whole returns some files with all that belong with them: subagents, what a fork or a revert goes on from, long outputs
// and the index of names. Other forms and copies of a session are not among those.
func (f *Finder) Whole(files []run.File) []run.File {
	f.listings = map[string][]os.DirEntry{}
	whole, have := slices.Clone(files), map[string]bool{}
	isNew := func(name string) bool {
		real, err := realPath(name)
		defer func() { have[real] = true }()
		return err == nil && !have[real]
	}
	for _, file := range files {
		isNew(file.Name)
	}
	for _, file := range files {
		if file.At == nil {
			continue
		}
		for _, other := range f.beside(file.Name) {
			if isNew(other.Name) {
				whole = append(whole, f.Disk.File(nameNear(file.Name, other.Name), other.Size).File)
			}
		}
	}
	return whole
}

// nameNear returns an absolute path in the way that the user named another, if it lies in or below that one's folder.
func nameNear(given, found string) string {
	folder, _ := filepath.Abs(filepath.Dir(given))
	if below, err := filepath.Rel(folder, found); err == nil && filepath.IsLocal(below) {
		return filepath.Join(filepath.Dir(given), below)
	}
	return found
}

// beside returns the run of one transcript. Of a subagent's file, it is what lies below that subagent.
func (f *Finder) beside(name string) (files []File) {
	path, _ := filepath.Abs(name)
	if info, err := os.Lstat(path); err == nil && info.Mode()&os.ModeSymlink != 0 {
		path, _ = realPath(path) // its relatives are beside what it leads to
	}
	first := f.survey(path)
	if first == nil || first.card.Kin == nil {
		return nil
	}
	found, seen := []*relative{first}, map[string]bool{path: true}
	for i := 0; i < len(found); i++ {
		for _, r := range f.around(found[i], seen) {
			found, seen[r.Name] = append(found, r), true
		}
	}
	layout := first.about.Format.Layout
	if layout.NameIndex != nil && first.about.HasMain {
		if index := f.survey(filepath.FromSlash(layout.NameIndex(filepath.ToSlash(path)))); index != nil {
			found = append(found, index)
		}
	}
	cards := make([]*Card, len(found))
	for i, r := range found {
		cards[i] = r.card
	}
	entries := join(cards)
	entry := entries[slices.IndexFunc(entries, func(e *Entry) bool { return slices.Contains(e.Files[:e.own], 0) })]
	for i, r := range found {
		if r.own || slices.Contains(entry.Files, i) {
			files = append(files, r.File)
		}
	}
	return files
}

// around returns the files not yet seen that a transcript's format leads to.
func (f *Finder) around(from *relative, seen map[string]bool) (found []*relative) {
	kin, haunts := from.card.Kin, from.about.Format.Layout.Haunts
	if kin == nil || haunts == nil {
		return nil
	}
	t := kin.Transcript(from.Name, from.Modified)
	for _, haunt := range haunts(t) {
		for _, path := range f.list(haunt, filepath.FromSlash(haunt.Folder), haunt.Depth) {
			if seen[path] || haunt.Keys != nil && !f.mentions(path, haunt.Keys, t) {
				continue
			}
			r := f.survey(path)
			if r == nil || r.about.HasMain && !haunt.Own && !continues(r.card.Kin, kin) {
				continue
			}
			r.own = haunt.Own
			found = append(found, r)
			if described := f.description(r, haunt); described != nil && !seen[described.Name] {
				found = append(found, described)
			}
		}
	}
	return found
}

// description returns the file beside a subagent's that describes it, where that was ruled out for naming no session.
func (f *Finder) description(agent *relative, haunt format.Haunt) *relative {
	extension := agent.about.Format.Layout.Description
	if haunt.Keys == nil || agent.about.HasMain || extension == "" {
		return nil
	}
	return f.survey(format.Stem(agent.Name) + extension)
}

// continues reports whether a main agent's file comes before or after another in one history.
func continues(other, k *run.Kin) bool {
	switch {
	case other.Stream || !k.HasMain:
		return false
	case other.Session == k.Session:
		return !k.Stream && other.CompareAge(k) != 0 && (other.Base != "" || k.Base != "")
	}
	return k.Base != "" && (other.Session == k.Base || other.Alias == k.Base)
}

// list returns the paths in a haunt that its names allow.
func (f *Finder) list(haunt format.Haunt, folder string, depth int) (paths []string) {
	entries, listed := f.listings[folder]
	if !listed {
		var err error
		if entries, err = os.ReadDir(folder); os.IsPermission(err) && haunt.Own && f.Problem != nil {
			f.Problem(err)
		}
		f.listings[folder] = entries
	}
	for _, entry := range entries {
		isLink := entry.Type()&(os.ModeSymlink|os.ModeIrregular) != 0
		if (entry.IsDir() || isLink) && depth > 0 && !IsDetour(entry.Name()) {
			paths = append(paths, f.list(haunt, filepath.Join(folder, entry.Name()), depth-1)...)
		}
		if !entry.IsDir() && (haunt.Admits == nil || haunt.Admits(entry.Name())) {
			paths = append(paths, filepath.Join(folder, entry.Name()))
		}
	}
	return paths
}

// A file's ids are looked for in the first of these lengths, and failing that in the second.
var glances = []int{2 << 10, 128 << 10}

// mentions reports whether the start of a file has a transcript's id or its base's under one of some keys.
func (f *Finder) mentions(path string, keys []string, t format.Transcript) bool {
	ids, isKnown := f.ids[path]
	if !isKnown {
		file, isFile := f.Disk.Stat(path)
		if !isFile {
			return false
		}
		for i := 0; i < len(glances) && ids == nil; i++ {
			ids = valuesOf(keys, file.Head(glances[i]))
		}
		if f.ids == nil {
			f.ids = map[string][]string{}
		}
		if ids != nil || file.Size > int64(glances[0]) { // or else they may be yet to be written
			f.ids[path] = ids
		}
	}
	return slices.Contains(ids, t.ID) || slices.Contains(ids, t.Base) ||
		t.Base != "" && strings.Contains(filepath.Base(path), t.Base) // as its alias
}

// valuesOf returns the strings that some JSON has under some keys, without parsing it.
func valuesOf(keys []string, json []byte) (values []string) {
	for _, key := range keys {
		for _, after := range bytes.Split(json, []byte(`"`+key+`"`))[1:] {
			rest, isString := bytes.CutPrefix(bytes.TrimLeft(after, ": \t\r\n"), []byte(`"`))
			if value, _, isWhole := bytes.Cut(rest, []byte(`"`)); isString && isWhole && len(value) > 0 {
				values = append(values, string(value))
			}
		}
	}
	return values
}

// survey returns nil for a file that cannot be part of a run.
func (f *Finder) survey(path string) *relative {
	file, isFile := f.Disk.Stat(path)
	if !isFile {
		return nil
	}
	r := f.surveyed[path]
	if r == nil {
		r = &relative{}
		if r.card, r.about, _ = survey(file.File); r.card == nil {
			return nil
		}
		if f.surveyed == nil {
			f.surveyed = map[string]*relative{}
		}
		f.surveyed[path] = r
	}
	r.File = file
	return r
}
