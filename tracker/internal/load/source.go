package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"

	"taskreplay/tracker/internal/claude"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
)

// A source reads one file's text into events.
type source struct {
	claude.Reader
	framer  *frame.Framer
	decoder *decoder
	notices notices
	head    []byte // the first bytes, to say what an unusable file is
	blank   bool
	done    bool
	failure error
}

func newSource(name string, index int, stored io.Reader, emit func(*event.Event)) *source {
	s := &source{Reader: claude.Reader{Name: name, File: index, Emit: emit}, decoder: newDecoder(stored), blank: true}
	s.framer = frame.New(s)
	return s
}

var losses = map[frame.Loss]replay.Notice{
	frame.Text:    {Kind: replay.TextNotice, Message: "skipped text that is not JSON"},
	frame.Damaged: {Kind: replay.DamagedNotice, Message: "skipped a cut or damaged record"},
	frame.TooLong: {Kind: replay.LimitNotice, Message: fmt.Sprintf("skipped a record over the limit of %d MB", frame.MaxRecord>>20)},
	frame.TooDeep: {Kind: replay.LimitNotice, Message: fmt.Sprintf("skipped a record nested deeper than the limit of %d levels", frame.MaxDepth)},
}

// Skip notes lines that the framer passed over.
func (s *source) Skip(loss frame.Loss, first, last int) {
	n := losses[loss]
	n.File, n.Line, n.LastLine = s.Name, first, last
	s.notices.add(n)
}

// readSome reads the next piece of text from r, which is or wraps the decoder.
func (s *source) readSome(r io.Reader, buffer []byte) {
	n, err := r.Read(buffer)
	s.head = append(s.head, buffer[:min(n, 16-len(s.head))]...)
	s.blank = s.blank && len(bytes.TrimSpace(buffer[:n])) == 0
	s.framer.Write(buffer[:n])
	if err == nil {
		return
	}
	s.framer.Close()
	s.done = true
	switch {
	case err == io.EOF:
		return
	case errors.Is(err, errExpands):
		s.failure = fmt.Errorf("stopped reading after %d MB: %w", s.decoder.size>>20, err)
	case s.decoder.compressed:
		s.failure = fmt.Errorf("the gzip data is cut or damaged (%w)", err)
	default:
		s.failure = fmt.Errorf("could not be read to its end: %w", err)
	}
	s.notices.add(replay.Notice{Kind: replay.LimitNotice, File: s.Name, Message: s.failure.Error()})
}

var signatures = []struct{ magic, what string }{
	{"\x89PNG", "a PNG picture"}, {"\xff\xd8\xff", "a JPEG picture"}, {"GIF8", "a GIF picture"},
	{"RIFF", "a picture or recording"}, {"<svg", "an SVG picture"}, {"%PDF", "a PDF document"},
	{"PK\x03\x04", "a zip archive (unpack it first)"},
}

// whyUnusable says why a file holds no run, as the end of a sentence about it.
func (s *source) whyUnusable() string {
	for _, known := range signatures {
		if bytes.HasPrefix(s.head, []byte(known.magic)) {
			return "is " + known.what + ", not a transcript"
		}
	}
	switch first := s.notices.first(replay.LimitNotice, replay.DamagedNotice); {
	case s.failure != nil:
		return "has no readable message: " + s.failure.Error()
	case s.blank:
		return "is empty"
	case s.About.Records > 0:
		return "holds only Claude Code's bookkeeping records, and no messages"
	case s.About.Objects > 0 || len(s.notices.list) == 0:
		return "is JSON, but not a Claude Code or Agent SDK transcript"
	case bytes.IndexByte(s.head, 0) >= 0:
		return "is binary data, not a transcript"
	case first != nil:
		return fmt.Sprintf("has no readable record (line %d: %s)", first.Line, first.Message)
	}
	return "is text with no JSON records in it; a transcript needs --output-format stream-json --verbose"
}
