package main

import (
	"fmt"
	"path/filepath"

	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/store"
)

// isStored reports whether a name is that of an agent's database, or of a session in one.
func isStored(name string) bool { return store.Is(name) || store.Is(filepath.Dir(name)) }

// storedSessions returns the files that such a name stands for. They can be read until the command ends.
func (c *console) storedSessions(name string) ([]library.File, error) {
	database, session := name, ""
	if store.Is(filepath.Dir(name)) {
		database, session = filepath.Dir(name), filepath.Base(name)
	}
	opened, err := store.Open(database)
	if err != nil {
		return nil, err
	}
	if c.cleanups = append(c.cleanups, opened.Close); session != "" {
		return opened.Session(session)
	} else if files := opened.Files(); files != nil {
		return files, nil
	}
	return nil, fmt.Errorf("%s has no sessions", database)
}
