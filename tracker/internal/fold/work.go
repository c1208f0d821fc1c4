package fold

import (
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/text"
)

// commandEnded records what a command's result says of its end.
func (b *Builder) commandEnded(step int, res *event.Result) {
	s, c := &b.steps[step-1], b.facts.Details[step-1].Command
	c.Failed = res.Fault == replay.Failed
	switch {
	case res.Fault == replay.Refused:
		c.State = facts.Refused
	case res.Job != nil:
		c.State, c.Job, s.Background = facts.Background, res.Job.ID, true
	case res.Fault != "" && res.Exit == 0:
		c.State = facts.Broke
	case res.ExitUnknown:
		c.State, s.ExitUnknown = facts.Ran, true
	default:
		c.State, c.Exit, s.Exit = facts.Exited, res.Exit, int32(res.Exit)
	}
}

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

// pathTitle returns a path on one line. Any real one stays whole, since it identifies the file.
func pathTitle(path string) string { return text.Clip(text.Line(path), 4096) }
