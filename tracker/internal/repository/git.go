// Package repository reads a change from a git repository, with the user's own git. It only reads: no command
// writes the index, and none of the repository's diff programs is run.
package repository

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"strings"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/text"
)

// A Repository is the one that a folder lies in.
type Repository struct {
	top string // the folder of its working tree
	// prefix is the path from there to that folder, with a slash at its end unless it is empty.
	prefix string
}

// The errors of Open
var (
	ErrNoGit = errors.New("git is not installed, or not on PATH")
	ErrNone  = errors.New("this folder is not in a git repository")
)

// Open finds the repository of a folder.
func Open(folder string) (*Repository, error) {
	if _, err := exec.LookPath("git"); err != nil {
		return nil, ErrNoGit
	}
	out, err := (&Repository{top: folder}).git("rev-parse", "--show-toplevel", "--show-prefix")
	if err != nil && strings.Contains(err.Error(), "not a git repository") {
		return nil, ErrNone
	} else if err != nil {
		return nil, err
	}
	top, prefix, _ := strings.Cut(out, "\n")
	return &Repository{top, strings.TrimSuffix(prefix, "\n")}, nil
}

// git runs a command at the repository's top, and returns what it prints.
func (r *Repository) git(args ...string) (string, error) {
	settings := []string{
		"--no-pager", "--literal-pathspecs",
		"-c", "core.fsmonitor=false", "-c", "diff.autoRefreshIndex=false", "-c", "diff.suppressBlankEmpty=false",
	}
	command := exec.Command("git", append(settings, args...)...)
	var complaint bytes.Buffer
	command.Dir, command.Stderr = r.top, &complaint
	command.Env = append(os.Environ(), "GIT_OPTIONAL_LOCKS=0", "GIT_NO_LAZY_FETCH=1", "LC_ALL=C")
	pipe, err := command.StdoutPipe()
	if err == nil {
		err = command.Start()
	}
	if err != nil {
		return "", fmt.Errorf("git could not be run: %w", err)
	}
	out, _ := io.ReadAll(io.LimitReader(pipe, patch.MaxSize+1))
	if len(out) > patch.MaxSize {
		command.Process.Kill()
		command.Wait()
		return "", patch.ErrTooLarge
	} else if err := command.Wait(); err != nil {
		why := strings.TrimPrefix(text.FirstLine(complaint.String()), "fatal: ")
		return "", fmt.Errorf("git %s failed: %s", args[0], cmp.Or(why, err.Error()))
	}
	return string(out), nil
}

// line runs a git command that prints one line, and returns that line, or "" if the command fails.
func (r *Repository) line(args ...string) string {
	out, _ := r.git(args...)
	return strings.TrimSpace(out)
}

// commit returns the id of the commit that a name stands for, or "".
func (r *Repository) commit(name string) string {
	return r.line("rev-parse", "--verify", "--quiet", "--end-of-options", name+"^{commit}")
}

// emptyTree returns the id of what comes before a first commit.
func (r *Repository) emptyTree() string { return r.line("hash-object", "-t", "tree", "--stdin") }

// Top returns the folder that the paths of its files begin in.
func (r *Repository) Top() string { return r.top }
