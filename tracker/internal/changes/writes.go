package changes

import (
	"path"
	"strings"

	"taskreplay/tracker/internal/command"
	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/project"
)

// write takes something that a command did, or may have done. Its paths must be as seen from the project.
func (h *History) write(step int, w command.Write) {
	sweepOver := func(r reach) { h.sweeps.add(step, sweep{w.Path, byCommand, r}) }
	switch known := h.files[w.Path] != nil; {
	case w.Op == command.Move || w.Op == command.Copy:
		h.transfer(step, w)
	case w.Op == command.Switch:
		h.sweeps.add(step, sweep{w.Path, bySwitch, knownFiles})
	case w.Op == command.Clean:
		sweepOver(addedFiles)
	case w.Op == command.Remove && w.Certain && !strings.Contains(w.Path, project.Unknown):
		h.remove(step, w.Path, !w.Guessed)
	case w.Op == command.Remove || w.Op == command.Restore:
		sweepOver(knownFiles)
	case w.Op == command.Format || w.Op == command.Fix:
		sweepOver(everyFile)
	case project.IsPattern(w.Path) && !known:
		// A file whose whole name is unknown is most often a temporary one.
		if w.Op == command.Alter && w.Path != project.Anything {
			sweepOver(everyFile)
		} else if w.Op == command.Alter || !strings.HasPrefix(w.Path, project.Unknown) {
			sweepOver(knownFiles)
		}
	case w.Op == command.Touch:
		if w.Certain && !known {
			h.edit(step, event.Edit{Path: w.Path, Op: event.Written, After: new("")})
		}
	case w.Op == command.Create && w.Certain && w.Text != nil:
		h.edit(step, event.Edit{Path: w.Path, Op: event.Written, After: w.Text})
	case w.Op == command.Append && w.Certain && w.Text != nil:
		h.file(w.Path, true).append(step, *w.Text)
	case w.Op == command.Alter && !known && w.Guessed:
		sweepOver(everyFile)
	case known || !project.IsGenerated(w.Path):
		h.file(w.Path, w.Op != command.Create).writeUnknown(step, byCommand)
	}
}

// isUnseenFile reports whether a path that the run has not touched is worth a line in its diff.
func (h *History) isUnseenFile(name string) bool {
	isGenerated := project.IsGenerated(name+"/") || project.IsGenerated(name)
	return h.files[name] == nil && !project.IsPattern(name) && !isGenerated && name != "."
}

func (h *History) remove(step int, name string, evenUnseen bool) {
	found := h.under(name)
	if found == nil && evenUnseen && h.isUnseenFile(name) {
		found = append(found, h.file(name, true))
	}
	for _, f := range found {
		f.remove(step)
	}
}

func (h *History) transfer(step int, w command.Write) {
	if !w.Certain || project.IsPattern(w.From) || project.IsPattern(w.Path) {
		if h.sweeps.add(step, sweep{w.Path, byCommand, knownFiles}); w.Op == command.Move {
			h.sweeps.add(step, sweep{w.From, byCommand, knownFiles})
		}
		return
	}
	sources := h.under(w.From)
	if sources == nil && (h.isUnseenFile(w.Path) || h.files[w.Path] != nil) {
		sources = append(sources, h.file(w.From, true))
	}
	for _, from := range sources {
		to := w.Path + strings.TrimPrefix(from.path, w.From)
		if from.path == w.From && h.files[to] == nil && h.inFolder[to] != nil {
			to = path.Join(to, path.Base(from.path))
		}
		if to == from.path {
			continue
		}
		if h.file(to, false).copyFrom(step, from); w.Op == command.Move {
			from.remove(step)
		}
	}
}
