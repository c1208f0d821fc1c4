package library

import (
	"cmp"
	"slices"
	"strings"

	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/run"
)

// A Card is all that it takes to find a file's run. The page's workers exchange cards in place of files.
type Card struct {
	Name string `json:"name"`
	// Kin is set for a transcript, and Names for an index of sessions' names. Any other file goes by its name.
	Kin   *run.Kin          `json:"kin,omitempty"`
	Names map[string]string `json:"names,omitempty"`
}

// A joining is the runs among some cards, while it is worked out.
type joining struct {
	cards             []*Card
	family            run.Family
	entries           []*Entry
	bySession, byStem map[string]*Entry
	indexes           map[*run.Kin]int
}

// join sorts cards into runs, the latest first. A nil card is of a file that belongs to none.
func join(cards []*Card) []*Entry {
	j := joining{cards: cards, bySession: map[string]*Entry{}, byStem: map[string]*Entry{}, indexes: map[*run.Kin]int{}}
	var transcripts []*run.Kin
	for i, card := range cards {
		if card != nil && card.Kin != nil {
			transcripts, j.indexes[card.Kin] = append(transcripts, card.Kin), i
		}
	}
	j.family = run.FamilyOf(transcripts)
	for _, kin := range transcripts {
		j.addTranscript(j.indexes[kin])
	}
	for i, card := range cards {
		if card != nil && card.Kin == nil && card.Names == nil {
			j.addSideFile(i)
		}
	}
	for _, e := range j.entries {
		e.own = len(e.Files)
	}
	for _, e := range j.entries {
		j.addBases(e)
	}
	for i, card := range cards {
		if card != nil && card.Names != nil {
			j.addNames(i)
		}
	}
	slices.SortStableFunc(j.entries, func(a, b *Entry) int { return cmp.Compare(b.Start, a.Start) })
	return j.entries
}

func (j *joining) addTranscript(index int) {
	card := j.cards[index]
	session := j.family.SessionOf(card.Kin)
	key := cmp.Or(session, card.Name)
	e := j.bySession[key]
	if e == nil {
		e = &Entry{session: session, Start: card.Kin.Start}
		j.bySession[key], j.entries = e, append(j.entries, e)
	}
	j.byStem[format.Stem(card.Name)] = e
	if e.Files = append(e.Files, index); card.Kin.HasMain && (!e.hasMain || leads(card, j.cards[e.Files[0]])) {
		last := len(e.Files) - 1
		e.Files[0], e.Files[last] = e.Files[last], e.Files[0]
		e.hasMain, e.Start = true, card.Kin.Start
	}
}

// leads reports whether one file stands for a session rather than another: a saved one before a stream, since it leads
// to the others, either before one that retells it, and then the earlier.
func leads(a, b *Card) bool {
	if a.Kin.Retold != b.Kin.Retold {
		return b.Kin.Retold
	} else if a.Kin.Stream != b.Kin.Stream {
		return b.Kin.Stream
	}
	return cmp.Or(a.Kin.CompareAge(b.Kin), strings.Compare(a.Name, b.Name)) < 0
}

// addSideFile gives an attachment to the run whose folder it is in, and a subagent's description to that subagent's.
func (j *joining) addSideFile(index int) {
	name := j.cards[index].Name
	owner := j.byStem[format.Stem(name)]
	if known.RoleOf(name) == format.Attachment {
		owner = j.ownerOf(name)
	}
	if owner != nil {
		owner.Files = append(owner.Files, index)
	}
}

func (j *joining) ownerOf(attachment string) *Entry {
	for end := len(attachment); end > 0; {
		start := strings.LastIndexAny(attachment[:end], `/\`)
		if e := cmp.Or(j.byStem[attachment[:end]], j.bySession[attachment[start+1:end]]); e != nil {
			return e
		}
		end = start
	}
	if len(j.entries) == 1 {
		return j.entries[0]
	}
	return nil
}

// addBases gives a fork the files that it goes on from, and the subagents that their sessions had by then.
func (j *joining) addBases(e *Entry) {
	add := func(file int) {
		if !slices.Contains(e.Files, file) {
			e.Files = append(e.Files, file)
		}
	}
	for i := 0; i < len(e.Files); i++ { // which grows, since bases have bases
		fork := j.cards[e.Files[i]].Kin
		if fork == nil || fork.Base == "" {
			continue
		}
		for _, base := range j.family.BasesOf(fork) {
			add(j.indexes[base])
			if from := j.bySession[base.Session]; from != nil && from != e {
				for _, file := range from.Files[:from.own] {
					if kin := j.cards[file].Kin; kin != nil && !kin.HasMain && kin.Start < fork.Start {
						add(file)
					}
				}
			}
		}
	}
}

func (j *joining) addNames(index int) {
	for session, name := range j.cards[index].Names {
		if e := j.bySession[session]; e != nil && name != "" {
			e.Files, e.name = append(e.Files, index), name
		}
	}
}

// nameIndexesOf returns the paths at which an agent could keep the name of a transcript's session.
func nameIndexesOf(transcript string) (paths []string) {
	for _, layout := range known.Layouts() {
		if layout.NameIndex != nil {
			paths = append(paths, layout.NameIndex(project.Slashed(transcript)))
		}
	}
	return paths
}
