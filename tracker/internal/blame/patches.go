package blame

import (
	"cmp"
	"fmt"
	"path"

	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/project"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"
)

// ReadPatch reads a diff or a mailbox, which can be compressed or in UTF-16 as a transcript can.
func ReadPatch(file run.File) (*patch.Change, error) {
	data, err := file.Text(patch.MaxSize)
	var change *patch.Change
	if err == nil {
		change, err = patch.Parse(data)
	}
	if err == nil && change.Files == nil {
		err = patch.ErrNoChange
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	change.Name = cmp.Or(change.Name, text.Line(path.Base(project.Slashed(file.Name))))
	return change, nil
}
