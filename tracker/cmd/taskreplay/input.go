package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"time"

	"taskreplay/tracker/internal/load"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

const stdinName = "standard input"

// Input is the arguments that every command takes.
type Input struct {
	Files []string `arg:"" name:"file" help:"Transcripts, folders, an exported replay, or - for standard input."`
}

// read opens the input as one run and reports its notices. With bodies, it
// keeps what it needs to read steps' bodies later.
func (in *Input) read(c *console, bodies bool) (*load.Run, error) {
	var files []load.File
	for _, name := range in.Files {
		found, err := c.find(name, bodies)
		if err != nil {
			return nil, withoutOperation(err)
		}
		files = append(files, found...)
	}
	run, err := load.Open(files, load.Options{Whole: bodies, Keep: func(r io.Reader) (io.ReaderAt, error) {
		kept, _, err := c.keep(r)
		return kept, err
	}})
	if choice, ok := errors.AsType[*load.Choice](err); ok {
		return nil, askForOne(choice, files)
	} else if err != nil {
		return nil, err
	}
	c.report(run.Replay.Notices)
	return run, nil
}

// withoutOperation turns "stat x: no such file" into "x: no such file".
func withoutOperation(err error) error {
	if e, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("%s: %w", e.Path, e.Err)
	}
	return err
}

func (c *console) find(name string, bodies bool) ([]load.File, error) {
	if name == "-" {
		return c.pipe(stdinName, c.in, bodies)
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return nil, err
	case info.IsDir():
		return c.folder(name)
	case info.Mode().IsRegular():
		return []load.File{c.file(name, info.Size(), false)}, nil
	}
	pipe, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	c.cleanups = append(c.cleanups, func() { pipe.Close() })
	return c.pipe(name, pipe, bodies)
}

func (c *console) folder(root string) (files []load.File, err error) {
	// The separator makes the walk enter a root that is a link.
	err = filepath.WalkDir(root+string(filepath.Separator), func(path string, _ fs.DirEntry, err error) error {
		if err != nil {
			c.say("%s", withoutOperation(err))
		} else if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			files = append(files, c.file(path, info.Size(), true))
		}
		return nil
	})
	if err == nil && files == nil {
		err = fmt.Errorf("the folder %s has no files", root)
	}
	return files, err
}

func (c *console) file(path string, size int64, inFolder bool) load.File {
	at := &lazyFile{path: path}
	c.cleanups = append(c.cleanups, func() { at.file.Close() })
	return load.File{Name: path, Size: size, At: at, InFolder: inFolder, Open: func() (io.ReadCloser, error) { return os.Open(path) }}
}

// A lazyFile is opened when it is first read, since a folder can hold more
// files than a process may have open.
type lazyFile struct {
	path string
	file *os.File
}

func (f *lazyFile) ReadAt(p []byte, offset int64) (n int, err error) {
	if f.file == nil {
		if f.file, err = os.Open(f.path); err != nil {
			return 0, err
		}
	}
	return f.file.ReadAt(p, offset)
}

func (c *console) pipe(name string, r io.Reader, bodies bool) ([]load.File, error) {
	if !bodies {
		return []load.File{{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(r), nil }}}, nil
	}
	kept, size, err := c.keep(r)
	return []load.File{{Name: name, Size: size, At: kept, Open: func() (io.ReadCloser, error) {
		return io.NopCloser(io.NewSectionReader(kept, 0, size)), nil
	}}}, err
}

// keep copies a stream to a file that lasts until the command ends.
func (c *console) keep(r io.Reader) (*os.File, int64, error) {
	file, err := os.CreateTemp("", "taskreplay-")
	if err != nil {
		return nil, 0, err
	}
	os.Remove(file.Name()) // where an open file can be removed, even a kill leaves nothing behind
	c.cleanups = append(c.cleanups, func() {
		file.Close()
		os.Remove(file.Name())
	})
	size, err := io.Copy(file, r)
	return file, size, err
}

func askForOne(choice *load.Choice, files []load.File) error {
	var list strings.Builder
	for _, c := range choice.Conversations {
		fmt.Fprintf(&list, "\n  %s", text.Line(files[c.Files[0]].Name))
		if c.Start > 0 {
			fmt.Fprintf(&list, "  %s", time.UnixMilli(c.Start).Format("2006-01-02 15:04"))
		}
		if c.Title != "" {
			fmt.Fprintf(&list, "  %s", text.Clip(c.Title, 60))
		}
	}
	return fmt.Errorf("there are %d unrelated conversations here. Name one, with its subagents' folder if it has one:%s", len(choice.Conversations), &list)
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
