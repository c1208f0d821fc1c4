package run

import (
	"io"
	"slices"
)

// merged is where the reading of watched files stopped.
type merged struct {
	feeds []*feed // nil if the run cannot grow
	// last is the feed whose event was folded last, and reached the latest time at which any was.
	last    *feed
	reached int64
}

// Grow reads what has been appended to the files of a run that was opened with Options.Now. It takes their new sizes,
// by their places among those that Open was given, and Now and Grew as they are now. Each file's At must reach so far.
//
// If it returns true, the run is what a fresh Open would give. Where that is not sure, it returns false, then and ever
// after, and the files must be opened afresh. The steps that were there keep their bodies either way.
func (r *Run) Grow(sizes map[int]int64, now, grew int64) (ok bool) {
	feeds := r.merged.feeds
	r.merged.feeds, r.options.Now, r.options.Grew = nil, now, grew
	var grown []*feed
	for _, f := range feeds {
		if size, isGrown := sizes[f.place]; isGrown && size > f.stored.size && f.canResume(len(feeds) == 1) {
			grown = append(grown, f)
		}
	}
	if feeds == nil || len(grown) < len(sizes) || r.GoingUntil() == 0 || !arePlain(feeds) || !r.builder.Resume() {
		return false
	}
	kin := make([]Kin, len(grown))
	for i, f := range grown {
		kin[i] = f.about.Kin
		f.from = io.NewSectionReader(f.stored.bytes, f.stored.size, sizes[f.place]-f.stored.size)
		f.framer, f.resumable, f.closed = f.resumable, nil, false
	}
	if len(feeds) == 1 {
		r.foldAlone(feeds[0])
	} else if !r.foldLater(grown) {
		return false
	}
	for i, f := range grown {
		if f.failure != nil || len(feeds) > 1 && f.about.Kin != kin[i] { // its place among the others went by that
			return false
		}
	}
	r.merged.feeds, r.ended = feeds, false
	return r.End() == nil
}

// canResume reports whether a feed can go on from where it was closed. Among several, it must have a time.
func (f *feed) canResume(alone bool) bool {
	return f.resumable != nil && f.failure == nil && f.decoder.verbatim() && f.about.HasRun &&
		(alone || f.about.Start > 0)
}

// arePlain reports whether all that was read of some feeds stands, whatever follows. It may not where the end of a file
// was taken for damage, or where files were weighed against each other: a fork and its base, or two forms of a session.
func arePlain(feeds []*feed) bool {
	mains := 0
	for _, f := range feeds {
		if f.about.HasMain {
			mains++
		}
	}
	isInDoubt := func(f *feed) bool { return f.cutShort || len(feeds) > 1 && f.about.Base != "" }
	return mains <= 1 && !slices.ContainsFunc(feeds, isInDoubt)
}

// foldLater folds what some feeds have gained, unless a part of it belongs before something that has been folded.
func (r *Run) foldLater(grown []*feed) bool {
	var ready feedHeap
	for _, f := range grown {
		if !f.advance() {
			continue
		} else if f != r.merged.last && f.time <= r.merged.reached {
			return false
		}
		ready = append(ready, f)
	}
	r.foldByTime(ready, nil)
	return true
}

// closeFramer ends the input's text. That of a watched file can be taken up again, if ending it made no difference.
func (in *Input) closeFramer() {
	if in.run.options.Now > 0 {
		in.resumable = in.framer.Copy()
	}
	heard := in.heard
	if in.framer.Close(); in.finishReading() || in.heard != heard {
		in.resumable = nil
	}
}
