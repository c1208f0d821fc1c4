package main

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
)

// checkOutput refuses a name that a transcript has, which could not be got back.
// What is piped in can come from any file, so the name's present content counts too.
func (in *Input) checkOutput(c *console, name string) error {
	to, err := os.Stat(name)
	if err != nil || !to.Mode().IsRegular() {
		return nil
	}
	about, _ := run.Survey(c.disk.File(name, to.Size()).File)
	isInput := slices.ContainsFunc(in.found, func(f library.File) bool {
		from, _ := os.Stat(f.Name)
		if stdin, ok := c.in.(*os.File); ok && f.Name == stdinName {
			from, _ = stdin.Stat()
		}
		role := known.RoleOf(f.Name)
		isSideFile := role == format.Attachment || role == format.NameIndex
		// A folder may hold an earlier export, which is no part of the run.
		return os.SameFile(from, to) && (!f.InFolder || len(in.found) == 1 || about.Sidecar || isSideFile)
	})
	switch {
	case isInput:
		return fmt.Errorf("%s is an input; choose another name for the export", name)
	case isStored(name):
		return fmt.Errorf("%s is a database, and may hold sessions; choose another name for the export", name)
	case about.HasRun:
		return fmt.Errorf("%s is a transcript, and may be an input; choose another name for the export", name)
	}
	return nil
}

// replaceFile writes a file by renaming a new one over it, so that a failure leaves the old one.
func replaceFile(name string, content []byte) error {
	if target, err := filepath.EvalSymlinks(name); err == nil {
		name = target
	}
	old, err := os.Stat(name)
	if err == nil && !old.Mode().IsRegular() {
		return os.WriteFile(name, content, 0o666) // a device or a pipe
	}
	temporary := filepath.Join(filepath.Dir(name), ".taskreplay-"+rand.Text())
	defer os.Remove(temporary)
	mode := os.FileMode(0o666)
	if old != nil {
		mode = old.Mode().Perm()
	}
	if err = os.WriteFile(temporary, content, mode); err == nil {
		err = os.Rename(temporary, name)
	}
	if err != nil {
		return &fs.PathError{Path: name, Err: errors.Unwrap(err)}
	}
	return nil
}
