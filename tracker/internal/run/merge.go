package run

import (
	"cmp"
	"container/heap"
	"io"

	"taskreplay/tracker/internal/event"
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
	place int // among the files as they were given
	queue []event.Event
	next  int
	time  int64 // of the next event, or of the last one that had any
}

func (f *feed) enqueue(e *event.Event) {
	if e.Answer != nil {
		e.Answer.Keep()
	}
	f.queue = append(f.queue, *e)
}

// advance makes the next event ready, and reports whether there is one.
func (f *feed) advance() bool {
	if f.next == len(f.queue) {
		clear(f.queue)
		f.queue, f.next = f.queue[:0], 0
		// Events from before the first time wait for it, since it places the file.
		for !f.closed && (len(f.queue) == 0 || f.about.Start == 0 && f.stored.size < 4*mergePiece) {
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
	if len(feeds) == 1 {
		for f := feeds[0]; !f.closed && !r.builder.Full(); {
			f.readSome(f.from, wholePiece)
		}
		return
	}
	var ready feedHeap
	for _, f := range feeds {
		if f.keyCopies, f.deliver = true, f.enqueue; f.advance() {
			ready = append(ready, f)
		}
	}
	heap.Init(&ready)
	for len(ready) > 0 && !r.builder.Full() {
		f := ready[0]
		r.builder.Add(&f.queue[f.next])
		if f.next++; f.advance() {
			heap.Fix(&ready, 0)
		} else {
			heap.Pop(&ready)
		}
	}
}

type feedHeap []*feed

// Less breaks a tie in time by name, so that the order of the files does not
// matter. Files with no times have only that order to go by.
func (h feedHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	if a.time != b.time {
		return a.time < b.time
	}
	if a.time != 0 && a.name != b.name {
		return a.name < b.name
	}
	return a.place < b.place
}

func (h feedHeap) Len() int      { return len(h) }
func (h feedHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *feedHeap) Push(x any)   { *h = append(*h, x.(*feed)) }
func (h *feedHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
