package main

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"taskreplay/tracker/internal/sample"
)

func TestOpenRemovesOnlyThePagesThatEarlierCallsLeft(t *testing.T) {
	folder := t.TempDir()
	write := func(name string, age time.Duration) {
		path, then := filepath.Join(folder, name), time.Now().Add(-age)
		if os.WriteFile(path, nil, 0o600) != nil || os.Chtimes(path, then, then) != nil {
			t.Fatal("cannot write", path)
		}
	}
	write("taskreplay-1111111.html", time.Hour)
	write("taskreplay-2222222.html", 0)
	write("taskreplay-notes.html", time.Hour)
	removeEarlierPages(folder)
	var left []string
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		left = append(left, entry.Name())
	}
	sample.Equal(t, left, []string{"taskreplay-2222222.html", "taskreplay-notes.html"})
}
