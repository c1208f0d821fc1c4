package run

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"hash/maphash"
	"io"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/rawjson"
	"taskreplay/tracker/internal/replay"
)

// An Input is one file, pipe or feed of a Run.
type Input struct {
	run     *Run
	name    string
	decoder *decoder
	framer  *frame.Framer
	// readers has one for each format. The one that took the last record is asked first.
	readers []int32
	deliver func(*event.Event)
	stored  stored

	about    About
	notices  notices
	head     []byte // the first text, to say what an unusable file is
	hasText  bool   // that is not blank
	objects  int    // of JSON, whoever took them
	records  int    // whole or damaged, before the one being read
	messages int    // pushed
	lost     bool   // a record was damaged, and no event has come since
	closed   bool
	failure  error
	// growing is set if the end of the file is not the end of the input, and drained once that has been reached.
	growing, drained bool
	// heard counts the records and losses that have left a mark. If closing a watched file added none, resumable is its
	// framer from before that. cutShort is set if closing noted a loss.
	heard     int
	resumable *frame.Framer
	cutShort  bool

	inherited bool // it is of a session that the run was forked from
	unused    bool // and none of it is the fork's history
	repeats   bool // it is another form of a file that is read in its place

	// record is the one being read, and copyKey the next key for its events, where they need one.
	record    format.Record
	keyCopies bool
	copyKey   uint64
}

type reader struct {
	format.Reader
	format format.Format
	input  *Input
}

// Add begins an input, whose notices carry the name if it has one. Bodies are
// read back from at, which is nil for a pipe or a feed.
func (r *Run) Add(name string, at io.ReaderAt) *Input {
	in := &Input{run: r, name: name, deliver: r.builder.Add, stored: stored{bytes: at}, closed: r.ended}
	in.framer = frame.New((*recordSink)(in))
	in.decoder = newDecoder((*textSink)(in))
	for _, f := range known.Formats {
		in.readers = append(in.readers, int32(len(r.readers)))
		r.readers = append(r.readers, reader{f.NewReader(name, in.emit), f, in})
	}
	r.inputs = append(r.inputs, in)
	return in
}

// Write takes the next bytes, cut anywhere, and reports whether a task changed.
func (in *Input) Write(p []byte) (changed bool) {
	return in.take(func() error {
		if err := in.keep(p); err != nil {
			return err
		}
		_, err := in.decoder.Write(p)
		return err
	})
}

// Push takes one whole record, and reports whether a task changed. An input
// takes either pushes or writes.
func (in *Input) Push(message []byte) (changed bool) {
	return in.take(func() error {
		in.messages, in.hasText = in.messages+1, true
		sink, line := (*recordSink)(in), in.messages
		if message = bytes.TrimSpace(message); len(message) > frame.MaxRecord {
			sink.Skip(frame.TooLong, line, line)
			return nil
		}
		record := frame.Record{JSON: message, Line: line, Offset: in.stored.size, Length: len(message)}
		verdict := frame.Invalid
		if rawjson.IsObject(message) {
			verdict = sink.Record(record)
		}
		if verdict == frame.Invalid {
			sink.Skip(frame.Damaged, line, line)
		} else if verdict == frame.Foreign {
			in.notices.add(replay.Notice{Kind: replay.TextNotice, Line: line, LastLine: line, Message: "skipped a value that is no agent's message"})
		}
		return in.keep(message)
	})
}

func (in *Input) take(read func() error) (changed bool) {
	if in.closed {
		return false
	}
	before := in.run.builder.Changes()
	in.run.current = nil
	if err := read(); err != nil {
		in.close(err)
	}
	return in.run.builder.Changes() != before
}

// close ends the input, early if there is a cause.
func (in *Input) close(cause error) {
	if in.closed {
		return
	}
	in.closed = true
	cause = cmp.Or(cause, in.decoder.close())
	in.closeFramer()
	switch {
	case cause == nil:
		return
	case errors.Is(cause, errExpands):
		in.failure = fmt.Errorf("stopped reading after %d MB: %w", in.decoder.size>>20, cause)
	case errors.Is(cause, errOtherKind):
		in.failure = errors.New(in.whyUnusable())
	case in.decoder.unpacker != nil:
		in.failure = fmt.Errorf("the %s data is cut or damaged (%w)", in.decoder.unpacker.name, cause)
	default:
		in.failure = fmt.Errorf("could not be read to its end: %w", cause)
	}
	in.notices.add(replay.Notice{Kind: replay.LimitNotice, File: in.name, Message: in.failure.Error()})
}

