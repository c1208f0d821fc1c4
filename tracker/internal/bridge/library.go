package bridge

import (
	"taskreplay/tracker/internal/compare"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/text"

	json "github.com/goccy/go-json"
)

// The calls of the page's table of runs.

// forTable is what the page wants of each run, since its Overview counts claims.
var forTable = library.Wants{Claims: true}

// A Clustering is the result of library.Clusters.
type Clustering struct {
	Clusters   [][]int  `json:"clusters,omitempty"`
	PassedOver []string `json:"passedOver,omitempty"`
}

func clusters(request []byte) (c Clustering, err error) {
	var paths []string
	err = json.Unmarshal(request, &paths)
	c.Clusters, c.PassedOver = library.Clusters(paths)
	return c, err
}

func (b *Bridge) look(request []byte) (library.Haul, error) {
	_, files, err := b.take(request)
	return library.Look(files, forTable), err
}

func regroup(request []byte) (library.Plan, error) {
	var haul library.Haul
	if err := json.Unmarshal(request, &haul); err != nil {
		return library.Plan{}, err
	}
	return library.Regroup(haul), nil
}

func (b *Bridge) row(data []byte) (library.Found, error) {
	request, files, err := b.take(data)
	if err != nil {
		return library.Found{}, err
	}
	return library.Read(files, request.Name, forTable), nil
}

// A Compared is a comparison, with a Contrast for each of its files.
type Compared struct {
	Comparison *compare.Comparison `json:"comparison"`
	Contrasts  []Contrast          `json:"contrasts"`
	// Replies has all of the reply that each run's Summary quotes, or nothing if it cannot be read.
	Replies [2]string `json:"replies"`
}

// A Contrast shows how a file differs: as a diff between the two results, or else as each run's own net diff.
type Contrast struct {
	Between *compare.Between `json:"between,omitempty"`
	First   *replay.FileDiff `json:"first,omitempty"`
	Second  *replay.FileDiff `json:"second,omitempty"`
}

func contrastOf(pair *compare.FilePair) Contrast {
	if between := pair.Between(); between != nil {
		between.Hunks, between.Text = text.CleanDiff(between.Hunks), text.CleanDiff(between.Text)
		return Contrast{Between: between}
	}
	var sides [2]*replay.FileDiff
	for side, d := range pair.Diffs() {
		if d != nil {
			sides[side] = &safeToShow(*d)[0]
		}
	}
	return Contrast{First: sides[0], Second: sides[1]}
}

// compare takes some of the files for the first run, and the rest for the second.
func (b *Bridge) compare(first int, request []byte) (*Compared, error) {
	_, files, err := b.take(request)
	if err != nil {
		return nil, err
	}
	var runs [2]*run.Run
	for i, own := range [][]library.File{files[:first], files[first:]} {
		if runs[i], err = run.Open(library.PickOne(own, true).Files, run.Options{NewStore: b.newStore}); err != nil {
			return nil, err
		}
	}
	comparison, err := compare.Of(runs[0], runs[1])
	if err != nil {
		return nil, err
	}
	contrasts := make([]Contrast, len(comparison.Files))
	for i := range contrasts {
		contrasts[i] = contrastOf(&comparison.Files[i])
	}
	return &Compared{comparison, contrasts, [2]string{lastReply(runs[0]), lastReply(runs[1])}}, nil
}

func lastReply(r *run.Run) string {
	reply := r.Replay().Outcome.Reply
	if reply == nil {
		return ""
	}
	body, _ := r.Body(reply.Step)
	return body.Text
}
