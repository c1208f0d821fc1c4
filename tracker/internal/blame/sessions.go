package blame

import (
	"cmp"
	"fmt"
	"hash/maphash"
	"path"
	"slices"
	"strings"
	"sync"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"
)

// A session is a run that may have written part of the change. It is not kept open, since there can be hundreds.
type session struct {
	volume library.Volume
	// isFork is set if it says that it goes on from another session, whose steps it may repeat.
	isFork bool
	// end is the time of its last record, in Unix milliseconds.
	end int64
	// order is its index once all sessions are sorted by originalFirst. It breaks ties.
	order    int
	writings []*writing
}

// originalFirst orders sessions so that one comes before its forks. Not every fork says that it is one, but
// it usually ends later than the session that it copies.
func originalFirst(a, b *session) int {
	if a.isFork != b.isFork {
		if a.isFork {
			return 1
		}
		return -1
	}
	return cmp.Or(cmp.Compare(a.end, b.end), strings.Compare(a.volume.Path(), b.volume.Path()))
}

// search reads the sessions that may have written a line, and returns those that have a sure block.
func (m *matcher) search(shelf *library.Shelf, o Options) (sessions []*session, searched int) {
	var lock sync.Mutex
	deadline, seen := m.deadline(), originals{}
	searched = shelf.Sift(sieveOf(m.files).passes, func(d *library.Disk, v library.Volume) {
		if deadline > 0 && v.Start > deadline {
			return
		}
		s, err := m.read(d, v)
		lock.Lock()
		defer lock.Unlock()
		if err != nil {
			o.Problem(fmt.Errorf("%s: %w", v.Path(), err))
		} else if s.hasSureBlock() {
			sessions = append(sessions, s)
			seen.add(s)
		}
	}, o.Progress)
	return sessions, searched
}

// deadline returns the time after which no step can have written any of the change. It is 0 if there is no such
// time, as when a line is not yet committed.
func (m *matcher) deadline() (latest int64) {
	for _, f := range m.files {
		for l := range f.added {
			if latest = max(latest, l.deadline); l.deadline == 0 {
				return 0
			}
		}
	}
	return latest
}

// read opens a session and keeps its writings. A panic becomes an error, so one transcript cannot end the search.
func (m *matcher) read(d *library.Disk, v library.Volume) (s *session, err error) {
	defer func() {
		if fault := recover(); fault != nil {
			err = fmt.Errorf("taskreplay hit a fault of its own: %v", fault)
		}
	}()
	opened, err := v.Open(d, run.Options{NewStore: run.InMemory})
	if err != nil {
		return nil, err
	}
	all, err := opened.Writings()
	if err != nil {
		return nil, err
	}
	known := opened.Facts()
	s = &session{volume: v, isFork: opened.About().Base != "", end: known.Outcome.Start + known.Outcome.DurationMS}
	for _, written := range all {
		m.compare(s, written, timeOf(known, written.Step))
	}
	return s, nil
}

// compare gives a session one of its writings, with its blocks, if it has anything to do with the change.
func (m *matcher) compare(s *session, written changes.Writing, time int64) {
	w := &writing{Writing: written, session: s, time: time, keys: make([]string, len(written.Lines))}
	for i, l := range written.Lines {
		if w.keys[i] = keyOf(l.Text); l.Own {
			w.weight += weightOf(w.keys[i])
		}
	}
	blocks := m.blocksOf(w)
	// A plan in Markdown quotes the code that is to be written, but did not write it.
	if isMarkdown(w.Path) {
		isQuotation := func(b block) bool { return !b.sameFile && !isMarkdown(b.stretch.file.Path) }
		blocks = slices.DeleteFunc(blocks, isQuotation)
	}
	if len(blocks) > 0 || slices.ContainsFunc(m.files, func(f *file) bool { return f.isNamed(w.Path) }) {
		w.blocks, w.spent, w.identity = blocks, make([]bool, len(w.keys)), identityOf(w)
		s.writings = append(s.writings, w)
	}
}

// hasSureBlock is false for a session that can be given no line.
func (s *session) hasSureBlock() bool {
	return slices.ContainsFunc(s.writings, func(w *writing) bool {
		return slices.ContainsFunc(w.blocks, func(b block) bool { return b.isSure() })
	})
}

func isMarkdown(name string) bool { return strings.EqualFold(path.Ext(name), ".md") }

// timeOf returns the time of a step, or of the latest before it that has one. It is 0 in a run without times.
func timeOf(r *facts.Run, step int) int64 {
	for ; step > 0 && r.Outcome.Start > 0; step-- {
		if time := r.Steps[step-1].Time; time > 0 {
			return time
		}
	}
	return r.Outcome.Start
}

// originals has the writings of the sessions that have been read, by their identity. A fork repeats the steps of
// the session that it came from, and these must count once.
type originals map[uint64]*writing

// add takes a session's writings. Of two that are the same step, the fork's is emptied.
// A writing without a time cannot be told from one that only has the same text, so it stays.
func (all originals) add(s *session) {
	for _, w := range s.writings {
		other := all[w.identity]
		if w.time == 0 || other != nil && other.session == s {
			continue
		} else if other == nil || originalFirst(s, other.session) < 0 {
			all[w.identity], w = w, other
		}
		if w != nil {
			*w = writing{session: w.session}
		}
	}
}

var seed = maphash.MakeSeed()

// identityOf hashes what a writing shares with its copies in forks: its time, its file's name and its lines.
func identityOf(w *writing) uint64 {
	var h maphash.Hash
	h.SetSeed(seed)
	maphash.WriteComparable(&h, w.time)
	h.WriteString(path.Base(w.Path))
	for _, key := range w.keys {
		h.WriteString(key)
	}
	return h.Sum64()
}