// finishReading has the file's reader emit what it has held back, and reports whether there was any.
func (in *Input) finishReading() bool {
	finisher, holdsBack := in.run.readers[in.readers[0]].Reader.(format.Finisher)
	return holdsBack && finisher.Finish()
}

// A textSink is an Input as its decoder sees it.
type textSink Input

func (in *textSink) Write(text []byte) (int, error) {
	if len(in.head) < headSize {
		if in.head = append(in.head, text[:min(len(text), headSize-len(in.head))]...); kindOf(in.head) != "" {
			return 0, errOtherKind
		}
	}
	in.hasText = in.hasText || len(bytes.TrimSpace(text)) > 0
	return in.framer.Write(text)
}

// A recordSink is an Input as its framer sees it.
type recordSink Input

// Record offers a record to each format, until one takes it.
func (in *recordSink) Record(c frame.Record) frame.Verdict {
	in.record = format.Record{JSON: c.JSON, Stub: c.Stub, Attached: in.run.attached, At: event.Place{Offset: c.Offset, Length: int32(c.Length), Line: int32(c.Line)}}
	in.copyKey = 0
	verdict := frame.Foreign
	for i := 0; i < len(in.readers) && verdict == frame.Foreign; i++ {
		in.record.At.Reader = in.readers[i]
		r := &in.run.readers[in.readers[i]]
		if !c.Cut {
			verdict = r.Read(in.record)
		} else if documents, can := r.Reader.(format.DocumentReader); can {
			verdict = documents.ReadCut(in.record)
		}
		if verdict == frame.Taken && (i > 0 || in.about.Format.Name == "") {
			in.readers[0], in.readers[i] = in.readers[i], in.readers[0]
			in.about.Format = r.format.Describe()
			if alias := in.about.Format.Layout.Alias; alias != nil {
				in.about.Alias = alias(project.Slashed(in.name))
			}
		}
	}
	isWhole := verdict != frame.Invalid && c.Stub == nil && !c.Cut
	if isWhole || verdict == frame.Taken {
		in.heard++
	}
	if isWhole {
		in.objects++
		in.records++
		if verdict == frame.Foreign && in.about.Format.Name != "" && format.MayHoldWork(c.JSON) {
			in.record.At.Reader = in.readers[0]
			(*Input)(in).emit(&event.Event{Kind: event.Puzzled, At: in.record.At})
		}
	}
	in.record = format.Record{}
	return verdict
}

// Cut offers what is left of a record to the formats that are one document.
func (in *recordSink) Cut(c frame.Record) { in.Record(c) }

var losses = map[frame.Loss]replay.Notice{
	frame.Text:    {Kind: replay.TextNotice, Message: "skipped text that is not JSON"},
	frame.Damaged: {Kind: replay.DamagedNotice, Message: "skipped a cut or damaged record"},
	frame.TooLong: {Kind: replay.LimitNotice, Message: fmt.Sprintf("skipped a record over the limit of %d MB", frame.MaxRecord>>20)},
	frame.TooDeep: {Kind: replay.LimitNotice, Message: fmt.Sprintf("skipped a record nested deeper than the limit of %d levels", frame.MaxDepth)},
}

// Skip notes lines that the framer passed over.
func (in *recordSink) Skip(loss frame.Loss, first, last int) {
	if in.closed && in.run.GoingUntil() > 0 { // the rest of it is yet to be written
		return
	}
	in.heard, in.cutShort = in.heard+1, in.closed
	n := losses[loss]
	n.File, n.Line, n.LastLine = in.name, first, last
	in.notices.add(n)
	if loss != frame.Text {
		in.lost, in.records = true, in.records+last-first+1
	}
}

var seed = maphash.MakeSeed()

func (in *Input) emit(e *event.Event) {
	// Among several files, a record with no id is known by its bytes and its
	// line, so that a second copy of its file adds nothing.
	if in.keyCopies && e.Key == 0 && e.Kind != event.Introduced {
		if in.copyKey == 0 {
			in.copyKey = maphash.Bytes(seed, in.record.JSON) + uint64(in.record.At.Line)<<32
		}
		in.copyKey++
		e.Key = in.copyKey
	}
	// A cut last line loses nothing before it, so damage counts only once more follows.
	if in.lost {
		in.lost = false
		in.deliver(&event.Event{Kind: event.Lost})
	}
	in.about.learn(e)
	in.run.latest = max(in.run.latest, e.Time)
	in.deliver(e)
}
