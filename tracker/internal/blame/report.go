package blame

import (
	"cmp"
	"fmt"
	"path"
	"slices"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/summary"
	"taskreplay/tracker/internal/text"
)

// An author is a session that wrote a line, opened again.
type author struct {
	*replay.Session
	run    *run.Run
	replay *replay.Replay
	known  *evidence.Facts
	// lines counts the change's lines by the step that wrote them. paths has the files that they were written to.
	lines map[int]int
	paths map[string]bool
	// pass is its last passing run of the tests that bears on the change.
	// tested is the last step whose edits were in place for that run.
	pass   evidence.Checked
	tested int
}

// A reporter makes the Review of a change whose lines have been given out.
type reporter struct {
	*replay.Review
	files    []*file
	authors  []*author
	authorOf map[*session]*author
	whole    bool // texts are not to be shortened
}

// report opens the sessions that were given a line, and makes the Review.
func report(change *patch.Change, m *matcher, searched int, o Options) (*Result, error) {
	sessions := authorsOf(m.files)
	r := &reporter{files: m.files, whole: o.Run.Whole, authorOf: map[*session]*author{}, Review: &replay.Review{
		Format: replay.ReviewFormat, Version: replay.ReviewVersion, Name: change.Name, Revision: change.Revision,
		Searched: searched, Sessions: make([]replay.Session, len(sessions)), Files: []replay.ChangedFile{},
	}}
	if !r.whole { // an export redacts it first
		r.Name = text.Title(r.Name)
	}
	result := &Result{Review: r.Review}
	for i, s := range sessions {
		opened, err := s.volume.Open(o.Disk, o.Run)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", s.volume.Path(), err)
		}
		r.authorOf[s] = r.addAuthor(i, opened, s.volume.Path())
		result.Runs, result.Volumes = append(result.Runs, opened), append(result.Volumes, s.volume)
	}
	for _, f := range m.files {
		r.Files = append(r.Files, r.describe(f))
	}
	for _, a := range r.authors {
		a.addPrompts()
		a.judge(m)
	}
	r.markUntested()
	return result, r.answer()
}

func (r *reporter) addAuthor(index int, opened *run.Run, file string) *author {
	played := opened.Replay()
	id := cmp.Or(opened.About().Session, path.Base(project.Slashed(file)))
	if r.Session(id) != nil {
		id += "~" + replay.SessionLabel(index)
	}
	r.Sessions[index] = replay.Session{
		ID: text.Line(id), Path: file, Producer: played.Producer, Title: played.Outcome.Title,
		Label: replay.SessionLabel(index), Model: played.Outcome.Model, Start: played.Outcome.Start,
	}
	a := &author{
		Session: &r.Sessions[index], run: opened, replay: played, known: evidence.Of(opened.Facts(), r.whole),
		lines: map[int]int{}, paths: map[string]bool{},
	}
	r.authors = append(r.authors, a)
	return a
}

// describe returns a file with the origins of its lines, and counts them.
func (r *reporter) describe(f *file) replay.ChangedFile {
	d := replay.ChangedFile{
		Path: f.Path, OldPath: f.OldPath, Change: f.Fate, Uncounted: f.uncounted, Test: project.IsTest(f.Path),
		Untracked: f.Untracked, Origins: []replay.LineOrigin{},
	}
	for i := range f.Hunks {
		d.Added, d.Removed = d.Added+f.Hunks[i].Count('+'), d.Removed+f.Hunks[i].Count('-')
	}
	if f.uncounted == "" {
		d.Hunks = f.Hunks
	}
	for l := range f.added {
		if r.Lines++; l.by == nil {
			continue
		}
		a, step := r.authorOf[l.by.session], l.by.Step
		r.Traced, a.Lines, a.lines[step], a.paths[l.by.Path] = r.Traced+1, a.Lines+1, a.lines[step]+1, true
		if n := len(d.Origins); n > 0 {
			if last := &d.Origins[n-1]; last.Session == a.ID && last.Step == step && last.Line+last.Count == l.number {
				last.Count++
				continue
			}
		}
		d.Origins = append(d.Origins, replay.LineOrigin{
			Line: l.number, Count: 1, Session: a.ID, Step: step, Prompt: a.replay.ChapterAt(step) + 1,
			Model: text.Line(a.known.ModelAt(step)),
		})
	}
	return d
}

// addPrompts lists the chapters that wrote a line, with their loose ends.
func (a *author) addPrompts() {
	lines := map[int]int{}
	for step, count := range a.lines {
		lines[a.replay.ChapterAt(step)] += count
	}
	for i, entry := range summary.Story(a.replay) {
		if lines[i] == 0 {
			continue
		}
		a.Prompts = append(a.Prompts, replay.SessionPrompt{
			Number: i + 1, Step: entry.Step, Title: entry.Title, Lines: lines[i],
		})
		for _, l := range entry.Lines {
			if l.Topic == replay.LooseEndTopic {
				a.LooseEnds = append(a.LooseEnds, l)
			}
		}
		a.Last = a.replay.Chapters[i].Last
	}
}

// judge moves the session's Last step on through the later chapters, until one edits code that is not in the change.
// It then gives the session the verdicts of its checks at that step.
func (a *author) judge(m *matcher) {
	for _, c := range a.replay.Chapters[a.replay.ChapterAt(a.Last)+1:] {
		if a.editsOtherCode(&c, m.files) {
			break
		}
		a.Last = c.Last
	}
	// Tests that pass amid other work have run this code too, at least until it was committed.
	upTo, deadline := len(a.replay.Steps), m.deadline()
	for deadline > 0 && upTo > a.Last && timeOf(a.known.Run, upTo) > deadline {
		upTo--
	}
	if a.pass, a.tested = a.known.LastPass(replay.TestCheck, upTo); a.pass.Step > a.Last {
		a.Last = a.pass.Step
	}
	judged := review.Judge(a.known, replay.Span{1, a.Last})
	a.Tests, a.Checks = judged.Tests, judged.Checks
}

func (a *author) editsOtherCode(c *replay.Chapter, files []*file) bool {
	for _, step := range a.known.Edits(replay.TestCheck, c.Step-1, c.Last) {
		for _, name := range a.known.Details[step-1].Paths() {
			if project.IsCode(name) && !project.IsPattern(name) && !a.bearsOn(name, files) {
				return true
			}
		}
	}
	return false
}

// bearsOn reports whether one of the session's paths is that of a file of the change.
func (a *author) bearsOn(name string, files []*file) bool {
	return a.paths[name] || slices.ContainsFunc(files, func(f *file) bool { return f.isNamed(name) })
}

// chapters returns the chapters that bear on the change: each that wrote a line, and those that follow the last of
// these, up to the session's Last step.
func (a *author) chapters() (all []*replay.Chapter) {
	for _, p := range a.Prompts {
		all = append(all, &a.replay.Chapters[p.Number-1])
	}
	afterPrompts := a.Prompts[len(a.Prompts)-1].Number // which counts from 1, so it is the next chapter's index
	for i := afterPrompts; i < len(a.replay.Chapters) && a.replay.Chapters[i].Last <= a.Last; i++ {
		all = append(all, &a.replay.Chapters[i])
	}
	return all
}
