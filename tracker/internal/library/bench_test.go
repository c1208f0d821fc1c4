package library_test

import (
	"os"
	"testing"

	"taskreplay/tracker/internal/library"
)

// BenchmarkFind reads the runs in the folder that RUNS names, for profiling.
func BenchmarkFind(b *testing.B) {
	if os.Getenv("RUNS") == "" {
		b.Skip("set RUNS to a folder")
	}
	for b.Loop() {
		shelf, err := library.Shelve([]string{os.Getenv("RUNS")}, nil, func(err error) { b.Error(err) })
		if err != nil {
			b.Fatal(err)
		}
		shelf.Runs(library.Wants{}, func(int, int) {})
	}
}
