// Package open loads samples for tests. It is apart from sample, which the
// packages under run also use.
package open

import (
	"bytes"
	"io"
	"io/fs"
	"os"
	"testing"

	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/sample"
)

// File returns an input that holds data.
func File(name string, data []byte) run.File {
	return run.File{Name: name, Size: int64(len(data)), At: bytes.NewReader(data), Open: func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(data)), nil
	}}
}

// Try opens inputs as one run.
func Try(files ...run.File) (*run.Run, error) {
	return run.Open(files, run.Options{NewStore: run.InMemory})
}

// Live returns an empty run that keeps bodies.
func Live() *run.Live { return &run.Live{Run: run.New(run.Options{NewStore: run.InMemory})} }

// Files opens inputs that must be usable.
func Files(t testing.TB, files ...run.File) *run.Run {
	t.Helper()
	opened, err := Try(files...)
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

// Bytes opens one transcript.
func Bytes(t testing.TB, data []byte) *run.Run {
	t.Helper()
	return Files(t, File("run.jsonl", data))
}

// Samples opens files of testdata/ as one run.
func Samples(t testing.TB, names ...string) *run.Run {
	t.Helper()
	var files []run.File
	for _, name := range names {
		files = append(files, File(name, sample.Read(t, name)))
	}
	return Files(t, files...)
}

// Whole opens a transcript as an export needs it.
func Whole(t testing.TB, data []byte) *run.Run {
	t.Helper()
	opened, err := run.Open([]run.File{File("run.jsonl", data)}, run.Options{Whole: true, NewStore: run.InMemory})
	if err != nil {
		t.Fatal(err)
	}
	return opened
}

// Path opens a file of testdata/, or all in a folder, as one run.
func Path(t testing.TB, name string) *run.Run {
	t.Helper()
	var names []string
	fs.WalkDir(os.DirFS(sample.Path("")), name, func(path string, entry fs.DirEntry, err error) error {
		if err != nil || !entry.IsDir() {
			names = append(names, path)
		}
		return nil
	})
	return Samples(t, names...)
}
