package run

import (
	"cmp"
	"container/heap"
	"io"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// The sizes of a read: of a file by itself, and of one among several, each of
// which holds the events of its last read.
const (
	wholePiece = 1 << 20
	mergePiece = 16 << 10
)

// A feed is an input with the events that it has read ahead.
type feed struct {
	*Input
	from  io.Reader
	place int // among the files as they were given, from 0
	queue []queued
	next  int
	time  int64 // of the next event, or of the last one that had any

	// depth orders files with no times. It is that of a subagent that has been called, and -1 for one that has not.
	depth int

	gapsClosed bool         // another form of its session shows what it cannot
	hasAllWork bool         // that form has no more commands and edits than it does
	ending     *event.Event // the one that it stops with, if it is not read but only repeats another
}

// A queued event has the number of its record in the file, from 0.
type queued struct {
	event.Event
	record int
}

func (f *feed) hasMore() bool { return !f.closed && !f.drained }

func (f *feed) enqueue(e *event.Event) {
	if e.Answer != nil {
		e.Answer.Keep()
	}
	f.queue = append(f.queue, queued{*e, f.records})
}

// advance makes the next event ready, and reports whether there is one.
func (f *feed) advance() bool {
	if f.next == len(f.queue) {
		clear(f.queue)
		f.queue, f.next = f.queue[:0], 0
		// Events from before the first time wait for it, since it places the file.
		// They also wait for the first message, which tells whose file it is.
		for f.hasMore() && (len(f.queue) == 0 || f.about.Start == 0 && f.stored.size < 4*mergePiece ||
			!f.about.HasRun && f.about.Omitted == "" && f.stored.size < surveyMost) {
			f.readSome(f.from, mergePiece)
		}
		if len(f.queue) == 0 {
			return false
		}
	}
	f.time = cmp.Or(f.queue[f.next].Time, f.time, f.about.Start)
	return true
}

// merge reads the feeds and folds their events by time, keeping each file's own order.
func (r *Run) merge(feeds []*feed) {
	if r.options.Now > 0 {
		r.merged.feeds = feeds
	}
	if len(feeds) == 1 {
		r.foldAlone(feeds[0])
		return
	}
	var ready feedHeap
	for _, f := range feeds {
		if f.keyCopies, f.deliver = true, f.enqueue; f.advance() {
			ready = append(ready, f)
		}
	}
	lineage := lineageOf(feeds, r.family())
	for _, f := range feeds {
		if f.unused = f.inherited; f.about.Start == 0 && f.about.HasRun && !f.about.HasMain {
			f.depth = -1
		}
	}
	pairTwins(feeds)
	r.endAsStreamed(feeds, r.foldByTime(ready, lineage))
}

func (r *Run) foldAlone(f *feed) {
	for f.hasMore() && !r.builder.Full() {
		f.readSome(f.from, wholePiece)
	}
}

// foldByTime folds all that is left of some feeds, and returns the time of the latest event that it admitted.
func (r *Run) foldByTime(ready feedHeap, lineage *lineage) (latest int64) {
	heap.Init(&ready)
	for len(ready) > 0 && !r.builder.Full() {
		f := ready[0]
		r.merged.last, r.merged.reached = f, max(r.merged.reached, f.time)
		e := f.admit(lineage)
		if e != nil {
			f.unused, latest = false, max(latest, e.Time)
			r.builder.Add(e)
		}
		var task string // that a subagent is given, in a file with no times
		if e != nil && f.time == 0 && e.Kind == event.Called && e.Call.Step == replay.AgentStep {
			task = text.Headline(e.Call.Prompt)
		}
		if f.next++; f.advance() {
			heap.Fix(&ready, 0)
		} else {
			heap.Pop(&ready)
		}
		if task != "" {
			ready.callForward(task, f.depth+1)
		}
	}
	return latest
}

// admit returns the event to fold for the feed's next one, or nil if that is no part of the run.
func (f *feed) admit(lineage *lineage) *event.Event {
	switch next := &f.queue[f.next]; {
	case f.repeats:
		if next.Kind == event.Ended {
			f.ending = new(next.Event)
		} else if next.Kind == event.Said || next.Kind == event.Called {
			f.ending = nil
		}
		return nil
	case f.gapsClosed && next.Kind == event.Lacks && f.about.Stream:
		return nil
	case lineage != nil:
		return lineage.admit(f, next)
	default:
		return &next.Event
	}
}

type feedHeap []*feed

// Less breaks a tie in time by name, so that the order of the files does not
// matter. Files with no times have only that order to go by, and the calls of subagents.
func (h feedHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	if a.time != b.time {
		return a.time < b.time
	}
	if a.time != 0 && a.name != b.name {
		return a.name < b.name
	}
	return cmp.Or(b.depth-a.depth, a.about.Inherits-b.about.Inherits, a.place-b.place) < 0
}

// callForward lets the file of a subagent that has no times go next, if it begins with a task.
func (h *feedHeap) callForward(task string, depth int) {
	isTask := func(q queued) bool { return q.Kind == event.Said && q.Text == task }
	for i, f := range *h {
		if f.depth < 0 && slices.ContainsFunc(f.queue, isTask) {
			f.depth = depth
			heap.Fix(h, i)
			return
		}
	}
}

func (h feedHeap) Len() int      { return len(h) }
func (h feedHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *feedHeap) Push(x any)   { *h = append(*h, x.(*feed)) }
func (h *feedHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
