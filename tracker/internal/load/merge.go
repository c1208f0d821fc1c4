package load

import (
	"bufio"
	"cmp"
	"container/heap"
	"io"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/saved"
)

// A feed is a source with the events that it has read ahead.
type feed struct {
	*source
	text  *bufio.Reader
	queue []event.Event
	next  int
	time  int64 // of the next event, or of the last one that had any
}

func newFeed(name string, index int, stored io.Reader) *feed {
	f := &feed{}
	f.source = newSource(name, index, stored, func(e *event.Event) {
		if e.Answer != nil {
			e.Answer.Keep()
		}
		f.queue = append(f.queue, *e)
	})
	f.text = bufio.NewReaderSize(&stickyReader{Reader: f.decoder}, saved.HeadSize)
	return f
}

// A stickyReader repeats an error, which a look-ahead would otherwise swallow.
type stickyReader struct {
	io.Reader
	err error
}

// Read fills p if it can. The decoder gives a few kilobytes at a time, and a
// line that arrives in pieces has to be copied and scanned twice.
func (s *stickyReader) Read(p []byte) (n int, err error) {
	for s.err == nil && n < len(p) {
		var m int
		m, s.err = s.Reader.Read(p[n:])
		n += m
	}
	return n, s.err
}

// advance makes the next event ready, and reports whether there is one.
func (f *feed) advance(buffer []byte) bool {
	if f.next == len(f.queue) {
		clear(f.queue)
		f.queue, f.next = f.queue[:0], 0
		for len(f.queue) == 0 && !f.done {
			f.readSome(f.text, buffer)
		}
		if len(f.queue) == 0 {
			return false
		}
	}
	f.time = cmp.Or(f.queue[f.next].Time, f.time, f.About.Start)
	return true
}

// merge folds the feeds' events by time, keeping each file's own order.
func (r *Run) merge(feeds []*feed) {
	if len(feeds) == 1 {
		f, buffer := feeds[0], make([]byte, 1<<20)
		for f.Emit = r.folder.Add; !f.done && !r.folder.Full(); {
			f.readSome(f.text, buffer)
		}
		return
	}
	buffer := make([]byte, saved.HeadSize)
	var ready feedHeap
	for _, f := range feeds {
		if f.KeyAll = true; f.advance(buffer) {
			ready = append(ready, f)
		}
	}
	heap.Init(&ready)
	for len(ready) > 0 && !r.folder.Full() {
		f := ready[0]
		r.folder.Add(&f.queue[f.next])
		if f.next++; f.advance(buffer) {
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
	if a.time != 0 && a.Name != b.Name {
		return a.Name < b.Name
	}
	return a.File < b.File
}

func (h feedHeap) Len() int      { return len(h) }
func (h feedHeap) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *feedHeap) Push(x any)   { *h = append(*h, x.(*feed)) }
func (h *feedHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h = (*h)[:len(*h)-1]
	return last
}
