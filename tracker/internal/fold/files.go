package fold

import (
	"slices"
	"taskreplay/tracker/internal/check"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/shell"
	"taskreplay/tracker/internal/text"
)

// filesChanged records the files that a call changed. The step lists them only
// where its title does not name them.
func (b *Builder) filesChanged(step int, files []replay.FileChange) {
	s := &b.steps[step-1]
	for i := range files {
		f := &files[i]
		f.Path = pathTitle(b.outcome.relative(f.Path))
		s.Added, s.Removed = s.Added+f.Added, s.Removed+f.Removed
	}
	b.facts.Details[step-1].Files = files
	b.weight += len(files)
	if len(files) > 1 || len(files) == 1 && (s.Kind != replay.EditStep || files[0].Path != s.Title) {
		s.Files = files
	}
}

// testsChanged notes whether an edit made a test easier. That matters only while some are failing.
func (b *Builder) testsChanged(c *call, answer event.Answer) {
	d := &b.facts.Details[c.step-1]
	if !b.commands.testsFailed || !slices.ContainsFunc(d.Files, func(f replay.FileChange) bool { return check.MayHoldTests(f.Path) }) {
		return
	}
	for _, e := range answer.Edits(c.Call) {
		how := check.Deleted
		if e.Op != event.Deleted || !check.IsTest(e.Path) {
			how = check.Weakens(e.Sides())
		}
		if file := pathTitle(b.outcome.relative(e.Path)); how != "" && check.MayHoldTests(file) {
			d.Weakened = &facts.Weakened{Path: file, How: how}
		}
	}
}

// testsRewritten is testsChanged for a command such as sed -i, where the transcript has no diff of it.
func (b *Builder) testsRewritten(step int, effects []shell.Effect) {
	d := &b.facts.Details[step-1]
	if !b.commands.testsFailed || d.Files != nil {
		return
	}
	for _, e := range effects {
		if e.Op != shell.Alter || !check.IsTest(e.Path) {
			continue
		}
		if how := check.Weakens(e.By.Substitutions()); how != "" {
			d.Weakened = &facts.Weakened{Path: pathTitle(b.outcome.inProject(d.Command.Dir, e.Path)), How: how}
		}
	}
}

// pathTitle returns a path on one line. Any real one stays whole, since it identifies the file.
func pathTitle(path string) string { return text.Clip(text.Line(path), longestPath) }

const longestPath = 4096

// Cwd returns the folder that the run began in, if the transcript says.
func (b *Builder) Cwd() string { return b.outcome.cwd }

// InProject returns a path of a command that began in a folder, as seen from the project.
func (b *Builder) InProject(dir, name string) string { return b.outcome.inProject(dir, name) }
