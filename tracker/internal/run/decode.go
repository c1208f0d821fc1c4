package run

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"strings"
	"sync"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Transcripts compress about 5 to 50 times, and made-up data can reach 1,000 and more.
const (
	freeExpansion = 128 << 20
	maxRatio      = 200
)

var errExpands = fmt.Errorf("it expands to over %d times its size, which no transcript does", maxRatio)

// A decoder is written a file's bytes, and writes them on as UTF-8 text.
type decoder struct {
	out      io.Writer
	utf8     *transform.Writer
	unpacker *unpacker // nil unless the file is compressed
	begun    bool      // that is known
	magic    []byte    // the first bytes, while they are too few to tell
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

func (d *decoder) Write(p []byte) (int, error) {
	n := len(p)
	d.stored += int64(n)
	if !d.begun {
		if d.magic != nil {
			p, d.magic = append(d.magic, p...), nil
		}
		for _, kind := range packings {
			if head := string(p[:min(len(p), len(kind.magic))]); head == kind.magic {
				d.unpacker = newUnpacker(kind, d.utf8)
			} else if strings.HasPrefix(kind.magic, head) {
				d.magic = append(d.magic, p...)
				return n, nil
			}
		}
		d.begun = true
	}
	return n, d.gathering(func() error {
		if d.unpacker != nil {
			return d.unpacker.write(p)
		}
		_, err := d.utf8.Write(p)
		return err
	})
}

func (d *decoder) close() error {
	return d.gathering(func() (err error) {
		if d.unpacker != nil {
			err = d.unpacker.close()
		} else {
			_, err = d.utf8.Write(d.magic)
		}
		return cmp.Or(err, d.utf8.Close())
	})
}

// verbatim reports whether offsets in the text are offsets in the file.
func (d *decoder) verbatim() bool { return d.unpacker == nil && d.size == d.stored }
