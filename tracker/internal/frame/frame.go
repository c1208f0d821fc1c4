// Package frame finds the JSON objects in a text, whatever surrounds them.
//
// There is one rule: a record opens at a brace followed by a quote or the end
// of the line, and closes at the matching brace. What stands between records
// (array punctuation, log prefixes, other output) is passed over, so no file
// format is ever guessed. Each byte is visited a bounded number of times, and
// the result does not depend on how the text is cut into writes.
package frame

import (
	"bytes"
	"slices"
)

const (
	// MaxRecord is the size of the largest record, in bytes.
	MaxRecord = 64 << 20
	// MaxDepth is the deepest nesting that the JSON decoder accepts.
	MaxDepth = 10000

	pieceSize = 1 << 20
)

// A Record is a candidate object. Its bytes are valid only during the call.
type Record struct {
	JSON []byte
	Line int // counts from 1
	// Offset and Length locate the text from which Extract gets JSON back.
	Offset int64
	Length int
	// Stub is set when the object ends a cut line at a place where the cut
	// record could have held it as a value. It is the text before the object.
	Stub []byte
	// Cut is set on what is left of a record that never closed.
	Cut bool
}

// A Verdict is what a Sink made of a candidate.
type Verdict int

const (
	Invalid Verdict = iota // not JSON
	Foreign                // JSON, but no record
	Taken
)

// A Loss is a reason for passing over lines.
type Loss int

const (
	Text Loss = iota // no JSON at all
	Damaged
	TooLong
	TooDeep
)

// A Sink receives what a Framer finds, in order.
type Sink interface {
	Record(Record) Verdict
	Skip(loss Loss, firstLine, lastLine int)
}

// A CutSink is also given each record that never closed, before it is told of the loss.
type CutSink interface{ Cut(Record) }

func (f *Framer) offerCut(r Record) {
	if sink, wants := f.sink.(CutSink); wants {
		r.Cut = true
		sink.Cut(r)
	}
}

// A Framer is written text in chunks of any size.
type Framer struct {
	sink   Sink
	held   []byte // the part of the current line that is not dealt with
	offset int64  // of that part
	line   int
	cursor
	block *block // the record that began on an earlier line, if any
}

// cursor is the progress through the current line. Positions count from the
// start of the part that is not dealt with.
type cursor struct {
	pos      int
	start    int // of the open record
	open     bool
	brackets brackets
	started  bool // something on this line is dealt with
	broken   bool // nothing from start on can be trusted, short of the line's end
	flooded  bool // the line is too long and is being dropped
}

// New returns a Framer that reports to sink.
func New(sink Sink) *Framer {
	return &Framer{sink: sink, line: 1}
}

// Write takes the next chunk. It never fails.
func (f *Framer) Write(p []byte) (int, error) {
	for piece := range slices.Chunk(p, pieceSize) {
		for {
			end := bytes.IndexByte(piece, '\n')
			if end < 0 {
				f.partOfLine(piece)
				break
			}
			f.endOfLine(piece[:end])
			piece = piece[end+1:]
		}
	}
	return len(p), nil
}

// Close ends the text. Until then an unfinished last line is waited for.
func (f *Framer) Close() {
	f.endOfLine(nil)
	f.abandonBlock()
}

// Copy returns a Framer that can go on from here after this one is closed. It is nil inside a record of several lines.
func (f *Framer) Copy() *Framer {
	if f.block != nil {
		return nil
	}
	other := *f
	other.held = slices.Clone(f.held)
	return &other
}

func (f *Framer) hold(p []byte) {
	if len(f.held)+len(p) > cap(f.held) {
		// Doubling leaves less garbage than append, and WebAssembly never
		// gives memory back.
		f.held = slices.Grow(f.held, max(len(p), min(len(f.held), MaxRecord+pieceSize-len(f.held))))
	}
	f.held = append(f.held, p...)
}

func (f *Framer) partOfLine(p []byte) {
	if f.flooded {
		f.offset += int64(len(p))
		return
	}
	f.hold(p)
	if f.block == nil {
		if rest := f.takeRecords(f.held, false); len(rest) < len(f.held) {
			f.held = f.held[:copy(f.held, rest)]
		}
	}
	if len(f.held) > MaxRecord {
		if f.block != nil {
			f.block.kill(TooLong)
		} else {
			f.sink.Skip(TooLong, f.line, f.line)
		}
		f.offset += int64(len(f.held))
		f.held, f.flooded = nil, true
	}
}

func (f *Framer) endOfLine(b []byte) {
	if len(f.held) > 0 {
		f.hold(b)
		b = f.held
	}
	next := f.offset + int64(len(b)) + 1
	if !f.flooded {
		if f.block != nil {
			b = f.continueBlock(b)
		}
		if len(b) > 0 && !f.takeWholeLine(b) {
			f.settle(f.takeRecords(b, true))
		}
	}
	if f.held = f.held[:0]; cap(f.held) > 4*pieceSize {
		f.held = nil
	}
	f.offset, f.cursor = next, cursor{}
	f.line++
}

