package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"taskreplay/tracker/internal/library"
)

// homes returns the agents' folders and stores that exist.
func homes() ([]string, error) {
	user, _ := os.UserHomeDir()
	if found := library.Homes(user, os.Getenv); found != nil {
		return found, nil
	}
	return nil, fmt.Errorf("no agent has saved a session in its usual folder under %s", user)
}

// lastRun returns the main file of the newest run that began in the current folder, or else in the nearest one above it
// in the same repository.
func (c *console) lastRun() (string, error) {
	here, err := os.Getwd()
	roots, noHomes := homes()
	if err = cmp.Or(err, noHomes); err != nil {
		return "", err
	}
	shelf, err := library.Shelve(roots, c.storedSessions, c.sayProblem)
	if err != nil {
		return "", withoutOperation(err)
	}
	if path := shelf.Last(projectFolders(here)); path != "" {
		return path, nil
	}
	return "", fmt.Errorf("no saved run began in %s; `taskreplay runs` lists those that there are", here)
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
