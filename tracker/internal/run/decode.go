package run

import (
	"bufio"
	"bytes"
	"cmp"
	"compress/gzip"
	"fmt"
	"io"
	"iter"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Transcripts compress about 5 to 50 times, and gzip can reach 1,000.
const (
	freeExpansion = 128 << 20
	maxRatio      = 200
)

var errExpands = fmt.Errorf("it expands to over %d times its size, which no transcript does", maxRatio)

// A decoder is written a file's bytes, and writes them on as UTF-8 text.
type decoder struct {
	out    io.Writer
	utf8   *transform.Writer
	gunzip *gunzip // nil unless the file is gzip
	magic  []byte  // the first bytes, while they are too few to tell
	// pending gathers text during a write. It comes a few kilobytes at a time,
	// and a line that reaches the framer in pieces is copied and scanned twice.
	pending      *bufio.Writer
	stored, size int64 // bytes in, and bytes out
}

var gatherers = sync.Pool{New: func() any { return bufio.NewWriterSize(nil, 1<<20) }}

func newDecoder(out io.Writer) *decoder {
	d := &decoder{out: out}
	d.utf8 = transform.NewWriter(writerFunc(d.gather), unicode.BOMOverride(transform.Nop))
	return d
}

type writerFunc func([]byte) (int, error)

func (f writerFunc) Write(p []byte) (int, error) { return f(p) }

func (d *decoder) gather(text []byte) (int, error) {
	if d.size > freeExpansion && d.size > maxRatio*d.stored {
		return 0, errExpands
	}
	d.size += int64(len(text))
	return d.pending.Write(text)
}

// gathering runs a function that makes text, and then passes all of that on.
func (d *decoder) gathering(decode func() error) error {
	d.pending = gatherers.Get().(*bufio.Writer)
	d.pending.Reset(d.out)
	err := cmp.Or(decode(), d.pending.Flush())
	d.pending.Reset(nil)
	gatherers.Put(d.pending)
	d.pending = nil
	return err
}

var gzipMagic = []byte{0x1f, 0x8b}

func (d *decoder) Write(p []byte) (int, error) {
	n := len(p)
	atStart := d.stored < int64(len(gzipMagic))
	if d.stored += int64(len(p)); d.stored < int64(len(gzipMagic)) {
		d.magic = append(d.magic, p...)
		return n, nil
	}
	if d.magic != nil {
		p, d.magic = append(d.magic, p...), nil
	}
	if atStart && bytes.HasPrefix(p, gzipMagic) {
		d.gunzip = newGunzip(d.utf8)
	}
	return n, d.gathering(func() error {
		if d.gunzip != nil {
			return d.gunzip.write(p)
		}
		_, err := d.utf8.Write(p)
		return err
	})
}

func (d *decoder) close() error {
	return d.gathering(func() (err error) {
		if d.gunzip != nil {
			err = d.gunzip.close()
		} else {
			_, err = d.utf8.Write(d.magic)
		}
		return cmp.Or(err, d.utf8.Close())
	})
}

// verbatim reports whether offsets in the text are offsets in the file.
func (d *decoder) verbatim() bool { return d.gunzip == nil && d.size == d.stored }

// A gunzip is written gzip. The library pulls its input, so it runs as a
// coroutine that pauses whenever it has taken all that was written.
type gunzip struct {
	unread []byte
	pause  func(struct{}) bool // false once no more will come
	resume func() (struct{}, bool)
	stop   func()
	err    error
}

func newGunzip(out io.Writer) *gunzip {
	g := &gunzip{}
	g.resume, g.stop = iter.Pull(func(pause func(struct{}) bool) {
		g.pause = pause
		// Left to itself, the reader keeps the end of one member back until the
		// next begins, which a live feed may never send.
		var member gzip.Reader
		for from, buffer := bufio.NewReader(g), make([]byte, 32<<10); g.err == nil; {
			if g.err = member.Reset(from); g.err == nil {
				member.Multistream(false)
				_, g.err = io.CopyBuffer(out, &member, buffer)
			}
		}
	})
	return g
}

func (g *gunzip) Read(p []byte) (int, error) {
	for len(g.unread) == 0 {
		if !g.pause(struct{}{}) {
			return 0, io.EOF
		}
	}
	n := copy(p, g.unread)
	g.unread = g.unread[n:]
	return n, nil
}

func (g *gunzip) write(p []byte) error {
	g.unread = p
	g.resume()
	g.unread = nil
	return g.err
}

func (g *gunzip) close() error {
	if g.stop(); g.err == io.EOF { // between members
		return nil
	}
	return g.err
}
