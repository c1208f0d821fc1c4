package main

import (
	"context"
	"fmt"
	"io"
	"os"
	"os/signal"
	"slices"
	"strings"
	"syscall"
	"time"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/term"
	"taskreplay/tracker/internal/text"
)

// pause is how often a file is polled and the list is redrawn.
const pause = 100 * time.Millisecond

type chunk struct {
	bytes []byte
	err   error
}

// A follower shows a run as it comes in.
type follower struct {
	*console
	run    *run.Run
	input  *run.Input
	others *others // nil unless the files that belong with a file are followed too
	asJSON bool
	drawn  []string // the lines on the screen
}

// follow reads a pipe to its end, or a file until the user interrupts.
func follow(c *console, name string, asJSON, alone bool) error {
	ctx, stop := signal.NotifyContext(c, os.Interrupt, syscall.SIGTERM)
	defer stop()
	in := c.in
	if name == "-" {
		name = stdinName
	} else {
		file, err := os.Open(name)
		if err != nil {
			return withoutOperation(err)
		}
		defer file.Close()
		info, err := file.Stat()
		if in = file; err == nil && info.Mode().IsRegular() {
			in = &tail{ctx: ctx, file: file}
		}
	}
	f := &follower{console: c, asJSON: asJSON}
	f.restart(name)
	if file, isFile := in.(*tail); isFile && !alone {
		f.others = newOthers(c, name)
		if err := f.catchUp(name, file); err != nil {
			return withoutOperation(err)
		}
	}
	chunks, redraw := readChunks(ctx, in), time.Tick(pause)
	for stale := true; ; {
		select {
		case <-ctx.Done():
			return f.finish(nil) // a half-written last line is no damage
		case <-redraw:
			if f.takeOthers() || stale {
				f.draw()
			}
			stale = false
		case next := <-chunks:
			f.takeOthers() // a subagent's work comes before the result that reports it
			f.take(f.input, next.bytes)
			switch stale = true; {
			case next.err == errReplaced:
				c.say("%s was replaced, so it is read again from its start", name)
				f.restart(name)
			case next.err == io.EOF:
				return f.finish(f.run.End())
			case next.err != nil && ctx.Err() == nil:
				return withoutOperation(next.err)
			}
		}
		if err := c.out.Flush(); err != nil {
			return err
		}
	}
}

func readChunks(ctx context.Context, in io.Reader) <-chan chunk {
	chunks := make(chan chunk)
	go func() {
		for buffer := make([]byte, 256<<10); ; {
			n, err := in.Read(buffer)
			select {
			case chunks <- chunk{slices.Clone(buffer[:n]), err}:
			case <-ctx.Done():
				return
			}
			if err != nil && err != errReplaced {
				return
			}
		}
	}()
	return chunks
}

func (f *follower) redraws() bool { return !f.asJSON && f.screen().Width > 0 }

func (f *follower) options() (options run.Options) {
	if !f.asJSON && !f.redraws() {
		options.Watch = f.printChange
	}
	return options
}

func (f *follower) restart(name string) {
	f.run, f.drawn = run.New(f.options()), nil
	f.input = f.run.Add(name, nil)
	if f.others != nil {
		clear(f.others.inputs)
	}
}

func (f *follower) take(in *run.Input, bytes []byte) {
	if in.Write(bytes) {
		f.printTasks()
	}
}

func (f *follower) printTasks() {
	if f.asJSON {
		line, _ := text.JSON(replay.WithIDs(f.run.Tasks()))
		fmt.Fprintf(f.out, "%s\n", line)
	}
}

func (f *follower) draw() {
	if !f.redraws() {
		return
	}
	f.run.PutOffMeasuring() // for good, since the bytes are not kept
	r := f.run.Replay()
	lines := f.screen().Lines(listAt(r, len(r.Steps)))
	if len(r.Tasks) == 0 && len(r.Jobs) == 0 {
		lines = []string{f.screen().Paint(term.Faint, "Waiting for tasks…")}
	}
	if !slices.Equal(lines, f.drawn) {
		f.erase()
		for _, line := range lines {
			fmt.Fprintln(f.out, line)
		}
		f.drawn = lines
	}
}

// erase goes line by line, because tmux saves a screen that is cleared at once.
func (f *follower) erase() {
	if len(f.drawn) > 0 {
		f.out.WriteString("\r\x1b[2K" + strings.Repeat("\x1b[A\x1b[2K", len(f.drawn)))
	}
}

// finish leaves the whole list on the screen, or else the outcome as a last line.
func (f *follower) finish(unusable error) error {
	f.erase()
	if unusable != nil {
		return unusable
	}
	f.run.PutOffMeasuring()
	r := f.run.Replay()
	if list := listAt(r, len(r.Steps)); f.redraws() {
		f.printList(list)
	} else if !f.asJSON {
		fmt.Fprintln(f.out, term.Screen{}.Lines(list)[0])
	} else if len(r.Tasks) == 0 {
		fmt.Fprintln(f.out, "[]")
	}
	err := f.out.Flush()
	f.report(r.Notices)
	f.explainNoTasks(r.Notices)
	return err
}
