// Package run takes bytes through every stage. A file, a pipe and a live feed
// are all written to a Run, which can be asked for its Replay and for any
// step's body at any time, and goes on afterwards.
package run

import (
	"io"
	"path"
	"strings"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/fold"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/text"
)

// Options adjust a Run.
type Options struct {
	// Whole keeps titles at full length, for an export to redact before it shortens them.
	Whole bool
	// Hurried lets the Replay be Unfinished until Finish is called; see review.Sketch.
	Hurried bool
	// Brief leaves it Unfinished for good; see review.Brief.
	Brief bool
	// NewStore makes room for bytes that bodies are read from, and that are
	// nowhere else: those of a pipe or a feed, and the text of a compressed or UTF-16
	// file. Without it, the steps of such an input have no bodies.
	NewStore func() (Store, error)
	// Now is set if the files are watched, and Grew once they have been seen to grow. Both are Unix milliseconds.
	// A run that showed life shortly before Now has not ended unless its files say so.
	Now, Grew int64
	// LeftOut names the files that were given, but are no part of the run.
	LeftOut []replay.Notice
	// Watch, if set, is told of each change to a task.
	Watch func(replay.Change)
}

// A Store gives back what was written to it.
type Store interface {
	io.Writer
	io.ReaderAt
}

// A Run is one run of an agent, so far. It is not safe for concurrent use.
type Run struct {
	options Options
	builder *fold.Builder
	inputs  []*Input
	readers []reader // of every input; see event.Place
	ended   bool
	latest  int64 // the time of the newest record, in Unix milliseconds
	merged  merged
	// attached looks among attachments.
	attached    func(path string) (string, bool)
	attachments attachments
	// names has the sessions' names, where the agent keeps those in a file apart.
	names map[string]string
	// saved is set where the input was a saved Replay, which has its own bodies.
	saved *replay.Replay
	// current is the Replay, from when it is asked for until more input comes.
	current *replay.Replay
	finish  func()
	// history is of the files, as far as historyOf.
	history   *changes.History
	historyOf *replay.Replay
	// document is the record that an item was last read back from.
	document format.Record
}

// New returns a Run with no input yet.
func New(options Options) *Run {
	r := &Run{options: options, builder: fold.New(options.Whole), names: map[string]string{}}
	r.builder.Watch, r.attached = options.Watch, r.attachments.text
	return r
}

// OfSaved returns the Run of a saved Replay, such as one of a saved Review's.
func OfSaved(saved *replay.Replay) *Run {
	r := New(Options{})
	r.saved = saved
	return r
}

// End says that no more input will come, so that the Replay can tell what was
// left open. The error says why, if the input held no run.
func (r *Run) End() error {
	if !r.ended {
		for _, in := range r.inputs {
			in.close(nil)
		}
		if r.GoingUntil() == 0 || r.builder.HasEnded() {
			r.builder.Finish()
		}
		r.ended, r.current = true, nil
	}
	return r.unusable()
}

// Tasks returns every task as it stands now, in display order. Unlike Replay,
// it takes no time for the run's steps.
func (r *Run) Tasks() []replay.State { return r.builder.States() }

// Jobs returns the background jobs so far.
func (r *Run) Jobs() []replay.Job { return r.builder.Jobs() }

// Replay returns the run so far. It must be used before the next input, and never changed.
func (r *Run) Replay() *replay.Replay {
	if r.saved != nil {
		return r.saved
	}
	if r.current != nil {
		return r.current
	}
	if r.options.Brief {
		r.current, r.finish = review.Brief(r.builder.Facts()), func() {}
	} else if r.current, r.finish = review.Sketch(r.builder.Facts(), r.options.Whole); !r.options.Hurried {
		r.finish()
	}
	r.addInputs(r.current)
	return r.current
}

// Finish completes a Replay that is Unfinished.
func (r *Run) Finish() {
	if r.Replay().Unfinished && r.saved == nil {
		r.finish()
	}
}

// addInputs adds what is known of the files: their names, their agent and their problems.
func (r *Run) addInputs(to *replay.Replay) {
	main := r.mainInput()
	if main.name != "" {
		to.Name = text.Line(path.Base(strings.ReplaceAll(main.name, `\`, "/")))
	}
	to.Outcome.Title = r.builder.Shorten(r.title())
	to.Producer, to.AgentName = main.about.Format.Producer, main.about.AgentName
	to.Notices = r.advice(to, main.about.Format)
	listed := map[string]bool{}
	for _, in := range r.inputs {
		switch {
		case in.name == "":
			to.Notices = append(to.Notices, in.notices.all()...)
		case listed[in.name], in.unused, in.about.IsOnlooker():
		case in.about.Format.Name == "" && len(r.inputs) > 1 && in.closed:
			to.Notices = append(to.Notices, Stray(in.name, in.whyUnusable()))
		default:
			to.Files, to.Notices = append(to.Files, in.name), append(to.Notices, in.notices.all()...)
		}
		listed[in.name] = true
	}
	to.Notices = append(to.Notices, r.options.LeftOut...)
}
