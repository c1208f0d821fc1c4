package library

import (
	"cmp"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
)

// A Shelf is the files under some folders of a disk.
type Shelf struct {
	paths    []string
	sizes    []int64
	modified []int64 // Unix milliseconds
	clusters [][]int // the newest first
	// given has the files that are not read from the disk by their paths.
	given map[int]File
	// PassedOver has a sentence for each file that is in no cluster, and is not one of an agent's own.
	PassedOver []string
}

// A StoreOpener returns the sessions in an agent's database, each as a file.
type StoreOpener func(path string) ([]File, error)

// Shelve lists the files under some folders, and the sessions in any store among them. Problem is told of what cannot
// be read below them.
func Shelve(roots []string, openStore StoreOpener, problem func(error)) (*Shelf, error) {
	s, walk := &Shelf{given: map[int]File{}}, Walk{Skip: IsDetour, Problem: problem}
	for _, root := range roots {
		if info, err := os.Stat(root); err != nil {
			return nil, err
		} else if info.IsDir() {
			s.paths = append(s.paths, walk.Files(root)...)
		} else {
			s.paths = append(s.paths, root)
		}
	}
	var stored []File
	s.paths = slices.DeleteFunc(s.paths, func(path string) bool {
		if known.RoleOf(path) != format.Store && !(filepath.Ext(path) == ".db" && slices.Contains(roots, path)) {
			return false
		}
		sessions, err := openStore(path)
		if stored = append(stored, sessions...); err != nil {
			problem(err)
		}
		return true
	})
	s.addNameIndexes()
	s.sizes, s.modified = make([]int64, len(s.paths)), make([]int64, len(s.paths))
	s.clusters, s.PassedOver = Clusters(s.paths)
	for i := range s.clusters {
		s.clusters[i] = slices.DeleteFunc(s.clusters[i], func(file int) bool {
			info, err := os.Stat(s.paths[file])
			if err != nil || !info.Mode().IsRegular() {
				s.PassedOver = append(s.PassedOver, s.paths[file]+" is not a file that can be read")
				return true
			}
			s.sizes[file], s.modified[file] = info.Size(), info.ModTime().UnixMilli()
			return false
		})
	}
	for _, session := range stored {
		s.given[len(s.paths)], s.clusters = session, append(s.clusters, []int{len(s.paths)})
		s.paths, s.modified = append(s.paths, session.Name), append(s.modified, session.Modified)
	}
	slices.SortStableFunc(s.clusters, func(a, b []int) int { return cmp.Compare(s.newest(b), s.newest(a)) })
	return s, nil
}

// ShelfOf returns the Shelf of some files that are at hand already, as those of the page are.
func ShelfOf(files []File) *Shelf {
	s := &Shelf{given: map[int]File{}}
	for i, file := range files {
		s.paths, s.given[i] = append(s.paths, file.Name), file
	}
	s.clusters, s.PassedOver = Clusters(s.paths)
	// A file that was chosen by itself is read whatever its name.
	for i, file := range files {
		if !file.InFolder && known.RoleOf(file.Name) == format.Candidate && !transcriptNames().MatchString(file.Name) {
			s.clusters = append(s.clusters, []int{i})
		}
	}
	return s
}

// addNameIndexes adds those that lie above the folders of sessions.
func (s *Shelf) addNameIndexes() {
	folders, indexes := map[string]bool{}, map[string]bool{}
	for _, path := range s.paths {
		if known.RoleOf(path) == format.NameIndex {
			absolute, _ := filepath.Abs(path)
			indexes[absolute] = true
		}
	}
	for _, path := range s.paths {
		if folders[filepath.Dir(path)] {
			continue
		}
		folders[filepath.Dir(path)] = true
		absolute, _ := filepath.Abs(path)
		for _, index := range nameIndexesOf(absolute) {
			if index = filepath.FromSlash(index); !indexes[index] {
				if _, err := os.Stat(index); err == nil {
					s.paths = append(s.paths, index)
				}
				indexes[index] = true
			}
		}
	}
}

func (s *Shelf) newest(cluster []int) (latest int64) {
	for _, file := range cluster {
		latest = max(latest, s.modified[file])
	}
	return latest
}

func (s *Shelf) files(d *Disk, indexes []int) (files []File) {
	for _, i := range indexes {
		if file, isGiven := s.given[i]; isGiven {
			files = append(files, file)
			continue
		}
		file := d.File(s.paths[i], s.sizes[i])
		file.InFolder, file.Modified = true, s.modified[i]
		files = append(files, file)
	}
	return files
}

// Runs reads all that are there, as Read does. It calls progress from several goroutines, and last with done equal to total.
func (s *Shelf) Runs(w Wants, progress func(done, total int)) []Found {
	defer collectLess()()
	found, cards := make([][]Found, len(s.clusters)), make([]*Card, len(s.paths))
	onAllCores(len(s.clusters), progress, func(d *Disk, i int) {
		cluster := s.clusters[i]
		haul := Look(s.files(d, cluster), w)
		for j, card := range haul.Cards {
			cards[cluster[j]] = card
		}
		for _, one := range haul.Found {
			for j, file := range one.Files {
				one.Files[j] = cluster[file]
			}
		}
		found[i] = haul.Found
	})
	all := slices.Concat(found...)
	plan := Regroup(Haul{all, cards})
	for _, i := range slices.Backward(plan.Stale) {
		all = slices.Delete(all, i, i+1)
	}
	rest := make([]Found, len(plan.Errands))
	onAllCores(len(plan.Errands), progress, func(d *Disk, i int) {
		errand := plan.Errands[i]
		rest[i] = Read(s.files(d, errand.Files), errand.Name, w)
		rest[i].Files = errand.Files
	})
	return slices.Concat(all, rest, plan.Orphans)
}

// collectLess is for reading many runs: little stays alive from one to the next, so the default would collect far more
// often than it needs to. The limit keeps what does stay from being multiplied. It returns a function that undoes both.
func collectLess() (undo func()) {
	percent, limit := debug.SetGCPercent(600), debug.SetMemoryLimit(280<<20)
	return func() {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(limit)
	}
}

func onAllCores(count int, progress func(done, total int), work func(d *Disk, i int)) {
	var next, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var d Disk
			defer d.Close()
			for i := int(next.Add(1)) - 1; i < count; i = int(next.Add(1)) - 1 {
				work(&d, i)
				progress(int(done.Add(1)), count)
			}
		})
	}
	workers.Wait()
}

// Last returns the main file of the newest run that began in the first of some folders in which any did, or "".
func (s *Shelf) Last(folders []string) (path string) {
	var d Disk
	defer d.Close()
	for i := 0; i < len(s.clusters) && len(folders) > 0; i++ {
		files := s.files(&d, s.clusters[i])
		entries, _ := Sort(files)
		for _, e := range entries {
			if place := slices.IndexFunc(folders, e.BeganIn); place >= 0 {
				path, folders = files[e.Files[0]].Name, folders[:place]
			}
		}
	}
	return path
}

// Homes returns the folders and stores in which the agents have saved sessions.
func Homes(userHome string, variable func(string) string) (found []string) {
	for _, f := range known.Formats {
		for _, home := range f.Describe().Homes {
			top := cmp.Or(variable(home.Variable), filepath.Join(userHome, home.Default))
			for _, pattern := range home.Sessions {
				names, _ := fs.Glob(os.DirFS(top), pattern)
				for _, name := range names {
					found = append(found, filepath.Join(top, name))
				}
			}
		}
	}
	return found
}
