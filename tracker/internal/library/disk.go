package library

import (
	"io"
	"math"
	"os"
	"slices"
	"sync"

	"taskreplay/tracker/internal/run"
)

// A Disk opens files as they are read, and keeps the latest open. A run can have more than a process may.
type Disk struct {
	lock sync.Mutex
	open []*os.File // the latest last
}

const mostOpen = 16

// A diskFile is opened whenever it is read.
type diskFile struct {
	*Disk
	path string
}

func (f diskFile) ReadAt(p []byte, offset int64) (int, error) {
	f.lock.Lock()
	defer f.lock.Unlock()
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

// Close closes the files that are open.
func (d *Disk) Close() {
	for _, file := range d.open {
		file.Close()
	}
}

// File returns the file at a path, which is opened only when it is read.
func (d *Disk) File(path string, size int64) File {
	at := diskFile{d, path}
	open := func() (io.ReadCloser, error) {
		_, err := at.ReadAt(nil, 0)
		return io.NopCloser(io.NewSectionReader(at, 0, math.MaxInt64)), err
	}
	return File{File: run.File{Name: path, Size: size, At: at, Open: open}}
}

// Stat is File for a path that may not be that of a regular file.
func (d *Disk) Stat(path string) (file File, isFile bool) {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return file, false
	}
	file = d.File(path, info.Size())
	file.Modified = info.ModTime().UnixMilli()
	return file, true
}
