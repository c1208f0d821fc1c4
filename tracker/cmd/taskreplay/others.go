package main

import (
	"io"
	"time"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
)

// searchPause is how often a run that is followed is searched for new files.
const searchPause = time.Second

// others are the files that belong with one that is followed.
type others struct {
	finder   library.Finder
	main     run.File
	files    []run.File // the transcripts among them
	searched time.Time
	// inputs has the files that have been read, by name. That of a fork's base is nil, since it does not grow.
	inputs map[string]*run.Input
	buffer []byte
}

func newOthers(c *console, name string) *others {
	return &others{
		finder: library.Finder{Disk: &c.disk}, main: c.disk.File(name, 0).File,
		inputs: map[string]*run.Input{}, buffer: make([]byte, 256<<10),
	}
}

func (o *others) search() {
	o.files, o.searched = nil, time.Now()
	for _, file := range o.finder.Whole([]run.File{o.main})[1:] {
		if known.RoleOf(file.Name) == format.Candidate {
			o.files = append(o.files, file)
		}
	}
}

// catchUp reads what a file and those with it hold so far, merged by time.
func (f *follower) catchUp(name string, file *tail) error {
	o := f.others
	if o.search(); o.files == nil {
		return nil
	}
	file.hurried = true
	defer func() { file.hurried = false }()
	main := run.File{Name: name, Open: func() (io.ReadCloser, error) { return io.NopCloser(file), nil }}
	begun, inputs, err := run.Begin(append([]run.File{main}, o.files...), f.options())
	if err != nil {
		return err
	}
	f.run, f.input = begun, inputs[name]
	for _, other := range o.files {
		o.inputs[other.Name] = inputs[other.Name]
	}
	if len(f.run.Tasks()) > 0 {
		f.printTasks()
	}
	return nil
}

// takeOthers reads what the other files have gained, and reports whether there was anything.
func (f *follower) takeOthers() (grew bool) {
	o := f.others
	if o == nil {
		return false
	}
	if time.Since(o.searched) >= searchPause {
		o.search()
	}
	for _, file := range o.files {
		in, isRead := o.inputs[file.Name]
		if !isRead {
			in = f.run.Add(file.Name, nil)
			o.inputs[file.Name] = in
		}
		for in != nil {
			before := in.Size()
			n, _ := file.At.ReadAt(o.buffer, before)
			if n == 0 {
				break
			}
			if f.take(in, o.buffer[:n]); in.Size() == before { // the input has been closed
				break
			}
			grew = true
		}
	}
	return grew
}
