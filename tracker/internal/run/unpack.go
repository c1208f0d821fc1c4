package run

import (
	"bufio"
	"compress/gzip"
	"io"
	"iter"

	"github.com/klauspost/compress/zstd"
)

// A packing is a kind of compression.
type packing struct {
	name, magic string
	// unpack copies all that it can. It returns nil if the data ended where it may.
	unpack func(out io.Writer, packed io.Reader) error
}

var packings = []packing{{"gzip", "\x1f\x8b", gunzip}, {"zstd", "\x28\xb5\x2f\xfd", unzstd}}

func gunzip(out io.Writer, packed io.Reader) (err error) {
	// Left to itself, the reader keeps the end of one member back until the
	// next begins, which a live feed may never send.
	var member gzip.Reader
	for from, buffer := bufio.NewReader(packed), make([]byte, 32<<10); err == nil; {
		if err = member.Reset(from); err == nil {
			member.Multistream(false)
			_, err = io.CopyBuffer(out, &member, buffer)
		}
	}
	if err == io.EOF { // between members
		return nil
	}
	return err
}

// maxWindow is the most memory that a zstd file may ask for. The zstd command has the same limit.
const maxWindow = 128 << 20

func unzstd(out io.Writer, packed io.Reader) error {
	frames, err := zstd.NewReader(packed, zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return err
	}
	defer frames.Close()
	_, err = frames.WriteTo(out)
	return err
}

// An unpacker is written compressed bytes. The libraries pull their input, so
// it runs one as a coroutine that pauses whenever it has taken all that was written.
type unpacker struct {
	packing
	unread []byte
	pause  func(struct{}) bool // false once no more will come
	resume func() (struct{}, bool)
	stop   func()
	err    error
}

func newUnpacker(p packing, out io.Writer) *unpacker {
	u := &unpacker{packing: p}
	u.resume, u.stop = iter.Pull(func(pause func(struct{}) bool) {
		u.pause = pause
		u.err = p.unpack(out, u)
	})
	return u
}

func (u *unpacker) Read(p []byte) (int, error) {
	for len(u.unread) == 0 {
		if !u.pause(struct{}{}) {
			return 0, io.EOF
		}
	}
	n := copy(p, u.unread)
	u.unread = u.unread[n:]
	return n, nil
}

func (u *unpacker) write(p []byte) error {
	u.unread = p
	u.resume()
	u.unread = nil
	return u.err
}

func (u *unpacker) close() error {
	u.stop()
	return u.err
}