// takeWholeLine is the shortcut for the usual line, which is one record. It
// leaves the matching of braces to the decoder.
func (f *Framer) takeWholeLine(b []byte) bool {
	end := len(b)
	for end > 0 && (isSpace(b[end-1]) || b[end-1] == ',') {
		end--
	}
	if f.started || f.broken || end == 0 || b[end-1] != '}' {
		return false
	}
	start, found := opening(b, 0, true)
	standsApart := found && (start == 0 || !endsFragment(b[:start]) && !hasNUL(b[:start]))
	return standsApart && f.offer(b, start, end, nil) != Invalid
}

// takeRecords offers each record that closes in b, and returns the rest.
func (f *Framer) takeRecords(b []byte, whole bool) []byte {
	for !f.broken {
		if !f.open {
			if f.pos, f.open = opening(b, f.pos, whole); !f.open {
				break
			}
			f.start, f.brackets = f.pos, brackets{}
			if endsFragment(b[:f.start]) {
				f.start, f.broken = 0, true
				break
			}
			if hasNUL(b[:f.start]) {
				f.sink.Skip(Damaged, f.line, f.line)
			}
		}
		n, closed := f.brackets.scan(b[f.pos:])
		if f.pos += n; !closed {
			break
		}
		if f.offer(b, f.start, f.pos, nil) == Invalid {
			// Only in an array is it safe to go on: elsewhere the brace that
			// seemed to close this record may belong to the next.
			if before := lastByte(b[:f.start]); before != '[' && before != ',' {
				f.broken = true
				break
			}
			f.sink.Skip(f.brackets.loss(), f.line, f.line)
		}
		b = f.pass(b, f.pos)
	}
	return b
}

// pass marks the first n bytes of b as dealt with, and returns the rest.
func (f *Framer) pass(b []byte, n int) []byte {
	f.offset += int64(n)
	f.cursor = cursor{started: true}
	return b[n:]
}

func (f *Framer) offer(b []byte, start, end int, stub []byte) Verdict {
	if end-start > MaxRecord {
		f.sink.Skip(TooLong, f.line, f.line)
		return Foreign
	}
	offset := f.offset + int64(start)
	return f.sink.Record(Record{JSON: b[start:end], Line: f.line, Offset: offset, Length: end - start, Stub: stub})
}

// settle deals with what is left of a line once its whole records are taken.
func (f *Framer) settle(b []byte) {
	switch {
	case f.broken && f.takeLabelled(b):
		return
	case f.open:
		recovered := f.recoverTail(b, f.start)
		if !recovered && !f.broken && !f.brackets.inString {
			f.block = f.newBlock(b, f.start)
			return
		}
		f.offerCut(Record{JSON: b[f.start:], Line: f.line, Offset: f.offset + int64(f.start), Length: len(b) - f.start})
		f.sink.Skip(f.brackets.loss(), f.line, f.line)
	case isFragment(b) || hasNUL(b):
		f.sink.Skip(Damaged, f.line, f.line)
	case !f.started && !isPunctuation(b):
		f.sink.Skip(Text, f.line, f.line)
	}
	// A file can begin in the middle of an indented record. What is indented
	// under one of its keys is part of it.
	if last := lastByte(b); (last == '{' || last == '[') && isFragment(b) {
		f.block = f.newBlock(b, bytes.IndexByte(b, '"'))
		f.block.kill(Damaged)
	}
}

// takeLabelled offers the record behind a log prefix that looks like JSON. The
// rest of a record that has lost its beginning would close more braces than it opens.
func (f *Framer) takeLabelled(b []byte) bool {
	start, found := opening(b, 0, true)
	if !found || f.started || start == 0 || lastByte(b[:start]) == '}' || hasNUL(b[:start]) || isKey(b[:start]) {
		return false
	}
	end := len(trimEnd(b))
	return matchBackwards(b[:end]) == start && f.offer(b, start, end, nil) == Taken
}

// recoverTail offers the whole records that end a damaged line, as when a
// process died mid-write and the next one appended to the file. They are
// matched backwards, since the damage hides where strings begin.
func (f *Framer) recoverTail(b []byte, from int) (recovered bool) {
	type span struct{ start, end int }
	var spans []span
	var stub []byte
	for end := len(trimEnd(b)); end > from && b[end-1] == '}' && stub == nil; {
		start := from + matchBackwards(b[from:end])
		if start <= from {
			break
		}
		spans = append(spans, span{start, end})
		if awaitsValue(b[from:start]) {
			stub = b[from:start]
		}
		end = len(trimEnd(b[:start]))
	}
	for _, s := range slices.Backward(spans) {
		recovered = f.offer(b, s.start, s.end, stub) == Taken || recovered
		stub = nil
	}
	return recovered
}

// Extract returns the JSON of the record at a Record's Offset and Length, or
// nil if there is none.
func Extract(text []byte) []byte {
	if bytes.IndexByte(text, '\n') < 0 {
		return text
	}
	var found lastRecord
	f := New(&found)
	f.Write(text)
	f.Close()
	return found
}

type lastRecord []byte

func (l *lastRecord) Record(r Record) Verdict {
	*l = bytes.Clone(r.JSON)
	return Foreign
}

func (l *lastRecord) Cut(r Record) {
	if len(r.JSON) > len(*l) {
		l.Record(r)
	}
}

func (*lastRecord) Skip(Loss, int, int) {}
