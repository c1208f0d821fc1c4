package library

import (
	"testing"

	"taskreplay/tracker/internal/sample"
)

func TestManyFilesShareAFewDescriptors(t *testing.T) {
	var d Disk
	defer d.Close()
	for _, name := range sample.Names(t, "recorded/*.jsonl") {
		first := make([]byte, 1)
		diskFile{&d, sample.Path(name)}.ReadAt(first, 0)
		sample.Equal(t, string(first), "{")
	}
	sample.Equal(t, len(d.open), mostOpen)
}
