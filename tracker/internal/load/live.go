package load

import (
	"bytes"
	"io"
	"iter"

	"taskreplay/tracker/internal/fold"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
)

// Live tracks a run while it is being written. It keeps no bodies.
type Live struct {
	*fold.Folder
	source   *source
	inbox    inbox
	messages int // pushed
	// Decoders pull their input, so the reading runs as a coroutine that
	// pauses whenever the inbox is empty.
	resume func() (struct{}, bool)
	stop   func()
	closed bool
}

type inbox struct {
	bytes []byte
	pause func(struct{}) bool // false once no more will come
}

func (in *inbox) Read(p []byte) (int, error) {
	for len(in.bytes) == 0 {
		if !in.pause(struct{}{}) {
			return 0, io.EOF
		}
	}
	n := copy(p, in.bytes)
	in.bytes = in.bytes[n:]
	return n, nil
}

// NewLive returns a tracker whose notices name the file name, if it is not empty.
func NewLive(name string) *Live {
	l := &Live{Folder: fold.New(false)}
	l.source = newSource(name, 0, &l.inbox, l.Add)
	return l
}

// Write takes the next bytes of a transcript, and reports whether a task changed.
func (l *Live) Write(p []byte) (changed bool) {
	if l.closed {
		return false
	}
	if l.resume == nil {
		l.resume, l.stop = iter.Pull(func(pause func(struct{}) bool) {
			l.inbox.pause = pause
			for buffer := make([]byte, 4096); !l.source.done; {
				l.source.readSome(l.source.decoder, buffer)
			}
		})
	}
	before := l.Changes()
	l.inbox.bytes = p
	l.resume()
	l.inbox.bytes = nil
	return l.Changes() != before
}

// Push takes one whole message as JSON, and reports whether a task changed.
func (l *Live) Push(message []byte) (changed bool) {
	if l.closed {
		return false
	}
	before := l.Changes()
	l.messages++
	l.source.blank = false
	// Its number stands in for its line and offset.
	record := frame.Record{JSON: bytes.TrimSpace(message), Line: l.messages, Offset: int64(-l.messages)}
	if len(message) > frame.MaxRecord {
		l.source.Skip(frame.TooLong, l.messages, l.messages)
	} else if l.source.Record(record) == frame.Invalid {
		l.source.Skip(frame.Damaged, l.messages, l.messages)
	}
	return l.Changes() != before
}

// Close ends the input. The error says why, if it held no run.
func (l *Live) Close() error {
	if !l.closed {
		if l.closed = true; l.stop != nil {
			l.stop()
		}
		l.Finish()
	}
	return unusable([]*source{l.source}, nil)
}

// Snapshot returns the Replay so far. It must be used before the next input.
func (l *Live) Snapshot() *replay.Replay {
	r := &Run{folder: l.Folder}
	r.assemble([]*source{l.source}, nil)
	return r.Replay
}
