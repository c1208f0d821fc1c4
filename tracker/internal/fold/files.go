package fold

import (
	"slices"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/source"
	"taskreplay/tracker/internal/text"
)

// filesChanged records the files that a call changed. The step lists them only
// where its title does not name them.
func (b *Builder) filesChanged(step int, files []replay.FileChange) {
	s := &b.steps[step-1]
	for i := range files {
		f := &files[i]
		f.Path = pathTitle(b.outcome.root.Shorten(f.Path))
		s.Added, s.Removed = s.Added+f.Added, s.Removed+f.Removed
	}
	b.facts.Details[step-1].Files = files
	b.weight += len(files)
	if len(files) > 1 || len(files) == 1 && (s.Kind != replay.EditStep || files[0].Path != s.Title) {
		s.Files = files
	}
}

// readEdits notes what the text of a call's edits to code says: how far they reach, and what they do to tests.
func (b *Builder) readEdits(c *call, answer event.Answer) {
	d := &b.facts.Details[c.step-1]
	mayBeCode := func(f replay.FileChange) bool { return project.IsCode(f.Path) || project.IsScratch(f.Path) }
	if !slices.ContainsFunc(d.Files, mayBeCode) {
		return
	}
	edits := answer.Edits(c.Call)
	if len(edits) > 0 {
		d.Reach = source.Comments
	}
	for i := range edits {
		e := &edits[i]
		file := pathTitle(b.outcome.root.Shorten(e.Path))
		if e.After != nil {
			b.commands.interpreter.Wrote(file, *e.After)
		}
		if !project.IsCode(file) {
			continue
		}
		if e.Op != event.Changed || e.MovedTo != "" {
			d.Reach = source.Behaviour
			if e.Op == event.Deleted && project.IsTest(file) {
				d.TestEdit = &facts.TestEdit{Path: file, How: source.Deleted}
			}
			continue
		}
		before, after := e.Sides()
		d.Reach = min(d.Reach, source.ReachOf(file, before, after))
		if project.MayHoldTests(file) {
			if how := source.ChangeToTest(before, after); how != "" {
				d.TestEdit = &facts.TestEdit{Path: file, How: how}
			}
		}
	}
}

// pathTitle returns a path on one line. Any real one stays whole, since it identifies the file.
func pathTitle(path string) string { return text.Clip(text.Line(path), command.LongestPath) }
