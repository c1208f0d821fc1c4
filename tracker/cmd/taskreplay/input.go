package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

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
		if in.Files, err = c.lastRun(); err == nil {
			c.say("the last run is %s", text.Line(in.Files[0]))
		}
	}
	return err
}

// A need is what a command wants of a run beyond its Replay.
type need int

const (
	replayOnly need = iota
	withBodies
	forExport // with titles whole too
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
		files = append(files, found...)
	}
	in.found = files
	pick := library.PickOne(files, true)
	if pick.Among != nil {
		return nil, askForOne(pick.Among, files)
	}
	options := run.Options{Whole: needs == forExport, LeftOut: pick.LeftOut}
	if needs != replayOnly {
		options.NewStore = c.newStore
	}
	opened, err := run.Open(pick.Files, options)
	if err != nil {
		return nil, err
	}
	notices := opened.Replay().Notices
	c.report(notices)
	if len(in.Files) == 1 && slices.ContainsFunc(notices, func(n replay.Notice) bool { return n.Kind == replay.SubagentsNotice }) {
		for _, folder := range foldersBeside(in.Files[0]) {
			c.say("for the whole run, name %s too", text.Line(folder))
		}
	}
	return opened, nil
}

// foldersBeside returns the folders that hold the subagents and long outputs of a saved session.
func foldersBeside(transcript string) (folders []string) {
	parent, name := filepath.Split(transcript)
	stem, _, _ := strings.Cut(name, ".")
	for _, ending := range []string{"/subagents", "/tool-results", ".subagents", "-subagents"} {
		folder := filepath.Join(parent, stem+ending)
		if entries, _ := os.ReadDir(folder); len(entries) > 0 && stem != "" && strings.Contains(name, ".jsonl") {
			folders = append(folders, folder)
		}
	}
	return folders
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
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return c.folder(name)
	case info.Mode().IsRegular():
		return []library.File{c.descriptors.file(name, info.Size(), false)}, nil
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	c.cleanups = append(c.cleanups, func() { pipe.Close() })
	return pipeFile(name, pipe), nil
}

func (c *console) folder(root string) (files []library.File, err error) {
	// The separator makes the walk enter a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			c.say("%s", withoutOperation(err))
		} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, c.descriptors.file(path, info.Size(), true))
		}
		return nil
	})
	if err == nil && files == nil {
		err = fmt.Errorf("the folder %s has no files", root)
	}
	return files, err
}

func pipeFile(name string, r io.Reader) []library.File {
	return []library.File{{File: run.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}}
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
	return fmt.Errorf("there are %d unrelated conversations here. Name one, with its subagents' folder if it has one:%s", len(among), &list)
}

// report writes the notices, but only the first of very many about skipped input.
func (c *console) report(notices []replay.Notice) {
	const most = 20
	skipped := 0
	for _, n := range notices {
		if n.Skipped() {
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
