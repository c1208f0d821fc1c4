package changes

import (
	"maps"
	"path"
	"slices"
	"strings"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
)

// An EditReader reads back what a step shows of the files that it changed or read.
type EditReader func(step int) ([]event.Edit, error)

// Of returns the history of the files that a run touched.
func Of(run *facts.Run, read EditReader) (*History, error) { return compose(run, read, false) }

// Paths returns those of the files in a run's net diff, in less time than making that takes.
func Paths(run *facts.Run, read EditReader, r *replay.Replay) (paths []string, err error) {
	h, err := compose(run, read, true)
	if err == nil && h.skippedTooMuch() {
		h, err = Of(run, read)
	}
	if err != nil {
		return nil, err
	}
	for _, f := range h.Diff(r, r.Everything(), false) {
		paths = append(paths, f.Path)
	}
	return paths, nil
}

// A composer gives a History the steps of a run.
type composer struct {
	*History
	root project.Root
	read EditReader
}

func (c *composer) locate(name string) string {
	return strings.ToValidUTF8(c.root.Locate("", name), "")
}

func rootOf(run *facts.Run) project.Root {
	if run.Root.Known() {
		return run.Root
	}
	var files []string
	for i := range run.Details {
		for _, f := range run.Details[i].Files {
			files = append(files, f.Path)
		}
	}
	return project.RootAround(files)
}

func compose(run *facts.Run, read EditReader, onlyToCount bool) (*History, error) {
	c, touched := composer{newHistory(), rootOf(run), read}, map[string]bool{}
	for i := range run.Details {
		for _, name := range run.Details[i].Paths() {
			touched[c.locate(name)] = true
		}
	}
	hidden := c.hiddenChanges(run)
	for i := range run.Details {
		d, step := &run.Details[i], i+1
		if run.IsUndone(step, len(run.Steps)) {
			continue
		}
		for _, s := range hidden[step] {
			c.sweeps.add(step, s)
		}
		changes := d.Paths() != nil || d.Command != nil && d.Command.Touches
		showsChanged := d.Read != "" && (touched[c.locate(d.Read)] || touched[path.Dir(c.locate(d.Read))])
		if !changes && !showsChanged {
			continue
		}
		if name := onlyFileOf(&run.Steps[i], d); onlyToCount && name != "" && c.skip(c.locate(name)) {
			continue
		}
		if err := c.addStep(step, d.Command); err != nil {
			return nil, err
		}
	}
	if outlivesMainAgent(run) {
		c.sweeps.add(len(run.Steps), sweep{project.Anything, byMainAgent, knownFiles})
	}
	c.finish()
	return c.History, nil
}

// hiddenChanges returns, by step, what may have changed files in a way that the transcript does not show.
func (c *composer) hiddenChanges(run *facts.Run) map[int][]sweep {
	hidden := map[int][]sweep{}
	for _, span := range run.Unseen {
		for _, step := range []int{span[0], min(span[1], len(run.Steps))} {
			hidden[step] = append(hidden[step], sweep{project.Anything, bySubagent, everyFile})
		}
	}
	for _, p := range run.Puzzles {
		hidden[p.Step] = append(hidden[p.Step], sweep{project.Anything, byPuzzle, everyFile})
	}
	for _, w := range run.Rewinds {
		for step := w.First; step < w.Step && !w.Restored; step++ {
			for _, name := range run.Details[step-1].Paths() {
				hidden[w.Step] = append(hidden[w.Step], sweep{c.locate(name), byRewind, knownFiles})
			}
		}
	}
	return hidden
}

// outlivesMainAgent reports whether the main transcript stops short: the last edit is by
// a subagent that no step of it started, and the main agent makes no call after that.
func outlivesMainAgent(run *facts.Run) bool {
	isMainCall := func(s replay.Step) bool { return s.Agent == 0 && s.Tool != "" }
	for i, s := range slices.Backward(run.Steps) {
		if isMainCall(s) {
			return false
		} else if s.Kind == replay.EditStep && s.Agent > 0 {
			return run.Agents[s.Agent-1].Step == 0 && slices.ContainsFunc(run.Steps[:i], isMainCall)
		}
	}
	return false
}

// onlyFileOf returns the one file that a step read, or edited and left in place, or else "".
func onlyFileOf(s *replay.Step, d *facts.Detail) string {
	switch {
	case d.Command == nil && d.Files == nil:
		return d.Read
	case s.Kind == replay.EditStep && s.Files == nil && s.Added > 0:
		return s.Title
	}
	return ""
}

func (c *composer) addStep(step int, line *facts.Command) error {
	edits, err := c.read(step)
	if err != nil {
		return err
	}
	shown, touched := map[string]bool{}, map[string]bool{}
	for _, e := range edits {
		if e.Path = c.locate(e.Path); e.MovedTo != "" {
			e.MovedTo = c.locate(e.MovedTo)
		}
		if e.Op == event.Touched {
			touched[e.Path] = true
		} else {
			shown[e.Path] = true
			c.edit(step, e)
		}
	}
	if line == nil {
		return nil
	}
	for _, w := range line.Writes {
		if w.Path = c.locate(w.Path); w.From != "" {
			w.From = c.locate(w.From)
		}
		// What the agent itself saw a command change outranks what its line says.
		if delete(touched, w.Path); !shown[w.Path] && !shown[w.From] {
			c.write(step, w)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(touched)) {
		c.write(step, command.Write{Op: command.Alter, Path: name})
	}
	return nil
}
