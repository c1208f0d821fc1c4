package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"time"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

const stdinName = "standard input"

// Input is the arguments that every command takes.
type Input struct {
	Files []string `arg:"" optional:"" name:"file" help:"Transcripts, folders, an exported replay, or - for standard input."`
	Last  bool     `help:"Take the newest run of the project in the current folder, in place of FILE."`
	Alone bool     `help:"Read only the files that are named, without the subagents and others that belong with them."`
	found []library.File
}

// resolve checks that there is one kind of input, and finds the files of --last.
func (in *Input) resolve(c *console) (err error) {
	switch {
	case in.Last && len(in.Files) > 0:
		return errors.New("--last takes the place of FILE, so give only one of them")
	case !in.Last && len(in.Files) == 0:
		return errors.New("name a file, or else give --last\nRun taskreplay --help for the commands and their flags")
	case in.Last:
		var path string
		if path, err = c.lastRun(); err == nil {
			in.Files = []string{path}
			c.say("the last run is %s", text.Line(path))
		}
	}
	return err
}

// A need is what a command wants of a run beyond its Replay.
type need int

const (
	replayOnly need = iota
	withBodies
	withCounts // with bodies, and the files and lines of the net diff counted from them
	forExport  // with bodies, and titles whole
)

// read opens the input as one run and reports its notices.
func (in *Input) read(c *console, needs need) (*run.Run, error) {
	if err := in.resolve(c); err != nil {
		return nil, err
	}
	var files []library.File
	for _, name := range in.Files {
		found, err := c.find(name)
		if err != nil {
			return nil, withoutOperation(err)
		}
		if in.Alone && !found[0].InFolder {
			found = found[:1] // a stored session comes with its subagents
		}
		files = append(files, found...)
	}
	in.found = files
	pick := library.PickOne(files, true)
	if pick.Among != nil {
		return nil, askForOne(pick.Among, files)
	}
	if !in.Alone {
		finder := library.Finder{Disk: &c.disk, Problem: c.sayProblem}
		given := len(pick.Files)
		pick.Files = finder.Whole(pick.Files)
		for _, file := range pick.Files[given:] {
			in.found = append(in.found, library.File{File: file})
		}
	}
	options := run.Options{Whole: needs == forExport, Hurried: needs == replayOnly, LeftOut: pick.LeftOut}
	if needs != replayOnly {
		options.NewStore = c.newStore
	}
	opened, err := run.Open(pick.Files, options)
	if err != nil {
		return nil, err
	}
	c.report(opened.Replay().Notices)
	if needs == withCounts {
		return opened, opened.Measure()
	}
	return opened, nil
}

// withoutOperation turns "stat x: no such file" into "x: no such file".
func withoutOperation(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", e.Path, e.Err)
	}
	return err
}

func (c *console) find(name string) ([]library.File, error) {
	if name == "-" {
		return pipeFile(stdinName, c.in), nil
	} else if isStored(name) {
		return c.storedSessions(name)
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return c.folder(name)
	case info.Mode().IsRegular():
		return []library.File{c.disk.File(name, info.Size())}, nil
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	c.cleanups = append(c.cleanups, func() { pipe.Close() })
	return pipeFile(name, pipe), nil
}

func (c *console) folder(root string) (files []library.File, err error) {
	walk := library.Walk{Problem: c.sayProblem}
	for _, path := range walk.Files(root) {
		if known.RoleOf(path) == format.Store {
			sessions, err := c.storedSessions(path)
			if files = append(files, sessions...); err != nil {
				c.sayProblem(err)
			}
		} else if file, isFile := c.disk.Stat(path); isFile {
			file.InFolder = true
			files = append(files, file)
		}
	}
	if files == nil {
		return nil, fmt.Errorf("the folder %s has no files", root)
	}
	return files, nil
}

func (c *console) sayProblem(err error) { c.say("%s", text.Line(withoutOperation(err).Error())) }

func pipeFile(name string, r io.Reader) []library.File {
	open := func() (io.ReadCloser, error) { return io.NopCloser(r), nil }
	return []library.File{{File: run.File{Name: name, Open: open}}}
}

// newStore makes a file that lasts until the command ends.
func (c *console) newStore() (run.Store, error) {
	file, err := os.CreateTemp("", "taskreplay-")
	if err != nil {
		return nil, err
	}
	os.Remove(file.Name()) // where an open file can be removed, even a kill leaves nothing behind
	c.cleanups = append(c.cleanups, func() {
		file.Close()
		os.Remove(file.Name())
	})
	return file, nil
}

func askForOne(among []*library.Entry, files []library.File) error {
	var list strings.Builder
	for _, c := range among {
		fmt.Fprintf(&list, "\n  %s", text.Line(files[c.Files[0]].Name))
		if c.Start > 0 {
			fmt.Fprintf(&list, "  %s", time.UnixMilli(c.Start).Format("2006-01-02 15:04"))
		}
		if c.Title != "" {
			fmt.Fprintf(&list, "  %s", text.Clip(c.Title, 60))
		}
	}
	return fmt.Errorf("there are %d conversations here. Name one:%s", len(among), &list)
}

// report writes the notices, but only the first of very many about skipped input.
func (c *console) report(notices []replay.Notice) {
	const most = 20
	skipped := 0
	for _, n := range notices {
		if n.Kind == replay.NoTasksNotice {
			continue
		} else if n.Skipped() {
			if skipped++; skipped > most {
				continue
			}
		}
		c.say("%s", text.Line(n.String()))
	}
	if skipped > most {
		c.say("input was skipped in %s", text.Count(skipped-most, "more place"))
	}
}
