// Package bridge answers the calls that JavaScript makes, as bytes in and JSON
// out. site/src/bindings/core.ts is its only client.
package bridge

import (
	"errors"
	"fmt"
	"io"
	"runtime"
	"strconv"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

// A Host is what the page's worker lends to Go. The module needs none of it.
type Host interface {
	// Open reads a file from its start. Files count from 0.
	Open(file int) (io.ReadCloser, error)
	// ReadAt fills as much of p as a file has from an offset.
	ReadAt(file int, p []byte, offset int64) (int, error)
	// Append adds to a file that Go makes, numbered after the user's.
	Append(file int, p []byte) error
	// Emit sends a part of an answer ahead of the call's result. It must not keep p.
	Emit(p []byte) error
	// Progress says how far an export or a search has come.
	Progress(done, total int)
}

// A Bridge holds the trackers of the module, or the one run or review of the page.
type Bridge struct {
	host     Host
	trackers map[int]*run.Live
	run      *run.Run
	picked   []int      // the numbers of its files
	sessions []*run.Run // of a review
	sharer   interface {
		Make(share.Options) (*share.Export, error)
	}
	files int
	held  heldRuns
}

// New returns an empty Bridge.
func New(host Host) *Bridge { return &Bridge{host: host, trackers: map[int]*run.Live{}} }

// Call runs a method. The number is a tracker's handle, a step, a session or a count.
// A panic comes back as an error, so that the program lives on.
func (b *Bridge) Call(method string, number int, data []byte) (answer []byte, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("taskreplay hit a fault of its own: %v", fault)
		}
	}()
	switch method {
	case "create":
		var options run.Options
		if string(data) == "bodies" {
			options.NewStore = run.InMemory
		}
		b.trackers[number] = &run.Live{Run: run.New(options)}
		return encode(nil, nil)
	case "reserve":
		reserve()
		return encode(nil, nil)
	case "open":
		return encode(b.open(data))
	case "grow":
		return encode(b.grow(data))
	case "clusters":
		return encode(clusters(data))
	case "look":
		return encode(b.look(data))
	case "regroup":
		return encode(regroup(data))
	case "row":
		return encode(b.row(data))
	case "changeTable":
		return encode(nil, b.held.change(data))
	case "viewTable":
		return encode(b.held.view(data))
	case "grep":
		return encode(b.grep(data))
	case "compare":
		return encode(b.compare(number, data))
	case "load":
		return encode(nil, b.load(data))
	case "review":
		return encode(b.review(data))
	case "loadReview":
		return encode(nil, b.loadReview(number, data))
	case "turnTo":
		return encode(nil, b.turnTo(number))
	case "session":
		return encode(nil, b.emitRun())
	case "body":
		return encode(b.run.Body(number))
	case "records":
		return encode(b.run.Records(number))
	case "search":
		return encode(b.search(data))
	case "diff":
		return encode(b.diff(data))
	case "patch":
		return encode(b.patch(data))
	case "measure":
		return encode(b.measure())
	case "export":
		return encode(b.export(data))
	}
	return b.track(method, number, data)
}

// reserve grows a heap that is nearly full by half, in one step, and leaves that free.
// Go would grow it by half a megabyte at a time, and JavaScript engines answer
// each growth of a large memory with a full collection of their own heap.
func reserve() {
	var heap runtime.MemStats
	if runtime.ReadMemStats(&heap); heap.HeapIdle < heap.HeapSys/8 {
		runtime.KeepAlive(make([]byte, min(heap.HeapSys/2, 128<<20)))
		runtime.GC()
	}
}

func (b *Bridge) track(method string, handle int, data []byte) ([]byte, error) {
	live := b.trackers[handle]
	if live == nil {
		return nil, errors.New("the tracker is closed")
	}
	switch method {
	case "push":
		return encode(live.Push(data), nil)
	case "write":
		return encode(live.Write(data), nil)
	case "tasks":
		return encode(replay.WithIDs(live.Tasks()), nil)
	case "jobs":
		return encode(live.Jobs(), nil)
	case "replay":
		return saved.JSON(live.Replay())
	case "step":
		step, _ := strconv.Atoi(string(data))
		return encode(live.Body(step))
	case "end":
		live.End() // input that held no run has its notices
		return encode(nil, nil)
	case "close":
		delete(b.trackers, handle)
		live.End()
		return encode(nil, nil)
	}
	return nil, fmt.Errorf("there is no method %q", method)
}

func encode(value any, err error) ([]byte, error) {
	if err != nil {
		return nil, err
	}
	return text.JSON(value)
}
