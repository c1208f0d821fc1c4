package saved_test

import (
	"encoding/json"
	"errors"
	"testing"

	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/sample"
	"taskreplay/tracker/internal/saved"
	"taskreplay/tracker/internal/term"
)

const reviewSample = "formats/review-v1.json"

func TestVersion1OfAReviewOpensWhole(t *testing.T) {
	var want any
	json.Unmarshal(sample.Read(t, reviewSample), &want)
	for _, name := range sample.Names(t, reviewSample, "formats/review-v1.html") {
		data := sample.Read(t, name)
		sample.Equal(t, saved.Recognise(data[:min(len(data), saved.HeadSize)]), true)
		r, err := saved.ReadReview(data)
		if err != nil {
			t.Fatal(err)
		}
		var got any
		again, _ := saved.ReviewJSON(r)
		json.Unmarshal(again, &got)
		sample.Equal(t, got, want)
	}
}

func TestAReviewAndAReplayAreToldApart(t *testing.T) {
	for _, form := range []string{"json", "html"} {
		review, run := sample.Read(t, "formats/review-v1."+form), sample.Read(t, "formats/v1."+form)
		_, err := saved.Read(review)
		sample.Equal(t, errors.Is(err, saved.ErrReview), true)
		sample.Contains(t, refusal(t, string(review)), "this is a saved review of a change")
		sample.Contains(t, reviewRefusal(t, run), "saved replay of one run")
		sample.Contains(t, reviewRefusal(t, review[:len(review)-500]), "cut or damaged")
	}
}

func reviewRefusal(t *testing.T, data []byte) string {
	t.Helper()
	_, err := saved.ReadReview(data)
	if err == nil {
		t.Fatal("it was opened")
	}
	return err.Error()
}

func TestCraftedReviewsAreRefused(t *testing.T) {
	const far = 1 << 30
	type review = replay.Review
	origin := func(r *review) *replay.LineOrigin {
		for _, f := range r.Files {
			if len(f.Origins) > 0 {
				return &f.Origins[0]
			}
		}
		return nil
	}
	for _, c := range []struct {
		says  string
		spoil func(*review)
	}{
		{"review was saved by a newer taskreplay, in format version 2", func(r *review) { r.Version = 2 }},
		{"printed by --json", func(r *review) { r.Replays, r.Detail = nil, "" }},
		{"or a replay of one", func(r *review) { r.Replays = r.Replays[1:] }},
		{"lacks its files", func(r *review) { r.Files = nil }},
		{"no id of its own", func(r *review) { r.Sessions[1].ID = r.Sessions[0].ID }},
		{"unknown format or version", func(r *review) { r.Replays[0].Version = 2 }},
		{"impossible agent", func(r *review) { r.Replays[0].Steps[0].Agent = far }},
		{"lacks its verdict", func(r *review) { r.Sessions[0].Tests = nil }},
		{"refers to a step", func(r *review) { r.Sessions[0].Tests.Step = far }},
		{"refers to a step", func(r *review) { r.Sessions[0].Last = -1 }},
		{"refers to a step", func(r *review) { r.Sessions[0].Prompts[0].Number = far }},
		{"refers to a step", func(r *review) { r.Sessions[0].LooseEnds = []replay.SummaryLine{{Step: far}} }},
		{"refers to a step", func(r *review) { r.Replays[0].Story[0].Step = far }},
		{"its answer refers", func(r *review) { r.Testing.Session = "another" }},
		{"its answer refers", func(r *review) { r.Answer[0].Step = far }},
		{"impossible count", func(r *review) { r.Traced = far }},
		{"has an origin in", func(r *review) { origin(r).Session = "another" }},
		{"has an origin in", func(r *review) { origin(r).Step = far }},
		{"has an origin in", func(r *review) { origin(r).Prompt = far }},
		{"does not add", func(r *review) { origin(r).Line = far }},
		{"does not add", func(r *review) { origin(r).Count = far }},
		{"does not add", func(r *review) { origin(r).Count = -1 }},
		{"does not add", func(r *review) { r.Files[0].Untested = []replay.LineRange{{Line: 1, Count: far}} }},
		{"lacks its origins", func(r *review) { r.Files[0].Origins = nil }},
	} {
		r, _ := saved.ReadReview(sample.Read(t, reviewSample))
		c.spoil(r)
		data, _ := saved.ReviewJSON(r)
		sample.Contains(t, reviewRefusal(t, data), c.says)
	}
}

func FuzzSavedReview(f *testing.F) {
	f.Add(sample.Read(f, reviewSample))
	f.Fuzz(func(t *testing.T, data []byte) {
		r, err := saved.ReadReview(data)
		if err != nil {
			return
		}
		term.Screen{}.Review(r)
		again, _ := saved.ReviewJSON(r)
		if _, err := saved.ReadReview(again); err != nil {
			t.Fatal(err)
		}
	})
}
