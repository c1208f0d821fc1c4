package library_test

import (
	"io/fs"
	"os"
	"path/filepath"
	"testing"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/sample/open"
)

// BenchmarkFind reads the runs in the folder that RUNS names, for profiling.
func BenchmarkFind(b *testing.B) {
	if os.Getenv("RUNS") == "" {
		b.Skip("set RUNS to a folder")
	}
	var paths []string
	filepath.WalkDir(os.Getenv("RUNS"), func(path string, _ fs.DirEntry, err error) error {
		paths = append(paths, path)
		return err
	})
	for b.Loop() {
		for _, cluster := range library.Clusters(paths) {
			var files []library.File
			for _, i := range cluster {
				data, _ := os.ReadFile(paths[i])
				files = append(files, library.File{File: open.File(paths[i], data)})
			}
			library.Find(files)
		}
	}
}
