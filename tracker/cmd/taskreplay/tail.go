package main

import (
	"bytes"
	"context"
	"errors"
	"io"
	"os"
	"time"
)

var errReplaced = errors.New("the file was replaced")

// A tail waits at the end of a file for more.
type tail struct {
	ctx    context.Context
	file   *os.File
	offset int64
	// hurried makes it report the end of the file, and not wait there.
	hurried bool
	// The first and the latest bytes that were read. A file that was written anew differs in one or the other.
	first, latest []byte
}

const fingerprint = 4096

func (t *tail) Read(p []byte) (int, error) {
	for ; t.ctx.Err() == nil; time.Sleep(pause) {
		n, err := t.file.ReadAt(p, t.offset)
		if t.overwritten() || n == 0 && t.moved() {
			file, err := os.Open(t.file.Name())
			if err != nil {
				continue
			}
			t.file.Close()
			*t = tail{ctx: t.ctx, file: file}
			return 0, errReplaced
		}
		t.offset += int64(n)
		t.first = append(t.first, p[:min(n, fingerprint-len(t.first))]...)
		t.latest = append(t.latest, p[max(0, n-fingerprint):n]...)
		if t.latest = t.latest[max(0, len(t.latest)-fingerprint):]; n > 0 {
			return n, nil
		} else if err != io.EOF || t.hurried {
			return 0, err
		}
	}
	return 0, t.ctx.Err()
}

func (t *tail) overwritten() bool {
	holds := func(want []byte, offset int64) bool {
		got := make([]byte, len(want))
		n, _ := t.file.ReadAt(got, offset)
		return bytes.Equal(got[:n], want)
	}
	return !holds(t.first, 0) || !holds(t.latest, t.offset-int64(len(t.latest)))
}

// moved reports whether the name is now another file's.
func (t *tail) moved() bool {
	held, _ := t.file.Stat()
	named, err := os.Stat(t.file.Name())
	return err == nil && !os.SameFile(held, named)
}
