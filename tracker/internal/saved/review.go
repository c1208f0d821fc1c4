package saved

import (
	"errors"

	"taskreplay/tracker/internal/replay"
)

// ErrReview is the answer of Read for a file that ReadReview reads.
var ErrReview = errors.New("this is a saved review of a change, and not one run; " +
	"open its HTML file in a browser, or drop it on the page")

// ReviewJSON returns the Review as JSON.
func ReviewJSON(r *replay.Review) ([]byte, error) { return encode(r) }

// ReviewHTML returns the viewer with the Review in it.
func ReviewHTML(r *replay.Review, viewer string) (string, error) {
	return fill(without(viewer, runOpen), r)
}

// ReadReview reads a file that Recognise accepted.
func ReadReview(data []byte) (*replay.Review, error) {
	var r replay.Review
	if err := reviewKind.read(data, &r); err == nil {
		return &r, nil
	} else if r.Detail != "" || len(r.Sessions) == 0 || r.Replays != nil {
		return nil, err
	}
	return nil, errors.New("this review was printed by --json, and lacks its sessions; save one with review -o FILE")
}
