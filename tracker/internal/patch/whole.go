package patch

import (
	"bytes"
	"fmt"
	"os"
	"strings"

	"taskreplay/tracker/internal/replay"
)

// WholeFile returns a file on disk as one that a change adds.
func WholeFile(name string) (File, error) {
	f := File{Path: name, Fate: replay.FileAdded}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return f, err
	case !info.Mode().IsRegular():
		return f, fmt.Errorf("%s is not a file", name)
	case info.Size() > MaxSize:
		return f, fmt.Errorf("%s is over the limit of %d MB", name, MaxSize>>20)
	}
	data, err := os.ReadFile(name)
	if f.Binary = bytes.IndexByte(data, 0) >= 0; f.Binary || len(data) == 0 {
		return f, err
	}
	h := replay.Hunk{NewStart: 1}
	for line := range strings.Lines(string(data)) {
		h.Lines = append(h.Lines, "+"+strings.TrimSuffix(line, "\n"))
	}
	f.Hunks = replay.Hunks{h}
	return f, err
}
