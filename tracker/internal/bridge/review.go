package bridge

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"taskreplay/tracker/internal/blame"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/run"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/share"
	"taskreplay/tracker/internal/text"
)

// The calls of the page's review of a change. The first file of a request is the patch, or a saved Review.

// A Reviewed is a Review, with what the page needs to know of how it was made.
type Reviewed struct {
	// Review lacks the Replays of a saved one. The page asks for each when it is wanted.
	Review *replay.Review `json:"review"`
	// Files are the indexes of those that give the same Review again, but for its count of the sessions searched.
	Files []int `json:"files"`
	// Problems has a sentence for each session that could not be read.
	Problems []string `json:"problems,omitempty"`
}

// patchAmong returns the index of the patch that the user chose, or nil. One that lies in a folder was not chosen.
func patchAmong(files []library.File) (*int, error) {
	var place *int
	var names []string
	for i, file := range files {
		if !file.InFolder && !file.Shown && isPatch(file.File) {
			place, names = &i, append(names, file.Name)
		}
	}
	if len(names) > 1 {
		return nil, fmt.Errorf("there are %d patches, such as %s and %s, and a review is of one. "+
			"To join the commits of a branch, use git format-patch --stdout", len(names), names[0], names[1])
	}
	return place, nil
}

// isPatch goes by a file's name, or else by its start, since pasted text has no name.
func isPatch(file run.File) bool {
	if strings.Contains(file.Name, ".json") && !patch.IsNamed(file.Name) {
		return false
	}
	return patch.IsNamed(file.Name) || patch.Begins(file.Head(patch.HeadSize))
}

func (b *Bridge) review(request []byte) (*Reviewed, error) {
	reviewed, err := b.readReview(request, run.Options{NewStore: b.newStore})
	if err != nil {
		return nil, err
	}
	shown := *reviewed.Review
	shown.Replays, shown.Files = nil, slices.Clone(shown.Files)
	for i := range shown.Files {
		f := &shown.Files[i]
		f.Path, f.OldPath, f.Hunks = text.Line(f.Path), text.Line(f.OldPath), f.Hunks.Changed(text.Clean)
	}
	reviewed.Review = &shown
	return reviewed, nil
}

// loadReview makes a review again for exports, with its titles whole. It is given only the Files of the first.
func (b *Bridge) loadReview(searched int, request []byte) error {
	reviewed, err := b.readReview(request, run.Options{Whole: true, NewStore: b.newStore})
	if err != nil {
		return err
	}
	reviewed.Review.Searched = searched
	sharer := share.OfReview(reviewed.Review, b.sessions)
	b.sharer, sharer.Progress = sharer, b.reportSteps
	return nil
}

// readReview keeps the runs of the review's sessions open.
func (b *Bridge) readReview(request []byte, options run.Options) (*Reviewed, error) {
	_, files, err := b.take(request)
	if err != nil {
		return nil, err
	} else if saved.Recognise(files[0].Head(saved.HeadSize)) {
		return b.readSavedReview(files[0].File)
	}
	change, err := blame.ReadPatch(files[0].File)
	if err != nil {
		return nil, err
	}
	reviewed := &Reviewed{Files: []int{0}}
	result, err := blame.Of(change, library.ShelfOf(files[1:]), blame.Options{
		Run: options, Progress: b.reportSearch(),
		Problem: func(err error) { reviewed.Problems = append(reviewed.Problems, err.Error()) },
	})
	if err != nil {
		return nil, err
	}
	for _, volume := range result.Candidates {
		for _, file := range volume.Files {
			reviewed.Files = append(reviewed.Files, file+1)
		}
	}
	slices.Sort(reviewed.Files)
	reviewed.Review, reviewed.Files, b.sessions = result.Review, slices.Compact(reviewed.Files), result.Runs
	return reviewed, nil
}

func (b *Bridge) readSavedReview(file run.File) (*Reviewed, error) {
	data, err := file.Text(saved.MaxSize)
	var review *replay.Review
	if err == nil {
		review, err = saved.ReadReview(data)
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", file.Name, err)
	}
	b.sessions = nil
	for i := range review.Replays {
		b.sessions = append(b.sessions, run.OfSaved(&review.Replays[i]))
	}
	review.Replays = nil
	return &Reviewed{Review: review, Files: []int{0}}, nil
}

// reportSearch makes one scale of a search's two passes: over all the files, and over the sessions that may match.
func (b *Bridge) reportSearch() func(done, total int) {
	const perPass = 500
	passes := 0
	return func(done, total int) {
		b.host.Progress(passes*perPass+perPass*done/total, 2*perPass)
		if done == total {
			passes++
		}
	}
}

// turnTo makes one of the review's sessions the run that the next calls are about.
func (b *Bridge) turnTo(session int) error {
	if session < 0 || session >= len(b.sessions) {
		return errors.New("the review has no such session")
	}
	b.run = b.sessions[session]
	return nil
}
