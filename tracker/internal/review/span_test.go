package review_test

import (
	"bytes"
	"slices"
	"testing"

	"taskreplay/tracker/internal/event"
	"taskreplay/tracker/internal/facts"
	"taskreplay/tracker/internal/fold"
	"taskreplay/tracker/internal/format"
	"taskreplay/tracker/internal/format/known"
	"taskreplay/tracker/internal/frame"
	"taskreplay/tracker/internal/replay"
	"taskreplay/tracker/internal/review"
	"taskreplay/tracker/internal/review/evidence"
	"taskreplay/tracker/internal/sample"
)

func factsOf(transcript []byte) *facts.Run {
	b := fold.New(false)
	var readers []format.Reader
	for _, f := range known.Formats {
		readers = append(readers, f.NewReader("run.jsonl", func(e *event.Event) { b.Add(e) }))
	}
	for line := range bytes.Lines(transcript) {
		for _, r := range readers {
			if r.Read(format.Record{JSON: bytes.TrimSpace(line)}) == frame.Taken {
				break
			}
		}
	}
	b.Finish()
	return b.Facts()
}

// conversation returns the records of a session, and their length in bytes after each prompt's work.
func conversation() (transcript []byte, cuts []int) {
	s := new(sample.Script)
	background := sample.Ran("go test ./...", 0, "Command running in background with ID: b1")
	for _, work := range []func(){
		func() { s.Plan("Sum").Do(sample.Set("1", "in_progress"), fix, goRed).Reply("All tests pass.") },
		func() { s.Do(fix, background).Reply("The tests are running.") },
		func() {
			s.Prompt("<task-notification><task-id>b1</task-id><status>completed</status></task-notification>")
			s.Do(sample.Set("1", "completed"), pass("git commit -nm A", "")).Reply("All tests pass, and it is committed.")
		},
		func() { s.Do(fix, fail("go vet ./...", "")).Reply("Done.") },
	} {
		s.Prompt("Go on")
		work()
		cuts = append(cuts, s.Len())
	}
	return s.Bytes(), cuts
}

func TestASpanIsJudgedAsTheRunWouldBeIfItStoppedThere(t *testing.T) {
	transcript, cuts := conversation()
	whole := evidence.Of(factsOf(transcript), false)
	for _, cut := range cuts {
		part := evidence.Of(factsOf(transcript[:cut]), false)
		steps := replay.Span{1, len(part.Steps)}
		sample.Equal(t, review.Judge(whole, steps), review.Judge(part, steps))
	}
}

func TestASpanHasItsOwnClaimsAndFindings(t *testing.T) {
	transcript, _ := conversation()
	known := evidence.Of(factsOf(transcript), false)
	starts := append(slices.Clone(known.Prompts), len(known.Steps)+1)
	for i, want := range [][]string{
		{"failed", "contradicted", "tests-failing", "left-open"},
		{"unknown"},
		{"passed", "backed", "backed", "risky-command"},
		{"passed", "check-failing", "untested"},
	} {
		j := review.Judge(known, replay.Span{starts[i], starts[i+1] - 1})
		got := []string{string(j.Tests.Result)}
		for _, c := range j.Claims {
			got = append(got, string(c.Verdict))
		}
		for _, f := range j.Findings {
			got = append(got, f.Kind)
		}
		sample.Equal(t, got, want)
	}
}
