package run

import (
	"cmp"
	"io"
	"math"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// A session's stream and its saved file tell the same story. Where they give events the same keys, fold counts each
// once. Where they do not, only one form is read: the saved one, unless it was copied before the work was done
// or the format says otherwise. A file that retells the session gives way to either.

// pairTwins marks the feeds that only repeat others, and those whose gaps another closes.
func pairTwins(feeds []*feed) {
	type forms struct{ streams, saved, retold []*feed }
	sessions := map[string]forms{}
	for _, f := range feeds {
		if a := &f.about; a.HasMain && a.Session != "" && !f.inherited {
			s := sessions[a.Session]
			if a.Retold {
				s.retold = append(s.retold, f)
			} else if a.Stream {
				s.streams = append(s.streams, f)
			} else {
				s.saved = append(s.saved, f)
			}
			sessions[a.Session] = s
		}
	}
	for _, s := range sessions {
		for _, f := range s.retold {
			f.repeats = s.streams != nil || s.saved != nil
		}
		if s.streams == nil || s.saved == nil {
			continue
		}
		layout, lesser := s.saved[0].about.Format.Layout, s.streams
		inSaved, inStreams := workIn(s.saved), workIn(s.streams)
		switch {
		case inSaved == nil || inStreams == nil:
		case inStreams.isMostlyApartFrom(inSaved) && inSaved.isMostlyApartFrom(inStreams):
			// The session was resumed after the saved file was copied, and the stream is of the later part.
			for _, f := range s.streams {
				f.time = cmp.Or(f.time, math.MaxInt64)
			}
			continue
		case inStreams.calls > inSaved.calls, inStreams.calls == inSaved.calls && layout.StreamTellsMore:
			lesser = s.saved
		}
		for _, f := range lesser {
			f.gapsClosed, f.repeats = true, !layout.SharesIDs
			f.hasAllWork = inSaved != nil && inStreams != nil && inStreams.calls == inSaved.calls
		}
	}
}

// work is the main agent's commands and edits in some files.
type work struct {
	calls    int
	commands map[string]bool // their lines
}

func (w *work) isMostlyApartFrom(other *work) bool {
	shared := 0
	for line := range w.commands {
		if other.commands[line] {
			shared++
		}
	}
	return 2*shared < len(w.commands)
}

// workIn reads some files once more. It returns nil if one is a pipe.
func workIn(feeds []*feed) *work {
	w, seen := &work{commands: map[string]bool{}}, map[string]bool{}
	for _, f := range feeds {
		if f.stored.store != nil || f.stored.bytes == nil {
			return nil
		}
		in := New(Options{}).Add(f.name, nil)
		in.deliver = func(e *event.Event) {
			if e.Kind != event.Called || e.Agent != (event.Agent{}) || seen[e.Call.ID] {
				return
			}
			switch seen[e.Call.ID] = true; e.Call.Step {
			case replay.CommandStep:
				w.calls, w.commands[e.Call.Title] = w.calls+1, true
			case replay.EditStep:
				w.calls++
			}
		}
		for from := io.NewSectionReader(f.stored.bytes, 0, math.MaxInt64); !in.closed; {
			in.readSome(from, wholePiece)
		}
	}
	return w
}

// endAsStreamed gives a run the ending that only a stream which was not read records, unless the run went on after it.
func (r *Run) endAsStreamed(feeds []*feed, latest int64) {
	const lateRecords = 2000 // milliseconds by which the saved file's last records can follow it
	for _, f := range feeds {
		e := f.ending
		if e == nil || !f.about.Stream || r.builder.HasEnded() {
			continue
		} else if e.Time+lateRecords >= latest || e.Time == 0 && f.hasAllWork {
			r.builder.Add(e)
		}
	}
}
