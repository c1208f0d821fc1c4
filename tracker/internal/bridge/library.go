package bridge

import (
	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/run"

	json "github.com/goccy/go-json"
)

// The calls of the page's table of runs.

func clusters(request []byte) ([][]int, error) {
	var paths []string
	err := json.Unmarshal(request, &paths)
	return append([][]int{}, library.Clusters(paths)...), err
}

func (b *Bridge) find(request []byte) ([]library.Found, error) {
	_, files, err := b.take(request)
	return append([]library.Found{}, library.Find(files)...), err
}

// compare takes some of the files for the first run, and the rest for the second.
func (b *Bridge) compare(first int, request []byte) (*compare.Comparison, error) {
	_, files, err := b.take(request)
	if err != nil {
		return nil, err
	}
	var runs [2]compare.Run
	for i, own := range [][]library.File{files[:first], files[first:]} {
		if runs[i], err = run.Open(library.PickOne(own, true).Files, run.Options{NewStore: b.newStore}); err != nil {
			return nil, err
		}
	}
	return compare.Of(runs[0], runs[1])
}
