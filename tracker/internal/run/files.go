package run

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"sync"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/saved"
)

// A File is an input that is read to its end.
type File struct {
	Name string // as it is shown, with any folders
	Size int64  // as stored; 0 if unknown
	// Open returns the content from its start. For a pipe it works only once.
	Open func() (io.ReadCloser, error)
	// At reads the content at any offset. It is nil for a pipe.
	At io.ReaderAt
}

type openFile struct {
	io.Reader
	io.Closer
	isSaved bool // it is a saved Replay
}

var errEnough = errors.New("the text is long enough")

// textOf returns the text in some bytes. It stops a little past a length.
func textOf(stored io.Reader, most int) ([]byte, error) {
	var text []byte
	d := newDecoder(writerFunc(func(p []byte) (int, error) {
		if text = append(text, p...); len(text) > most {
			return 0, errEnough
		}
		return len(p), nil
	}))
	_, err := io.CopyBuffer(d, stored, make([]byte, min(most+1, 32<<10)))
	if err = cmp.Or(err, d.close()); err == errEnough {
		err = nil
	}
	return text, err
}

// Head returns the start of a file's text: about as many bytes as are asked for, or more.
func (file File) Head(size int) []byte {
	text, _ := textOf(io.NewSectionReader(file.At, 0, cmp.Or(file.Size, math.MaxInt64)), size)
	return text
}

func (file File) open() (*openFile, error) {
	stored, err := file.Open()
	if err != nil {
		return nil, err
	}
	buffered := bufio.NewReaderSize(stored, int(min(cmp.Or(file.Size, saved.HeadSize), saved.HeadSize)))
	// An error here comes again when the file is read, and is reported then.
	head, _ := buffered.Peek(buffered.Size())
	return &openFile{buffered, stored, beginsSaved(head)}, nil
}

// beginsSaved reports whether the start of a file is that of a saved Replay.
func beginsSaved(head []byte) (is bool) {
	d := newDecoder(writerFunc(func(text []byte) (int, error) {
		is = is || saved.Recognise(text[:min(len(text), saved.HeadSize)])
		return 0, errEnough
	}))
	d.Write(head)
	d.close()
	return is
}

const savedAmongOthers = "is a saved replay, which opens only by itself"

// Open reads files to their ends as one run, merged by time. One file alone can
// also be a saved Replay.
func Open(files []File, options Options) (*Run, error) {
	r := New(options)
	if err := r.read(files, false); err != nil {
		return nil, err
	} else if r.saved != nil {
		return r, nil
	} else if err := r.End(); err != nil {
		return nil, err
	}
	return r, nil
}

// Begin is Open for files that are still being written. It returns the input of each file by its name, to be written
// what the file gains. A fork's base has none, since nothing more of it counts.
func Begin(files []File, options Options) (*Run, map[string]*Input, error) {
	r, inputs := New(options), map[string]*Input{}
	err := r.read(files, true)
	for _, in := range r.inputs {
		if in.deliver = r.builder.Add; !in.inherited {
			inputs[in.name] = in
		}
	}
	return r, inputs, err
}

// Size returns how many bytes the input has been written.
func (in *Input) Size() int64 { return in.stored.size }

func (r *Run) read(files []File, growing bool) error {
	var feeds []*feed
	for place, file := range files {
		if role := known.RoleOf(file.Name); role != format.Candidate && len(files) > 1 && file.At != nil {
			if role == format.Attachment {
				r.attachments.add(file)
			} else if role == format.NameIndex {
				maps.Copy(r.names, NamesIn(file))
			}
			continue
		}
		f, err := file.open()
		if err != nil {
			return err
		}
		defer f.Close()
		switch {
		case !f.isSaved || growing:
			in := r.Add(file.Name, file.At)
			in.growing = growing
			feeds = append(feeds, &feed{Input: in, from: f, place: place})
		case len(files) > 1:
			r.options.LeftOut = append(slices.Clip(r.options.LeftOut), Stray(file.Name, savedAmongOthers))
		default:
			data, err := textOf(f, saved.MaxSize)
			if err == nil {
				r.saved, err = saved.Read(data)
			}
			if err != nil {
				return fmt.Errorf("%s: %w", file.Name, err)
			}
		}
	}
	r.merge(feeds)
	return nil
}

var pieces = sync.Pool{New: func() any { return new([wholePiece]byte) }}

// readSome writes the next piece of a file to the input, and closes it at the file's end.
func (in *Input) readSome(from io.Reader, size int) {
	buffer := pieces.Get().(*[wholePiece]byte)
	defer pieces.Put(buffer)
	n, err := from.Read(buffer[:size])
	if in.Write(buffer[:n]); err == io.EOF && in.growing {
		in.drained = true
	} else if err == io.EOF {
		in.close(nil)
	} else if err != nil {
		in.close(err)
	}
}
