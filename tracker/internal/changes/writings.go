package changes

import (
	"maps"
	"slices"
	"strings"
	"unicode"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
)

// A Writing is some lines in a row that a step left in a file: those that it wrote, among their neighbours.
// Unlike a net diff, it holds only what the step's own text shows.
type Writing struct {
	Step  int
	Path  string // as seen from the project
	Lines []WrittenLine
	// Ragged is set if the first and the last line may be only parts of lines, as when an edit replaces a few words.
	Ragged bool
	// Blind is set if the step wrote a whole file over one that the run had not seen, or may have. All of its lines
	// then count as its own, though some may have been there before.
	Blind bool
	// Discarded is set if the run went on to remove or restore the file.
	Discarded bool
}

// A WrittenLine is one that is not blank.
type WrittenLine struct {
	Text string // see Squeezed
	// Own is set if the step wrote the line. One that was there before, even with other white space, is a neighbour.
	Own bool
}

// Squeezed returns a line without its white space.
func Squeezed(line string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsSpace(r) || r == '\ufeff' {
			return -1
		}
		return r
	}, line)
}

func squeezedLines(text string) (lines []string) {
	for line := range strings.Lines(text) {
		if line = Squeezed(line); line != "" {
			lines = append(lines, line)
		}
	}
	return lines
}

// A gatherer follows a run's steps in order, and collects their writings.
type gatherer struct {
	composer
	all []Writing
	// byPath has the indexes of the writings that are not yet discarded.
	byPath map[string][]int
	// held has the lines that the run has seen in each file, or put there, and not taken out since.
	held map[string]map[string]bool
}

// Writings returns all that a run's edits and commands wrote, in the order of their steps. Steps that failed or
// were undone wrote nothing.
func Writings(run *facts.Run, read EditReader) ([]Writing, error) {
	g := gatherer{
		composer: composer{root: rootOf(run), read: read},
		byPath:   map[string][]int{}, held: map[string]map[string]bool{},
	}
	lastChange := map[string]int{}
	for i := range run.Details {
		for _, name := range run.Details[i].Paths() {
			lastChange[g.locate(name)] = i
		}
	}
	for i := range run.Details {
		d, step := &run.Details[i], i+1
		// A read matters only if the file is changed later: it shows which lines were there already.
		isRewritten := d.Read != "" && lastChange[g.locate(d.Read)] > i
		if d.Paths() == nil && !isRewritten || run.IsUndone(step, len(run.Steps)) {
			continue
		}
		edits, err := read(step)
		if err != nil {
			return nil, err
		}
		shown := map[string]bool{} // the files whose edits are recorded, so that the command need not be gone by
		for _, e := range edits {
			e.Path = g.locate(e.Path)
			shown[e.Path] = e.Op != event.Touched && e.Op != event.Seen
			g.takeEdit(step, &e)
		}
		if d.Command == nil {
			continue
		}
		for _, w := range d.Command.Writes {
			if w.Path = g.locate(w.Path); !shown[w.Path] {
				g.takeWrite(step, w)
			}
		}
	}
	return g.all, nil
}

// hold notes that a file has some lines.
func (g *gatherer) hold(name string, lines []string) {
	if g.held[name] == nil {
		g.held[name] = map[string]bool{}
	}
	for _, line := range lines {
		g.held[name][line] = true
	}
}

// takeEdit adds the writings of an edit, from the fullest account of it that the transcript has.
func (g *gatherer) takeEdit(step int, e *event.Edit) {
	w := Writing{Step: step, Path: e.Path}
	if e.MovedTo != "" {
		w.Path = g.locate(e.MovedTo)
		g.held[w.Path] = g.held[e.Path]
	}
	switch {
	case e.Op == event.Touched:
	case e.Op == event.Deleted:
		g.discard(e.Path)
	case e.Op == event.Seen && e.After != nil:
		g.hold(e.Path, squeezedLines(*e.After))
	case e.Op == event.Seen:
		before, _ := e.Sides()
		g.hold(e.Path, squeezedLines(before))
	case e.Before != nil && e.After != nil:
		g.replace(w, *e.Before, *e.After)
	case len(e.Hunks) > 0:
		for i := range e.Hunks {
			g.replace(w, e.Hunks[i].Before(), e.Hunks[i].After())
		}
	case e.After != nil:
		g.writeWhole(w, *e.After, e.Op == event.Created)
	default:
		w.Ragged = true
		for _, r := range e.Replacements {
			g.replace(w, r.Old, r.New)
		}
	}
}

// takeWrite adds what a command did to a file, as far as its command line shows.
func (g *gatherer) takeWrite(step int, w command.Write) {
	switch {
	case w.Op == command.Clean, w.Op == command.Restore && !w.Stash, w.Op == command.Remove:
		g.discard(w.Path)
	case w.Op == command.Move || w.Op == command.Copy:
		g.held[w.Path] = maps.Clone(g.held[g.locate(w.From)])
	case w.Text == nil || !w.Certain:
	case w.Op == command.Create:
		g.writeWhole(Writing{Step: step, Path: w.Path}, *w.Text, false)
	case w.Op == command.Append:
		g.replace(Writing{Step: step, Path: w.Path}, "", *w.Text)
	}
}

// discard takes it that the files at a path, or under it, may no longer hold what the run wrote.
func (g *gatherer) discard(name string) {
	for path, indexes := range g.byPath {
		if project.Within(path, name) {
			for _, i := range indexes {
				g.all[i].Discarded = true
			}
			delete(g.byPath, path)
		}
	}
}

// replace adds a writing that put one text in place of another.
func (g *gatherer) replace(w Writing, before, after string) {
	old, fresh := squeezedLines(before), squeezedLines(after)
	w.Lines = make([]WrittenLine, len(fresh))
	for i, line := range fresh {
		w.Lines[i].Text = line
	}
	for _, d := range differences(old, fresh) {
		for _, line := range old[d.from:d.to] {
			delete(g.held[w.Path], line)
		}
		// Lines that are only broken in other places are still those that were there.
		if strings.Join(old[d.from:d.to], "") == strings.Join(fresh[d.newFrom:d.newTo], "") {
			continue
		}
		for i := d.newFrom; i < d.newTo; i++ {
			w.Lines[i].Own = true
		}
	}
	g.add(w, fresh)
}

// writeWhole adds a writing of a whole file whose earlier text is not given. The lines that the run knew to be there
// are not its own.
func (g *gatherer) writeWhole(w Writing, text string, isNew bool) {
	lines, held := squeezedLines(text), g.held[w.Path]
	if isNew {
		held = nil
	}
	w.Blind = !isNew && held == nil
	for i, line := range lines {
		// That the file had a line such as "}" says little. So a short line after a new one is new too, if it is
		// very short or the line after it is new as well.
		follows := i > 0 && w.Lines[i-1].Own && (len(line) < 4 || i+1 < len(lines) && !held[lines[i+1]])
		w.Lines = append(w.Lines, WrittenLine{line, !held[line] || follows && len(line) < longLine})
	}
	delete(g.held, w.Path)
	g.add(w, lines)
}

// longLine is the length from which a line is taken to be the only one like it in its file.
const longLine = 24

// add notes that a file has some lines now, and keeps their writing if the step wrote any of them.
func (g *gatherer) add(w Writing, lines []string) {
	if g.hold(w.Path, lines); slices.ContainsFunc(w.Lines, func(l WrittenLine) bool { return l.Own }) {
		g.byPath[w.Path] = append(g.byPath[w.Path], len(g.all))
		g.all = append(g.all, w)
	}
}
