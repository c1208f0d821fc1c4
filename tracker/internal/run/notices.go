package run

import (
	"slices"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// maxNotices is how many places of each kind are listed for a file.
const maxNotices = 100

// notices lists one file's problems, with neighbouring lines joined.
type notices struct {
	list   []replay.Notice
	counts map[string]int // by kind, listed or not
	lines  map[string]int // of those that are not listed
	last   replay.Notice
}

func (ns *notices) add(n replay.Notice) {
	if ns.counts == nil {
		ns.counts, ns.lines = map[string]int{}, map[string]int{}
	}
	if n.Message == ns.last.Message && n.Line > 0 && n.Line <= ns.last.LastLine+1 {
		more := max(0, n.LastLine-ns.last.LastLine)
		if ns.last.LastLine += more; ns.counts[n.Kind] <= maxNotices {
			ns.list[len(ns.list)-1] = ns.last
		} else {
			ns.lines[n.Kind] += more
		}
		return
	}
	ns.last = n
	if ns.counts[n.Kind]++; ns.counts[n.Kind] <= maxNotices {
		ns.list = append(ns.list, n)
	} else {
		ns.lines[n.Kind] += n.LastLine - n.Line + 1
	}
}

// first returns the first notice of the first of the kinds that there is.
func (ns *notices) first(kinds ...string) *replay.Notice {
	for _, kind := range kinds {
		if i := slices.IndexFunc(ns.list, func(n replay.Notice) bool { return n.Kind == kind }); i >= 0 {
			return &ns.list[i]
		}
	}
	return nil
}

func (ns *notices) all() []replay.Notice {
	all := slices.Clone(ns.list)
	for i := range all {
		if all[i].LastLine == all[i].Line {
			all[i].LastLine = 0
		}
	}
	for _, kind := range []string{replay.DamagedNotice, replay.TextNotice, replay.LimitNotice} {
		if more := ns.counts[kind] - maxNotices; more > 0 {
			n := ns.first(kind)
			message := n.Message + " in " + text.Count(more, "more place")
			all = append(all, replay.Notice{Kind: kind, File: n.File, Lines: ns.lines[kind], Message: message})
		}
	}
	return all
}
