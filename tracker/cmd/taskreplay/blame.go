package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/repository"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

type blameCommand struct {
	Place string `arg:"" name:"path" help:"A file, or one of its lines, as in src/cart.js:12."`
	Sessions
	JSON bool `help:"Print the origins as JSON, as review does. For a line, it also has the reasons."`
}

func (b *blameCommand) Run(c *console) error {
	name, line, isLine := b.nameAndLine()
	change, err := wholeFile(name)
	if err != nil {
		return withoutOperation(err)
	}
	lines := 0
	if f := change.Files[0]; f.Binary {
		return fmt.Errorf("%s is a binary file", name)
	} else if f.Hunks != nil {
		lines = len(f.Hunks[0].Lines)
	}
	if isLine && (line < 1 || line > lines) {
		return fmt.Errorf("%s has %s, and no line %d", name, text.Count(lines, "line"), line)
	}
	change.Files[0].Wanted = true
	result, err := b.find(c, change, run.Options{NewStore: c.newStore})
	if err != nil {
		return err
	}
	r, f := result.Review, &result.Review.Files[0]
	var reasons []replay.SummaryLine
	if isLine {
		f.Origins = slices.DeleteFunc(f.Origins, func(o replay.LineOrigin) bool { return !o.Holds(line) })
		for i := range f.Origins {
			f.Origins[i].Line, f.Origins[i].Count = line, 1
			reasons = result.Reasons(f.Origins[i])
		}
	}
	switch {
	case b.JSON:
		return c.printJSON(struct {
			Sessions []replay.Session     `json:"sessions"`
			Files    []replay.ChangedFile `json:"files"`
			Reasons  []replay.SummaryLine `json:"reasons,omitempty"`
		}{r.Sessions, r.Files, reasons})
	case isLine:
		c.printLines(c.screen().BlamedLine(r, line, reasons))
	default:
		c.printLines(c.screen().BlamedFile(r))
	}
	return nil
}

// nameAndLine splits PATH:LINE, unless a file has that very name.
func (b *blameCommand) nameAndLine() (name string, line int, isLine bool) {
	colon := strings.LastIndex(b.Place, ":")
	line, notNumber := strconv.Atoi(b.Place[colon+1:])
	if _, err := os.Stat(b.Place); err == nil || colon < 0 || notNumber != nil {
		return b.Place, 0, false
	}
	return b.Place[:colon], line, true
}

// wholeFile returns a file as a change that adds all of it. Outside a repository its lines have no times.
func wholeFile(name string) (*patch.Change, error) {
	f, err := patch.WholeFile(name)
	if err != nil {
		return nil, err
	}
	repo, err := repository.Open(filepath.Dir(name))
	if errors.Is(err, repository.ErrNone) || errors.Is(err, repository.ErrNoGit) {
		f.Path = filepath.ToSlash(filepath.Clean(name))
	} else if err != nil {
		return nil, err
	} else {
		repo.Place(&f, filepath.Base(name))
	}
	return &patch.Change{Name: f.Path, Files: []patch.File{f}}, nil
}
