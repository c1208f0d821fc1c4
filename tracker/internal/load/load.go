package load

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"taskreplay/tracker/internal/fold"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/text"
)

// Options adjust Open.
type Options struct {
	// Whole keeps titles at full length, for an export to redact before it shortens them.
	Whole bool
	// Keep stores the text of a file that cannot be reread by offset, such as
	// gzip. It is called when the first body is needed from that file.
	Keep func(text io.Reader) (io.ReaderAt, error)
}

// A Run is a Replay with the means to read its steps' bodies.
type Run struct {
	Replay  *replay.Replay
	files   []File
	options Options
	folder  *fold.Folder // nil for a saved Replay
	texts   []fileText
}

// Open reads files as one run. If folders among them hold several
// conversations, the error is a *Choice.
func Open(files []File, options Options) (*Run, error) {
	files, strays, err := pick(files)
	if err != nil {
		return nil, err
	}
	r := &Run{files: files, options: options, folder: fold.New(options.Whole)}
	var feeds []*feed
	for i, file := range files {
		stored, err := file.Open()
		if err != nil {
			return nil, err
		}
		defer stored.Close()
		f := newFeed(file.Name, i, stored)
		if head, _ := f.text.Peek(saved.HeadSize); !saved.Recognise(head) {
			feeds = append(feeds, f)
		} else if len(files) > 1 {
			strays = append(strays, stray(file.Name, savedAmongOthers))
		} else if r.Replay, err = saved.Read(f.text); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Name, err)
		} else {
			r.folder = nil
			return r, nil
		}
	}
	r.merge(feeds)
	r.folder.Finish()
	sources := make([]*source, len(feeds))
	r.texts = make([]fileText, len(files))
	for i, f := range feeds {
		sources[i] = f.source
		r.texts[f.File] = fileText{size: f.decoder.size, verbatim: f.decoder.verbatim()}
	}
	if err := unusable(sources, strays); err != nil {
		return nil, err
	}
	r.assemble(sources, strays)
	return r, nil
}

const savedAmongOthers = "is a saved replay, which opens only by itself"

func stray(name, why string) replay.Notice {
	return replay.Notice{Kind: replay.StrayNotice, File: name, Message: "skipped: it " + why}
}

// unusable explains why the sources hold no run, or returns nil if they do.
func unusable(sources []*source, strays []replay.Notice) error {
	var reasons []string
	for _, s := range sources {
		if s.About.Messages > 0 {
			return nil
		}
		reasons = append(reasons, s.Name+" "+s.whyUnusable())
	}
	for _, n := range strays {
		reasons = append(reasons, n.File+strings.TrimPrefix(n.Message, "skipped: it"))
	}
	switch len(reasons) {
	case 0:
		return errors.New("the folder has no files in it")
	case 1:
		return errors.New(reasons[0])
	}
	return fmt.Errorf("none of the %s is a transcript; %s", text.Count(len(reasons), "file"), reasons[0])
}

// assemble takes the Replay from the folder, and adds what the files say.
func (r *Run) assemble(sources []*source, strays []replay.Notice) {
	r.Replay = r.folder.Replay()
	main := slices.MinFunc(sources, func(a, b *source) int {
		rank := func(s *source) int {
			return slices.Index([]bool{s.About.Main, s.About.Messages > 0, true}, true)
		}
		return cmp.Or(rank(a)-rank(b), cmp.Compare(a.About.Start, b.About.Start), strings.Compare(a.Name, b.Name))
	})
	if main.Name != "" {
		r.Replay.Name = text.Line(baseName(main.Name))
	}
	notices := r.advice(main)
	listed := map[string]bool{}
	for _, s := range sources {
		switch {
		case listed[s.Name]:
		case s.About.Records == 0 && len(sources) > 1 && s.done:
			notices = append(notices, stray(s.Name, s.whyUnusable()))
		default:
			notices = append(notices, s.notices.all()...)
			if s.Name != "" {
				r.Replay.Files = append(r.Replay.Files, s.Name)
			}
		}
		listed[s.Name] = true
	}
	r.Replay.Notices = append(notices, strays...)
}

// Whole returns the run with its titles at full length.
func (r *Run) Whole() (*Run, error) {
	if r.folder == nil || r.options.Whole {
		return r, nil
	}
	options := r.options
	options.Whole = true
	whole, err := Open(r.files, options)
	if err != nil {
		return nil, err
	}
	if len(whole.Replay.Steps) != len(r.Replay.Steps) {
		return nil, errChanged
	}
	whole.texts = r.texts
	return whole, nil
}
