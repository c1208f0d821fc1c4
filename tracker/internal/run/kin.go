package run

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/project"
)

// Kin is how a file is related to others. The library sorts files into runs by it, and a Run joins them by it.
type Kin struct {
	// Session is as in event.Event. Agent is set in a subagent's own file.
	Session string `json:"session,omitempty"`
	Agent   string `json:"agent,omitempty"`
	HasMain bool   `json:"hasMain,omitempty"` // the main agent speaks in it
	Stream  bool   `json:"stream,omitempty"`
	Start   int64  `json:"start,omitempty"` // Unix milliseconds
	// Retold is set if it tells the session at second hand, and so is read only where no other form is there.
	Retold bool `json:"retold,omitempty"`
	// Base is the session that it goes on from, and Inherits the number of records that it takes from there.
	Base     string `json:"base,omitempty"`
	Inherits int    `json:"inherits,omitempty"`
	// Alias is another id by which a file can name this one as its base or its parent.
	Alias string `json:"alias,omitempty"`
}

func (k *Kin) learn(e *event.Event) {
	k.Session, k.Start, k.Stream = cmp.Or(k.Session, e.Session), cmp.Or(k.Start, e.Time), k.Stream || e.Stream
	if k.Agent = cmp.Or(k.Agent, e.Agent.ID); k.HasMain {
		k.Agent = ""
	}
	if k.Retold = k.Retold || e.Kind == event.Retold; e.Kind == event.Forked && k.Base == "" {
		k.Base, k.Inherits = e.Base.Session, e.Base.Records
	}
}

// CompareAge orders the files of one session, the earliest first. With no times, it goes by the history that they take.
func (k *Kin) CompareAge(other *Kin) int {
	return cmp.Or(cmp.Compare(k.Start, other.Start), k.Inherits-other.Inherits)
}

// A Family is some files, among which relatives can be looked up.
type Family struct {
	mains  map[string][]*Kin // by session, and by alias
	agents map[string]*Kin
}

// FamilyOf returns the Family of some files.
func FamilyOf(files []*Kin) Family {
	f := Family{map[string][]*Kin{}, map[string]*Kin{}}
	for _, k := range files {
		if !k.HasMain && k.Agent != "" {
			f.agents[k.Agent] = k
		}
		for _, id := range []string{k.Session, k.Alias} {
			if k.HasMain && id != "" {
				f.mains[id] = append(f.mains[id], k)
			}
		}
	}
	return f
}

// SessionOf returns the session of the run that a file is part of. For a subagent of a subagent, that takes the files
// of those between.
func (f Family) SessionOf(k *Kin) string {
	for hops := 0; !k.HasMain && f.mains[k.Session] == nil && hops < len(f.agents); hops++ {
		parent := f.agents[k.Session]
		if parent == nil {
			break
		}
		k = parent
	}
	if mains := f.mains[k.Session]; !k.HasMain && mains != nil && mains[0].Alias == k.Session {
		return mains[0].Session
	}
	return k.Session
}

// BasesOf returns the file that another goes on from, with any copies of it. Of the files of a session that has been
// reverted, it is the latest that was there at the time and holds the last record that is taken.
func (f Family) BasesOf(k *Kin) (bases []*Kin) {
	for _, other := range f.mains[k.Base] {
		switch {
		case other.Stream || other.Inherits >= k.Inherits || other.Start > k.Start:
		case bases == nil || other.Start > bases[0].Start:
			bases = []*Kin{other}
		case other.Start == bases[0].Start:
			bases = append(bases, other)
		}
	}
	return bases
}

func (r *Run) family() Family {
	var files []*Kin
	for _, in := range r.inputs {
		files = append(files, &in.about.Kin)
	}
	return FamilyOf(files)
}

// Sessions returns the agents' own ids of the sessions that the files are of, sorted. A fork's base is not among them.
func (r *Run) Sessions() (ids []string) {
	family := r.family()
	for _, in := range r.inputs {
		if in.about.HasRun && in.about.Session != "" && !in.inherited {
			ids = append(ids, family.SessionOf(&in.about.Kin))
		}
	}
	slices.Sort(ids)
	return slices.Compact(ids)
}

// Transcript returns what a format needs to know of a file to say where its relatives are.
func (k *Kin) Transcript(path string, written int64) format.Transcript {
	return format.Transcript{
		Path: project.Slashed(path), ID: cmp.Or(k.Agent, k.Session), Base: k.Base, Stream: k.Stream,
		Start: k.Start, Written: written,
	}
}

// Folders returns those that hold only files of this run, and where more can appear. They need not exist yet.
func (r *Run) Folders() (folders []string) {
	for _, in := range r.inputs {
		layout, t := in.about.Format.Layout, in.about.Transcript(in.name, 0)
		if layout.Haunts == nil || in.inherited {
			continue
		}
		if folder := path.Dir(t.Path); layout.Subagents != "" && strings.HasSuffix(folder, layout.Subagents) {
			folders = append(folders, folder) // it may have been opened apart from its session's file
		}
		for _, haunt := range layout.Haunts(t) {
			if haunt.Own {
				folders = append(folders, haunt.Folder)
			}
		}
	}
	slices.Sort(folders)
	return slices.Compact(folders)
}

// mainInput returns the earliest input in which the main agent speaks, or the next best. A fork goes before its base,
// and a file that is read before one that only repeats it.
func (r *Run) mainInput() *Input {
	if len(r.inputs) == 0 {
		return &Input{}
	}
	rank := func(in *Input) int {
		a := &in.about
		return slices.Index([]bool{a.HasMain && !in.inherited && !in.repeats, a.HasMain, a.HasRun, true}, true)
	}
	return slices.MinFunc(r.inputs, func(a, b *Input) int {
		return cmp.Or(rank(a)-rank(b), a.about.CompareAge(&b.about.Kin), strings.Compare(a.name, b.name))
	})
}
