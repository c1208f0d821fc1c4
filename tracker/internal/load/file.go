// Package load takes files or a live feed through the stages, from bytes to a
// Replay, and reads steps' bodies back on request.
package load

import (
	"bufio"
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"path"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A File is one input.
type File struct {
	Name string // as it is shown, with any folders
	Size int64  // as stored; 0 if unknown
	// Open returns the content from its start. For a pipe it works only once,
	// which is enough for everything but bodies and exports.
	Open func() (io.ReadCloser, error)
	// At reads the content at any offset. It is nil for a pipe.
	At io.ReaderAt
	// InFolder marks a file that was found in a folder, not named by itself.
	InFolder bool
}

func baseName(name string) string { return path.Base(strings.ReplaceAll(name, `\`, "/")) }

// Transcripts compress about 5 to 50 times, and gzip can reach 1,000.
const (
	freeExpansion = 128 << 20
	maxRatio      = 200
)

var errExpands = fmt.Errorf("it expands to over %d times its size, which no transcript does", maxRatio)

// A decoder turns a file's bytes into UTF-8 text.
type decoder struct {
	text       io.Reader
	stored     counter
	compressed bool
	size       int64 // of the text so far
}

type counter struct {
	io.Reader
	n int64
}

func (c *counter) Read(p []byte) (int, error) {
	n, err := c.Reader.Read(p)
	c.n += int64(n)
	return n, err
}

// members reads gzip a member at a time. Left to itself, the reader keeps the
// end of one back until the next begins, which a live feed may never send.
type members struct {
	gzip.Reader
	from   *bufio.Reader
	inside bool
}

func (m *members) Read(p []byte) (int, error) {
	if !m.inside {
		if err := m.Reset(m.from); err != nil {
			return 0, err
		}
		m.Multistream(false)
	}
	n, err := m.Reader.Read(p)
	if m.inside = err != io.EOF; !m.inside {
		err = nil
	}
	return n, err
}

func newDecoder(r io.Reader) *decoder {
	return &decoder{stored: counter{Reader: r}}
}

func (d *decoder) Read(p []byte) (int, error) {
	if d.text == nil {
		buffered := bufio.NewReader(&d.stored)
		var r io.Reader = buffered
		if magic, _ := buffered.Peek(2); bytes.Equal(magic, []byte{0x1f, 0x8b}) {
			r, d.compressed = &members{from: buffered}, true
		}
		d.text = transform.NewReader(r, unicode.BOMOverride(transform.Nop))
	}
	if d.size > freeExpansion && d.size > maxRatio*d.stored.n {
		return 0, errExpands
	}
	n, err := d.text.Read(p)
	d.size += int64(n)
	return n, err
}

// verbatim reports whether offsets in the text are offsets in the file.
func (d *decoder) verbatim() bool { return !d.compressed && d.size == d.stored.n }
