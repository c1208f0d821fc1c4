// Package open loads samples for tests. It is apart from sample, which the
// packages under load also use.
package open

import (
	"bytes"
	"io"
	"testing"

	"taskreplay/tracker/internal/load"
	"taskreplay/tracker/internal/sample"
)

// File returns an input that holds data.
func File(name string, data []byte) load.File {
	return load.File{Name: name, Size: int64(len(data)), At: bytes.NewReader(data), Open: func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(data)), nil
	}}
}

// Try opens inputs as one run.
func Try(files ...load.File) (*load.Run, error) {
	return load.Open(files, load.Options{Keep: func(text io.Reader) (io.ReaderAt, error) {
		data, err := io.ReadAll(text)
		return bytes.NewReader(data), err
	}})
}

// Files opens inputs that must be usable.
func Files(t testing.TB, files ...load.File) *load.Run {
	t.Helper()
	run, err := Try(files...)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

// Bytes opens one transcript.
func Bytes(t testing.TB, data []byte) *load.Run {
	t.Helper()
	return Files(t, File("run.jsonl", data))
}

// Samples opens files of testdata/ as one run.
func Samples(t testing.TB, names ...string) *load.Run {
	t.Helper()
	var files []load.File
	for _, name := range names {
		files = append(files, File(name, sample.Read(t, name)))
	}
	return Files(t, files...)
}
