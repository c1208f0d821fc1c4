package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"taskreplay/tracker/internal/library"
)

// Finding runs in folders, for `runs` and --last.

// A shelf is the files under some folders.
type shelf struct {
	paths    []string
	sizes    []int64
	modified []int64 // Unix milliseconds
}

// homes returns the agents' folders that exist.
func homes() ([]string, error) {
	user, _ := os.UserHomeDir()
	all := library.Homes(user, os.Getenv)
	found := slices.DeleteFunc(slices.Clone(all), func(folder string) bool {
		_, err := os.Stat(folder)
		return err != nil
	})
	if len(found) == 0 {
		return nil, fmt.Errorf("no agent has saved a session in %s", strings.Join(all, ", "))
	}
	return found, nil
}

// shelve lists the files under some folders, and returns the clusters of those that can be part of a run, the newest first.
func (c *console) shelve(roots []string) (*shelf, [][]int, error) {
	s := &shelf{}
	for _, root := range roots {
		info, err := os.Stat(root)
		if err != nil {
			return nil, nil, withoutOperation(err)
		} else if info.IsDir() {
			root += string(filepath.Separator) // so that the walk enters a link
		}
		filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err != nil {
				c.say("%s", withoutOperation(err))
			} else if !entry.IsDir() {
				s.paths = append(s.paths, path)
			} else if library.IsDetour(entry.Name()) {
				return filepath.SkipDir
			}
			return nil
		})
	}
	s.sizes, s.modified = make([]int64, len(s.paths)), make([]int64, len(s.paths))
	clusters := library.Clusters(s.paths)
	for i := range clusters {
		clusters[i] = slices.DeleteFunc(clusters[i], func(file int) bool {
			info, err := os.Stat(s.paths[file])
			if err == nil {
				s.sizes[file], s.modified[file] = info.Size(), info.ModTime().UnixMilli()
			}
			return err != nil || !info.Mode().IsRegular()
		})
	}
	slices.SortStableFunc(clusters, func(a, b []int) int { return cmp.Compare(s.newest(b), s.newest(a)) })
	return s, clusters, nil
}

func (s *shelf) newest(cluster []int) (latest int64) {
	for _, file := range cluster {
		latest = max(latest, s.modified[file])
	}
	return latest
}

func (s *shelf) files(d *descriptors, cluster []int) (files []library.File) {
	for _, i := range cluster {
		file := d.file(s.paths[i], s.sizes[i], true)
		file.Modified = s.modified[i]
		files = append(files, file)
	}
	return files
}

// find reads clusters on all cores. The files of what it finds are indexes into the shelf.
func (s *shelf) find(clusters [][]int, progress func(done int)) []library.Found {
	// Little stays alive from one run to the next, so the default would collect far more often than it needs to.
	defer debug.SetGCPercent(debug.SetGCPercent(600))
	results := make([][]library.Found, len(clusters))
	var next, done atomic.Int64
	var workers sync.WaitGroup
	for range runtime.GOMAXPROCS(0) {
		workers.Go(func() {
			var d descriptors
			defer d.close()
			for i := int(next.Add(1)) - 1; i < len(clusters); i = int(next.Add(1)) - 1 {
				results[i] = library.Find(s.files(&d, clusters[i]))
				for _, found := range results[i] {
					for j, file := range found.Files {
						found.Files[j] = clusters[i][file]
					}
				}
				progress(int(done.Add(1)))
			}
		})
	}
	workers.Wait()
	return slices.Concat(results...)
}

// findAll is find, and then reads together the parts of one session that were found apart.
func (s *shelf) findAll(clusters [][]int, progress func(done int)) []library.Found {
	all, parts, files := s.find(clusters, progress), map[string]int{}, map[string][]int{}
	for _, found := range all {
		if found.Session != "" {
			parts[found.Session], files[found.Session] = parts[found.Session]+1, append(files[found.Session], found.Files...)
		}
	}
	maps.DeleteFunc(files, func(session string, _ []int) bool { return parts[session] == 1 })
	all = slices.DeleteFunc(all, func(found library.Found) bool { return parts[found.Session] > 1 })
	return append(all, s.find(slices.Collect(maps.Values(files)), func(int) {})...)
}

// lastRun returns the files of the newest run that began in the current folder, or else in the nearest one above it in the same repository.
func (c *console) lastRun() ([]string, error) {
	here, err := os.Getwd()
	roots, noHomes := homes()
	if err = cmp.Or(err, noHomes); err != nil {
		return nil, err
	}
	s, clusters, err := c.shelve(roots)
	if err != nil {
		return nil, err
	}
	places := projectFolders(here)
	var best []string
	for _, cluster := range clusters {
		files := s.files(&c.descriptors, cluster)
		entries, _ := library.Sort(files)
		for _, e := range entries {
			if i := slices.IndexFunc(places, e.BeganIn); i >= 0 {
				best, places = nil, places[:i]
				for _, file := range e.Files {
					best = append(best, files[file].Name)
				}
			}
		}
		if len(places) == 0 {
			break
		}
	}
	if best == nil {
		return nil, fmt.Errorf("no saved run began in %s; `taskreplay runs` lists those that there are", here)
	}
	return best, nil
}

// projectFolders returns a folder and, if it is in a repository, those above it as far as that one's top.
func projectFolders(here string) (folders []string) {
	if real, err := filepath.EvalSymlinks(here); err == nil {
		here = real // as an agent records it
	}
	for folder := here; !slices.Contains(folders, folder); folder = filepath.Dir(folder) {
		folders = append(folders, folder)
		if _, err := os.Stat(filepath.Join(folder, ".git")); err == nil {
			return folders
		}
	}
	return folders[:1]
}
