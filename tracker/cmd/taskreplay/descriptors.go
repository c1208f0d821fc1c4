package main

import (
	"io"
	"math"
	"os"
	"slices"
	"sync"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
)

// descriptors keeps the files that were read last open. A run can have more than a process may.
type descriptors struct {
	sync.Mutex
	open []*os.File // the latest last
}

const mostOpen = 16

// A diskFile is opened whenever it is read.
type diskFile struct {
	*descriptors
	path string
}

func (f diskFile) ReadAt(p []byte, offset int64) (int, error) {
	f.Lock()
	defer f.Unlock()
	var file *os.File
	if i := slices.IndexFunc(f.open, func(open *os.File) bool { return open.Name() == f.path }); i >= 0 {
		file = f.open[i]
		f.open = slices.Delete(f.open, i, i+1)
	} else {
		var err error
		if file, err = os.Open(f.path); err != nil {
			return 0, err
		}
	}
	if f.open = append(f.open, file); len(f.open) > mostOpen {
		f.open[0].Close()
		f.open = slices.Delete(f.open, 0, 1)
	}
	return file.ReadAt(p, offset)
}

func (d *descriptors) close() {
	for _, file := range d.open {
		file.Close()
	}
}

func (d *descriptors) file(path string, size int64, inFolder bool) library.File {
	at := diskFile{d, path}
	open := func() (io.ReadCloser, error) {
		_, err := at.ReadAt(nil, 0)
		return io.NopCloser(io.NewSectionReader(at, 0, math.MaxInt64)), err
	}
	return library.File{File: run.File{Name: path, Size: size, At: at, Open: open}, InFolder: inFolder}
}
