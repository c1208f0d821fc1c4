package library

import (
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// Many runs are found in three moves, which the command makes on all cores and the page in a pool of workers:
//
//  1. Look takes one cluster at a time, and reads the runs that are likely to be whole in it.
//  2. Regroup joins the cards of all clusters, and says which runs are still to be read, or to be read again.
//  3. Read takes one of those at a time.

// A Found is a run among some files, or a file that is none.
type Found struct {
	Row         *Row         `json:"row,omitempty"`
	Particulars *Particulars `json:"particulars,omitempty"`
	// Unmatched is set, in place of a row, on a run that lacks what was searched for.
	Unmatched bool  `json:"unmatched,omitempty"`
	Files     []int `json:"files,omitempty"` // indexes among those given, if those are of several runs
	// Folders are where more files of the run can appear.
	Folders []string `json:"folders,omitempty"`
	// Problem is a sentence on a file that should have been a run, and PassedOver one on any other.
	Problem    string `json:"problem,omitempty"`
	PassedOver string `json:"passedOver,omitempty"`
}

// A Haul is what has been learnt of some files.
type Haul struct {
	Found []Found `json:"found,omitempty"`
	// Cards has one for each file, which is nil if the file belongs to no run.
	Cards []*Card `json:"cards,omitempty"`
}

// Wants say what is to be learnt of each run.
type Wants struct {
	// With a Query that has a text, only a run that matches gets a row.
	run.Query
	// Claims is set if the tallies are to count those of every reply, which no row needs.
	Claims bool
}

// Look surveys the files of a cluster. A bad one costs only its row.
func Look(files []File, w Wants) (h Haul) {
	entries, cards, strays := sortWithCards(files)
	h.Cards = cards
	for _, stray := range strays {
		// Other JSON is common beside transcripts, and so are sessions in which nothing was said.
		name := files[stray.File].Name
		if strings.Contains(name, ".jsonl") && !stray.Blank {
			h.Found = append(h.Found, Found{Files: []int{stray.File}, Problem: name + " " + stray.Why})
		} else {
			why, _, _ := strings.Cut(stray.Why, ". ") // without the advice on recording a run
			h.Found = append(h.Found, Found{Files: []int{stray.File}, PassedOver: name + " " + why})
		}
	}
	for _, e := range entries {
		if e.hasMain && e.main.Format.Layout.Compact {
			var own []File
			for _, i := range e.Files {
				own = append(own, files[i])
			}
			found := Read(own, e.name, w)
			found.Files = e.Files
			h.Found = append(h.Found, found)
		}
	}
	return h
}

// An Errand is a run that is to be read.
type Errand struct {
	Files []int  `json:"files"`          // the main one first
	Name  string `json:"name,omitempty"` // that an index among them has for it, which then need not be read
}

// A Plan is what is left to do once all files have been looked at.
type Plan struct {
	// Stale has the indexes of what was found, and has turned out to be only a part of a run.
	Stale   []int    `json:"stale,omitempty"`
	Errands []Errand `json:"errands,omitempty"`
	// Orphans are the subagents whose sessions are not there.
	Orphans []Found `json:"orphans,omitempty"`
}

// Regroup takes the haul of all files together.
func Regroup(h Haul) (p Plan) {
	key := func(files []int) string { return fmt.Sprint(slices.Sorted(slices.Values(files))) }
	early := map[string]int{}
	for i, found := range h.Found {
		if len(found.Files) > 0 && h.Cards[found.Files[0]] != nil {
			early[key(found.Files)] = i
		}
	}
	for _, e := range join(h.Cards) {
		if _, isRead := early[key(e.Files)]; isRead {
			delete(early, key(e.Files))
		} else if e.hasMain {
			p.Errands = append(p.Errands, Errand{e.Files, e.name})
		} else {
			p.Orphans = append(p.Orphans, orphansOf(e, h.Cards)...)
		}
	}
	for _, i := range early {
		p.Stale = append(p.Stale, i)
	}
	slices.Sort(p.Stale)
	return p
}

func orphansOf(e *Entry, cards []*Card) (orphans []Found) {
	session := "its session"
	if e.session != "" {
		session = "the session " + text.Title(e.session)
	}
	for _, i := range e.Files {
		if cards[i].Kin != nil {
			why := cards[i].Name + " is only the work of a subagent, and " + session + " is not here"
			orphans = append(orphans, Found{Files: []int{i}, PassedOver: why})
		}
	}
	return orphans
}

// Read makes the row of one run from its files, the main one first, and any name that its Errand has.
func Read(files []File, name string, w Wants) (found Found) {
	if w.Text != "" && !slices.ContainsFunc(files, func(f File) bool { return w.MayBeIn(f.File) }) {
		return Found{Unmatched: true}
	}
	err := opening(files, name, run.Options{NewStore: run.InMemory, Brief: !w.Claims}, func(opened *run.Run) (err error) {
		var hit *run.Hit
		if w.Text != "" {
			if hit, err = opened.Best(w.Query); hit == nil {
				found.Unmatched = true
				return err
			}
		}
		if err = found.describe(opened, files[0], name); err == nil {
			found.Row.Match = hit
		}
		return err
	})
	if err != nil {
		return Found{Problem: fmt.Sprintf("%s: %v", files[0].Name, err)}
	}
	return found
}
