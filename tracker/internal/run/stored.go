package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/frame"
)

var errChanged = errors.New("the file has changed or moved since it was opened; open it again")

// stored is where an input's records are read back from.
type stored struct {
	bytes io.ReaderAt // as they were written; nil if they are not kept
	store Store       // the same, where the Run keeps them itself
	size  int64
	// text is made when it is first needed, where it differs from the bytes.
	text     Store
	textSize int64
}

func (s *stored) reread() io.Reader { return io.NewSectionReader(s.bytes, 0, s.size) }

// keep counts the bytes that were written, and stores them if they are nowhere else.
func (in *Input) keep(p []byte) (err error) {
	s := &in.stored
	if s.bytes == nil && in.run.options.NewStore != nil {
		if s.store, err = in.run.options.NewStore(); err != nil {
			return err
		}
		s.bytes = s.store
	}
	if s.size += int64(len(p)); s.store != nil {
		_, err = s.store.Write(p)
	}
	return err
}

func (in *Input) errReadOnce() error {
	return fmt.Errorf("%s was not kept, so it cannot be read a second time", cmp.Or(in.name, "the input"))
}

// textUpTo returns the input's decoded text, at least as far as an offset.
func (in *Input) textUpTo(end int64) (io.ReaderAt, error) {
	s := &in.stored
	switch {
	case s.bytes != nil && in.decoder.verbatim():
		return s.bytes, nil
	case s.bytes == nil || in.run.options.NewStore == nil:
		return nil, in.errReadOnce()
	case end <= s.textSize:
		return s.text, nil
	}
	text, err := in.run.options.NewStore()
	if err != nil {
		return nil, err
	}
	// Whatever ended the first reading early has its notice, and ends this one at the same place.
	d := newDecoder(text)
	_, err = io.CopyBuffer(d, s.reread(), make([]byte, wholePiece))
	if d.close(); d.size < end {
		return nil, cmp.Or(err, errChanged)
	}
	s.text, s.textSize = text, d.size
	return text, nil
}

// record reads back the record at a place, or the item of it that the place names.
func (r *Run) record(at event.Place) (format.Record, error) {
	if at.Line == 0 {
		return format.Record{}, nil
	}
	if last := r.document.At; last.Line > 0 && last.Reader == at.Reader && last.Offset == at.Offset {
		return format.Record{JSON: at.Item.Of(r.document.JSON), At: at, Attached: r.attached}, nil
	}
	in := r.readers[at.Reader].input
	text, err := in.textUpTo(at.Offset + int64(at.Length))
	if err != nil {
		return format.Record{}, err
	}
	span := make([]byte, at.Length)
	if n, _ := text.ReadAt(span, at.Offset); n < len(span) || span[n-1] != '}' && at.Item == (frame.Span{}) {
		return format.Record{}, fmt.Errorf("%s: %w", in.name, errChanged)
	}
	if in.messages == 0 { // a pushed record has nothing around it
		span = frame.Extract(span)
	}
	if at.Item != (frame.Span{}) {
		r.document = format.Record{JSON: span, At: at, Attached: r.attached}
	}
	return format.Record{JSON: at.Item.Of(span), At: at, Attached: r.attached}, nil
}

type memory struct{ bytes.Buffer }

// InMemory is an Options.NewStore that needs no file.
func InMemory() (Store, error) { return &memory{}, nil }

func (m *memory) ReadAt(p []byte, offset int64) (int, error) {
	return bytes.NewReader(m.Bytes()).ReadAt(p, offset)
}
