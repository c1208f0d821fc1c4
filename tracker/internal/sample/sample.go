// Package sample gives tests the transcripts in testdata/, and builds small ones.
package sample

import (
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

// Path returns the path of a file in testdata/.
func Path(name string) string {
	_, here, _, _ := runtime.Caller(0)
	return filepath.Join(here, "../../../../testdata", name)
}

// Read returns a file of testdata/.
func Read(t testing.TB, name string) []byte {
	t.Helper()
	data, err := os.ReadFile(Path(name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// Names returns the files of testdata/ that match any of the patterns, each of which must match.
func Names(t testing.TB, patterns ...string) (names []string) {
	t.Helper()
	for _, pattern := range patterns {
		found, _ := fs.Glob(os.DirFS(Path("")), pattern)
		if found == nil {
			t.Fatalf("testdata has no %s", pattern)
		}
		names = append(names, found...)
	}
	return names
}

// Runs returns every clean transcript, each with the files that belong to it.
func Runs(t testing.TB) (runs [][]string) {
	for _, name := range Names(t, "*/*.stream.jsonl", "*/*.array.json") {
		runs = append(runs, []string{name})
	}
	for _, name := range Names(t, "*/*.saved.jsonl") {
		stem := strings.TrimSuffix(name, ".saved.jsonl")
		later, _ := fs.Glob(os.DirFS(Path("")), stem+".saved?.jsonl")
		subagents, _ := fs.Glob(os.DirFS(Path("")), stem+".subagents/*")
		runs = append(runs, append(append([]string{name}, later...), subagents...))
	}
	return runs
}

// Golden compares text with a file of testdata/, or rewrites the file if UPDATE is set.
func Golden(t testing.TB, name, got string) {
	t.Helper()
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile(Path(name), []byte(got), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	Equal(t, got, string(Read(t, name)))
}

// Equal fails the test with a diff if two values differ.
func Equal[T any](t interface {
	Helper()
	Errorf(string, ...any)
}, got, want T, options ...cmp.Option) {
	t.Helper()
	if diff := cmp.Diff(want, got, options...); diff != "" {
		t.Errorf("wrong result (-want +got):\n%s", diff)
	}
}

// Contains fails the test unless text has every part.
func Contains(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%.2000s", part, text)
		}
	}
}

// Lacks fails the test if text has any of the parts.
func Lacks(t testing.TB, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if at := strings.Index(text, part); at >= 0 {
			t.Errorf("%q should not be in: …%.300s", part, text[max(0, at-80):])
		}
	}
}
