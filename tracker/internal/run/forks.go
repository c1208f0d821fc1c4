package run

import (
	"cmp"
	"slices"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/replay"
)

// A lineage joins the files of forks and reverts to those that they go on from.
//
// Records have ordinals, which count from 0 through a session's history: a file that inherits 28 begins at 28.
type lineage struct {
	family Family
	feeds  map[*Kin]*feed
	// cuts has, for each file of a session that is only a base, the first ordinal that is left out.
	cuts map[*feed]int
	// partings has, for each such session, the time from which its subagents are no longer the fork's history.
	partings map[string]int64
	// prompts has the ordinals of those that still stand, and counted their keys, since a file can be there twice.
	prompts []int
	counted map[uint64]bool
}

// lineageOf returns nil if none of the feeds has a base.
func lineageOf(feeds []*feed, family Family) *lineage {
	if !slices.ContainsFunc(feeds, func(f *feed) bool { return f.about.Base != "" }) {
		return nil
	}
	l := &lineage{
		family: family, feeds: map[*Kin]*feed{}, cuts: map[*feed]int{}, partings: map[string]int64{},
		counted: map[uint64]bool{},
	}
	for _, f := range feeds {
		l.feeds[&f.about.Kin] = f
		for _, base := range family.BasesOf(&f.about.Kin) {
			if base.Session != f.about.Session {
				l.partings[base.Session] = max(l.partings[base.Session], f.about.Start)
			}
		}
	}
	for _, f := range feeds {
		_, f.inherited = l.partings[family.SessionOf(&f.about.Kin)]
	}
	for _, f := range feeds {
		if !f.inherited {
			l.cutBases(&f.about.Kin, f.about.Inherits)
		}
	}
	return l
}

// cutBases lets the records before an ordinal through, in the files that one goes on from.
func (l *lineage) cutBases(of *Kin, ordinal int) {
	for _, base := range l.family.BasesOf(of) {
		if f := l.feeds[base]; l.cuts[f] < ordinal {
			l.cuts[f] = ordinal
			l.cutBases(base, base.Inherits)
		}
	}
}

// admit returns the event to fold in place of a feed's next one, or nil.
func (l *lineage) admit(f *feed, next *queued) *event.Event {
	e, ordinal := &next.Event, f.about.Inherits+next.record
	switch session := l.family.SessionOf(&f.about.Kin); {
	case !f.about.HasMain:
		if f.inherited && f.time >= l.partings[session] {
			return nil
		}
		return e
	case f.inherited && ordinal >= l.cuts[f]:
		if l.isForkedFrom(f) {
			l.partings[session] = min(l.partings[session], f.time)
		}
		return nil
	}
	switch {
	case e.Kind == event.Forked:
		return l.goOn(f, e)
	case e.Kind == event.Rewound:
		l.prompts = l.prompts[:max(0, len(l.prompts)-e.Rewind.Prompts)]
	case e.Kind == event.Said && e.Step == replay.PromptStep && !e.Piece && (e.Key == 0 || !l.counted[e.Key]):
		l.prompts, l.counted[e.Key] = append(l.prompts, ordinal), true
	}
	return e
}

// isForkedFrom reports whether another session goes on from a file.
func (l *lineage) isForkedFrom(base *feed) bool {
	for k := range l.feeds {
		if k.Session != base.about.Session && slices.Contains(l.family.BasesOf(k), &base.about.Kin) {
			return true
		}
	}
	return false
}

// goOn takes a file's Forked event. That stays as it is if the base is missing or too short, becomes a Rewound if the
// session had gone on past the place, and is otherwise of no more use.
func (l *lineage) goOn(f *feed, e *event.Event) *event.Event {
	reaches := func(k *Kin) bool { return !l.feeds[k].closed || k.Inherits+l.feeds[k].records >= f.about.Inherits }
	if !slices.ContainsFunc(l.family.BasesOf(&f.about.Kin), reaches) && f.about.Inherits > 0 {
		return e
	}
	isEarlier := func(k *Kin) bool { return !k.Stream && k.Start < f.about.Start }
	standing, _ := slices.BinarySearchFunc(l.prompts, f.about.Inherits, cmp.Compare)
	if standing == len(l.prompts) || !slices.ContainsFunc(l.family.mains[f.about.Session], isEarlier) {
		return nil
	}
	e.Kind, e.Base = event.Rewound, nil
	e.Rewind = &event.Rewind{Prompts: len(l.prompts) - standing, Files: event.FilesKept}
	l.prompts = l.prompts[:standing]
	return e
}
