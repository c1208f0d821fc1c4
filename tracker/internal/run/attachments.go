package run

import (
	"io"
	"path"
	"slices"

	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/project"
)

// attachments are the files that records refer to, such as a long output. A path
// in a record is only ever looked up among them, never opened.
type attachments struct{ byName map[string][]File }

func (a *attachments) add(file File) {
	if a.byName == nil {
		a.byName = map[string][]File{}
	}
	name := path.Base(project.Slashed(file.Name))
	a.byName[name] = append(a.byName[name], file)
}

// text returns the one whose path has the longest ending in common with a recorded path.
func (a *attachments) text(recorded string) (string, bool) {
	recorded = project.Slashed(recorded)
	named := a.byName[path.Base(recorded)]
	if named == nil {
		return "", false
	}
	shared := func(file File) (n int) {
		name := project.Slashed(file.Name)
		for n < min(len(name), len(recorded)) && name[len(name)-1-n] == recorded[len(recorded)-1-n] {
			n++
		}
		return n
	}
	file := slices.MaxFunc(named, func(x, y File) int { return shared(x) - shared(y) })
	text, err := textOf(io.NewSectionReader(file.At, 0, file.Size), frame.MaxRecord)
	return string(text), err == nil && len(text) <= frame.MaxRecord
}
