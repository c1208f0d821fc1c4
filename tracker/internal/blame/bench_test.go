package blame

import (
	"fmt"
	"os"
	"testing"

	"taskreplay/tracker/internal/changes"
	"taskreplay/tracker/internal/library"
	"taskreplay/tracker/internal/patch"
	"taskreplay/tracker/internal/replay"
)

// BenchmarkReview reviews the patch that PATCH names against the folder that RUNS names, for profiling.
func BenchmarkReview(b *testing.B) {
	data, err := os.ReadFile(os.Getenv("PATCH"))
	if err != nil {
		b.Skip("set PATCH to a patch, and RUNS to a folder")
	}
	change, _ := patch.Parse(data)
	problem := func(err error) { b.Error(err) }
	for b.Loop() {
		shelf, _ := library.Shelve([]string{os.Getenv("RUNS")}, nil, problem)
		Of(change, shelf, Options{Disk: &library.Disk{}, Progress: func(int, int) {}, Problem: problem})
	}
}

// BenchmarkMatch times the matching alone, of a new file that steps wrote ten lines at a time, a third of them alike.
func BenchmarkMatch(b *testing.B) {
	for _, size := range []int{500, 5000} {
		hunk, written := replay.Hunk{NewStart: 1}, make([]changes.Writing, size/10)
		for i := range size {
			text := []string{fmt.Sprintf("total%d=priceOf(basket,%d)", i, i), "expect(total).toBeDefined()", "}"}[i%3]
			w := &written[i/10]
			w.Step, w.Path, w.Lines = i/10+1, "cart.js", append(w.Lines, changes.WrittenLine{Text: text, Own: true})
			hunk.Lines = append(hunk.Lines, "+"+text)
		}
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				m, s := matcherOf([]*file{fileOf(&patch.File{Path: "cart.js", Hunks: replay.Hunks{hunk}})}), &session{}
				for _, w := range written {
					m.compare(s, w, 0)
				}
				m.attribute([]*session{s})
			}
		})
	}
}
